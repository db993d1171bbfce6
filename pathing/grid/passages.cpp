#include "pathing/grid/passages.hpp"

#include <cmath>

#include "pathing/grid/cost.hpp"

namespace wayfare::pathing {

bool Timetable::is_open_at(double seconds) const {
    return std::fmod(seconds + offset, open_for + shut_for) < open_for;
}

std::optional<std::string> refusal(const Link& link, Extent map) {
    if (!map.contains(link.from) || !map.contains(link.to))
        return "both ends of a link must be on the map";
    if (link.from == link.to) return "a link must join two different tiles";
    if (!(link.cost >= 0 && link.cost <= Link::highest_cost))
        return "a link's cost must be from 0 to 100000";
    return std::nullopt;
}

std::optional<std::string> refusal(const Door& door, Extent map) {
    const int level = level_of(door.area);
    if (door.area.empty() || level >= map.levels ||
        intersection(door.area, map.bounds(level)) != door.area) {
        return "a door must cover at least one tile, and lie on the map";
    }
    if (door.opening_cost != 0 && !Cost::can_hold(door.opening_cost))
        return "the cost of opening a door must be from 0.01 to 600";
    if (!door.timetable) return std::nullopt;
    constexpr double longest = 1e6;
    const auto [open_for, shut_for, offset] = *door.timetable;
    if (!(open_for >= 0.001 && open_for <= longest && shut_for >= 0.001 && shut_for <= longest))
        return "a timed door must stay open, and shut, for 0.001 to 1000000 seconds";
    if (!(offset >= 0 && offset <= 2 * longest))
        return "a timetable's offset must be from 0 to 2000000 seconds";
    return std::nullopt;
}

}  // namespace wayfare::pathing
