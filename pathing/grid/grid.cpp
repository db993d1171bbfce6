#include "pathing/grid/grid.hpp"

#include <cstddef>
#include <stdexcept>

namespace wayfare::pathing {

Grid::Grid(int width, int height, Cost cost)
    : tiles_(width, height),
      jump_rows_(tiles_),
      regions_(tiles_),
      log_(bounds()),
      counts_(Cost{Cost::highest}.hundredths() + 1) {
    counts_[0] = width * height;
    fill(bounds(), cost);
    log_ = detail::ChangeLog(bounds());
}

template <typename CostAt>
void Grid::edit(Rect area, CostAt cost_at) {
    Change change;
    Rect walls_changed;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            std::uint16_t& stored = tiles_.costs[tiles_.index_of({x, y})];
            const int before = stored;
            const int after = cost_at(x, y).hundredths();
            if (before == after) continue;
            stored = static_cast<std::uint16_t>(after);
            --counts_[before];
            ++counts_[after];
            const bool falls = before == 0 || (after != 0 && after < before);
            (falls ? change.cheaper : change.dearer) = true;
            if (falls && (cheapest_ == 0 || after < cheapest_)) cheapest_ = after;
            change.area = enclosing(change.area, {x, y, 1, 1});
            if (before == 0 || after == 0) walls_changed = enclosing(walls_changed, {x, y, 1, 1});
        }
    }
    if (change.area.empty()) return;

    if (counts_[0] == bounds().area()) cheapest_ = 0;
    while (counts_[cheapest_] == 0) ++cheapest_;
    if (!walls_changed.empty()) {
        tiles_.update_moves(walls_changed.grown(1));
        regions_.invalidate(walls_changed);
    }
    jump_rows_.update(tiles_, change.area);
    log_.record(change);
}

void Grid::fill(Rect area, Cost cost) {
    edit(intersection(area, bounds()), [cost](int, int) { return cost; });
}

void Grid::assign(Rect area, std::span<const Cost> costs) {
    if (intersection(area, bounds()).area() != area.area() ||
        costs.size() != static_cast<std::size_t>(area.area())) {
        throw std::invalid_argument("assign needs an area on the map, and a cost for each tile");
    }
    if (area.empty()) return;
    edit(area, [&](int x, int y) {
        return costs[static_cast<std::size_t>(y - area.y) * area.width + (x - area.x)];
    });
}

void Grid::set_movement(Movement movement) {
    if (const auto reason = refusal(movement)) throw std::invalid_argument(*reason);
    if (movement == tiles_.movement) return;
    tiles_.movement = movement;
    tiles_.update_moves(bounds());
    jump_rows_.update(tiles_, bounds());
    regions_.invalidate(bounds());
    log_.record({.area = bounds(), .cheaper = true, .dearer = true});
}

bool Grid::connected(Point a, Point b) const {
    if (!is_open(a) || !is_open(b)) return false;
    const detail::Regions& current = regions();
    return current.region_of(a) == current.region_of(b);
}

}  // namespace wayfare::pathing
