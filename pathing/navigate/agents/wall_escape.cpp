#include "pathing/navigate/agents/wall_escape.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Calls `visit` with each tile that is a step from `tile`, and about five times the step's length,
/// as if the tiles that are `passable` were the open ones.
template <typename Passable, typename Visit>
void for_each_step_through(const Grid& grid, Point tile, Passable passable, Visit visit) {
    const Diagonals rule = grid.tiles().movement.diagonal_rule();
    for (const Point step : std::span(steps).first(8)) {
        const Point next = tile + step;
        if (!passable(next)) continue;
        if (step.x == 0 || step.y == 0) {
            visit(next, 5);
        } else if (allows_diagonal(rule, (passable({next.x, tile.y}) ? 1 : 0) +
                                             (passable({tile.x, next.y}) ? 1 : 0))) {
            visit(next, 7);
        }
    }
}

constexpr Point no_exit{Grid::max_side, 0};

}  // namespace

WallEscape::WallEscape(const Grid& grid, std::span<const ShortTile> tiles)
    : grid_(grid), seen_(grid.version()) {
    for (const Point tile : tiles) area_ = enclosing(area_, {tile.x, tile.y, 1, 1});
    covered_.resize(area_.area());
    for (const Point tile : tiles) covered_[place_of(tile)] = true;
    find_exits();
}

bool WallEscape::covers(Point tile) const {
    return area_.contains(tile) && covered_[place_of(tile)];
}

std::optional<Point> WallEscape::exit_from(Point tile) {
    if (grid_.has_changed(area_.grown(1), seen_)) find_exits();
    seen_ = grid_.version();
    if (grid_.can_stand_on(tile)) return tile;
    const Point exit = exits_[place_of(tile)];
    return exit == no_exit ? std::nullopt : std::optional(exit);
}

void WallEscape::archive(Archive& io) {
    io(area_, covered_);
    io.block(exits_);
    io.versions(grid_, seen_);
    const Rect level = grid_.extent().bounds(level_of(area_));
    const auto size = static_cast<std::size_t>(area_.area());
    io.require(intersection(area_, level) == area_ && covered_.size() == size &&
               exits_.size() == size && std::ranges::all_of(exits_, [&](Point exit) {
                   return exit == no_exit || level.contains(exit);
               }));
    if (io.failed()) area_ = {};
}

/// One flood inwards from all the open tiles serves every agent, however many were covered.
void WallEscape::find_exits() {
    const auto passable = [&](Point tile) { return covers(tile) || grid_.can_stand_on(tile); };
    using Entry = std::tuple<int, Point, Point>;  // How far, which tile, and its exit.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    std::vector<int> best(area_.area(), INT32_MAX);
    const auto spread_from = [&](int far, Point tile, Point exit) {
        for_each_step_through(grid_, tile, passable, [&](Point next, int length) {
            if (grid_.can_stand_on(next) || far + length >= best[place_of(next)]) return;
            best[place_of(next)] = far + length;
            exits_[place_of(next)] = exit;
            frontier.emplace(far + length, next, exit);
        });
    };

    exits_.assign(area_.area(), no_exit);
    for_each_tile(area_.grown(1), [&](Point tile) {
        if (grid_.can_stand_on(tile)) spread_from(0, tile, tile);
    });
    while (!frontier.empty()) {
        const auto [far, tile, exit] = frontier.top();
        frontier.pop();
        if (far == best[place_of(tile)]) spread_from(far, tile, exit);
    }
}

void NewWalls::begin() {
    was_open_.assign(grid_.extent().area(), false);
    look_at(grid_.extent().all());
}

void NewWalls::archive(Archive& io, Extent map) {
    io.versions(grid_, seen_);
    if (io.copied(was_open_)) return;
    if (seen_ == grid_.version()) {
        if (io.loading()) begin();
        return;
    }
    io(was_open_);
    io.require(std::ssize(was_open_) == map.area() &&
               (grid_.reset_since(seen_) || map == grid_.extent()));
}

void NewWalls::look_at(Rect area) {
    grid_.tiles().for_each_used_part(area, 0, [&](Rect part) {
        for_each_tile(part, [&](Point tile) { was_open(tile) = grid_.can_stand_on(tile); });
    });
}

std::shared_ptr<WallEscape> NewWalls::escape_at(Point tile) {
    for (const std::shared_ptr<WallEscape>& escape : escapes_) {
        if (escape->covers(tile)) return escape;
    }
    // Tiles that only touch at a corner are taken in too. The escape knows which corners pass.
    std::vector<ShortTile> tiles{tile};
    was_open(tile) = false;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Point covered = tiles[i];
        const Rect around = Rect{covered.x, covered.y, 1, 1}.grown(1);
        for_each_tile(intersection(around, grid_.extent().bounds(level_of(tile))), [&](Point next) {
            if (grid_.can_stand_on(next) || !was_open(next)) return;
            was_open(next) = false;
            tiles.emplace_back(next);
        });
    }
    return escapes_.emplace_back(std::make_shared<WallEscape>(grid_, tiles));
}

void NewWalls::settle() {
    if (grid_.reset_since(seen_)) was_open_.assign(grid_.extent().area(), false);
    for (const Change& change : grid_.changes_since(seen_)) look_at(change.area);
    seen_ = grid_.version();
    escapes_.clear();
}

}  // namespace wayfare::pathing::detail
