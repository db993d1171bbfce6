#include "app/panels/search/setting_controls.hpp"

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "app/editor/advice.hpp"
#include "app/overlays/search_marks.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare::ui {
namespace {

constexpr auto algorithm_tips = std::to_array<const char*>({
    "Searches towards the goal, and finds the best route.",
    "Searches evenly in all directions. It finds the best route, slowly.",
    "Heads straight for the goal whatever it costs. Quick, with no promise.",
    "A* from both ends at once.",
    "Skips across even ground, and still finds the best route.",
    "After an edit, repairs its last search in place of starting again.",
    "Finds routes that run at any angle.",
    "One search from the goal, shared by every agent that is bound there.",
    "Plans between the portals of sectors. Very fast, and nearly the best.",
    "Chooses for each trip, by its length, shared goals and the queue.",
    "Crosses blocks of 32 x 32 tiles at a stroke. Very fast, and finds the best route.",
});

constexpr auto heuristic_tips = std::to_array<const char*>({
    "Straight and diagonal steps over the cheapest terrain. The usual choice.",
    "Columns plus rows. It guesses too high where diagonals are allowed.",
    "The straight line.",
    "The larger of columns and rows. It guesses low, so searches are wide.",
    "No guess at all, which turns A* into Dijkstra's search.",
    "True costs to a few far tiles, worked out ahead. It knows roads and lakes.",
});

constexpr auto weighting_tips = std::to_array<const char*>({
    "The same weight all the way.",
    "The full weight at the start, falling to 1 near the goal.",
});

constexpr auto diagonal_tips = std::to_array<const char*>({
    "No diagonal steps.",
    "Only where both tiles beside the step are open.",
    "Where at least one tile beside the step is open.",
    "Even between two walls.",
});

constexpr auto smoothing_tips = std::to_array<const char*>({
    "From tile to tile.",
    "Straight lines, wherever they cost no more.",
    "Those lines, with rounded corners.",
    "One flowing curve along those lines.",
});

/// A tooltip for each value of a choice, where their names do not say enough.
std::span<const char* const> choice_tips(std::string_view name) {
    if (name == "algorithm") return algorithm_tips;
    if (name == "heuristic") return heuristic_tips;
    if (name == "weighting") return weighting_tips;
    if (name == "diagonals") return diagonal_tips;
    if (name == "smoothing") return smoothing_tips;
    return {};
}

/// Why a setting cannot be given this value, in the window's words.
std::optional<std::string> refusal_of_value(const Setting& row, double value, Settings tried,
                                            const SettingsRefusal& refusal) {
    row.put(tried, value);
    const std::optional<std::string> reason = refusal ? refusal(tried) : std::nullopt;
    return reason ? std::optional(with_titles(*reason) + ".") : std::nullopt;
}

void choose_setting(const Setting& row, double& value, const Settings& settings,
                    const SettingsRefusal& refusal) {
    const auto tips = choice_tips(row.name);
    const auto titles = titles_for(row.name).empty() ? row.choices : titles_for(row.name);
    std::vector<Option> options;
    options.reserve(titles.size());
    for (std::size_t i = 0; i < row.choices.size(); ++i) {
        options.push_back({std::string(titles[i]), i < tips.size() ? tips[i] : "",
                           refusal_of_value(row, static_cast<double>(i), settings, refusal)});
    }
    int chosen = static_cast<int>(value);
    choice(std::string(row.label), chosen, options, std::string(row.help));
    value = chosen;
}

void slide_setting(const Setting& row, double& value) {
    const std::string label(row.label);
    const std::string tip = std::string(row.help) + " Ctrl and click to type a number.";
    const Range range{row.range.least, row.range.usual_most,
                      row.type == Setting::Type::whole ? "%.0f" : "%.2f"};
    double moved = value;
    // The clearance reprices every tile, which is too slow to follow a drag.
    if (!(row.name == "wall_clearance" ? settling_slider(label, moved, range, tip)
                                       : slider(label, moved, range, tip)))
        return;
    // The default is the value that matters, so the slider catches on it.
    const double usual = row.get({}).value_or(moved);
    value = std::abs(moved - usual) < 0.035 && !typing() ? usual : moved;
}

}  // namespace

bool setting(std::string_view name, Settings& settings, const SettingsRefusal& refusal,
             std::span<const Kind> kinds) {
    const Setting& row = setting_called(name);
    const double before = row.get(settings).value_or(row.range.least);
    double value = before;
    std::optional<std::string> idle = lack_of_effect(name, settings, kinds);
    // Whatever refuses one new value of a slider refuses them all, except its default.
    if (!idle && row.type == Setting::Type::real && before == row.get({}))
        idle = refusal_of_value(row, row.range.usual_most, settings, refusal);
    const OnlyIf available(idle);
    if (row.type == Setting::Type::choice) {
        choose_setting(row, value, settings, refusal);
    } else if (row.type != Setting::Type::on_off) {
        slide_setting(row, value);
    } else if (bool on = value != 0; checkbox(std::string(row.label), on, std::string(row.help))) {
        value = on ? 1 : 0;
    }
    if (value != before) row.put(settings, value);
    return value != before;
}

void search_legend() {
    static const std::array<Swatch, 3> swatches{
        {{"expanded", colours::closed_area, "Tiles that the search has looked at.",
          colours::closed_tile},
         {"open", colours::open_tile, "Where it would have gone on."},
         {"route", colours::route, "The route that it found."}}};
    legend(swatches);
}

void setting(std::string_view name, Editor& editor) {
    const Simulation& simulation = editor.simulation();
    Settings wanted = simulation.settings();
    const auto refused = [&](const Settings& tried) {
        return refusal(tried, simulation.kinds(), editor.world().is_flat());
    };
    if (setting(name, wanted, refused, simulation.kinds()))
        editor.change_settings(change_between(simulation.settings(), wanted));
}

}  // namespace wayfare::ui
