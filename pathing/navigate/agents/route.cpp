#include "pathing/navigate/agents/route.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/segment.hpp"
#include "pathing/grid/walk.hpp"

namespace wayfare::pathing::detail {
namespace {

bool is_inside_a_tile(Point offset) {
    return std::max(std::abs(offset.x), std::abs(offset.y)) <= units_per_tile / 2;
}

/// A leg lies within one tile, but a wide body covers others too. Going back to the centre of the
/// tile is allowed, or an agent that was left off its route could never go on.
bool goes_against_an_arrow(const Grid& grid, const Waypoint& from, const Waypoint& to) {
    const Tiles& tiles = grid.tiles();
    if (tiles.arrows == 0 || to.is_centre_of(from.tile())) return false;
    if (tiles.wide_body)
        return !keeps_to_arrows(grid, to_location(from.position()), to_location(to.position()));
    return (tiles.bars_at(tiles.index_of(to.tile())) & parts_of(to.position() - from.position())) !=
           0;
}

}  // namespace

Point to_position(Location location) {
    return {static_cast<int>(std::lround(location.x * units_per_tile)),
            static_cast<int>(std::lround(location.y * units_per_tile))};
}

Location to_location(Point position) {
    return {position.x / double{units_per_tile}, position.y / double{units_per_tile}};
}

Point tile_at(Point position) {
    static_assert(units_per_tile == 1 << 10);
    return {(position.x + units_per_tile / 2) >> 10, (position.y + units_per_tile / 2) >> 10};
}

void Waypoint::archive(Archive& io, Extent map) {
    Point at = tile();
    io.tile(at, map);
    place = at;
    io(offset.x, offset.y, within);
    io.require(within ? is_inside_a_tile(offset) : centred());
}

std::optional<Distance> leg_cost(const Grid& grid, const Waypoint& from, const Waypoint& to) {
    if (!to.within) return grid.step_cost(from.tile(), to.tile());
    const bool open = from.tile() == to.tile()
                          ? grid.is_open(to.tile())
                          : grid.tiles().step_between(from.tile(), to.tile()).has_value();
    if (!open || goes_against_an_arrow(grid, from, to) ||
        (grid.body_width() > 1 &&
         !body_fits_along(grid, to_location(from.position()), to_location(to.position())))) {
        return std::nullopt;
    }
    const Location span = to_location(to.position() - from.position());
    return std::llround(std::sqrt(span.x * span.x + span.y * span.y) *
                        grid.cost(to.tile()).value() * distance_per_cost);
}

int heading_after(const Grid& grid, const Waypoint& from, const Waypoint& to, int heading) {
    if (to.within) return -1;
    return grid.takes_link(from.tile(), to.tile()) ? heading
                                                   : direction_of(to.tile() - from.tile());
}

Route::Route(const Waypoint& start, std::span<const Location> corners) {
    std::vector<Crossing> crossings;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        append_crossings(corners[i - 1], corners[i], crossings);
    }
    tiles_.reserve(crossings.size() + 1);
    offsets_.reserve(crossings.size() + 1);
    push_back(start);
    for (const Crossing& crossing : crossings) {
        push_back(Waypoint::inside(crossing.tile, to_position(crossing.end)));
    }
}

void Route::push_back(const Waypoint& waypoint) {
    if (waypoint.within) {
        offsets_.resize(tiles_.size(), Point{by_a_step, 0});
        offsets_.push_back(waypoint.offset);
    }
    tiles_.push_back(waypoint.place);
}

void Route::append(const Route& later) {
    for (int index = 0; index < later.size(); ++index) push_back(later[index]);
}

int Route::heading_at(const Grid& grid, int index) const {
    while (index > 0 && !(*this)[index].within && grid.takes_link(tile(index - 1), tile(index)))
        --index;
    return index == 0 ? first_heading_
                      : heading_after(grid, (*this)[index - 1], (*this)[index], -1);
}

std::vector<Point> Route::path_between(int first, int last) const {
    std::vector<Point> path;
    path.reserve(last + 1 - first);
    for (const Point tile : std::span(tiles_).subspan(first, last + 1 - first)) {
        if (path.empty() || path.back() != tile) path.push_back(tile);
    }
    return path;
}

Route::Stretch Route::walk(const Grid& grid, int first, int last) const {
    Stretch stretch{first, 0};
    const bool turns_cost = grid.movement().turn_cost > 0;
    const int plain_from = turns_cost ? size() : static_cast<int>(offsets_.size());
    int heading = turns_cost ? heading_at(grid, first) : -1;
    for (; stretch.reaches < last && stretch.reaches + 1 < plain_from; ++stretch.reaches) {
        const Waypoint from = (*this)[stretch.reaches];
        const Waypoint to = (*this)[stretch.reaches + 1];
        const auto cost = leg_cost(grid, from, to);
        if (!cost) return stretch;
        stretch.cost += *cost;
        if (!turns_cost) continue;
        const int before = std::exchange(heading, heading_after(grid, from, to, heading));
        stretch.cost += TurnPrices(grid.movement()).between(before, heading);
    }

    if (stretch.reaches >= last) return stretch;
    const Walk rest =
        walk_steps(grid, std::span(tiles_).subspan(stretch.reaches, last + 1 - stretch.reaches));
    return {stretch.reaches + static_cast<int>(rest.places) - 1, stretch.cost + rest.cost};
}

/// Routes are most of a crowd's snapshot, so a tile near the one before takes only a byte.
void Route::archive(Archive& io, Extent map) {
    constexpr std::uint8_t elsewhere = 255;
    constexpr Point middle{2, 2};
    std::vector<std::uint8_t> moves(tiles_.size(), elsewhere);
    std::vector<Point> far_tiles;
    Point last;
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const Point move = Point(tiles_[i]) - std::exchange(last, tiles_[i]) + middle;
        if (static_cast<unsigned>(move.x | move.y) < 8) {
            moves[i] = static_cast<std::uint8_t>(8 * move.y + move.x);
        } else {
            far_tiles.push_back(last);
        }
    }
    io.within(first_heading_, -1, 15);
    io.tiles(far_tiles, map);
    io.block(moves);
    io.block(offsets_);
    if (!io.loading()) return;
    tiles_.resize(moves.size());
    auto far_tile = far_tiles.begin();
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const bool is_far = moves[i] == elsewhere && far_tile != far_tiles.end();
        last = is_far ? *far_tile++ : last + Point{moves[i] % 8, moves[i] / 8} - middle;
        if (!map.contains(last)) [[unlikely]] {
            io.require(false);
            break;
        }
        tiles_[i] = last;
    }
    io.require(!tiles_.empty() && offsets_.size() <= tiles_.size() &&
               std::ranges::all_of(offsets_, [](Point offset) {
                   return offset.x == by_a_step || is_inside_a_tile(offset);
               }));
}

}  // namespace wayfare::pathing::detail
