#include "engine/sim/stairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <string_view>
#include <utility>

#include "engine/world/footing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

constexpr std::string_view lane_mark = ", lane ";

/// One way to lay stairs on a block of tiles.
struct Flight {
    Point down{};  ///< The way that they descend.
    std::vector<Link> lanes{};
    bool leaves_an_edge = true;

    int merit() const { return lanes.empty() ? 0 : leaves_an_edge ? 2 : 1; }
};

/// Lays flights on a block of the level that is shown.
class FlightLayer {
public:
    FlightLayer(const World& world, Rect area)
        : world_(world), area_(on_level(area, 0)), level_(level_of(area)) {}

    Flight descending(Point down) const {
        Flight flight{down};
        const int length = down.x != 0 ? area_.width : area_.height;
        if (length > longest_stairs) return flight;
        const Rect head{down.x < 0 ? area_.right() - 1 : area_.x,
                        down.y < 0 ? area_.bottom() - 1 : area_.y, down.x != 0 ? 1 : area_.width,
                        down.y != 0 ? 1 : area_.height};
        for_each_tile(head, [&](Point first) { add_lane(flight, first, length); });
        return flight;
    }

private:
    /// Either end may move by a tile, so that a drag which just misses a floor still finds it.
    void add_lane(Flight& flight, Point first, int length) const {
        const auto after = [&](int steps) {
            return first + Point{flight.down.x * steps, flight.down.y * steps};
        };
        const auto has_floor = [&](int steps) { return is_ground(world_, top_at(after(steps))); };
        int start = has_floor(0) ? 0 : -1;
        if (!has_floor(start)) return;
        const int edge = start;
        // A wide body reaches east and south of its tile, so it cannot stand at such an edge.
        if (flight.down.x + flight.down.y > 0 && !has_floor(start + 1) && has_floor(start - 1))
            --start;
        const Point top = top_at(after(start));
        for (const int end : {length - 1, length - 2, length}) {
            const Point foot = foot_at(after(end));
            if (end <= edge || !is_ground(world_, foot)) continue;
            // They are twice as slow as a floor, and each level that they pass by adds a step.
            const int cost = 2 * (end - start) + level_of(top) - level_of(foot) - 1;
            flight.lanes.push_back(
                {"", level_ > 0 ? top : foot, level_ > 0 ? foot : top, static_cast<double>(cost)});
            flight.leaves_an_edge &= is_air(world_, on_level(foot, level_of(top)));
            return;
        }
    }

    Point top_at(Point place) const {
        if (level_ > 0) return on_level(place, level_);
        int level = 1;
        while (is_air(world_, on_level(place, level))) ++level;
        return on_level(place, level);
    }

    Point foot_at(Point place) const {
        return seen_at(world_, on_level(place, std::max(level_ - 1, 0)));
    }

    const World& world_;
    Rect area_;
    int level_;
};

std::string fresh_flight(const World& world) {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("stairs {}", number);
        if (lanes_of(world, name).empty()) return name;
    }
}

/// The part of a link's name that is its flight's.
std::string_view flight_in(std::string_view name) {
    const std::size_t mark = name.rfind(lane_mark);
    if (mark == std::string_view::npos || mark == 0) return name;
    const bool is_numbered =
        name.find_first_not_of("0123456789", mark + lane_mark.size()) == std::string_view::npos;
    return is_numbered ? name.substr(0, mark) : name;
}

}  // namespace

std::vector<Link> stairs(const World& world, Point from, Point to, bool turned) {
    const Rect area = intersection(block_between(from, to), world.map.bounds(level_of(from)));
    if (area.empty()) return {};
    const Point way = level_of(from) > 0 ? to - from : from - to;
    Point longer{way.x < 0 ? -1 : 1, 0};
    Point shorter{0, way.y < 0 ? -1 : 1};
    if (std::abs(way.x) <= std::abs(way.y)) std::swap(longer, shorter);

    const FlightLayer layer(world, area);
    std::array flights{layer.descending(longer), layer.descending(shorter),
                       layer.descending(Point{} - longer), layer.descending(Point{} - shorter)};
    const auto best = [&]() -> Flight& {
        return *std::ranges::max_element(flights, {}, &Flight::merit);
    };
    if (turned) {
        const bool along_row = best().down.x != 0;
        for (Flight& flight : flights) {
            if ((flight.down.x != 0) == along_row) flight.lanes.clear();
        }
    }
    std::vector<Link> lanes = std::move(best().lanes);
    const std::string name = fresh_flight(world);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
        lanes[lane].name =
            lanes.size() > 1 ? fmt::format("{}{}{}", name, lane_mark, lane + 1) : name;
    return lanes;
}

bool is_stairs(const Link& link) {
    const Rect tiles = footprint_of(link);
    const int length = std::max(tiles.width, tiles.height);
    const bool is_straight = std::min(tiles.width, tiles.height) == 1;
    return level_of(link.from) != level_of(link.to) &&
           length <= (is_straight ? longest_stairs + 3 : 2);
}

Rect footprint_of(const Link& link) {
    return block_between(on_level(link.from, 0), on_level(link.to, 0));
}

std::string flight_of(const Link& link) {
    return std::string(flight_in(link.name));
}

std::vector<Link> lanes_of(const World& world, const std::string& flight) {
    std::vector<Link> lanes;
    std::ranges::copy_if(world.links, std::back_inserter(lanes),
                         [&](const Link& link) { return flight_in(link.name) == flight; });
    return lanes;
}

std::vector<command::SetLink> changing_flight(const World& world, const Link& before,
                                              const Link& after) {
    const std::string flight = flight_of(before);
    std::vector<command::SetLink> edits;
    for (const Link& lane : lanes_of(world, flight)) {
        Link changed = after;
        changed.name += lane.name.substr(flight.size());
        changed.from = lane.from;
        changed.to = lane.to;
        if (after.from != before.from) std::swap(changed.from, changed.to);
        edits.push_back({lane.name, std::move(changed)});
    }
    return edits;
}

std::vector<Command> removing_flight(const World& world, const std::string& flight) {
    std::vector<Command> edits;
    for (const Link& lane : lanes_of(world, flight))
        edits.emplace_back(command::RemoveLink{lane.name});
    return edits;
}

}  // namespace wayfare
