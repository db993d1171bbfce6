#include "pathing/guide/choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"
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

/// The quickest way to a best route of this length, with a rough figure for its work. A search
/// covers an area that grows with the square of the trip.
ExactSearch quickest_exact_search(const Guides& guides, int length, bool strict_order) {
    const double area = static_cast<double>(length) * length;
    const auto guide = find_guide<BlockGuide>(&guides);
    if (!guide || length <= too_short_for_blocks) return {{.strict_order = strict_order}, area};
    const bool has_landmarks = guide->landmarks().usable() != 0;
    if (guides.grid().movement().turn_cost > 0)
        return {{.heuristic = Heuristic::landmarks, .strict_order = strict_order},
                area * (has_landmarks ? 4 : 16)};
    if (strict_order || guides.grid().movement().neighbours == Neighbours::sixteen) {
        return {{.heuristic = Heuristic::landmarks, .strict_order = strict_order},
                area / (has_landmarks ? 4 : 1)};
    }
    const double swept = 1 - guide->blocks().coverage();
    if (swept > 0.5 && !has_landmarks) return {{}, area};
    return {{.algorithm = Algorithm::blocks}, 400 + area * (0.1 + swept) / (has_landmarks ? 6 : 1)};
}

}  // namespace

SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand) {
    if (asked.algorithm != Algorithm::automatic) return asked;
    SearchOptions chosen = asked;
    chosen.algorithm = Algorithm::astar;
    if (guides == nullptr) return chosen;

    const Point apart = span_between(demand.from, demand.to);
    const int length = std::max(std::abs(apart.x), std::abs(apart.y)) +
                       (level_of(demand.from) != level_of(demand.to) ? way_to_a_link : 0);
    const bool sectors_would_do = length > too_short_for_sectors && built_sectors(guides);
    if (!best_first_promise(chosen, guides->grid().movement()).exact()) {
        if (sectors_would_do) chosen.algorithm = Algorithm::sectors;
        return chosen;
    }
    // A weaker estimate than the default would only take longer to find a route as good.
    const ExactSearch exact = quickest_exact_search(*guides, length, asked.strict_order);
    const bool pressing = exact.work * static_cast<double>(demand.backlog) > tolerable_work;
    return pressing && sectors_would_do ? SearchOptions{.algorithm = Algorithm::sectors}
                                        : exact.options;
}

bool uses_sectors(const SearchOptions& options) {
    return options.algorithm == Algorithm::sectors || options.algorithm == Algorithm::automatic;
}

bool uses_blocks(const SearchOptions& options) {
    if (options.algorithm == Algorithm::automatic || options.algorithm == Algorithm::blocks)
        return true;
    if (options.weight == 0 && options.weighting == Weighting::constant) return false;
    return options.heuristic == Heuristic::landmarks;
}

}  // namespace wayfare::pathing::detail
