#include "pathing/grid/grid.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

namespace wayfare::pathing {
namespace {

detail::Tiles tiles_of_size(int width, int height) {
    Grid::check_size(width, height);
    return {width, height};
}

}  // namespace

void Grid::check_size(int width, int height) {
    if (width < 1 || height < 1 || width > max_side || height > max_side) {
        throw std::invalid_argument(
            "a map of " + std::to_string(width) + " x " + std::to_string(height) +
            " is outside the limit: each side must be from 1 to " + std::to_string(max_side));
    }
}

Grid::Map::Map(int width, int height)
    : tiles(tiles_of_size(width, height)),
      jump_rows(tiles),
      regions(tiles),
      counts(Cost{Cost::highest}.hundredths() + 1) {
    counts[0] = width * height;
}

Grid::Grid(int width, int height, Cost cost) : map_(width, height), log_(bounds()) {
    fill(bounds(), cost);
    map_.regions.invalidate(bounds(), 0);
    log_ = ChangeLog(bounds());
}

Grid::Grid(Grid&& other) noexcept
    : map_(std::exchange(other.map_, Map(1, 1))), log_(bounds()), reset_at_(other.reset_at_) {
    log_ = std::exchange(other.log_, ChangeLog(other.bounds(), other.version()));
    other.note_reset();
}

Grid& Grid::operator=(Grid other) noexcept {
    map_ = std::move(other.map_);
    log_ = ChangeLog(bounds(), std::max(version(), other.version()));
    note_reset();
    return *this;
}

Rect Grid::places_covering(Rect area) const {
    const int ahead = body_width() / 2;
    return intersection({area.x - ahead, area.y - ahead, area.width + body_width() - 1,
                         area.height + body_width() - 1},
                        bounds());
}

Cost Grid::cost_for_body(Point tile) const {
    const Rect body = body_at(tile);
    if (intersection(body, bounds()) != body) return Cost::wall();
    for (int y = body.y; y < body.bottom(); ++y) {
        const auto row = std::span(map_.ground).subspan(place_of({body.x, y}), body.width);
        if (std::ranges::any_of(row, &Cost::is_wall)) return Cost::wall();
    }
    return map_.ground[place_of(tile)];
}

template <typename CostAt>
void Grid::edit(Rect area, CostAt cost_at) {
    if (area.empty()) return;
    Change change;
    if (body_width() == 1) {
        change = store(area, cost_at);
    } else {
        for_each_tile(area, [&](Point tile) { map_.ground[place_of(tile)] = cost_at(tile); });
        change = store(places_covering(area), [this](Point tile) { return cost_for_body(tile); });
    }
    if (!change.area.empty()) log_.record(change);
}

/// Writes the costs that searches see, and all that follows from them.
template <typename CostAt>
Change Grid::store(Rect area, CostAt cost_at) {
    detail::Tiles& tiles = map_.tiles;
    std::vector<std::int32_t>& counts = map_.counts;
    int& cheapest = map_.cheapest;
    Change change;
    Rect walls_changed;
    for_each_tile(area, [&](Point tile) {
        std::uint16_t& stored = tiles.costs[tiles.index_of(tile)];
        const int before = stored;
        const int after = cost_at(tile).hundredths();
        if (before == after) return;
        stored = static_cast<std::uint16_t>(after);
        --counts[before];
        ++counts[after];
        const bool falls = before == 0 || (after != 0 && after < before);
        (falls ? change.cheaper : change.dearer) = true;
        if (falls && (cheapest == 0 || after < cheapest)) cheapest = after;
        const Rect alone{tile.x, tile.y, 1, 1};
        change.area = enclosing(change.area, alone);
        if (before == 0 || after == 0) walls_changed = enclosing(walls_changed, alone);
    });
    if (change.area.empty()) return change;

    if (counts[0] == bounds().area()) cheapest = 0;
    while (counts[cheapest] == 0) ++cheapest;
    if (!walls_changed.empty()) {
        tiles.update_moves(walls_changed.grown(1));
        map_.regions.invalidate(walls_changed, version() + 1);
    }
    map_.jump_rows.update(tiles, change.area);
    return change;
}

void Grid::fill(Rect area, Cost cost) {
    edit(intersection(area, bounds()), [cost](Point) { return cost; });
}

void Grid::assign(Rect area, std::span<const Cost> costs) {
    if (intersection(area, bounds()).area() != area.area() ||
        costs.size() != static_cast<std::size_t>(area.area())) {
        throw std::invalid_argument("assign needs an area on the map, and a cost for each tile");
    }
    edit(area, [&](Point tile) {
        return costs[static_cast<std::size_t>(tile.y - area.y) * area.width + (tile.x - area.x)];
    });
}

void Grid::set_movement(Movement movement) {
    if (const auto reason = refusal(movement)) throw std::invalid_argument(*reason);
    if (std::exchange(map_.movement, movement) != movement) apply_rules();
}

void Grid::set_body_width(int width) {
    if (width < 1 || width > max_body_width) {
        throw std::invalid_argument("a body's width must be from 1 to " +
                                    std::to_string(max_body_width) + " tiles");
    }
    if (width == body_width()) return;
    if (map_.ground.empty()) {
        std::vector<Cost> ground(bounds().area());
        for_each_tile(bounds(), [&](Point tile) { ground[place_of(tile)] = cost(tile); });
        map_.ground = std::move(ground);
    }
    map_.body_width = width;
    store(bounds(), [this](Point tile) { return cost_for_body(tile); });
    if (width == 1) map_.ground = std::vector<Cost>();
    apply_rules();
}

void Grid::apply_rules() {
    detail::Tiles& tiles = map_.tiles;
    tiles.movement = map_.movement;
    tiles.wide_body = body_width() > 1;
    if (tiles.wide_body && tiles.movement.diagonals != Diagonals::never) {
        tiles.movement.diagonals = Diagonals::strict;
    }
    tiles.update_moves(bounds());
    map_.jump_rows.update(tiles, bounds());
    note_reset();
}

void Grid::note_reset() {
    log_.record({.area = bounds(), .cheaper = true, .dearer = true});
    reset_at_ = version();
    map_.regions.invalidate(bounds(), version());
}

bool Grid::connected(Point a, Point b) const {
    if (!is_open(a) || !is_open(b)) return false;
    const detail::Regions& current = regions();
    return current.region_of(a) == current.region_of(b);
}

}  // namespace wayfare::pathing
