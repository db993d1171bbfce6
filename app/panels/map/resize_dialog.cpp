#include <fmt/format.h>
#include <imgui.h>

#include <array>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

struct ResizeDialog {
    Editor& editor;
    int width = editor.world().map.width();
    int height = editor.world().map.height();
    Point anchor{1, 1};  ///< Where the map stays, from 0 to 2 each way.

    bool operator()() {
        const TileMap& map = editor.world().map;
        ui::map_size_fields(width, height);
        choose_anchor();
        const bool shrinks = width < map.width() || height < map.height();
        ui::note(shrinks ? "What falls off is removed. Undo brings it back."
                         : "New tiles are " + editor.world().palette[0].name + ".",
                 shrinks ? Tone::warning : Tone::plain);

        const float half = ui::shared_width(2);
        if (ui::button("Resize", "Agents stay where they are, and plan afresh.", {half, true})) {
            const Rect area{(map.width() - width) * anchor.x / 2,
                            (map.height() - height) * anchor.y / 2, width, height};
            if (editor.edit(command::Resize{area})) editor.view().show_all();
            return true;
        }
        ui::same_line();
        return ui::button("Cancel", "Keep the map as it is.", {half});
    }

    void choose_anchor() {
        constexpr std::array rows{"top", "middle", "bottom"};
        constexpr std::array columns{"left", "centre", "right"};
        ui::field("Keep it at");
        ImGui::BeginGroup();
        for_each_tile({0, 0, 3, 3}, [&](Point place) {
            if (place.x > 0) ui::same_line();
            const std::string name = fmt::format("{} {}", rows[place.y], columns[place.x]);
            if (ui::icon_button(place == anchor ? Icon::stop : Icon::rectangle, name,
                                "Keep the old map at the " + name + " of the new one.",
                                place == anchor))
                anchor = place;
        });
        ImGui::EndGroup();
    }
};

class ResizeItem : public Feature {
public:
    explicit ResizeItem(Editor& editor) : editor_(editor) {}

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;
        const std::optional<std::string> refused = resize_refusal(editor_);
        if (ui::menu_item("Resize the map...", "",
                          refused.value_or("Add or take away tiles at its edges."), !refused))
            editor_.messages().open({"Resize the map", ResizeDialog{editor_}, 22});
    }

private:
    Editor& editor_;
};

}  // namespace

std::optional<std::string> resize_refusal(Editor& editor) {
    if (!editor.document().level()) return std::nullopt;
    return "A game's level takes its size from its file. Resize it in its own editor, and Wayfare "
           "follows.";
}

void add_resize_item(Editor& editor) {
    editor.add_feature<ResizeItem>(editor);
}

}  // namespace wayfare
