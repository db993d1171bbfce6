#include "pathing/guide/choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/recipes.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"
#include "pathing/guide/sectors/sector_search.hpp"
#include "pathing/search/best_first.hpp"

namespace wayfare::pathing::detail {
namespace {

// Up to so many columns or rows, a trip is too short for blocks, and for sectors.
constexpr int too_short_for_blocks = 12;
constexpr int too_short_for_sectors = 32;

// About what a change of level adds to a trip.
constexpr int way_to_a_link = 64;

// A backlog is short while searching it exactly would take no more than about this work: some
// ticks of a simulation.
constexpr double tolerable_work = 2'000'000;

struct ExactSearch {
    SearchOptions options;
    double work;
};

// A hurried search heads almost straight for its goal.
constexpr double hurried_weight = 10;
// About what ordinary ground costs beside a road.
constexpr double rough_weight = 3;

/// About how many columns or rows a trip spans.
int length_of_trip(Demand demand) {
    const Point apart = span_between(demand.from, demand.to);
    return std::max(std::abs(apart.x), std::abs(apart.y)) +
           (level_of(demand.from) != level_of(demand.to) ? way_to_a_link : 0);
}

/// The quickest way to a best route, with a rough figure for its work. A search covers an area that
/// grows with the square of the trip.
ExactSearch quickest_exact_search(const Guides& guides, Demand demand, bool strict_order) {
    const int length = length_of_trip(demand);
    const double area = static_cast<double>(length) * length;
    const auto guide = find_guide<BlockGuide>(&guides);
    // With several goals, `to` may be near though the trip is long.
    if (!guide || (length <= too_short_for_blocks && !demand.several_goals))
        return {{.strict_order = strict_order}, area};
    const bool has_landmarks = guide->landmarks().usable() != 0;
    const SearchOptions with_landmarks{.heuristic = Heuristic::landmarks,
                                       .strict_order = strict_order};
    const Movement movement = guides.grid().movement();
    if (movement.turn_cost > 0 || demand.by_clock) {
        const auto whole_map = static_cast<double>(4 * guides.grid().extent().area());
        return {with_landmarks, std::min(area * (has_landmarks ? 4 : 16), whole_map)};
    }
    if (strict_order || movement.neighbours == Neighbours::sixteen)
        return {with_landmarks, area / (has_landmarks ? 4 : 1)};
    const double swept = 1 - guide->blocks().coverage();
    if (swept > 0.5 && !has_landmarks && !demand.several_goals) return {{}, area};
    return {{.algorithm = Algorithm::blocks}, 400 + area * (0.1 + swept) / (has_landmarks ? 6 : 1)};
}

SearchOptions with_algorithm(SearchOptions options, Algorithm algorithm) {
    options.algorithm = algorithm;
    return options;
}

SearchOptions choose_automatically(const SearchOptions& asked, const Guides& guides,
                                   Demand demand) {
    const ExactSearch exact = quickest_exact_search(guides, demand, asked.strict_order);
    if (demand.several_goals) return exact.options;
    const bool sectors_would_do =
        length_of_trip(demand) > too_short_for_sectors && built_sectors(&guides);
    if (!best_first_promise(asked, guides.grid().movement()).exact())
        return with_algorithm(asked, sectors_would_do ? Algorithm::sectors : Algorithm::astar);
    // A weaker estimate than the default would only take longer to find a route as good.
    const bool pressing = exact.work * static_cast<double>(demand.backlog) > tolerable_work;
    return pressing && sectors_would_do ? checked_sectors : exact.options;
}

bool counts_waits(Algorithm algorithm) {
    return algorithm == Algorithm::astar || algorithm == Algorithm::dijkstra ||
           algorithm == Algorithm::greedy;
}

bool tries_goals_one_by_one(Algorithm algorithm) {
    return algorithm == Algorithm::bidirectional || algorithm == Algorithm::jps ||
           algorithm == Algorithm::dstar_lite;
}

}  // namespace

SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand) {
    if (demand.hurried) {
        return {.algorithm = uses_sectors(asked) ? Algorithm::sectors : Algorithm::astar,
                .weight = hurried_weight};
    }
    if (demand.rough) {
        return uses_sectors(asked) && built_sectors(guides)
                   ? SearchOptions{.algorithm = Algorithm::sectors,
                                   .weight = std::max(1.0, asked.weight)}
                   : SearchOptions{.weight = rough_weight};
    }
    const SearchOptions chosen = asked.algorithm != Algorithm::automatic ? asked
                                 : guides != nullptr ? choose_automatically(asked, *guides, demand)
                                                     : with_algorithm(asked, Algorithm::astar);
    if (demand.by_clock && !counts_waits(asked.algorithm) && chosen != checked_sectors)
        return {.heuristic = fallback_for(asked).heuristic, .weight = asked.weight};
    if (asked.algorithm == Algorithm::automatic) return chosen;
    const bool refused = guides != nullptr && recipe_for(asked)->refusal_on(guides->grid(), asked);
    return refused || (demand.several_goals && tries_goals_one_by_one(asked.algorithm))
               ? fallback_for(asked)
               : asked;
}

Readiness readiness_of(const Guides& guides) {
    const GuideState& state = keeper_of(&guides)->state();
    if (state.first_work_left <= 0) return Readiness::ready;
    const auto blocks = find_guide<BlockGuide>(&guides);
    return state.needs_block_landmarks && blocks && blocks->has_enough_landmarks()
               ? Readiness::bounds
               : Readiness::nothing;
}

Work work_to_build_guides(const Grid& grid) {
    constexpr Work work_per_tile = 8;
    return work_per_tile * grid.extent().area();
}

bool is_worth_waiting_for_guides(const SearchOptions& asked, const Grid& grid, Demand demand) {
    const double length = length_of_trip(demand);
    return asked.algorithm == Algorithm::automatic && length > too_short_for_sectors &&
           length * length * static_cast<double>(demand.backlog) >
               std::max(tolerable_work, static_cast<double>(work_to_build_guides(grid)));
}

SearchOptions fallback_for(const SearchOptions& asked) {
    return {.heuristic = uses_blocks(asked) ? Heuristic::landmarks : Heuristic::octile,
            .strict_order = asked.strict_order};
}

SearchOptions choose_for_any_trip(const SearchOptions& automatic) {
    const SearchOptions astar = with_algorithm(automatic, Algorithm::astar);
    return astar == SearchOptions{.strict_order = astar.strict_order} ? fallback_for(automatic)
                                                                      : astar;
}

bool uses_sectors(const SearchOptions& options) {
    return options.algorithm == Algorithm::sectors || options.algorithm == Algorithm::automatic;
}

bool may_check_routes(const SearchOptions& options, Movement movement) {
    return options.algorithm == Algorithm::automatic
               ? best_first_promise(options, movement).exact()
               : options.algorithm == Algorithm::sectors && checks_routes(options);
}

bool uses_blocks(const SearchOptions& options) {
    if (options.algorithm == Algorithm::automatic || options.algorithm == Algorithm::blocks)
        return true;
    if (options.weight == 0 && options.weighting == Weighting::constant) return false;
    return options.heuristic == Heuristic::landmarks;
}

}  // namespace wayfare::pathing::detail
