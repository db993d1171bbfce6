#include "pathing/route/tour.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

Distance tour_cost(const CostTable& costs, const Tour& tour) {
    Distance cost = 0;
    for (std::size_t i = 1; i < tour.size(); ++i) {
        cost = std::min(cost + costs[tour[i - 1]][tour[i]], no_distance);
    }
    return cost;
}

Tour nearest_first(const CostTable& costs, Tour tour) {
    for (auto next = tour.begin() + 1; next + 1 < tour.end(); ++next) {
        const auto cost_to = [&](int place) { return costs[next[-1]][place]; };
        std::iter_swap(next, std::ranges::min_element(next, tour.end() - 1, {}, cost_to));
    }
    return tour;
}

/// Rearranges the stretch from `first` to `last` if that saves anything.
bool improve_stretch(const CostTable& costs, bool reversible, Tour::iterator first,
                     Tour::iterator last) {
    const int before = first[-1];
    const int after = last[1];
    const Distance at_ends = costs[before][*first] + costs[*last][after];
    const Distance swapped_in = costs[before][*last];
    const Distance swapped_out = costs[*first][after];
    const Distance closing = costs[*last][*first];
    if (reversible && swapped_in + swapped_out < at_ends) {
        std::reverse(first, last + 1);
    } else if (costs[before][first[1]] + closing + swapped_out <
               at_ends + costs[*first][first[1]]) {
        std::rotate(first, first + 1, last + 1);
    } else if (swapped_in + closing + costs[last[-1]][after] < at_ends + costs[last[-1]][*last]) {
        std::rotate(first, last, last + 1);
    } else {
        return false;
    }
    return true;
}

bool is_symmetric(const CostTable& costs) {
    for (std::size_t from = 1; from + 1 < costs.size(); ++from) {
        for (std::size_t to = 1; to < from; ++to) {
            if (costs[from][to] != costs[to][from]) return false;
        }
    }
    return true;
}

Tour improved_tour(const CostTable& costs, Tour tour) {
    const bool reversible = is_symmetric(costs);
    for (bool changed = true; changed;) {
        changed = false;
        for (auto first = tour.begin() + 1; first + 1 < tour.end(); ++first) {
            for (auto last = first + 1; last + 1 < tour.end(); ++last) {
                if (improve_stretch(costs, reversible, first, last)) changed = true;
            }
        }
    }
    return tour;
}

}  // namespace

// Held and Karp's method: the cheapest way to finish depends only on where the tour stands and on
// which places are still to come, not on the order of those behind it.
Tour cheapest_tour(const CostTable& costs) {
    const int end = static_cast<int>(costs.size()) - 1;
    const unsigned all = (1U << (end - 1)) - 1;
    struct Finish {
        Distance cost;
        int next;
    };
    std::vector<Finish> finishes((all + 1) * static_cast<std::size_t>(end));
    const auto finish = [&](unsigned to_come, int place) -> Finish& {
        return finishes[to_come * end + place];
    };
    const auto bit_of = [](int place) { return 1U << (place - 1); };

    for (unsigned to_come = 0; to_come <= all; ++to_come) {
        for (int place = 0; place < end; ++place) {
            Finish best{costs[place][end], end};
            for (int next = 1; next < end; ++next) {
                if ((to_come & bit_of(next)) == 0) continue;
                const Distance cost =
                    costs[place][next] + finish(to_come ^ bit_of(next), next).cost;
                if (best.next == end || cost < best.cost) best = {cost, next};
            }
            finish(to_come, place) = best;
        }
    }
    Tour tour{0};
    for (unsigned to_come = all; tour.back() != end; to_come &= ~bit_of(tour.back())) {
        tour.push_back(finish(to_come, tour.back()).next);
    }
    return tour;
}

Tour good_tour(const CostTable& costs) {
    Tour numbered(costs.size());
    std::iota(numbered.begin(), numbered.end(), 0);
    const Tour from_numbered = improved_tour(costs, numbered);
    const Tour from_nearest = improved_tour(costs, nearest_first(costs, numbered));
    return tour_cost(costs, from_nearest) < tour_cost(costs, from_numbered) ? from_nearest
                                                                            : from_numbered;
}

}  // namespace wayfare::pathing::detail
