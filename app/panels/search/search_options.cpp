#include "app/panels/search/search_options.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/panels/widgets/widgets.hpp"

namespace wayfare::ui {
namespace {

constexpr auto algorithm_tips = std::to_array<const char*>({
    "A*: searches towards the goal, and finds the best route.",
    "Searches evenly in all directions. It finds the best route, slowly.",
    "Heads straight for the goal whatever it costs. Quick, with no promise.",
    "A* from both ends at once.",
    "Jump point search: skips across even ground, and still finds the best route.",
    "D* Lite: after an edit, repairs its last search in place of starting again.",
    "Theta*: routes that run at any angle.",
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

/// A choice of one member of the search's options.
template <typename Enum>
bool search_choice(Words label, pathing::SearchOptions& options,
                   Enum pathing::SearchOptions::*member, const SearchRefusal& refusal, Words tip,
                   std::span<const char* const> tips) {
    return choice(label, options.*member, tip, tips, [&](Enum value) {
        pathing::SearchOptions tried = options;
        tried.*member = value;
        return refusal(tried);
    });
}

}  // namespace

bool weight_slider(double& weight) {
    const double before = weight;
    if (!slider("Weight", weight, {0, 5},
                "How far a search trusts its guess of the cost to the goal. At 1 it finds the best "
                "route. Above 1 it is quicker, but may miss roads. Below 1 it only searches more. "
                "Ctrl and click to type a number.")) {
        return false;
    }
    // One is the value that matters, so the slider catches on it.
    if (std::abs(weight - 1) < 0.035 && !typing()) weight = 1;
    return weight != before;
}

bool turn_cost_slider(double& cost) {
    return slider(
        "Turn cost", cost, {0, 10},
        "What a route pays for each 45 degrees that it turns. With more, routes run straighter.");
}

bool wall_clearance_slider(double& clearance) {
    return settling_slider(
        "Keep off walls", clearance, {0, 4},
        "Tiles beside a wall cost this share more, so routes keep clear where there is room.");
}

bool search_options(pathing::SearchOptions& options, const SearchRefusal& refusal) {
    using pathing::SearchOptions;
    bool changed = search_choice("Algorithm", options, &SearchOptions::algorithm, refusal,
                                 "How routes are found.", algorithm_tips);
    changed |=
        search_choice("Heuristic", options, &SearchOptions::heuristic, refusal,
                      "How a search guesses the cost from a tile to the goal.", heuristic_tips);
    changed |= weight_slider(options.weight);
    changed |= search_choice("Weighting", options, &SearchOptions::weighting, refusal,
                             "Whether the weight eases off near the goal.", weighting_tips);
    return changed;
}

}  // namespace wayfare::ui
