#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/panels/features.hpp"
#include "app/panels/search/setting_controls.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/sim/editing.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

constexpr ui::Range cost_range{Cost::lowest, Cost::highest, "%.2f", true};

/// One line of the editor: how `kind` treats a terrain, and at what cost.
void edit_footing(Kind& kind, const Terrain& terrain) {
    enum Footing { usual, own, wall, breaks };
    static const std::array<ui::Option, 4> footings{
        {{"usual", "What the palette says, unless this kind keeps to its own terrains."},
         {"own", "A cost for this kind alone."},
         {"wall", "This kind cannot enter it."},
         {"breaks", "This kind breaks through it, where that is quicker than the way round."}}};

    const auto listed = kind.costs.find(terrain.name);
    int footing = listed == kind.costs.end() ? usual : listed->second.is_wall() ? wall : own;
    if (footing != own && kind.breaks.contains(terrain.name)) footing = breaks;
    ImGui::PushID(terrain.name.c_str());
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", terrain.name.c_str());

    ImGui::TableNextColumn();
    if (ui::choice("", footing, footings, "How this kind treats " + terrain.name + ".")) {
        kind.costs[terrain.name] = footing == own ? terrain.cost : Cost::wall();
        if (footing == usual) kind.costs.erase(terrain.name);
        kind.breaks[terrain.name] = Cost{30};
        if (footing != breaks) kind.breaks.erase(terrain.name);
    }

    ImGui::TableNextColumn();
    if (footing == own || footing == breaks) {
        ImGui::PushID("cost");
        Cost& kept = (footing == own ? kind.costs : kind.breaks)[terrain.name];
        if (double cost = kept.value(); ui::settling_slider(
                "", cost, cost_range,
                fmt::format("What {}a tile of {} costs this kind. Ctrl and click to type a number.",
                            footing == own ? "" : "breaking ", terrain.name)))
            kept = Cost{cost};
        ImGui::PopID();
    } else {
        const bool blocks = footing == wall || terrain.wall || kind.only_listed;
        ui::text(blocks ? "blocks" : fmt::format("{:g}", terrain.cost.value()), colours::quiet);
    }
    ImGui::PopID();
}

/// Offers only what has an effect with these settings.
void edit_body(Kind& kind, const Settings& settings) {
    if (!settings.is_solid()) return;
    pathing::BodyOptions& body = kind.body;
    ui::checkbox("Passes through others", body.passes_through,
                 "It takes up no room, like a ghost. Walls still stop it.");
    if (!settings.steer) return;

    const double largest = pathing::BodyOptions{.radius = kind.width}.radius_for(kind.width);
    if (double radius = kind.radius();
        ui::slider("Radius", radius, {0.05, largest, "%.2f tiles"},
                   "The size of its body, which must fit within its width. Ctrl and click to type "
                   "a number."))
        body.radius = radius;
    if (double acceleration = body.acceleration_for(kind.speed);
        ui::slider("Acceleration", acceleration,
                   {0.1, 10'000, body.acceleration ? "%.1f" : "%.1f (automatic)", true},
                   "The speed that it can gain or lose in a second, in tiles a second. The "
                   "automatic one gets it to full speed within a tile, and is shown for ground "
                   "that costs 1. Ctrl and click to type a number."))
        body.acceleration = acceleration;
    if (!body.passes_through) {
        ui::slider("Body weight", body.weight, {0.01, 100, "%.2f", true},
                   "For each tile that it covers. The lighter of two agents gives way more. Ctrl "
                   "and click to type a number.");
    }
    if (body != pathing::BodyOptions{} &&
        ui::button(
            "Use the default body",
            "Drop this kind's own radius, acceleration and weight, and let it take up room."))
        body = {};
}

void edit_door_opening(Kind& kind) {
    if (bool opens = kind.opens_doors.has_value();
        ui::checkbox("Opens doors", opens,
                     "It opens a shut door that has no timetable, where that is quicker than the "
                     "way round."))
        kind.opens_doors = opens ? std::optional(Cost{10}) : std::nullopt;
    if (!kind.opens_doors) return;
    if (double cost = kind.opens_doors->value(); ui::settling_slider(
            "Opening costs", cost, cost_range,
            "It stands for as long as it takes to pay this. Ctrl and click to type a number."))
        kind.opens_doors = Cost{cost};
}

void edit_kind(Kind& kind, const Palette& palette, const Settings& settings) {
    static const std::array<ui::Option, 3> widths{{{"1 tile"}, {"2 tiles"}, {"3 tiles"}}};
    ui::name_field(kind.name);
    ui::colour_field("Colour", kind.colour, "Click the swatch to pick a colour.");
    ui::slider("Speed", kind.speed, {0.1, 1000, "%.1f", true},
               "The cost that it can pay in a second: at 12, it crosses 12 tiles that cost 1. "
               "Ctrl and click to type a number.");
    int width = kind.width - 1;
    ui::choice("Width", width, widths, "A wide agent takes only the gaps that it fits.");
    kind.width = width + 1;
    edit_body(kind, settings);
    Settings own{.movement = kind.movement(settings.movement)};
    const auto refused = [&](const Settings& tried) {
        return pathing::refusal(settings.search, tried.movement);
    };
    if (ui::setting("turn_cost", own, refused)) kind.turn_cost = own.movement.turn_cost;
    if (ui::setting("wall_clearance", own)) kind.wall_clearance = own.movement.wall_clearance;
    if ((kind.turn_cost || kind.wall_clearance) &&
        ui::button("Use the Search tab's", "Drop this kind's own turn cost and wall clearance."))
        kind.turn_cost = kind.wall_clearance = std::nullopt;
    ui::checkbox(
        "Keeps to its own terrains", kind.only_listed,
        "Every terrain without a cost of its own blocks this kind, as land blocks a boat.");
    edit_door_opening(kind);

    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui::em() / 5, ui::em() / 8});
    if (ImGui::BeginTable("footings", 3)) {
        ImGui::TableSetupColumn("terrain", ImGuiTableColumnFlags_WidthFixed, 5.8F * ui::em());
        ImGui::TableSetupColumn("footing", ImGuiTableColumnFlags_WidthFixed, 5.6F * ui::em());
        for (const Terrain& terrain : palette) edit_footing(kind, terrain);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

/// Edits the kind that is chosen for spawning.
class KindPanel : public Feature {
public:
    explicit KindPanel(Editor& editor)
        : editor_(editor), chosen_(editor.toolbox().spawning().kind) {}

    void panel(Tab tab) override {
        if (tab != Tab::agents ||
            !ui::section("Kinds of agent", "Give each kind its own speed, body and costs.")) {
            return;
        }
        ui::kind_choice("Kind", chosen_, kinds(),
                        "The kind to edit. It is also the one that is spawned.");
        const Kind before = kinds()[chosen_];
        Kind kind = before;
        // What is being typed belongs to this kind, and not to one chosen meanwhile.
        ImGui::PushID(before.name.c_str());
        edit_kind(kind, editor_.world().palette, editor_.simulation().settings());
        ImGui::PopID();
        if (kind != before) editor_.edit(command::SetKind{before.name, kind});
        buttons();
    }

private:
    const std::vector<Kind>& kinds() const { return editor_.simulation().kinds(); }

    void buttons() {
        const float width = ui::shared_width(3);
        if (ui::button("Spawn",
                       fmt::format("Add {} of this kind all over the map.",
                                   editor_.toolbox().spawning().count),
                       {.width = width})) {
            editor_.spawn_all_over();
        }
        ui::same_line();
        if (const ui::OnlyIf available(kinds().size() < max_kinds,
                                       "there is no room for more kinds.");
            ui::button("New kind", "Add a kind, starting as a copy of this one.",
                       {.width = width})) {
            add();
        }
        ui::same_line();
        if (const ui::OnlyIf available(chosen_ > 0, "the first kind stays.");
            ui::button("Delete kind", "Remove this kind and all its agents.", {.width = width})) {
            editor_.edit(command::RemoveKind{kinds()[chosen_].name});
        }
    }

    void add() {
        constexpr std::array<Colour, 4> fresh{
            {{255, 240, 90}, {190, 150, 255}, {150, 255, 170}, {255, 110, 200}}};
        Kind kind = kinds()[chosen_];
        kind.colour = fresh[kinds().size() % fresh.size()];
        for (std::size_t number = kinds().size() + 1; place_of(kinds(), kind.name) < kinds().size();
             ++number) {
            kind.name = fmt::format("kind {}", number);
        }
        if (editor_.edit(command::SetKind{kind.name, kind})) {
            chosen_ = static_cast<KindId>(kinds().size() - 1);
        }
    }

    Editor& editor_;
    KindId& chosen_;
};

}  // namespace

void add_kind_panel(Editor& editor) {
    editor.add_feature<KindPanel>(editor);
}

}  // namespace wayfare
