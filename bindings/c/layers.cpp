// What a grid holds for each tile.

#include <cmath>
#include <utility>

#include "bindings/c/values.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

template <typename Enum>
Enum choice_in_layer(double value, Enum last, const char* noun) {
    if (!(std::abs(value) < 1000 && value == std::floor(value)))
        throw std::invalid_argument(std::string("a tile's ") + noun + " must be a constant");
    return enum_of(static_cast<int32_t>(value), last, noun);
}

Sight sight_of(double value) {
    return choice_in_layer(value, Sight::blocked, "sight");
}

OneWay arrow_of(double value) {
    return choice_in_layer(value, OneWay::west, "arrow");
}

[[noreturn]] void refuse_layer(int32_t layer, const char* use) {
    throw std::invalid_argument(std::to_string(layer) + " is no layer that can be " + use);
}

Rect whole_area(const Grid& grid, const wayfare_rect& area, size_t count) {
    const Rect part = part_on(grid, area);
    if (part.area() != rect_of(area).area() || std::cmp_not_equal(part.area(), count))
        throw std::invalid_argument(
            "this needs an area on the map, and one value for each of its tiles");
    return part;
}

double value_in(const Grid& grid, int32_t layer, Point tile) {
    switch (layer) {
        case WAYFARE_LAYER_GROUND:
            return grid.ground(tile).value();
        case WAYFARE_LAYER_TOLL:
            return grid.toll(tile);
        case WAYFARE_LAYER_BREAK_COST:
            return grid.break_cost(tile);
        case WAYFARE_LAYER_SIGHT:
            return number_of(grid.sight(tile));
        case WAYFARE_LAYER_ARROW:
            return number_of(grid.one_way(tile));
        case WAYFARE_LAYER_SEARCH_COST:
            return grid.cost(tile).value();
        case WAYFARE_LAYER_BLOCKS_SIGHT:
            return number_of(grid.blocks_sight(tile));
        default:
            refuse_layer(layer, "read");
    }
}

void assign_arrows(Grid& grid, Rect area, const std::vector<OneWay>& arrows) {
    for_each_tile(area, [&](Point tile) {
        grid.set_one_way({tile.x, tile.y, 1, 1}, arrows[detail::number_in(area, tile)]);
    });
}

}  // namespace

wayfare_status wayfare_grid_fill_layer(wayfare_grid grid, int32_t layer, const wayfare_rect* area,
                                       double value) {
    return guarded([&] {
        const auto map = grids()[grid];
        const Rect part = part_on(*map, needed(area));
        switch (layer) {
            case WAYFARE_LAYER_GROUND:
                return map->fill(part, cost_of(value));
            case WAYFARE_LAYER_TOLL:
                return map->fill_tolls(part, value);
            case WAYFARE_LAYER_BREAK_COST:
                return map->set_break_cost(part, value);
            case WAYFARE_LAYER_SIGHT:
                return map->set_sight(part, sight_of(value));
            case WAYFARE_LAYER_ARROW:
                return map->set_one_way(part, arrow_of(value));
            default:
                refuse_layer(layer, "changed");
        }
    });
}

wayfare_status wayfare_grid_assign_layer(wayfare_grid grid, int32_t layer, const wayfare_rect* area,
                                         const double* values, size_t count) {
    return guarded([&] {
        const auto map = grids()[grid];
        const Rect whole = whole_area(*map, needed(area), count);
        switch (layer) {
            case WAYFARE_LAYER_GROUND:
                return map->assign(whole, take_list(values, count, cost_of));
            case WAYFARE_LAYER_TOLL:
                return map->set_tolls(whole, needed(values, count));
            case WAYFARE_LAYER_BREAK_COST:
                return map->set_break_costs(whole, needed(values, count));
            case WAYFARE_LAYER_SIGHT:
                return map->set_sight(whole, take_list(values, count, sight_of));
            case WAYFARE_LAYER_ARROW:
                return assign_arrows(*map, whole, take_list(values, count, arrow_of));
            default:
                refuse_layer(layer, "changed");
        }
    });
}

wayfare_status wayfare_grid_read_layer(wayfare_grid grid, int32_t layer, const wayfare_rect* area,
                                       double* values, size_t count) {
    return guarded([&] {
        const auto map = grids()[grid];
        auto next = needed(values, count).begin();
        for_each_tile(whole_area(*map, needed(area), count),
                      [&](Point tile) { *next++ = value_in(*map, layer, tile); });
    });
}

wayfare_status wayfare_grid_cost(wayfare_grid grid, const wayfare_place* place, double* cost) {
    return guarded([&] { needed(cost) = grids()[grid]->ground(point_of(needed(place))).value(); });
}

wayfare_status wayfare_grid_fill(wayfare_grid grid, const wayfare_rect* area, double cost) {
    return wayfare_grid_fill_layer(grid, WAYFARE_LAYER_GROUND, area, cost);
}

wayfare_status wayfare_grid_set_arrow(wayfare_grid grid, const wayfare_rect* area, int32_t arrow) {
    return wayfare_grid_fill_layer(grid, WAYFARE_LAYER_ARROW, area, arrow);
}

wayfare_status wayfare_grid_assign(wayfare_grid grid, const wayfare_rect* area, const float* costs,
                                   size_t count) {
    return guarded(
        [&] { grids()[grid]->assign(rect_of(needed(area)), take_list(costs, count, cost_of)); });
}
