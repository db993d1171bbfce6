#include "engine/world/generate.hpp"

#include <gtest/gtest.h>

#include <array>

#include "engine/sim/kind.hpp"
#include "engine/world/random.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare {
namespace {

constexpr std::array all_landscapes{Landscape::countryside, Landscape::city, Landscape::maze,
                                    Landscape::rooms, Landscape::open};

void expect_towns_joined(const World& world, const Kind& kind = {}) {
    const pathing::Grid grid = make_grid(world, {.diagonals = pathing::Diagonals::never}, kind);
    ASSERT_FALSE(world.towns.empty());
    for (const Point town : world.towns) {
        EXPECT_TRUE(grid.is_open(town) && grid.connected(town, world.towns[0]))
            << town.x << ',' << town.y;
    }
}

std::uint64_t fingerprint_of(const World& world) {
    std::uint64_t hash = 0;
    for (int y = 0; y < world.map.height(); ++y) {
        for (int x = 0; x < world.map.width(); ++x) {
            hash = scramble(hash + 1 + world.map.at({x, y}).terrain);
        }
    }
    return hash;
}

TEST(Generate, GivesTownsThatReachEachOtherAtAnySize) {
    std::uint64_t seed = 0;
    for (const Landscape landscape : all_landscapes) {
        for (const int width : {1, 2, 3, 8, 21, 49, 130}) {
            for (const int height : {1, 2, 5, 20, 64, 101}) {
                SCOPED_TRACE(testing::Message() << pathing::name_of(landscape) << ' ' << width
                                                << 'x' << height << " seed " << ++seed);
                const World world = generate(landscape, width, height, seed);
                EXPECT_TRUE(world.map.bounds() == (Rect{0, 0, width, height}));
                expect_towns_joined(world);
            }
        }
    }
}

TEST(Generate, JoinsTheCountrysidesTownsByRoad) {
    const Kind on_roads{.costs = {{"road", Cost{1}}}, .only_listed = true};
    for (int seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        expect_towns_joined(generate(Landscape::countryside, 60 + 30 * seed, 200, seed), on_roads);
    }
}

TEST(Generate, GivesAFullCountrysideEveryTerrainButWalls) {
    const World world = generate(Landscape::countryside, 1024, 1024, 1);
    std::array<int, 8> tiles{};
    for (int y = 0; y < 1024; ++y) {
        for (int x = 0; x < 1024; ++x) ++tiles.at(world.map.at({x, y}).terrain);
    }
    for (std::size_t id = 0; id < tiles.size(); ++id) {
        EXPECT_EQ(tiles[id] > 2000, id != standard::wall) << world.palette[id].name;
    }
    EXPECT_EQ(world.towns.size(), 10);
}

TEST(Generate, LeavesNoPartOfAMazeOrOfRoomsClosedOff) {
    for (const Landscape landscape : {Landscape::maze, Landscape::rooms}) {
        World world = generate(landscape, 134, 131, 5);
        for (int y = 0; y < 131; ++y) {
            for (int x = 0; x < 134; ++x) {
                if (world.map.at({x, y}).terrain != standard::wall) world.towns.push_back({x, y});
            }
        }
        expect_towns_joined(world);
    }
}

TEST(Generate, GivesTheSameMapOnEveryMachineAndAnotherForAnotherSeed) {
    constexpr std::array<std::uint64_t, 4> pinned{8589487917057307571U, 13172718798933904729U,
                                                  3928036185981718139U, 5900086099976249100U};
    for (std::size_t i = 0; i < pinned.size(); ++i) {
        EXPECT_EQ(fingerprint_of(generate(all_landscapes[i], 200, 150, 7)), pinned[i]);
        EXPECT_NE(fingerprint_of(generate(all_landscapes[i], 200, 150, 8)), pinned[i]);
    }
}

}  // namespace
}  // namespace wayfare
