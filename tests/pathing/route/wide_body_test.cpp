#include <gtest/gtest.h>

#include <cmath>

#include "pathing/grid/segment.hpp"
#include "pathing/route/polyline.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

Grid with_body(Grid grid, int width) {
    grid.set_body_width(width);
    return grid;
}

Grid roomy_grid(Dice& dice, Movement movement, int body_width) {
    Grid grid(24, 20, Cost{2});
    grid.set_movement(movement);
    grid.set_body_width(body_width);
    for (int i = 0; i < 5; ++i) random_edit(dice, grid);
    for (int i = 0; i < 6; ++i) grid.set(random_tile(dice, grid.bounds()), Cost::wall());
    return grid;
}

/// Slides the body along in small steps, and looks at the ground under it.
bool body_enters_a_wall(const Grid& grid, Location from, Location to) {
    constexpr int samples = 400;
    const auto body_near = [&](double x, double y) {
        return grid.body_at({static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))});
    };
    bool enters = false;
    for (int i = 0; i <= samples; ++i) {
        const double x = from.x + (to.x - from.x) * i / samples;
        const double y = from.y + (to.y - from.y) * i / samples;
        const Rect covered =
            enclosing(body_near(x + 1e-9, y + 1e-9), body_near(x + 1 - 1e-9, y + 1 - 1e-9));
        for_each_tile(covered, [&](Point tile) { enters |= grid.ground(tile).is_wall(); });
    }
    return enters;
}

TEST(WideBody, StandsOnlyWhereAllOfItFitsThroughEditsAndChangesOfWidth) {
    Dice dice(1);
    Grid ground(20, 16);
    Grid grid = ground;
    for (int round = 0; round < 120; ++round) {
        const Rect area = random_area(dice, grid.bounds());
        const Cost cost = random_cost(dice);
        ground.fill(area, cost);
        grid.fill(area, cost);
        if (round % 6 == 0) grid.set_body_width(dice.roll(1, 4));
        for_each_tile(grid.bounds(), [&](Point tile) {
            bool fits = true;
            for_each_tile(grid.body_at(tile), [&](Point part) { fits &= ground.is_open(part); });
            ASSERT_EQ(grid.ground(tile), ground.cost(tile));
            ASSERT_EQ(grid.cost(tile), fits ? ground.cost(tile) : Cost::wall());
        });
    }
    EXPECT_THROW(grid.set_body_width(0), std::invalid_argument);
}

TEST(WideBody, FitsAlongJustTheSegmentsOnWhichItEntersNoWall) {
    Dice dice(2);
    for (int round = 0; round < 300; ++round) {
        const Grid grid = roomy_grid(dice, {Diagonals::always}, 2 + round % 2);
        const Point from = random_tile(dice, grid.bounds());
        const Point to = from + Point{dice.roll(-5, 5), dice.roll(-5, 5)};
        const bool fits = !body_enters_a_wall(grid, centre_of(from), centre_of(to));
        ASSERT_EQ(segment_cost(grid, from, to).has_value(), fits) << from << " to " << to;
        ASSERT_EQ(detail::body_fits_along(grid, centre_of(from), centre_of(to)), fits);
        ASSERT_EQ(price_polyline(grid, std::array{centre_of(from), centre_of(to)}).has_value(),
                  fits);
    }
}

TEST(WideBody, EntersNoWallOnAnyStepOrCurve) {
    Dice dice(3);
    for (int round = 0; round < 130; ++round) {
        SCOPED_TRACE(round);
        const Movement movement = all_movements()[round % all_movements().size()];
        const Grid grid = roomy_grid(dice, movement, 2 + round % 2);
        const Point from = random_tile(dice, grid.bounds());
        const Point to = random_tile(dice, grid.bounds());
        const double best = reference_cost(grid, from, to);
        ASSERT_EQ(grid.connected(from, to), best != no_route);
        const SearchOptions options{
            std::array{Algorithm::astar, Algorithm::jps, Algorithm::theta}[round % 3]};
        const auto smoothing = static_cast<Smoothing>(dice.roll(0, 3));
        if (best == no_route || refusal(options, movement) || refusal(smoothing, movement))
            continue;
        const Result result = find_path(grid, from, to, options);
        EXPECT_LE(result.cost, best * (1 + 1e-5));
        const Curve curve = smooth(grid, result.path, smoothing);
        for (std::size_t i = 1; i < curve.points.size(); ++i) {
            ASSERT_FALSE(body_enters_a_wall(grid, curve.points[i - 1], curve.points[i]));
        }
    }
}

TEST(WideBody, IsNotSmoothedOverACornerThatItsAnchorWouldClear) {
    const Grid grid =
        with_body(text_grid("11111111/11111111/11111111/###11111/###11111/###11111"), 2);
    EXPECT_FALSE(segment_cost(grid, {0, 0}, {4, 2}));
    EXPECT_TRUE(segment_cost(grid, {0, 0}, {3, 1}));
}

TEST(WideBody, ArrivesAtAGoalBesideAWallByCoveringIt) {
    const Grid grid = with_body(text_grid("######/#1111#/#1111#/#1111#/#1111#/######"), 2);
    for (const Point goal : {Point{1, 2}, Point{2, 1}, Point{4, 2}, Point{2, 4}}) {
        const Result result = find_path(grid, {2, 2}, goal);
        ASSERT_EQ(result.status, Status::found);
        EXPECT_EQ(result.cost, 1);
        EXPECT_TRUE(grid.body_at(result.path.back()).contains(goal));
    }
    EXPECT_EQ(find_path(grid, {2, 2}, {5, 2}).status, Status::goal_blocked);
    EXPECT_EQ(find_path(with_body(text_grid("11##/1111"), 2), {0, 0}, {3, 1}).status,
              Status::unreachable);
}

}  // namespace
}  // namespace wayfare::pathing
