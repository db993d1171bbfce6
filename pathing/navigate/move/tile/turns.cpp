#include "pathing/navigate/move/tile/turns.hpp"

#include <algorithm>
#include <span>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

/// An agent asks for its turn within so many tiles of the entrance.
constexpr int reach = 2;

bool has_passage_near(const Grid& grid, Point here) {
    const Tiles& tiles = grid.tiles();
    const auto is_passage = [&](Point tile) {
        return grid.extent().contains(tile) && is_in_passage(tiles, tiles.index_of(tile));
    };
    const auto straight = std::span(steps).first(4);
    if (std::ranges::any_of(straight, [&](Point step) { return is_passage(here + step + step); }))
        return true;
    // With every neighbour open, none of them is in a passage.
    return tiles.moves[tiles.index_of(here)] % 256 != 255 &&
           (is_passage(here) || std::ranges::any_of(std::span(steps).first(8), [&](Point step) {
                return is_passage(here + step);
            }));
}

/// At a mere gate, giving way is quicker than taking turns.
bool is_long(const Tiles& tiles, std::span<const Point> way, Point entrance) {
    constexpr int least = 3;
    const auto first = std::ranges::find(way, entrance);
    return way.end() - first >= least && std::all_of(first, first + least, [&](Point tile) {
               return is_in_passage(tiles, tiles.index_of(tile));
           });
}

}  // namespace

void Turns::update(AgentIndex index) {
    TileAgent& solid = crowd_[index];
    if (crowd_.occupancy.stride_of(index).is_under_way() || !crowd_.is_bound(index) ||
        crowd_.agents[index].paused())
        return;
    // The beat that it has waited in line does not count towards being stuck.
    if (solid.place_in_line > 0)
        solid.best_at = std::min(crowd_.now, solid.best_at + crowd_.beat_of(index));
    // One that cannot use its turn must not keep the other side from theirs.
    if (solid.place_in_line > 1 && !passages_.is_inside(index)) passages_.withdraw(index);
    if (must_wait(index)) {
        solid.place_in_line = 1;
    } else if (solid.place_in_line == 1) {
        solid.place_in_line = 0;
    }
}

bool Turns::must_wait(AgentIndex index) {
    const Grid& grid = crowd_.grid_of(index);
    const Walker& walker = crowd_.walkers[index];
    const Point here = crowd_.tile_of(index);
    // One that another mover has lent has taken its turn there.
    if (walker.mover == MoverType::tile_by_tile && crowd_.agents[index].state == State::moving &&
        (passages_.asked_by(index) != nullptr || passages_.is_inside(index) ||
         has_passage_near(grid, here))) {
        bearings_.list_way(index, Passages::notice, way_);
        const auto is_near = [&](Point entrance) {
            return squared_tiles_apart(here, entrance) <= reach * reach &&
                   is_long(grid.tiles(), way_, entrance);
        };
        if (passages_.must_wait(index, {grid.tiles(), way_, crowd_.now, crowd_.beat_of(index)},
                                is_near))
            return true;
    }
    const std::optional<Point> next = grid.has_timed_doors() ? bearings_.next(index) : std::nullopt;
    if (!next || !meets_timed_door(grid, here, *next)) return false;
    const double wait =
        walker.wait_to_step(grid, here, *next, crowd_.now, crowd_.agents[index].speed);
    return wait > 0 && wait < endless_wait;
}

void Turns::withdraw(AgentIndex index) {
    passages_.withdraw(index);
    crowd_[index].place_in_line = 0;
}

}  // namespace wayfare::pathing::detail
