#include "pathing/search/goal.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

/// The map with '+' on the tiles of a goal.
std::string picture_of(const Goal& goal, const Grid& grid) {
    std::string rows;
    for_each_tile(grid.bounds(), [&](Point tile) {
        if (tile.x == 0 && tile.y > 0) rows += '/';
        rows += goal.contains(grid, tile) ? '+' : grid.is_open(tile) ? '.' : '#';
    });
    return rows;
}

TEST(AGoal, HoldsItsTilesAndThoseInRange) {
    const Grid grid = support::text_grid("11111/1##11/11111/11111");
    EXPECT_EQ(picture_of(Goal::any_of({{0, 0}, {1, 1}, {4, 3}}), grid), "+..../.##../...../....+");
    EXPECT_EQ(picture_of(Goal::area({2, 1, 2, 2}), grid), "...../.##+./..++./.....");
    EXPECT_EQ(picture_of(Goal::area({1, 1, 2, 1}).within(1), grid), ".++../+##+./.++../.....");
    EXPECT_EQ(picture_of(Goal::area({1, 1, 2, 1}).within(1.5), grid), "++++./+##+./++++./.....");
    EXPECT_EQ(Goal::any_of({{0, 0}, {4, 3}}).within(1).part_at(grid, {3, 3}), 1U);
}

TEST(AGoal, IsSeenOverWaterButNotThroughWallsThicketsOrShutDoors) {
    Grid grid = support::text_grid("11#11");
    const Goal goal = Goal({0, 0}).in_sight(3);
    EXPECT_EQ(picture_of(goal, grid), "++#..");
    grid.set_sight({2, 0, 1, 1}, Sight::clear);
    EXPECT_EQ(picture_of(goal, grid), "++#+.");
    grid.set_doors({{{2, 0, 1, 1}, false}});
    EXPECT_EQ(picture_of(goal, grid), "++#..");
    grid.set_doors({});
    grid.set_sight({1, 0, 1, 1}, Sight::blocked);
    EXPECT_EQ(picture_of(goal, grid), "++#..");
}

TEST(AGoal, IsMetByAWideBodyThatCoversOrTouchesWhereItCannotStand) {
    Grid grid = support::text_grid("11111/11111/1111#");
    grid.set_body_width(2);
    EXPECT_EQ(picture_of(Goal({3, 2}), grid), "....#/..+##/#####");
    EXPECT_EQ(picture_of(Goal({4, 2}).within(1), grid), "...+#/..+##/#####");
}

/// Whether the line between two centres enters a wall, by trying many points on it.
bool meets_a_wall(const Grid& grid, Point from, Point to) {
    constexpr int points = 1999;
    for (int point = 1; point < points; ++point) {
        const auto along = [&](int a, int b) {
            return static_cast<int>(std::lround(a + (b - a) * point / double{points}));
        };
        const Point tile{along(from.x, to.x), along(from.y, to.y)};
        if (tile != from && tile != to && !grid.is_open(tile)) return true;
    }
    return false;
}

TEST(AGoal, IsInSightJustWhereTheStraightLineIsClear) {
    support::Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        // With no two walls side by side or corner to corner, no line slips between two.
        Grid grid(12, 12);
        for_each_tile({0, 0, 6, 6}, [&](Point cell) {
            if (dice.roll(0, 3) == 0) grid.set(cell + cell, Cost::wall());
        });
        const Point from = support::random_tile(dice, grid.bounds());
        const Point to = support::random_place(dice, grid);
        EXPECT_EQ(Goal(from).in_sight().contains(grid, to), !meets_a_wall(grid, from, to))
            << from << " to " << to;
    }
}

TEST(AGoal, ThatCannotBeUsedSaysWhy) {
    using testing::HasSubstr;
    using testing::Optional;
    const Extent map{8, 8};
    EXPECT_EQ(refusal(Goal::area({0, 0, 8, 8}).in_sight(), map), std::nullopt);
    EXPECT_THAT(refusal(Goal::any_of({{0, 0}, {8, 1}}), map), Optional(HasSubstr("8,1 is off")));
    EXPECT_THAT(refusal(Goal::area({4, 4, 5, 1}), map), Optional(HasSubstr("reaches off")));
    EXPECT_THAT(refusal(Goal::area({}), map), Optional(HasSubstr("at least one")));
    EXPECT_THAT(refusal(Goal().within(NAN), map), Optional(HasSubstr("0 or more")));
    EXPECT_THAT(refusal(Goal().in_sight(101), map), Optional(HasSubstr("at most 100")));
    EXPECT_THROW(Goal::any_of({}), std::invalid_argument);
}

}  // namespace
}  // namespace wayfare::pathing
