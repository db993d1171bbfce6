#include "tests/support/maps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

namespace wayfare::pathing {

std::ostream& operator<<(std::ostream& out, Point tile) {
    const Place place = place_of(tile);
    return out << place.x << ',' << place.y << ',' << place.level;
}

}  // namespace wayfare::pathing

namespace wayfare::support {

using namespace pathing;

unsigned rounds_of(unsigned usual) {
    const char* const effort = std::getenv("WAYFARE_TEST_EFFORT");
    return effort != nullptr ? static_cast<unsigned>(std::ceil(usual * std::stod(effort))) : usual;
}

Grid text_grid(std::string_view rows, Movement movement) {
    const int width = static_cast<int>(std::min(rows.find('/'), rows.size()));
    Grid grid(width, static_cast<int>(rows.size() + 1) / (width + 1));
    for_each_tile(grid.bounds(), [&](Point tile) {
        const char letter = rows[tile.y * (width + 1) + tile.x];
        grid.set(tile, letter == '#' ? Cost::wall() : Cost(letter - '0'));
    });
    grid.set_movement(movement);
    return grid;
}

std::vector<Movement> all_movements() {
    std::vector<Movement> all{{.diagonals = Diagonals::never}, {.neighbours = Neighbours::four}};
    for (const Diagonals rule : {Diagonals::strict, Diagonals::loose, Diagonals::always}) {
        all.push_back({.diagonals = rule});
        all.push_back({.diagonals = rule, .diagonal_length = DiagonalLength::textbook});
        all.push_back({.diagonals = rule, .neighbours = Neighbours::sixteen});
    }
    return all;
}

Cost random_cost(Dice& dice) {
    const int kind = dice.roll(0, 199);
    if (kind < 60) return Cost::wall();
    if (kind == 60) return Cost{Cost::lowest};
    if (kind == 61) return Cost{Cost::highest};
    if (kind < 90) return Cost::from_hundredths(dice.roll(50, 1200));
    return Cost{std::array{1.0, 2.5, 5.0, 9.0}[dice.roll(0, 3)]};
}

Point random_tile(Dice& dice, Rect bounds) {
    return {dice.roll(bounds.x, bounds.right() - 1), dice.roll(bounds.y, bounds.bottom() - 1)};
}

Rect random_area(Dice& dice, Rect bounds) {
    const Point corner = random_tile(dice, bounds);
    const int shape = dice.roll(0, 3);
    const int width = shape % 2 == 0 ? 1 : dice.roll(1, bounds.width / 2 + 1);
    const int height = shape / 2 == 0 ? 1 : dice.roll(1, bounds.height / 2 + 1);
    return intersection({corner.x - width / 2, corner.y - height / 2, width, height}, bounds);
}

void random_edit(Dice& dice, Grid& grid) {
    const Rect area = random_area(dice, grid.bounds());
    grid.fill(area, random_cost(dice));
}

Grid random_grid(Dice& dice, int longest_side, Movement movement) {
    const int width = dice.roll(longest_side / 4 + 1, longest_side);
    const int height = dice.roll(longest_side / 4 + 1, longest_side);
    Grid grid(width, height, Cost{dice.roll(0, 1) == 0 ? 1 : 2.5});
    grid.set_movement(movement);
    for (int edits = dice.roll(0, 24); edits > 0; --edits) random_edit(dice, grid);

    const bool walls_only = dice.roll(0, 1) == 0;
    for (int specks = width * height * dice.roll(0, 3) / 10; specks > 0; --specks) {
        const Point tile = random_tile(dice, grid.bounds());
        grid.set(tile, walls_only ? Cost::wall() : random_cost(dice));
    }
    return grid;
}

Point random_place(Dice& dice, const Grid& grid) {
    for (int tries = 0;; ++tries) {
        const Point tile =
            random_tile(dice, grid.extent().bounds(dice.roll(0, grid.extent().levels - 1)));
        if (grid.is_open(tile) || tries == 3) return tile;
    }
}

namespace {

void add_random_link(Dice& dice, Grid& grid) {
    Link link{random_place(dice, grid), random_place(dice, grid),
              std::array{0.0, 0.3, 1.0, 4.0, 60.0}[dice.roll(0, 4)], dice.roll(0, 2) == 0};
    if (dice.roll(0, 1) == 0)
        link.to =
            on_level(link.from + Point{dice.roll(-1, 1), dice.roll(-1, 1)}, level_of(link.to));
    std::vector<Link> links = grid.links();
    if (!refusal(link, grid.extent())) links.push_back(link);
    grid.set_links(links);
}

}  // namespace

void random_alteration(Dice& dice, Grid& grid) {
    const Rect area =
        random_area(dice, grid.extent().bounds(dice.roll(0, grid.extent().levels - 1)));
    std::vector<Link> links = grid.links();
    std::vector<Door> doors = grid.doors();
    const int kind = dice.roll(0, 9);
    if (kind < 3) {
        grid.fill(area, random_cost(dice));
    } else if (kind < 6) {
        grid.set_one_way(area, static_cast<OneWay>(dice.roll(0, 4)));
    } else if (kind == 6 && !links.empty()) {
        links.erase(links.begin() + dice.roll(0, static_cast<int>(links.size()) - 1));
        grid.set_links(links);
    } else if (kind < 9) {
        add_random_link(dice, grid);
    } else {
        if (doors.size() < 2) doors.push_back({area});
        Door& door = doors[dice.roll(0, static_cast<int>(doors.size()) - 1)];
        door.open = !door.open;
        grid.set_doors(doors);
    }
}

void add_breakables(Dice& dice, Grid& grid) {
    const Rect level = grid.extent().bounds(dice.roll(0, grid.extent().levels - 1));
    const Rect area = dice.roll(0, 1) == 0 ? level : random_area(dice, level).grown(2);
    grid.set_break_cost(area, std::array{0.0, 0.5, 3.0, 20.0}[dice.roll(0, 3)]);
    std::vector<Door> doors = grid.doors();
    for (Door& door : doors) door.opening_cost = dice.roll(0, 2);
    grid.set_doors(doors);
}

Grid random_building(Dice& dice, int longest_side, Movement movement) {
    Grid grid = random_grid(dice, longest_side, movement);
    grid.set_levels(dice.roll(1, 3));
    for (int level = 1; level < grid.extent().levels; ++level) {
        const Rect bounds = grid.extent().bounds(level);
        grid.fill(dice.roll(0, 3) == 0 ? random_area(dice, bounds) : bounds, Cost{2});
        for (int edits = dice.roll(0, 12); edits > 0; --edits) {
            const Rect area = random_area(dice, bounds);
            grid.fill(area, random_cost(dice));
        }
    }
    for (int links = dice.roll(0, 16); links > 0; --links) add_random_link(dice, grid);
    for (int edits = dice.roll(0, 20); edits > 0; --edits) random_alteration(dice, grid);
    return grid;
}

pathing::Goal random_goal(Dice& dice, const pathing::Grid& grid) {
    const pathing::Point first = random_place(dice, grid);
    pathing::Goal goal = first;
    const int shape = dice.roll(0, 2);
    if (shape == 1) goal = pathing::Goal::any_of({first, random_place(dice, grid)});
    if (shape == 2) {
        const pathing::Rect area{first.x, first.y, dice.roll(1, 6), dice.roll(1, 6)};
        goal = pathing::Goal::area(intersection(area, grid.extent().bounds(level_of(first))));
    }
    const int reach = dice.roll(0, 2);
    const double range = dice.roll(2, 16) / 2.0;
    return reach == 0 ? goal : reach == 1 ? goal.within(range) : goal.in_sight(range);
}

pathing::BodyOptions random_body(Dice& dice) {
    pathing::BodyOptions body;
    if (dice.roll(0, 1) == 0) body.radius = dice.roll(1, 12) / 10.0;
    if (dice.roll(0, 1) == 0) body.acceleration = 4 << dice.roll(0, 8);
    if (dice.roll(0, 1) == 0) body.weight = dice.roll(1, 40) / 4.0;
    body.passes_through = dice.roll(0, 4) == 0;
    return body;
}

}  // namespace wayfare::support
