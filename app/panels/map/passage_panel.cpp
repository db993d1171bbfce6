#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "app/panels/features.hpp"
#include "app/panels/map/building_panel.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/building_tools.hpp"
#include "engine/sim/building.hpp"
#include "engine/sim/editing.hpp"
#include "engine/sim/stairs.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

/// A box for each kind, ticked if it is among `names`. Returns whether any was changed.
bool choose_kinds(ui::Words title, std::vector<std::string>& names,
                  const std::vector<Kind>& kinds) {
    ui::note(title);
    bool changed = false;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (i % 2 == 1) ui::second_column();
        bool listed = std::ranges::count(names, kinds[i].name) > 0;
        if (!ui::checkbox(kinds[i].name, listed, title + " this kind of agent.")) continue;
        std::erase(names, kinds[i].name);
        if (listed) names.push_back(kinds[i].name);
        changed = true;
    }
    return changed;
}

class PassagePanel : public Feature {
public:
    explicit PassagePanel(Editor& editor) : editor_(editor) {
        add_passage_tools(editor, chosen_);
        editor.shortcuts().add(
            {"X", "Up a level", [this] { go_to(editor_.view().camera().level + 1); }});
        editor.shortcuts().add(
            {"Z", "Down a level", [this] { go_to(editor_.view().camera().level - 1); }});
    }

    void scene_opened() override { chosen_ = {}; }
    void tool_changed() override { chosen_ = {}; }

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;

        if (const ui::OnlyIf available(levels() < pathing::max_levels,
                                       "there is no room for more levels.");
            ui::menu_item("Add a level", "", "Put a level of air on top, to paint floors on."))
            add_level_to_build_on(editor_);
        if (const ui::OnlyIf available(levels() > 1, "there is only one level."); ui::menu_item(
                "Remove the top level", "", "With its links and doors. Undo brings them back."))
            editor_.edit(command::RemoveLevel{});
        ImGui::Separator();
    }

    void draw(const MapPainter& painter) override {
        if (const Link* const link = chosen(editor_.world().links, chosen_.link)) {
            for (const Rect end : tiles_of(*link)) painter.outline(end, 2, colours::accent);
        }
        if (const Door* const door = chosen(editor_.world().doors, chosen_.door))
            painter.outline(door->area(), 2, colours::accent);
    }

    void windows() override {
        if (levels() > 1) level_switch();
        if (const Link* const link = chosen(editor_.world().links, chosen_.link))
            card(*link, chosen_.link);
        if (const Door* const door = chosen(editor_.world().doors, chosen_.door))
            card(*door, chosen_.door);
    }

private:
    int levels() const { return editor_.world().map.levels(); }
    const std::vector<Kind>& kinds() const { return editor_.simulation().kinds(); }

    template <typename Passage>
    static const Passage* chosen(const std::vector<Passage>& all, const std::string& name) {
        const std::size_t place = place_of(all, name);
        return place < all.size() ? &all[place] : nullptr;
    }

    static Shape tiles_of(const Door& door) { return {door.area()}; }
    /// The two ends of all the lanes of its flight.
    Shape tiles_of(const Link& link) const {
        Shape ends(2);
        for (const Link& lane : lanes_of(editor_.world(), flight_of(link))) {
            ends[0] = enclosing(ends[0], block_between(lane.from, lane.from));
            ends[1] =
                enclosing(ends[1], on_level(block_between(lane.to, lane.to), level_of(link.to)));
        }
        return ends;
    }

    void go_to(int level) { editor_.view().go_to_level(level); }

    void level_switch() {
        const Rect area = editor_.view().area();
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::em() * 0.35F, ui::em() * 0.35F});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::em() * 0.15F});
        ui::begin_card("levels", {area.right() - ui::em() * 0.6F, area.y + area.height * 0.42F},
                       {1, 0.5F});
        const float width = 2.2F * ui::em();
        if (levels() < pathing::max_levels &&
            ui::button("+", "Add a level on top.", {.width = width}))
            add_level_to_build_on(editor_);
        for (int level = levels() - 1; level >= 0; --level) {
            if (ui::button(std::to_string(level),
                           fmt::format("Show and edit level {}. X goes up, and Z down.", level),
                           {width, level == editor_.view().camera().level}))
                go_to(level);
        }
        ui::end_card();
        ImGui::PopStyleVar(2);
    }

    /// It takes a copy, since the world's own goes with any edit.
    template <typename Passage>
    void card(Passage passage, std::string& name) {
        ui::begin_card_clear_of("passage", editor_.view(), tiles_of(passage), {0, 0.25F},
                                17 * ui::em());
        ImGui::PushID(name.c_str());
        edit_fields(passage, name);
        const float width = ui::shared_width(2);
        if (ui::button("Remove", "Take it off the map.", {.width = width})) remove(passage);
        ui::same_line();
        if (ui::button("Done", "Close this card.", {.width = width})) name.clear();
        ImGui::PopID();
        ui::end_card();
    }

    /// All the lanes of a flight change together.
    void edit_fields(Link& link, std::string& name) {
        Link before = link;
        before.name = flight_of(link);
        Link after = before;
        ui::name_field(after.name);
        fields(after);
        if (after == before) return;
        for (const command::SetLink& set : changing_flight(editor_.world(), link, after)) {
            if (!editor_.edit(set)) return;
            if (set.name != link.name) continue;
            link = set.link;
            name = link.name;
        }
    }

    void edit_fields(Door& door, std::string& name) {
        ui::name_field(door.name);
        fields(door);
        if (editor_.edit(command::SetDoor{name, door})) name = door.name;
        if (is_walled_up(editor_.world(), door.area()))
            ui::note("It is walled up. Click it with the Door tool to make a doorway.",
                     Tone::warning);
    }

    void remove(const Link& link) { remove_flight(editor_, link); }
    void remove(const Door& door) { editor_.edit(command::RemoveDoor{door.name}); }

    void fields(Link& link) const {
        ui::readout("Joins", spell(link.from) + " to " + spell(link.to),
                    "Its ends: column, row and any level.");
        const World& world = editor_.world();
        if (cost_of(world.map.at(link.from), world.palette).is_wall() ||
            cost_of(world.map.at(link.to), world.palette).is_wall())
            ui::note("One end is a wall or air. Paint ground there.", Tone::warning);
        ui::slider("Cost", link.cost, {0, 1000, "%.1f", true},
                   "What taking it costs, however far it leads. Ctrl and click to type a number.");
        ui::checkbox("One way", link.one_way,
                     "It leads only from its first end, as a jump down does.");
        ui::second_column();
        if (const ui::OnlyIf available(link.one_way, "it leads both ways.");
            ui::button("Swap ends", "Turn it round.", {.width = ui::shared_width(1)}))
            std::swap(link.from, link.to);
        choose_kinds("Closed to", link.closed_to, kinds());
    }

    void fields(Door& door) const {
        const std::int64_t tick = editor_.simulation().ticks();
        bool open = door.is_open_at(tick);
        if (ui::checkbox("Open", open, "A click on the door does the same."))
            door = door.toggled_at(tick);
        ui::second_column();
        bool timed = door.timetable.has_value();
        if (ui::checkbox("Timed", timed,
                         "It opens and shuts by itself. Agents wait if that beats the way round."))
            door.timetable = timed ? std::optional(Timetable{}) : std::nullopt;
        if (door.timetable) {
            ui::ticks_slider("Open for", door.timetable->open_for,
                             "How long it stays open each time.");
            ui::ticks_slider("Shut for", door.timetable->shut_for,
                             "How long it stays shut each time.");
        }
        std::vector<std::string> all(kinds().size());
        std::ranges::transform(kinds(), all.begin(), &Kind::name);
        std::vector<std::string> names = door.kinds.value_or(all);
        if (choose_kinds("When shut, it stops", names, kinds()))
            door.kinds = names.size() == all.size() ? std::nullopt : std::optional(names);
    }

    Editor& editor_;
    ChosenPassage chosen_;
};

}  // namespace

void add_passage_panel(Editor& editor) {
    editor.add_feature<PassagePanel>(editor);
}

}  // namespace wayfare
