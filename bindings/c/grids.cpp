// A grid as a whole: its size, its options, its links and doors, and its history.

#include "bindings/c/values.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

constexpr wayfare_grid_options usual_grid{.size = sizeof usual_grid,
                                          .levels = 1,
                                          .cost = 1,
                                          .diagonals = WAYFARE_DIAGONALS_STRICT,
                                          .neighbours = 8,
                                          .body_width = 1,
                                          .rubble = 1};

wayfare_grid_options options_of(const Grid& grid) {
    const Movement rules = grid.movement();
    return {.size = sizeof usual_grid,
            .levels = grid.extent().levels,
            .cost = usual_grid.cost,
            .diagonals = number_of(rules.diagonals),
            .neighbours = 4 << number_of(rules.neighbours),
            .turn_cost = rules.turn_cost,
            .wall_clearance = rules.wall_clearance,
            .body_width = grid.body_width(),
            .rubble = grid.rubble().value(),
            .diagonal_length = number_of(rules.diagonal_length)};
}

void set_options(Grid& grid, const wayfare_grid_options& options) {
    const auto neighbours = from_name<Neighbours>(std::to_string(options.neighbours));
    if (!neighbours) throw std::invalid_argument("the neighbours must be 4, 8 or 16");
    const Movement rules{enum_of<Diagonals>(options.diagonals, "diagonal rule"),
                         enum_of<DiagonalLength>(options.diagonal_length, "diagonal length"),
                         *neighbours, options.turn_cost, options.wall_clearance};
    if (const auto reason = refusal(rules)) throw std::invalid_argument(*reason);
    const Cost rubble = cost_of(options.rubble);
    Grid::check_extent({grid.width(), grid.height(), options.levels});
    // This is the last that can be refused.
    grid.set_body_width(options.body_width);
    grid.set_levels(options.levels);
    grid.set_movement(rules);
    grid.set_rubble(rubble);
}

Link link_of(const wayfare_link& link) {
    return {point_of(link.from), point_of(link.to), link.cost, link.one_way != 0};
}

Door door_of(const wayfare_door& given) {
    Door door{rect_of(given.area), given.open != 0};
    if (given.open_for != 0 || given.shut_for != 0)
        door.timetable = {given.open_for, given.shut_for, given.offset};
    return door;
}

wayfare_named_link c_link(const Link& link) {
    return {{c_place(link.from), c_place(link.to), link.cost, number_of(link.one_way), 0},
            link.name.c_str()};
}

wayfare_named_door c_door(const Door& door) {
    const auto [open_for, shut_for, offset] = door.timetable.value_or(Timetable{0, 0, 0});
    return {{c_rect(door.area), number_of(door.open), open_for, shut_for, offset},
            door.opening_cost,
            door.name.c_str()};
}

}  // namespace

wayfare_status wayfare_grid_defaults(wayfare_grid_options* options, size_t size) {
    return give_defaults(options, size, usual_grid);
}

wayfare_status wayfare_grid_create(int32_t width, int32_t height,
                                   const wayfare_grid_options* options, wayfare_grid* grid) {
    return guarded([&] {
        wayfare_grid& handle = needed(grid);
        const wayfare_grid_options given = completed(options, usual_grid);
        Grid::check_extent({width, height, given.levels});
        auto made = std::make_shared<Grid>(width, height, cost_of(given.cost));
        set_options(*made, given);
        handle = grids().add(std::move(made));
    });
}

wayfare_status wayfare_grid_copy(wayfare_grid grid, wayfare_grid* copy) {
    return guarded([&] {
        wayfare_grid& handle = needed(copy);
        handle = grids().add(std::make_shared<Grid>(*grids()[grid]));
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

wayfare_status wayfare_grid_get_options(wayfare_grid grid, wayfare_grid_options* options,
                                        size_t size) {
    return guarded([&] { give_options(options, size, options_of(*grids()[grid])); });
}

wayfare_status wayfare_grid_set_options(wayfare_grid grid, const wayfare_grid_options* options) {
    return guarded([&] {
        const auto map = grids()[grid];
        set_options(*map, completed(&needed(options), options_of(*map)));
    });
}

wayfare_status wayfare_grid_set_links(wayfare_grid grid, const wayfare_link* links, size_t count) {
    return guarded([&] { grids()[grid]->set_links(take_list(links, count, link_of)); });
}

wayfare_status wayfare_grid_set_doors(wayfare_grid grid, const wayfare_door* doors, size_t count) {
    return guarded([&] { grids()[grid]->set_doors(take_list(doors, count, door_of)); });
}

wayfare_status wayfare_grid_set_link(wayfare_grid grid, const wayfare_named_link* link) {
    return guarded([&] {
        Link named = link_of(needed(link).link);
        if (link->name != nullptr) named.name = link->name;
        grids()[grid]->set_link(std::move(named));
    });
}

wayfare_status wayfare_grid_set_door(wayfare_grid grid, const wayfare_named_door* door) {
    return guarded([&] {
        Door named = door_of(needed(door).door);
        named.opening_cost = door->opening_cost;
        if (door->name != nullptr) named.name = door->name;
        grids()[grid]->set_door(std::move(named));
    });
}

wayfare_status wayfare_grid_remove_link(wayfare_grid grid, const char* name, int32_t* found) {
    return guarded([&] {
        int32_t& answer = needed(found);
        answer = number_of(grids()[grid]->remove_link(&needed(name)));
    });
}

wayfare_status wayfare_grid_remove_door(wayfare_grid grid, const char* name, int32_t* found) {
    return guarded([&] {
        int32_t& answer = needed(found);
        answer = number_of(grids()[grid]->remove_door(&needed(name)));
    });
}

wayfare_status wayfare_grid_set_door_open(wayfare_grid grid, const char* name, int32_t open,
                                          int32_t* found) {
    return guarded([&] {
        int32_t& answer = needed(found);
        answer = number_of(grids()[grid]->set_door_open(&needed(name), open != 0));
    });
}

wayfare_status wayfare_grid_links(wayfare_grid grid, wayfare_named_link* links, size_t capacity,
                                  size_t* count) {
    return guarded([&] { give_list(grids()[grid]->links(), c_link, links, capacity, count); });
}

wayfare_status wayfare_grid_doors(wayfare_grid grid, wayfare_named_door* doors, size_t capacity,
                                  size_t* count) {
    return guarded([&] { give_list(grids()[grid]->doors(), c_door, doors, capacity, count); });
}

wayfare_status wayfare_grid_version(wayfare_grid grid, uint64_t* version) {
    return guarded([&] { needed(version) = grids()[grid]->version(); });
}

wayfare_status wayfare_grid_changes_since(wayfare_grid grid, uint64_t version,
                                          wayfare_change* changes, size_t capacity, size_t* count) {
    const auto c_change = [](const Change& change) {
        return wayfare_change{c_rect(change.area), number_of(change.cheaper),
                              number_of(change.dearer)};
    };
    return guarded([&] {
        give_list(detail::changes_by_level(*grids()[grid], version), c_change, changes, capacity,
                  count);
    });
}
