// A Grid's tolls and breakable walls, and how a tile's cost follows from all that it was given.

#include <algorithm>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/grid.hpp"
#include "pathing/grid/grid_extras.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing {
namespace {

constexpr int most_hundredths = Cost{Cost::highest}.hundredths();

std::uint16_t hundredths_of(double amount) {
    if (!(amount >= 0 && amount <= Cost::highest))
        detail::refuse("a toll, or the cost of breaking a wall, must be from 0 to 600");
    return static_cast<std::uint16_t>((amount * 200 + 1) / 2);
}

}  // namespace

int Grid::amount_at(Layer layer, Point tile) const {
    return map_.layers[layer].empty() || !extent().contains(tile)
               ? 0
               : map_.layers[layer][tiles_->index_of(tile)];
}

/// `area` lies on one level.
template <typename AmountAt>
void Grid::store_layer(Layer layer, Rect area, AmountAt wanted_at) {
    detail::ZeroedArray<std::uint16_t>& amounts = map_.layers[layer];
    Rect changed;
    for_each_tile(area, [&](Point tile) {
        const std::uint16_t wanted =
            layer != breaking_layer || ground(tile).is_wall() ? wanted_at(tile) : 0;
        if (wanted == amount_at(layer, tile)) return;
        if (amounts.empty()) amounts.resize(tiles_->size(), tiles_->size());
        amounts[tiles_->index_of(tile)] = wanted;
        if (!changed.contains(tile)) changed = enclosing(changed, {tile.x, tile.y, 1, 1});
    });
    if (changed.empty()) return;
    extras_->row_copies.forget(changed, extent());
    keep_ground();
    Rect& used = tiles_->used[level_of(changed)];
    if (layer == breaking_layer) used = enclosing(used, changed);
    derive_costs(changed);
}

void Grid::fill_layer(Layer layer, Rect area, double amount) {
    const std::uint16_t wanted = hundredths_of(amount);
    if (wanted == 0 && map_.layers[layer].empty()) return;
    extent().for_each_part(
        area, [&](Rect part) { store_layer(layer, part, [wanted](Point) { return wanted; }); });
}

void Grid::assign_layer(Layer layer, Rect area, std::span<const double> amounts) {
    check_area(area, amounts.size());
    std::vector<std::uint16_t> wanted(amounts.size());
    std::ranges::transform(amounts, wanted.begin(), hundredths_of);
    assign_hundredths(layer, area, wanted);
}

void Grid::assign_hundredths(Layer layer, Rect area, std::span<const std::uint16_t> amounts) {
    store_layer(layer, area, [&](Point tile) { return amounts[detail::number_in(area, tile)]; });
}

void Grid::take_layers(const Grid& live, Rect area) {
    set_rubble(live.rubble());
    for (const Layer layer : {toll_layer, congestion_layer, breaking_layer}) {
        if (map_.layers[layer].empty() && live.map_.layers[layer].empty()) continue;
        store_layer(layer, area, [&](Point tile) {
            return static_cast<std::uint16_t>(live.amount_at(layer, tile));
        });
    }
}

void Grid::fill_tolls(Rect area, double toll) {
    fill_layer(toll_layer, area, toll);
}

void Grid::set_tolls(Rect area, std::span<const double> tolls) {
    assign_layer(toll_layer, area, tolls);
}

double Grid::toll(Point tile) const {
    return amount_at(toll_layer, tile) / 100.0;
}

void Grid::set_congestion(Rect area, std::span<const double> tolls) {
    assign_layer(congestion_layer, area, tolls);
}

double Grid::congestion(Point tile) const {
    return amount_at(congestion_layer, tile) / 100.0;
}

void Grid::set_break_cost(Rect area, double cost) {
    fill_layer(breaking_layer, area, cost);
}

void Grid::set_break_costs(Rect area, std::span<const double> costs) {
    assign_layer(breaking_layer, area, costs);
}

double Grid::break_cost(Point tile) const {
    return extent().contains(tile) && is_blocked(tile) ? breaking_at(tile) / 100.0 : 0;
}

void Grid::set_rubble(Cost rubble) {
    if (std::exchange(map_.rubble, rubble) != rubble && !map_.layers[breaking_layer].empty())
        derive_costs(extent().all());
}

bool Grid::is_blocked(Point tile) const {
    if (map_.ground.empty() || !extent().contains(tile)) return !is_open(tile);
    const detail::Index index = tiles_->index_of(tile);
    return map_.ground[index].is_wall() || (tiles_->marks[index] & detail::Tiles::shut) != 0;
}

bool Grid::can_stand_on(Point tile) const {
    return is_open(tile) && !tiles_->is_breakable(tiles_->index_of(tile));
}

bool Grid::has_timed_doors() const {
    return map_.timetables || tiles_->breakables > 0;
}

Cost Grid::walking_cost(Point tile) const {
    return extent().contains(tile)
               ? Cost::from_hundredths(tiles_->walking_cost(tiles_->index_of(tile)))
               : Cost::wall();
}

/// The hundredths that it costs to clear a tile that is_blocked(), or 0 if it cannot be cleared.
int Grid::breaking_at(Point tile) const {
    int total = 0;
    if (ground(tile).is_wall()) {
        total = map_.rubble.is_wall() ? 0 : amount_at(breaking_layer, tile);
        if (total == 0) return 0;
    }
    if ((tiles_->marks[tiles_->index_of(tile)] & detail::Tiles::shut) == 0) return total;
    if (!map_.openable_doors) return 0;
    for (const Door& door : map_.doors) {
        if (door.open || !door.area.contains(tile)) continue;
        if (door.opening_cost == 0) return 0;
        total += Cost{door.opening_cost}.hundredths();
    }
    return total;
}

/// Returns the cost that searches are to see, and writes the tile's surcharge and its `breakable`
/// mark. If that mark changes, `remarked` grows to hold the tile.
Cost Grid::derive_cost(Point tile, Rect& remarked) {
    using detail::Tiles;
    Tiles& tiles = *tiles_;
    const detail::Index index = tiles.index_of(tile);
    const Rect level = extent().bounds(level_of(tile));
    const Rect body = body_at(tile);
    bool fits = intersection(body, level) == body;
    std::int64_t breaking = 0;
    for_each_tile(fits ? body : Rect{}, [&](Point covered) {
        if (!fits || !is_blocked(covered)) return;
        const int own = breaking_at(covered);
        fits = own > 0;
        breaking += own;
    });
    // A wide body is in a wall for as many steps as it is wide.
    breaking = fits ? (breaking + body_width() - 1) / body_width() : 0;

    Cost walking = !fits                          ? Cost::wall()
                   : map_.ground[index].is_wall() ? rubble()
                                                  : map_.ground[index];
    const auto any_blocked = [&](Rect area) {
        bool blocked = false;
        for_each_tile(intersection(area, level), [&](Point one) { blocked |= is_blocked(one); });
        return blocked;
    };
    const double clearance = map_.movement.wall_clearance;
    if (fits && clearance > 0 && any_blocked(body.grown(clearance_reach))) {
        const double share = any_blocked(body.grown(1)) ? clearance : clearance / 2;
        walking = Cost{std::min(Cost::highest, walking.value() * (1 + share))};
    }

    const std::int64_t extra =
        fits ? breaking + amount_at(toll_layer, tile) + amount_at(congestion_layer, tile) : 0;
    const auto surcharge = static_cast<std::uint16_t>(
        std::min<std::int64_t>(extra, most_hundredths - walking.hundredths()));
    if (surcharge > 0 && tiles.surcharges.empty())
        tiles.surcharges.resize(tiles.size(), tiles.size());
    if (!tiles.surcharges.empty()) tiles.surcharges.set(index, surcharge);
    if ((breaking > 0) != ((tiles.marks[index] & Tiles::breakable) != 0)) {
        tiles.marks[index] ^= Tiles::breakable;
        tiles.breakables += breaking > 0 ? 1 : -1;
        remarked = enclosing(remarked, {tile.x, tile.y, 1, 1});
    }
    return Cost::from_hundredths(walking.hundredths() + surcharge);
}

/// Must be called before the costs first come to differ from the ground.
void Grid::keep_ground() {
    if (!map_.ground.empty()) return;
    const detail::Tiles& tiles = *tiles_;
    detail::ZeroedArray<Cost> ground(tiles.size());
    tiles.for_each_used_part(extent().all(), 0, [&](Rect part) {
        for_each_tile(part, [&](Point tile) { ground.set(tiles.index_of(tile), cost(tile)); });
    });
    map_.ground = std::move(ground);
}

}  // namespace wayfare::pathing
