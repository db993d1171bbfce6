#include <vector>

#include "app/panels/features.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"
#include "engine/formats/files.hpp"
#include "engine/study/examples.hpp"

namespace wayfare {
namespace {

class ExamplesMenu : public Feature {
public:
    explicit ExamplesMenu(Editor& editor)
        : editor_(editor), examples_(examples_in(platform::assets_folder() / "examples")) {}

    void menu(Menu menu) override {
        if (menu != Menu::examples) return;
        if (examples_.empty()) ui::note("No examples are installed.");
        for (const ExampleFile& example : examples_) {
            if (ui::menu_item(example.title, "",
                              "Open this scene, with a sentence on what to try.")) {
                when_work_is_safe(editor_, [this, example] { open(example); });
            }
        }
    }

private:
    // The editor is not told of the file, so that a save asks where and spares the example.
    void open(const ExampleFile& example) {
        editor_.messages().attempt("Could not open " + example.title, [&] {
            editor_.open({open_scene(example.file).scene, editor_.threads()}, {example.title});
        });
    }

    Editor& editor_;
    std::vector<ExampleFile> examples_;
};

}  // namespace

void add_examples_menu(Editor& editor) {
    editor.add_feature<ExamplesMenu>(editor);
}

}  // namespace wayfare
