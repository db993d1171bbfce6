#include "pathing/route/cut_off.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using Posts = std::vector<Point>;

/// Builds the wall on a copy.
Posts cut_off_on_a_copy(const Grid& grid, const std::vector<Rect>& wall, Posts from,
                        const Posts& to) {
    Grid walled = grid;
    for (const Rect area : wall) walled.fill(area, Cost::wall());
    const auto has_route = [&](const Grid& map, Point place) {
        return std::ranges::any_of(to, [&](Point goal) { return map.connected(place, goal); });
    };
    std::erase_if(from,
                  [&](Point place) { return !has_route(grid, place) || has_route(walled, place); });
    return from;
}

TEST(CutOff, ListsThoseThatWouldLoseTheirLastRoute) {
    const Grid grid = support::text_grid("11#11#1/11111#1/11#11#1");
    const Posts from{{6, 0}, {4, 2}, {1, 0}, {2, 0}, {3, 1}, {-5, 99}};
    const Posts base{{0, 0}};
    const Version version = grid.version();
    EXPECT_EQ(places_cut_off(grid, Rect{2, 1, 1, 1}, from, base), (Posts{{4, 2}, {3, 1}}));
    EXPECT_EQ(places_cut_off(grid, Posts{{4, 1}, {3, 2}}, from, base), (Posts{{4, 2}}));
    EXPECT_EQ(places_cut_off(grid, Rect{2, 1, 1, 1}, from, Posts{{0, 0}, {4, 0}}), Posts{});
    EXPECT_EQ(places_cut_off(grid, Rect{2, 1, 1, 1}, from, {}), Posts{});
    EXPECT_EQ(grid.version(), version);
}

TEST(CutOff, APlaceUnderTheWallIsNeitherLeftNorReached) {
    const Grid grid(3, 3);
    const Posts corners{{0, 0}, {2, 2}};
    EXPECT_EQ(places_cut_off(grid, Rect{0, 0, 1, 1}, corners, corners), (Posts{{0, 0}}));
    EXPECT_EQ(places_cut_off(grid, Rect{1, 1, 1, 1}, corners, Posts{{1, 1}}), corners);
}

TEST(CutOff, IgnoresWhatLiesOffTheMap) {
    constexpr int most = std::numeric_limits<int>::max();
    const Grid grid(3, 3);
    const Posts from{{0, 0}};
    const Posts to{{2, 2}};
    EXPECT_EQ(places_cut_off(grid, Posts{{-1, 0}, {most, most}, {3, 2}}, from, to), Posts{});
    EXPECT_EQ(places_cut_off(grid, Rect{1, 1, 0, -4}, from, to), Posts{});
    EXPECT_EQ(places_cut_off(grid, Rect{1, -50, 1, most}, from, to), from);
}

TEST(CutOff, AGapMustFitTheBody) {
    Grid grid(9, 5);
    const Posts from{{1, 2}};
    const Posts to{{7, 2}};
    EXPECT_EQ(places_cut_off(grid, Rect{4, 0, 1, 3}, from, to), Posts{});
    grid.set_body_width(3);
    EXPECT_EQ(places_cut_off(grid, Rect{4, 0, 1, 3}, from, to), from);
    EXPECT_EQ(places_cut_off(grid, Rect{4, 0, 1, 2}, from, to), Posts{});
}

TEST(CutOff, ADiagonalWallHoldsUnlessTheRulesLetAgentsThrough) {
    Posts wall;
    for (int x = 0; x < 64; ++x) wall.push_back({x, 63 - x});
    Grid grid(64, 64);
    for (const Movement movement : support::all_movements()) {
        grid.set_movement(movement);
        EXPECT_EQ(places_cut_off(grid, wall, Posts{{0, 0}}, Posts{{63, 63}}).empty(),
                  movement.diagonal_rule() == Diagonals::always);
    }
}

TEST(CutOff, AgreesWithBuildingTheWall) {
    support::Dice dice(1);
    std::size_t lost = 0;
    for (const Movement movement : support::all_movements()) {
        for (unsigned round = 0; round < support::rounds_of(5); ++round) {
            Grid grid = round % 3 == 0 ? support::random_grid(dice, 100, movement)
                                       : support::random_building(dice, 80, movement);
            if (dice.roll(0, 3) == 0) grid.set_body_width(dice.roll(2, 4));
            for (int question = 0; question < 5; ++question) {
                std::vector<Rect> wall(dice.roll(1, 6));
                Posts from(30);
                Posts to(dice.roll(1, 3));
                for (Point& place : from) place = support::random_place(dice, grid);
                for (Point& place : to) place = support::random_place(dice, grid);
                for (Rect& area : wall) {
                    const int level = dice.roll(0, grid.extent().levels - 1);
                    area = support::random_area(dice, grid.extent().bounds(level));
                    // Mistakes are likeliest where chunks meet, and next to the wall.
                    if (dice.roll(0, 2) == 0) area.x = dice.roll(30, 33);
                    for (int near = 0; near < 10; ++near)
                        from.push_back(support::random_tile(dice, area.grown(2)));
                }
                const Posts found = places_cut_off(grid, wall, from, to);
                ASSERT_EQ(found, cut_off_on_a_copy(grid, wall, from, to));
                lost += found.size();
            }
        }
    }
    EXPECT_GT(lost, 0U);
}

TEST(CutOff, AgreesForEveryTileOfAMapThatBarelyHoldsTogether) {
    support::Dice dice(2);
    std::size_t lost = 0;
    for (const Movement movement : support::all_movements()) {
        for (unsigned round = 0; round < support::rounds_of(4); ++round) {
            Grid grid(40, 40, Cost::wall());
            grid.set_movement(movement);
            const Rect field{24, 24, 16, 16};  // Four chunks meet in its middle.
            Posts from;
            for_each_tile(field, [&](Point tile) {
                from.push_back(tile);
                if (dice.roll(0, 3) > 0) grid.set(tile, Cost{1});
                if (round % 2 == 0 && dice.roll(0, 2) == 0)
                    grid.set_one_way({tile.x, tile.y, 1, 1}, static_cast<OneWay>(dice.roll(1, 4)));
            });
            const Posts to{support::random_tile(dice, field), support::random_tile(dice, field)};
            for (int question = 0; question < 5; ++question) {
                const Point tile = support::random_tile(dice, field.grown(-4));
                const std::vector<Rect> wall{{tile.x, tile.y, dice.roll(1, 2), dice.roll(1, 2)}};
                const Posts found = places_cut_off(grid, wall, from, to);
                ASSERT_EQ(found, cut_off_on_a_copy(grid, wall, from, to));
                lost += found.size();
            }
        }
    }
    EXPECT_GT(lost, 0U);
}

}  // namespace
}  // namespace wayfare::pathing
