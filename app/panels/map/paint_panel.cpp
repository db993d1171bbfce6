#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/panels/features.hpp"
#include "app/panels/map/building_panel.hpp"
#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/sim/building.hpp"

namespace wayfare {
namespace {

constexpr ui::Range cost_range{Cost::lowest, Cost::highest, "%.2f", true};
constexpr int largest_brush = 101;

std::string price_of(const Terrain& terrain) {
    return terrain.wall ? "blocks" : fmt::format("{:g}", terrain.cost.value());
}

/// A button with a swatch, a name, and a price on the right.
bool terrain_chip(const Terrain& terrain, bool chosen, float width, const std::string& tip) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + width, low.y + ImGui::GetFrameHeight()};
    const bool pressed = ui::bare_button("chip", {width, high.y - low.y});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(
        low, high, ui::packed(lighter(colours::control, chosen || ImGui::IsItemHovered() ? 18 : 0)),
        rounding);
    if (chosen) list.AddRect(low, high, ui::packed(colours::accent), rounding, 0, ui::em() / 9);
    const float inset = ui::em() * 0.35F;
    const float swatch_end = low.x + (high.y - low.y) - inset;
    const ImVec2 swatch_low{low.x + inset, low.y + inset};
    list.AddRectFilled(swatch_low, {swatch_end, high.y - inset}, ui::packed(to_rgb(terrain.colour)),
                       3);
    list.AddRect(swatch_low, {swatch_end, high.y - inset}, ui::packed({colours::white, 0.2}), 3);

    const float middle = (low.y + high.y) / 2;
    float price_start = 0;
    {
        const ui::InTypeface small(ui::Typeface::small);
        const std::string price = price_of(terrain);
        price_start = high.x - ImGui::CalcTextSize(price.c_str()).x - inset * 1.5F;
        list.AddText({price_start, middle - ui::em() / 2}, ui::packed(colours::quiet),
                     price.c_str());
    }
    list.PushClipRect(low, {price_start - inset, high.y}, true);
    list.AddText({swatch_end + inset * 1.3F, middle - ui::em() / 2}, ui::packed(colours::text),
                 terrain.name.c_str());
    list.PopClipRect();
    ui::explain("Terrain " + terrain.name, tip);
    return pressed;
}

class PaintPanel : public Feature {
public:
    explicit PaintPanel(Editor& editor) : editor_(editor), brush_(editor.toolbox().brush()) {
        for (std::size_t id = 0; id < 10; ++id) {
            editor.shortcuts().add({std::to_string((id + 1) % 10), "", [this, id] { choose(id); }});
        }
        const auto resize = [this](int by) {
            return [this, by] {
                brush_.size =
                    std::clamp(brush_.size + by * (1 + brush_.size / 8), 1, largest_brush);
            };
        };
        editor.shortcuts().add({"[", "Smaller brush", resize(-1), true});
        editor.shortcuts().add({"]", "Larger brush", resize(1), true});
    }

    void scene_opened() override { brush_.terrain = fallback_terrain(); }

    void update(double /*seconds*/) override {
        if (!find_terrain(palette(), brush_.terrain)) brush_.terrain = fallback_terrain();
    }

    void panel(Tab tab) override {
        if (tab != Tab::build) return;
        update(0);
        ui::heading("Paint");
        terrain_chips();
        brush_controls();
        if (ui::section("Edit this terrain", "Change the chosen terrain, or add or remove one.")) {
            terrain_editor();
        }
    }

private:
    const Palette& palette() const { return editor_.world().palette; }

    /// Something that shows when it is painted: a wall, if the palette has one.
    std::string fallback_terrain() const {
        if (find_terrain(palette(), "wall")) return "wall";
        const auto wall = std::ranges::find(palette(), true, &Terrain::wall);
        return wall != palette().end() ? wall->name : palette().back().name;
    }

    void take_up_brush() {
        Toolbox& toolbox = editor_.toolbox();
        if (toolbox.chosen().face().icon >= Icon::eraser) toolbox.choose(*toolbox.tools().front());
    }

    void choose(std::size_t id) {
        if (id >= palette().size() || !is_listed(id)) return;
        brush_.terrain = palette()[id].name;
        brush_.paints_cost = false;
        take_up_brush();
    }

    /// A Tiled level has a terrain for each of hundreds of tiles. One is listed once it is picked
    /// or priced.
    bool is_listed(std::size_t id) const {
        const Terrain& terrain = palette()[id];
        if (!editor_.document().level() || !editor_.document().level()->content->siblings.empty())
            return true;
        const Palette& read = editor_.document().level()->content->unedited.palette;
        const bool is_plain =
            !terrain.wall && terrain.cost == Cost{1} && terrain.pattern == Pattern::plain;
        return !is_plain || terrain.name == brush_.terrain ||
               std::ranges::count(read, terrain) == 0;
    }

    void terrain_chips() {
        constexpr std::size_t most_in_view = 12;
        std::vector<std::size_t> listed;
        for (std::size_t id = 0; id < palette().size(); ++id) {
            if (is_listed(id)) listed.push_back(id);
        }
        const bool scrolls = listed.size() > most_in_view;
        if (scrolls) ImGui::BeginChild("terrains", {0, 13 * ui::em()});
        const float width = ui::shared_width(2);
        for (std::size_t count = 0; const std::size_t id : listed) {
            const Terrain& terrain = palette()[id];
            if (count++ % 2 == 1) ui::same_line();
            const std::string tip = fmt::format(
                "Paint {}{}. {}", terrain.name, id < 10 ? fmt::format(" ({})", (id + 1) % 10) : "",
                terrain.wall ? "It blocks the way."
                             : "A tile costs " + price_of(terrain) + " to cross.");
            ImGui::PushID(static_cast<int>(id));
            const bool chosen = !brush_.paints_cost && terrain.name == brush_.terrain;
            if (terrain_chip(terrain, chosen, width, tip)) choose(id);
            ImGui::PopID();
        }
        offer_floor(width, listed.size() % 2 == 1);
        if (scrolls) ImGui::EndChild();
    }

    /// It joins the palette only when it is wanted, so that a file keeps the palette that it has.
    void offer_floor(float width, bool shares_line) {
        const Terrain floor = floor_terrain(palette());
        if (find_terrain(palette(), floor.name) || palette().size() == max_terrains) return;
        if (shares_line) ui::same_line();
        if (!terrain_chip(floor, false, width, "Paint the floor of a room, on any level.")) return;
        paint_with_floor(editor_);
        take_up_brush();
    }

    void brush_controls() {
        ui::slider("Brush size", brush_.size, {1, largest_brush, "%.0f", true},
                   "The width of the brush and of lines, in tiles ([ and ]).");
        bool square = brush_.nib == Nib::square;
        ui::checkbox("Square brush", square, "Paint with a square brush in place of a round one.");
        brush_.nib = square ? Nib::square : Nib::round;
        ImGui::SameLine(ImGui::GetCursorPosX() + ui::shared_width(2) +
                        ImGui::GetStyle().ItemSpacing.x);
        if (ui::checkbox("Paint any cost", brush_.paints_cost,
                         "Give tiles a cost of their own, whatever their terrain.")) {
            take_up_brush();
        }
        if (!brush_.paints_cost) return;
        ui::slider("Tile cost", brush_.cost, cost_range,
                   "What each painted tile costs. Ctrl and click to type a number.");
    }

    void terrain_editor() {
        Terrain terrain = palette()[*find_terrain(palette(), brush_.terrain)];
        const std::string name = terrain.name;

        // What is being typed belongs to this terrain, and not to one chosen meanwhile.
        ImGui::PushID(name.c_str());
        ui::name_field(terrain.name);
        ImGui::PopID();
        ui::colour_field("Colour", terrain.colour, "Click the swatch to pick a colour.");
        double cost = terrain.cost.value();
        if (const ui::OnlyIf available(!terrain.wall, "it blocks the way.");
            ui::slider("Cost", cost, cost_range,
                       "What crossing a tile costs. Ctrl and click to type a number.")) {
            terrain.cost = Cost{cost};
        }
        pattern_choice(terrain.pattern);
        ui::checkbox("Blocks the way", terrain.wall, "Make this terrain a wall.");
        ui::second_column();
        if (bool opaque = terrain.is_opaque();
            ui::checkbox("Blocks sight", opaque,
                         "Agents that are sent to within sight of a goal cannot see through it."))
            terrain.blocks_sight = opaque;
        if (editor_.edit(command::SetTerrain{name, terrain})) brush_.terrain = terrain.name;

        const float width = ui::shared_width(2);
        if (const ui::OnlyIf available(palette().size() < max_terrains, "the palette is full.");
            ui::button("Add a terrain", "Add a new terrain to the palette.", {.width = width})) {
            add_terrain();
        }
        ui::same_line();
        if (const ui::OnlyIf available(palette().size() > 1, "it is the only terrain."); ui::button(
                "Remove this one", "Its tiles become the first terrain.", {.width = width})) {
            editor_.edit(command::RemoveTerrain{brush_.terrain});
        }
    }

    static void pattern_choice(Pattern& pattern) {
        static const std::vector<ui::Option> looks{{"plain"}, {"grass"}, {"road"},  {"trees"},
                                                   {"reeds"}, {"rocks"}, {"waves"}, {"bricks"},
                                                   {"roofs"}, {"air"}};
        int chosen = static_cast<int>(pattern);
        ui::choice("Texture", chosen, looks, "How it is drawn close up. Road tiles join up.");
        pattern = static_cast<Pattern>(chosen);
    }

    void add_terrain() {
        constexpr std::array<Colour, 4> fresh{
            {{222, 196, 120}, {156, 120, 190}, {226, 232, 238}, {196, 112, 140}}};
        Terrain terrain{"", fresh[palette().size() % fresh.size()], Cost{3}, false, Pattern::grass};
        for (std::size_t number = palette().size() + 1;
             terrain.name.empty() || find_terrain(palette(), terrain.name); ++number) {
            terrain.name = fmt::format("terrain {}", number);
        }
        if (editor_.edit(command::SetTerrain{terrain.name, terrain})) choose(palette().size() - 1);
    }

    Editor& editor_;
    Brush& brush_;
};

}  // namespace

void add_paint_panel(Editor& editor) {
    editor.add_feature<PaintPanel>(editor);
}

}  // namespace wayfare
