#include <imgui.h>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

class UndoItems : public Feature {
public:
    explicit UndoItems(Editor& editor) : document_(editor.document()) {
        editor.shortcuts().add({"Ctrl+Z", "Undo", [this] { document_.undo(); }, true});
        editor.shortcuts().add({"Ctrl+Y", "Redo", [this] { document_.redo(); }, true});
        editor.shortcuts().add({"Ctrl+Shift+Z", "", [this] { document_.redo(); }, true});
    }

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;
        const auto item = [](const std::string& verb, const std::optional<std::string>& edit,
                             const char* keys, const char* tip) {
            const ui::OnlyIf available(edit.has_value(), "there is no such edit.");
            return ui::menu_item(edit ? verb + ": " + *edit : verb, keys, tip);
        };
        if (item("Undo", document_.to_undo(), "Ctrl+Z", "Take back the last edit."))
            document_.undo();
        if (item("Redo", document_.to_redo(), "Ctrl+Y", "Make it again.")) document_.redo();
        ImGui::Separator();
    }

private:
    Document& document_;
};

}  // namespace

void add_undo_items(Editor& editor) {
    editor.add_feature<UndoItems>(editor);
}

}  // namespace wayfare
