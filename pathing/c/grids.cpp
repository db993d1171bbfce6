#include <vector>

#include "pathing/c/boundary.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

constexpr wayfare_grid_options usual_grid{
    sizeof usual_grid, 1, 1, WAYFARE_DIAGONALS_STRICT, 8, 0, 0, 1, 0};

Cost cost_of(double cost) {
    return cost == WAYFARE_WALL ? Cost::wall() : Cost{cost};
}

Rect whole_block(const wayfare_rect& area) {
    const Point corner = point_of({area.x, area.y, area.level});
    return {corner.x, corner.y, area.width, area.height};
}

Rect part_on(const Grid& grid, const wayfare_rect& area) {
    if (area.level < 0 || area.level >= grid.extent().levels) return {};
    return on_level(intersection({area.x, area.y, area.width, area.height}, grid.bounds()),
                    area.level);
}

}  // namespace

Handles<Grid>& wayfare::pathing::detail::c::grids() {
    static Handles<Grid> all("grid");
    return all;
}

wayfare_status wayfare_grid_defaults(wayfare_grid_options* options, size_t size) {
    return give_defaults(options, size, usual_grid);
}

wayfare_status wayfare_grid_create(int32_t width, int32_t height,
                                   const wayfare_grid_options* options, wayfare_grid* grid) {
    return guarded([&] {
        wayfare_grid& handle = needed(grid);
        const wayfare_grid_options given = completed(options, usual_grid);
        const auto neighbours = from_name<Neighbours>(std::to_string(given.neighbours));
        if (!neighbours) throw std::invalid_argument("the neighbours must be 4, 8 or 16");
        Grid::check_extent({width, height, given.levels});
        auto made = std::make_shared<Grid>(width, height, cost_of(given.cost));
        made->set_levels(given.levels);
        made->set_movement({enum_of<Diagonals>(given.diagonals, "diagonal rule"),
                            DiagonalLength::sqrt2, *neighbours, given.turn_cost,
                            given.wall_clearance});
        made->set_body_width(given.body_width);
        handle = grids().add(std::move(made));
    });
}

wayfare_status wayfare_grid_destroy(wayfare_grid grid) {
    return guarded([&] { grids().remove(grid); });
}

wayfare_status wayfare_grid_size(wayfare_grid grid, int32_t* width, int32_t* height,
                                 int32_t* levels) {
    return guarded([&] {
        const Extent map = grids()[grid]->extent();
        std::tie(needed(width), needed(height), needed(levels)) =
            std::tie(map.width, map.height, map.levels);
    });
}

wayfare_status wayfare_grid_cost(wayfare_grid grid, const wayfare_place* place, double* cost) {
    return guarded([&] { needed(cost) = grids()[grid]->ground(point_of(needed(place))).value(); });
}

wayfare_status wayfare_grid_fill(wayfare_grid grid, const wayfare_rect* area, double cost) {
    return guarded([&] {
        const auto map = grids()[grid];
        map->fill(part_on(*map, needed(area)), cost_of(cost));
    });
}

wayfare_status wayfare_grid_set_arrow(wayfare_grid grid, const wayfare_rect* area, int32_t arrow) {
    return guarded([&] {
        const auto map = grids()[grid];
        map->set_one_way(part_on(*map, needed(area)), enum_of<OneWay>(arrow, "arrow"));
    });
}

wayfare_status wayfare_grid_assign(wayfare_grid grid, const wayfare_rect* area, const float* costs,
                                   size_t count) {
    return guarded([&] {
        const std::span given = needed(costs, count);
        std::vector<Cost> converted(count);
        std::ranges::transform(given, converted.begin(), cost_of);
        grids()[grid]->assign(whole_block(needed(area)), converted);
    });
}

wayfare_status wayfare_grid_set_links(wayfare_grid grid, const wayfare_link* links, size_t count) {
    return guarded([&] {
        std::vector<Link> converted;
        for (const wayfare_link& link : needed(links, count))
            converted.push_back(
                {point_of(link.from), point_of(link.to), link.cost, link.one_way != 0});
        grids()[grid]->set_links(std::move(converted));
    });
}

wayfare_status wayfare_grid_set_doors(wayfare_grid grid, const wayfare_door* doors, size_t count) {
    return guarded([&] {
        std::vector<Door> converted;
        for (const wayfare_door& door : needed(doors, count)) {
            converted.push_back({whole_block(door.area), door.open != 0});
            if (door.open_for != 0 || door.shut_for != 0)
                converted.back().timetable = {door.open_for, door.shut_for, door.offset};
        }
        grids()[grid]->set_doors(std::move(converted));
    });
}
