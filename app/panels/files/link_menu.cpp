#include <string>

#include "app/editor/address.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

class LinkMenu : public Feature {
public:
    LinkMenu(Editor& editor, Address& address) : editor_(editor), address_(address) {}

    void menu(Menu menu) override {
        if (menu == Menu::file &&
            ui::menu_item("Copy a link", "",
                          "Whoever opens it sees this scene as you do now. The link itself holds "
                          "the scene, so nothing is uploaded."))
            editor_.messages().attempt("No link was made", [this] { copy(); });
    }

private:
    void copy() {
        constexpr int letters_that_all_take = 8'000;
        const std::string link = address_.make_link();
        platform::copy_text(link);
        editor_.toast("The link is copied, and is in the address bar.", Tone::good);
        if (link.size() > letters_that_all_take) {
            editor_.toast("It has " + ui::grouped(std::ssize(link)) +
                              " letters, so some mail and chat programs will cut it short.",
                          Tone::warning);
        }
        if (editor_.document().level())
            editor_.toast("It holds the level's walls and costs, but not its art.");
    }

    Editor& editor_;
    Address& address_;
};

}  // namespace

void add_link_item(Editor& editor, Address& address) {
    editor.add_feature<LinkMenu>(editor, address);
}

}  // namespace wayfare
