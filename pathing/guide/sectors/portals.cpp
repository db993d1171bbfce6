#include "pathing/guide/sectors/portals.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {
namespace {

// The places from `first` to `last`, both included.
struct Stretch {
    int first;
    int last;
};

struct PortalRule {
    int reach;
    int dearer_eighths;  // How much dearer than a tile the ground to its portal may be.
    bool hugs_corners = false;
    bool minds_arrows = true;
};

Stretch stretch_serving(std::span<const std::uint16_t> costs, std::span<const std::uint8_t> arrows,
                        int place, PortalRule rule) {
    const std::int64_t dearest = std::int64_t{costs[place]} * (8 + rule.dearer_eighths) / 8;
    const auto is_obstacle = [&](int other) {
        return other >= 0 && other < std::ssize(costs) &&
               (costs[other] == 0 || costs[other] > dearest ||
                (rule.minds_arrows && arrows[other] != arrows[place]));
    };
    // Best routes hug the corners of what they go round.
    const bool at_corner = rule.hugs_corners && (is_obstacle(place - 1) || is_obstacle(place + 1));
    const int reach = at_corner ? 1 : rule.reach;
    const auto passable = [&](int other) {
        return other >= 0 && other < std::ssize(costs) && std::abs(other - place) <= reach &&
               !is_obstacle(other);
    };
    Stretch stretch{place, place};
    while (passable(stretch.first - 1)) --stretch.first;
    while (passable(stretch.last + 1)) ++stretch.last;
    return stretch;
}

// The fewest places that put one in every stretch, each in the middle of the room that it has.
std::vector<int> fewest_portals(std::span<const std::uint16_t> costs,
                                std::span<const std::uint8_t> arrows, PortalRule rule) {
    std::vector<Stretch> stretches;
    stretches.reserve(costs.size());
    for (int place = 0; place < std::ssize(costs); ++place) {
        if (costs[place] != 0) stretches.push_back(stretch_serving(costs, arrows, place, rule));
    }
    std::ranges::sort(stretches, {}, &Stretch::last);
    std::vector<int> portals;
    while (!stretches.empty()) {
        Stretch room = stretches.front();
        std::erase_if(stretches, [&room](Stretch stretch) {
            if (stretch.first > room.last) return false;
            room.first = std::max(room.first, stretch.first);
            return true;
        });
        portals.push_back((room.first + room.last) / 2);
    }
    return portals;
}

}  // namespace

std::vector<int> place_portals(std::span<const std::uint16_t> costs,
                               std::span<const std::uint8_t> arrows, int reach) {
    const int few = sector_span / reach;
    std::vector<int> portals;
    for (const PortalRule rule :
         {PortalRule{reach, 1, true}, PortalRule{reach, 1}, PortalRule{reach, 8},
          PortalRule{2 * reach, 32}, PortalRule{sector_span, 1 << 20, false, false}}) {
        portals = fewest_portals(costs, arrows, rule);
        if (std::ssize(portals) <= few) break;
    }
    return portals;
}

}  // namespace wayfare::pathing::detail
