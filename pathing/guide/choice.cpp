#include "pathing/guide/choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/guide/guide_state.hpp"

namespace wayfare::pathing::detail {
namespace {

// A trip is short up to this many columns or rows.
constexpr int longest_short_trip = 32;

// A backlog is short while searching it exactly would take no more than about this work: some
// ticks of a simulation.
constexpr std::int64_t tolerable_work = 2'000'000;

bool leaves_heuristic_open(const SearchOptions& options) {
    return options.heuristic == SearchOptions{}.heuristic;
}

// Exact A* covers an area that grows with the square of the trip, and landmarks spare most of it.
bool is_pressing(Demand demand, bool has_landmarks) {
    const Point apart = demand.to - demand.from;
    const std::int64_t length = std::max(std::abs(apart.x), std::abs(apart.y));
    if (length <= longest_short_trip) return false;
    const std::int64_t work_per_trip = length * length / (has_landmarks ? 6 : 1);
    return demand.backlog > static_cast<std::size_t>(tolerable_work / work_per_trip);
}

}  // namespace

SearchOptions choose(const SearchOptions& asked, const Guides* guides, Demand demand) {
    if (asked.algorithm != Algorithm::automatic) return asked;
    SearchOptions chosen = asked;
    chosen.algorithm = Algorithm::astar;
    if (!leaves_heuristic_open(asked)) return chosen;

    // Landmarks keep a weighted route so near the best that the weight would hardly show, so at
    // other weights they are brought in only for a backlog.
    const bool has_landmarks = uses_landmarks(asked) && landmarks_usable(guides);
    if (has_landmarks && (asked.weight == 1 || is_pressing(demand, false))) {
        chosen.heuristic = Heuristic::landmarks;
    }
    if (uses_sectors(asked) && sectors_usable(guides) && is_pressing(demand, has_landmarks)) {
        chosen.algorithm = Algorithm::sectors;
    }
    return chosen;
}

bool uses_sectors(const SearchOptions& options) {
    return options.algorithm == Algorithm::sectors ||
           (options.algorithm == Algorithm::automatic && leaves_heuristic_open(options) &&
            options.weight == 1 && options.weighting == Weighting::constant);
}

bool uses_landmarks(const SearchOptions& options) {
    if (options.weight == 0 && options.weighting == Weighting::constant) return false;
    return options.heuristic == Heuristic::landmarks ||
           (options.algorithm == Algorithm::automatic && leaves_heuristic_open(options));
}

}  // namespace wayfare::pathing::detail
