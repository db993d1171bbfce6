// An agent enters a timed door only with time to cross it by the way that it takes.

#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/recipes.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/search/workspace.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

std::vector<Point> along_the_row(int tiles) {
    std::vector<Point> way;
    for_each_tile({0, 0, tiles, 1}, [&](Point tile) { way.push_back(tile); });
    return way;
}

/// Whether a body that sets out on a way at `start`, and never stops, is ever in a shut door.
bool is_caught(const Grid& grid, std::span<const Point> way, double start, double speed) {
    constexpr int samples = 21;
    const double reach = grid.body_width() > 1 ? 0.5 - 1e-9 : 0;
    const auto body_near = [&](double x, double y) {
        return grid.body_at({static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))});
    };
    for (std::size_t i = 1; i < way.size(); ++i) {
        const double seconds = reference_step(grid, way[i - 1], way[i]) / speed;
        for (int sample = 1; sample < samples; ++sample) {
            const double x = way[i - 1].x + (way[i].x - way[i - 1].x) * 1.0 * sample / samples;
            const double y = way[i - 1].y + (way[i].y - way[i - 1].y) * 1.0 * sample / samples;
            const Rect body =
                enclosing(body_near(x - reach, y - reach), body_near(x + reach, y + reach));
            for (const Door& door : grid.doors()) {
                if (!intersection(body, door.area).empty() &&
                    !door.timetable->is_open_at(start + seconds * sample / samples))
                    return true;
            }
        }
        start += seconds;
    }
    return false;
}

Result route_by_the_clock(const Grid& grid, const Query& query, double speed, double now) {
    const auto search = detail::make_search({grid, {}, std::make_shared<detail::Workspace>()});
    search->set_departure({.speed = speed, .seconds = now});
    search->start(query);
    search->advance();
    return search->result();
}

TEST(TimedDoors, AreEnteredOnlyWithTimeForTheirWholeLength) {
    Grid grid(12, 1);
    grid.set_doors({{{1, 0, 10, 1}, true, Timetable{3, 7}}});
    // At 10 tiles a second it takes 1.1 seconds from before the door to past it.
    EXPECT_EQ(detail::wait_at_doors(grid, along_the_row(12), 1.8, 10, -1), 0);
    EXPECT_NEAR(detail::wait_at_doors(grid, along_the_row(12), 2, 10, -1), 8, 1e-6);
    EXPECT_EQ(detail::wait_at_doors(grid, along_the_row(12), 0, 3, -1), detail::endless_wait);
    EXPECT_EQ(detail::wait_at_doors(grid, along_the_row(5), 0, 3, -1), 0);
}

TEST(TimedDoors, LetThroughAnAgentThatOnlyJustHasTime) {
    Grid grid(3, 1);
    grid.set_doors({{{1, 0, 1, 1}, true, Timetable{1.1, 5}}});
    const double wait = detail::wait_at_doors(grid, along_the_row(3), 2, 1, -1);
    EXPECT_LT(wait, 6.1);
    EXPECT_FALSE(is_caught(grid, along_the_row(3), 2 + wait, 1));
}

TEST(TimedDoors, NeverShutOnAnAgentThatHasWaited) {
    int waits = 0;
    // Few seeds have a wait, so a short run still takes enough of them.
    for (unsigned seed = 0; seed < std::max(75U, rounds_of(300)) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid(20, 12);
        grid.set_movement(all_movements()[seed % all_movements().size()]);
        grid.set_body_width(static_cast<int>(1 + seed % 2));
        std::vector<Door> doors(dice.roll(1, 3));
        for (Door& door : doors) {
            door = {
                random_area(dice, {4, 0, 12, 12}), true,
                Timetable{dice.roll(5, 40) / 10.0, dice.roll(5, 40) / 10.0, dice.roll(0, 9) / 2.0}};
        }
        grid.set_doors(doors);
        const Query query{{0, dice.roll(0, 10)}, {18, dice.roll(0, 10)}};
        const double speed = dice.roll(3, 12);
        const double now = dice.roll(0, 99) / 10.0;
        const std::vector<Point> way =
            (seed % 3 == 0 ? route_by_the_clock(grid, query, speed, now) : find_path(grid, query))
                .path;
        const double wait = detail::wait_at_doors(grid, way, now, speed, -1);
        if (wait == detail::endless_wait) continue;
        waits += wait > 0 ? 1 : 0;
        EXPECT_FALSE(is_caught(grid, way, now + wait, speed));
    }
    EXPECT_GT(waits, static_cast<int>(support::rounds_of(50)));
}

TEST(TimedDoors, AreCrossedTheShortWayByASearchThatHasNoTimeForTheLong) {
    Grid grid(24, 3, Cost{4});
    grid.fill({0, 1, 24, 1}, Cost{1});
    grid.fill({11, 0, 1, 1}, Cost::wall());
    grid.fill({13, 2, 1, 1}, Cost::wall());
    grid.set_doors({{{2, 1, 20, 1}, true, Timetable{1, 2}}});
    const std::vector<Point> way = route_by_the_clock(grid, {{0, 1}, {23, 1}}, 10, 0).path;
    double now = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
        std::size_t place = i;
        const std::vector<Point> ahead =
            detail::way_through_doors(grid, way[i - 1], way[i], [&](Point /*last*/) {
                return ++place < way.size() ? std::optional(way[place]) : std::nullopt;
            });
        now += detail::wait_at_doors(grid, ahead, now, 10, -1);
        ASSERT_FALSE(is_caught(grid, std::span(ahead).first(2), now, 10)) << way[i];
        now += reference_step(grid, way[i - 1], way[i]) / 10;
    }
    EXPECT_LT(now, 10);
}

TEST(TimedDoors, AreNotBrushedByTheSmoothedLineOfAWideBody) {
    Grid grid(12, 6);
    grid.set_body_width(2);
    grid.set_doors({{{5, 3, 1, 1}, true, Timetable{1, 1, 1}}});
    const std::vector<Point> path{{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1},  {5, 1},
                                  {6, 1}, {7, 1}, {8, 1}, {9, 1}, {10, 1}, {10, 2}};
    const Curve line = smooth(grid, path, Smoothing::line);
    ASSERT_EQ(line.points.size(), 3U);
    EXPECT_EQ(line.points[1].y, 1);
    EXPECT_GE(line.points[1].x, 6);
}

}  // namespace
}  // namespace wayfare::pathing
