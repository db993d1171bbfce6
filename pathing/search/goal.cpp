#include "pathing/search/goal.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/failure.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {
namespace {

/// Whether nothing `blocks` the straight line between two tile centres. The two tiles themselves
/// do not count, and a line through a corner is blocked only if both tiles beside it are.
template <typename Blocks>
bool is_line_clear(Point from, Point to, Blocks blocks) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const Point sideways{to.x > from.x ? 1 : -1, 0};
    const Point onwards{0, to.y > from.y ? 1 : -1};
    // Above 0 while the line meets the next column before the next row.
    int lead = across - down;
    for (Point tile = from; tile != to;) {
        if (lead == 0 && blocks(tile + sideways) && blocks(tile + onwards)) return false;
        tile = tile + (lead >= 0 ? sideways : Point{}) + (lead <= 0 ? onwards : Point{});
        lead += (lead <= 0 ? 2 * across : 0) - (lead >= 0 ? 2 * down : 0);
        if (tile != to && blocks(tile)) return false;
    }
    return true;
}

std::string text_of(Point tile, Extent map) {
    const bool is_upstairs = level_of(tile) > 0 && map.bounds().contains(on_level(tile, 0));
    const auto [x, y, level] = is_upstairs ? place_of(tile) : Place{tile.x, tile.y};
    return std::to_string(x) + "," + std::to_string(y) +
           (is_upstairs ? "," + std::to_string(level) : "");
}

}  // namespace

Goal Goal::of_parts(std::vector<Rect> parts) {
    if (parts.empty()) detail::refuse("a goal needs at least one tile");
    Goal goal;
    goal.first_ = parts.front();
    if (parts.size() > 1) goal.all_ = std::make_shared<const std::vector<Rect>>(std::move(parts));
    return goal;
}

Goal Goal::any_of(const std::vector<Point>& tiles) {
    std::vector<Rect> parts(tiles.size());
    std::ranges::transform(tiles, parts.begin(), [](Point tile) { return Goal(tile).first_; });
    return of_parts(std::move(parts));
}

Goal Goal::area(Rect area) {
    return of_parts({area});
}

Goal Goal::with(double range, Line line) const {
    Goal goal = *this;
    goal.range_ = range;
    goal.line_ = line;
    return goal;
}

bool Goal::contains(const Grid& grid, Point tile) const {
    return grid.is_open(tile) && part_at(grid, tile);
}

std::optional<std::size_t> Goal::part_at(const Grid& grid, Point tile) const {
    const auto blocks = [&](Point between) {
        return line_ == Line::sight
                   ? grid.blocks_sight(between)
                   : grid.is_blocked(between) ||
                         (grid.body_width() == 1 && detail::is_in_timed_door(grid, between));
    };
    const auto is_met = [&](Rect part) {
        const Point nearest = detail::nearest_in(part, tile);
        if (is_shut(grid, nearest)) return false;
        const Point from = grid.body_width() > 1 && !grid.is_open(nearest)
                               ? detail::nearest_in(grid.body_at(tile), nearest)
                               : tile;
        const double across = static_cast<double>(nearest.x) - from.x;
        const double down = static_cast<double>(nearest.y) - from.y;
        return across * across + down * down <= range_ * range_ &&
               level_of(nearest) == level_of(tile) &&
               (line_ == Line::any || is_line_clear(nearest, from, blocks));
    };
    if (!grid.extent().contains(tile)) return std::nullopt;
    const auto met = std::ranges::find_if(parts(), is_met);
    return met != parts().end() ? std::optional<std::size_t>(met - parts().begin()) : std::nullopt;
}

bool Goal::is_shut(const Grid& grid, Point exit) const {
    return line_ == Line::walk && all_ && grid.is_blocked(exit);
}

bool Goal::depends_on(const Grid& grid) const {
    return line_ != Line::any || grid.body_width() > 1;
}

Rect Goal::bounds_of(const Grid& grid, std::size_t part) const {
    const Rect area = parts()[part];
    if (!grid.extent().contains({area.x, area.y})) return {};
    const auto margin = static_cast<int>(std::min<double>(range_, Grid::max_side));
    return intersection(area.grown(margin + grid.body_width() / 2),
                        grid.extent().bounds(level_of(area)));
}

std::partial_ordering operator<=>(const Goal& a, const Goal& b) {
    const auto compare = [](Rect one, Rect other) {
        return std::tuple(one.x, one.y, one.width, one.height) <=>
               std::tuple(other.x, other.y, other.width, other.height);
    };
    const std::span ours = a.parts();
    const std::span theirs = b.parts();
    const std::strong_ordering order =
        ours.data() == theirs.data()
            ? std::strong_ordering::equal
            : std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(),
                                                     theirs.end(), compare);
    if (std::is_neq(order)) return order;
    return std::pair(a.range_, a.line_) <=> std::pair(b.range_, b.line_);
}

std::optional<std::string> refusal(const Goal& goal, Extent map) {
    for (const Rect part : goal.parts()) {
        if (part.empty()) return "a goal's area must hold at least one tile";
        const Point corner{part.x, part.y};
        if (!map.contains(corner)) return text_of(corner, map) + " is off the map";
        if (intersection(part, map.bounds(level_of(corner))) != part)
            return "the area at " + text_of(corner, map) + " reaches off the map";
    }
    if (!(goal.range() >= 0)) return "a goal's range must be 0 or more";
    if (goal.needs_sight() && goal.range() > Goal::longest_sight)
        return "a goal can be seen from at most 100 tiles away";
    return std::nullopt;
}

}  // namespace wayfare::pathing
