#include "pathing/navigate/move/bottlenecks.hpp"

#include <algorithm>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

Point moved_by(Point tile, Point step, int times) {
    return {tile.x + step.x * times, tile.y + step.y * times};
}

/// For how many steps from a tile something holds, up to `most`.
int steps_while(Point tile, Point step, int most, auto holds) {
    int count = 0;
    while (count < most && holds(moved_by(tile, step, count + 1))) ++count;
    return count;
}

/// The link or the door at a tile, together with those that adjoin it.
Bottleneck patch_at(Point tile, QueueCause cause, auto belongs) {
    Bottleneck patch{tile, cause};
    for (const Point step : {Point{1, 0}, Point{0, 1}}) {
        const int before =
            steps_while(patch.place, Point{} - step, Bottlenecks::longest_gap, belongs);
        const int after = steps_while(patch.place, step, Bottlenecks::longest_gap, belongs);
        patch.place = moved_by(patch.place, step, (before + after) / 2 - before);
        patch.abreast = std::max(patch.abreast, before + 1 + after);
    }
    return patch;
}

}  // namespace

bool Bottlenecks::is_open(Point tile) const {
    return grid_.tiles().is_clear(grid_.tiles().index_of(tile)) &&
           (obstacles_.empty() || !obstacles_.covers_any(grid_.body_at(tile)));
}

/// It stops looking once that has more than `most` tiles.
Bottlenecks::CrossSection Bottlenecks::section_along(Point tile, Point across, int most) const {
    const auto open = [this](Point other) { return is_open(other); };
    const int before = steps_while(tile, Point{} - across, most, open);
    const int after = steps_while(tile, across, most - before, open);
    return {moved_by(tile, across, -before), across, before + 1 + after};
}

/// The narrowest that a step goes through. A long diagonal one only cuts off the corner of a room.
Bottlenecks::CrossSection Bottlenecks::section_at(Point tile, Point step) const {
    constexpr int longest_diagonal = 3;
    CrossSection narrowest{tile, {1, 0}, widest_gap + 1};
    for (const Point across : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
        if (across.x * step.y == across.y * step.x) continue;
        const bool is_diagonal = across.x != 0 && across.y != 0;
        const int most = is_diagonal ? longest_diagonal : widest_gap;
        const CrossSection section = section_along(tile, across, most);
        if (section.tiles <= most && section.width() < narrowest.width()) narrowest = section;
    }
    return narrowest;
}

Bottleneck Bottlenecks::gap_at(const CrossSection& section) const {
    const Point along{section.across.y, -section.across.x};
    const auto is_the_same = [&](Point first) {
        if (!is_open(first)) return false;
        const CrossSection other = section_along(first, section.across, section.tiles);
        return other.first == first && other.tiles == section.tiles;
    };
    const int before = steps_while(section.first, Point{} - along, longest_gap, is_the_same);
    const int after = steps_while(section.first, along, longest_gap, is_the_same);
    const Point first = moved_by(section.first, along,
                                 before + after < longest_gap ? (before + after) / 2 - before : 0);
    // A wide kind's grid has the places where a body can be, and not the tiles that it covers.
    return {moved_by(first, section.across, (section.tiles - 1) / 2), QueueCause::gap,
            (section.width() - 1) / grid_.body_width() + 1};
}

std::optional<Bottleneck> Bottlenecks::first_on(std::span<const Point> way) const {
    const Tiles& tiles = grid_.tiles();
    const auto is_port = [&](Point tile) { return tiles.is_port(tiles.index_of(tile)); };
    const auto is_door = [&](Point tile) { return is_in_timed_door(grid_, tile); };
    std::optional<CrossSection> narrowest;
    int width = 0;
    for (std::size_t next = 1; next < way.size(); ++next) {
        const Point from = way[next - 1];
        const Point to = way[next];
        if (is_port(from) && grid_.takes_link(from, to))
            return patch_at(from, QueueCause::link, is_port);
        if (is_door(to) && !is_door(from)) return patch_at(to, QueueCause::door, is_door);

        const Point step = span_between(from, to);
        if (next == 1) width = section_at(from, step).width();
        const CrossSection section = section_at(to, step);
        if (narrowest && section.width() > width) break;
        if (section.width() >= width) continue;
        narrowest = section;
        width = section.width();
    }
    return narrowest ? std::optional(gap_at(*narrowest)) : std::nullopt;
}

std::optional<Bottleneck> Bottlenecks::round_start_of(std::span<const Point> way) const {
    if (way.size() < 2) return std::nullopt;
    const CrossSection section = section_at(way[0], span_between(way[0], way[1]));
    return section.width() <= widest_gap ? std::optional(gap_at(section)) : std::nullopt;
}

}  // namespace wayfare::pathing::detail
