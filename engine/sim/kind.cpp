#include "engine/sim/kind.hpp"

#include "engine/sim/pricing.hpp"

namespace wayfare {

std::vector<Kind> standard_kinds() {
    return {
        {.name = "walker", .colour = {255, 255, 255}},
        {.name = "cart",
         .colour = {255, 150, 40},
         .speed = 16,
         .width = 2,
         .costs = {{"grass", Cost{12}},
                   {"ground", Cost{12}},
                   {"forest", Cost{40}},
                   {"hills", Cost{60}},
                   {"swamp", Cost::wall()}}},
        {.name = "boat",
         .colour = {130, 235, 255},
         .speed = 10,
         .costs = {{"water", Cost{1}}},
         .only_listed = true},
    };
}

pathing::Grid make_grid(const World& world, pathing::Movement movement, const Kind& kind) {
    pathing::Grid grid = bare_grid(world, movement, kind);
    price_tiles(grid, world, kind, world.map.extent().all());
    lay_arrows(grid, world, world.map.extent().all());
    lay_tolls(grid, world, kind, world.map.extent().all());
    return grid;
}

}  // namespace wayfare
