#include "engine/study/blockers.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "engine/study/diagnosis.hpp"
#include "engine/study/sealed_areas.hpp"
#include "tests/engine/sim/scenes.hpp"
#include "tests/engine/study/landscapes.hpp"
#include "tests/support/maps.hpp"

namespace wayfare {
namespace {

using pathing::Goal;
using pathing::Grid;
using Tiles = std::vector<Point>;
using Verdict = Blockers::Verdict;

Blockers blockers_of(const Grid& grid, Point from, const Goal& goal, pathing::Work slice = 7) {
    BlockerSearch search(grid, from, goal);
    while (!search.done()) search.advance(slice);
    return search.take_result();
}

/// Two small levels, crowded with walls, arrows, links and doors of one tile.
Grid cramped_building(support::Dice& dice, int body_width) {
    Grid grid(dice.roll(3, 5) + body_width, dice.roll(2, 4) + body_width);
    const std::vector<pathing::Movement> movements = support::all_movements();
    grid.set_movement(movements[dice.roll(0, static_cast<int>(movements.size()) - 1)]);
    grid.set_levels(dice.roll(0, 2) == 0 ? 2 : 1);
    grid.fill(grid.extent().all(), Cost{1});
    const auto any_tile = [&] {
        return support::random_tile(dice,
                                    grid.extent().bounds(dice.roll(0, grid.extent().levels - 1)));
    };
    const auto any_block = [&] {
        const Point tile = any_tile();
        return Rect{tile.x, tile.y, 1, 1};
    };
    const int area = static_cast<int>(grid.extent().area());
    for (int walls = area * dice.roll(3, 9) / (10 * body_width * body_width); walls > 0; --walls)
        grid.set(any_tile(), Cost::wall());
    for (int arrows = dice.roll(0, 1) * area / (2 * body_width * body_width); arrows > 0;
         --arrows) {
        const Rect block = any_block();
        grid.set_one_way(block, static_cast<OneWay>(dice.roll(1, 4)));
    }
    std::vector<pathing::Link> links;
    for (int count = dice.roll(0, 2) * grid.extent().levels; count > 0; --count) {
        const pathing::Link link{any_tile(), any_tile(), 1, dice.roll(0, 1) == 0};
        if (!refusal(link, grid.extent())) links.push_back(link);
    }
    grid.set_links(links);
    grid.set_doors({{any_block(), false}, {any_block(), dice.roll(0, 1) == 0}});
    if (dice.roll(0, 3) == 0) grid.set_break_cost(any_block().grown(1), 3);
    grid.set_body_width(body_width);
    return grid;
}

void open_tile(Grid& grid, Point tile) {
    std::vector<pathing::Door> doors = grid.doors();
    for (pathing::Door& door : doors) door.open |= door.area.contains(tile);
    grid.set_doors(doors);
    grid.set(tile, Cost{1});
    grid.set_one_way({tile.x, tile.y, 1, 1}, OneWay::none);
}

/// By the grid's own regions, which is how agents decide.
bool has_way(const Grid& grid, Point from, const Goal& goal) {
    bool found = false;
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            if (found || !grid.connected(from, tile)) return;
            found = goal.contains(grid, tile);
            for (std::size_t part = 0; part < goal.parts().size(); ++part)
                found |= grid.body_at(tile).contains(goal.anchor(part));
        });
    });
    return found;
}

Tiles tiles_that_could_open(const Grid& grid) {
    Tiles tiles;
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            if (grid.is_blocked(tile) || grid.one_way(tile) != OneWay::none) tiles.push_back(tile);
        });
    });
    return tiles;
}

/// Tries every choice of `count` among `tiles`.
bool some_would_do(Grid& grid, std::span<const Point> tiles, std::size_t count,
                   const std::function<bool()>& has_route) {
    if (count == 0) return has_route();
    for (std::size_t i = 0; i + count <= tiles.size(); ++i) {
        const Rect block{tiles[i].x, tiles[i].y, 1, 1};
        const std::vector<pathing::Door> doors = grid.doors();
        const Cost ground = grid.ground(tiles[i]);
        const OneWay arrow = grid.one_way(tiles[i]);
        grid.set_doors({});
        const double break_cost = grid.break_cost(tiles[i]);
        grid.set_doors(doors);
        open_tile(grid, tiles[i]);
        if (some_would_do(grid, tiles.subspan(i + 1), count - 1, has_route)) return true;
        grid.fill(block, ground);
        grid.set_break_cost(block, break_cost);
        grid.set_one_way(block, arrow);
        grid.set_doors(doors);
    }
    return false;
}

TEST(Blockers, OpeningThemGivesARouteAndNoFewerDo) {
    int proved = 0;
    const unsigned rounds = support::rounds_of(300);
    for (unsigned seed = 0; seed < rounds; ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        Grid grid = cramped_building(dice, 1 + static_cast<int>(seed % 3));
        const Point from = support::random_place(dice, grid);
        Goal goal = support::random_place(dice, grid);
        if (seed % 4 == 0) goal = support::random_goal(dice, grid);
        const Blockers found = blockers_of(grid, from, goal);
        ASSERT_EQ(found.verdict == Verdict::has_route, has_way(grid, from, goal));
        if (found.verdict == Verdict::has_route) continue;
        ASSERT_EQ(found.tiles, blockers_of(grid, from, goal, pathing::unlimited).tiles);
        grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                EXPECT_EQ(found.reach.at(tile) != 0, grid.connected(from, tile));
            });
        });

        const bool can_open = found.verdict == Verdict::blocked;
        const Tiles candidates = tiles_that_could_open(grid);
        Grid opened = grid;
        for (const Point tile : can_open ? found.tiles : candidates) open_tile(opened, tile);
        ASSERT_EQ(has_way(opened, from, goal), can_open);
        ASSERT_TRUE(found.is_fewest || goal.needs_sight());
        if (!can_open || !found.is_fewest || found.tiles.size() > 4) continue;
        ASSERT_FALSE(some_would_do(grid, candidates, found.tiles.size() - 1,
                                   [&] { return has_way(grid, from, goal); }));
        proved += found.tiles.size() > 1 ? 1 : 0;
    }
    EXPECT_GE(proved, rounds / 16);
}

TEST(Blockers, AWideBodyPaysOnceForATileThatItPassesTwice) {
    // It covers 3,3 on its way up, and again after it has gone round 4,2. Counting it twice would
    // make the short way, through both, seem as good.
    Grid grid = support::text_grid(
        "##11111/"
        "##11111/"
        "1111#11/"
        "111#111/"
        "###1111/"
        "###11##/"
        "###11##");
    grid.set_body_width(2);
    EXPECT_EQ(blockers_of(grid, {0, 2}, Point{3, 6}).tiles, (Tiles{{3, 3}}));
}

TEST(Blockers, AmongEqualsADoorIsNamedBeforeANearerWall) {
    Grid grid = support::text_grid("1#1/1#1/111");
    grid.set_doors({{{1, 2, 1, 1}, false}});
    EXPECT_EQ(blockers_of(grid, {0, 0}, Point{2, 0}).tiles, (Tiles{{1, 2}}));
}

TEST(Blockers, ALaterLegUsesWhatAnEarlierOneHasOpened) {
    const Grid grid = support::text_grid("1#1#1");
    const Blockers back = find_blockers(grid, {0, 0}, std::vector<Goal>{Point{2, 0}, Point{0, 0}});
    EXPECT_EQ(back.tiles, (Tiles{{1, 0}}));
    EXPECT_TRUE(back.is_fewest);
    const Blockers on = find_blockers(grid, {0, 0}, std::vector<Goal>{Point{2, 0}, Point{4, 0}});
    EXPECT_EQ(on.tiles, (Tiles{{1, 0}, {3, 0}}));
    EXPECT_FALSE(on.is_fewest);
}

TEST(Blockers, ASliceOfALargeMapSpendsLittleMoreThanItsBudget) {
    Grid grid(150, 150);
    grid.fill({70, 0, 3, 150}, Cost::wall());
    grid.set_body_width(3);
    BlockerSearch search(grid, {5, 5}, Point{140, 140});
    while (!search.done()) ASSERT_LT(search.advance(1'000), 2'000);
    const Blockers found = search.take_result();
    EXPECT_EQ(found.tiles.size(), 9U);
}

Diagnosis diagnosis_of(const World& world, const Kind& kind, Point from, Point to) {
    const Grid grid = make_grid(world, {}, kind);
    return diagnose(blockers_of(grid, from, to), world, kind, grid);
}

TEST(Diagnosis, NamesTheGapThatIsTooNarrowButNoPlainWall) {
    const Kind cart = standard_kinds()[1];
    const Diagnosis gap =
        diagnosis_of(support::landscape("..#../...../..#..").world, cart, {0, 0}, {3, 0});
    EXPECT_EQ(gap.verdict,
              "The gap at 2,1 is 1 tile wide, which is too narrow for the cart. 1 tile would have "
              "to open.");
    EXPECT_EQ(gap.gap, (Tiles{{2, 1}}));
    const Diagnosis walls =
        diagnosis_of(support::landscape("..#.#../..#.#../..#.#..").world, cart, {0, 0}, {5, 0});
    EXPECT_EQ(walls.verdict, "4 tiles would have to open.");
}

TEST(Diagnosis, NamesEachTerrainDoorAndArrowInTurn) {
    World world = support::landscape(".~~.....").world;
    world.doors.push_back({"gate", {4, 0, 1, 1}, 0, false});
    Simulation simulation({world}, 1);
    simulation.apply(command::Paint{.rects = {{6, 0, 1, 1}}, .one_way = OneWay::west});
    const Diagnosis found = diagnosis_of(simulation.world(), {}, {0, 0}, {7, 0});
    ASSERT_EQ(found.obstacles.size(), 3U);
    EXPECT_EQ(found.obstacles[0].name, "water");
    EXPECT_EQ(found.obstacles[0].tiles, (Tiles{{1, 0}, {2, 0}}));
    EXPECT_EQ(found.obstacles[1].name, "shut door \"gate\"");
    EXPECT_EQ(found.obstacles[2].name, "one-way arrow");
}

TEST(Diagnosis, NamesTheLinkThatCannotBeTaken) {
    Simulation simulation(support::landscape("..../...."), 1);
    simulation.apply(command::AddLevel{});
    World world = simulation.world();
    const auto verdict = [&] {
        return diagnosis_of(world, {"walker"}, {0, 0}, Place{1, 0, 1}).verdict;
    };
    EXPECT_EQ(verdict(), "No link leads to the goal's level. Add one, such as stairs.");
    world.links = {{"jump", Place{1, 0, 1}, {2, 0}, 1, true}};
    EXPECT_TRUE(verdict().ends_with("\"jump\", at 2,0, leads only the other way."));
    world.links = {{"ladder", {2, 0}, Place{1, 0, 1}, 1, false, {"walker"}}};
    EXPECT_TRUE(verdict().ends_with("is closed to the walker."));
    world.links.front().closed_to.clear();
    EXPECT_EQ(verdict(), "1 tile would have to open.");
}

TEST(Diagnosis, AnAgentIsCutOffIfItIsStrandedOrOnlyGoesNear) {
    Simulation simulation(support::landscape("....#./....#."), 1);
    for (int agent = 0; agent < 3; ++agent) simulation.apply(command::Spawn{.at = Point{0, 0}});
    simulation.apply(command::Give{std::vector<AgentId>{0}, Order::go(Point{5, 0})});
    simulation.apply(command::Give{std::vector<AgentId>{1}, Order::go(Point{5, 0}, true)});
    simulation.apply(command::Give{std::vector<AgentId>{2}, Order::go(Point{3, 0}, true)});
    for (const int ticks : {3, 120}) {
        support::run_ticks(simulation, ticks);
        EXPECT_EQ(cut_off_trip(simulation, 0), (CutOffTrip{0, {0, 0}, Point{5, 0}, 0}));
        EXPECT_TRUE(cut_off_trip(simulation, 1));
        EXPECT_FALSE(cut_off_trip(simulation, 2));
    }
}

SealedAreas sealed_areas_of(const Grid& grid, std::optional<Point> home = {}) {
    SealedAreaSearch search(grid, home);
    while (!search.done()) search.advance(50);
    return search.take_result();
}

TEST(SealedAreas, AreListedLargestFirstAndMeasuredFromTheLargestOrAChosenOne) {
    Grid grid = support::text_grid("1#11#1111111");
    grid.set_one_way({10, 0, 1, 1}, OneWay::east);
    const SealedAreas found = sealed_areas_of(grid);
    ASSERT_EQ(found.areas.size(), 3U);
    EXPECT_EQ(found.areas[0].bounds, (Rect{2, 0, 2, 1}));
    EXPECT_EQ(found.areas[1].access, Access::no_way_out);
    EXPECT_EQ(found.areas[2].size, 1);
    EXPECT_EQ(sealed_areas_of(grid, Point{0, 0}).areas.front().size, 7);
    EXPECT_FALSE(sealed_areas_of(support::text_grid("##")).home);
}

TEST(SealedAreas, AgreeWithTheGridsOwnRegions) {
    for (unsigned seed = 0; seed < support::rounds_of(40); ++seed) {
        support::Dice dice(seed);
        Grid grid = support::random_building(dice, 16);
        grid.set_body_width(1 + static_cast<int>(seed % 2));
        const SealedAreas found = sealed_areas_of(grid);
        std::int64_t unlisted = 0;
        for (const SealedArea& area : found.areas) unlisted -= area.size;
        grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                const Access access = found.access.at(tile);
                unlisted += access != Access::usual ? 1 : 0;
                if (!grid.is_open(tile)) return;
                EXPECT_EQ(grid.connected(*found.home, tile),
                          access == Access::usual || access == Access::no_way_out);
                EXPECT_EQ(grid.connected(tile, *found.home),
                          access == Access::usual || access == Access::no_way_in);
            });
        });
        ASSERT_EQ(unlisted, 0) << seed;
    }
}

}  // namespace
}  // namespace wayfare
