#include "pathing/guide/choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/guide/guide_state.hpp"
#include "pathing/search/best_first.hpp"

namespace wayfare::pathing::detail {
namespace {

// A trip is short up to this many columns or rows.
constexpr int longest_short_trip = 32;

// A backlog is short while searching it exactly would take no more than about this work: some
// ticks of a simulation.
constexpr std::int64_t tolerable_work = 2'000'000;

// Whether A* with these options would find a best route, as it does with the default ones.
bool asks_for_the_best(const SearchOptions& options, Movement movement) {
    return best_first_promise(options, movement).exact();
}

int length_of(Demand demand) {
    const Point apart = demand.to - demand.from;
    return std::max(std::abs(apart.x), std::abs(apart.y));
}

// Exact A* covers an area that grows with the square of the trip, and landmarks spare most of it.
bool is_pressing(Demand demand, bool has_landmarks) {
    const std::int64_t length = length_of(demand);
    const std::int64_t work_per_trip = length * length / (has_landmarks ? 6 : 1);
    return demand.backlog > static_cast<std::size_t>(tolerable_work / work_per_trip);
}

}  // namespace

SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand) {
    if (asked.algorithm != Algorithm::automatic) return asked;
    SearchOptions chosen = asked;
    chosen.algorithm = Algorithm::astar;
    if (guides == nullptr) return chosen;

    const bool exact = asks_for_the_best(chosen, guides->grid().movement());
    const bool has_landmarks = landmarks_usable(guides);
    if (exact) {
        // A weaker estimate would only take longer to find a route as good.
        chosen = {.heuristic = has_landmarks ? Heuristic::landmarks : Heuristic::octile,
                  .strict_order = asked.strict_order};
    }
    if (sectors_usable(guides) && length_of(demand) > longest_short_trip &&
        (!exact || is_pressing(demand, has_landmarks))) {
        chosen.algorithm = Algorithm::sectors;
    }
    return chosen;
}

bool uses_sectors(const SearchOptions& options) {
    return options.algorithm == Algorithm::sectors || options.algorithm == Algorithm::automatic;
}

bool uses_landmarks(const SearchOptions& options) {
    if (options.algorithm == Algorithm::automatic) return true;
    if (options.weight == 0 && options.weighting == Weighting::constant) return false;
    return options.heuristic == Heuristic::landmarks;
}

}  // namespace wayfare::pathing::detail
