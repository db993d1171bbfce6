#include "pathing/guide/head_start.hpp"

#include "pathing/grid/walk.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

TEST(AHeadStart, CanBeWalkedBackAndItsBoundsAreNeverTooHigh) {
    int steps = 0;
    for (unsigned seed = 0; seed < support::rounds_of(8); ++seed) {
        support::Dice dice(seed);
        Grid grid = countryside(120, seed);
        for (int i = 0; i < 6; ++i) support::random_alteration(dice, grid);
        Guides guides(grid);
        guides.require({Algorithm::automatic});
        for (const Work work : {Work{0}, unlimited}) {
            guides.advance(work);
            const Point from = support::random_place(dice, grid);
            const std::vector<double> best = support::reference_costs(grid, from);
            for (int trip = 0; trip < 10; ++trip) {
                const Point to = support::random_place(dice, grid);
                const double least = best[grid.extent().number_of(to)];
                if (least == support::no_route) continue;
                detail::WorkMeter meter;
                EXPECT_LE(to_cost(detail::least_cost_by_distance(grid, from, to, meter)),
                          least + 1e-3);
                EXPECT_LE(to_cost(detail::least_cost_by_landmarks(guides, from, to, meter)),
                          least + 1e-3);
                std::vector<Point> path =
                    detail::head_start(guides, from, to, 60 * distance_per_cost, meter);
                for (int way = 0; way < 2; ++way, std::ranges::reverse(path)) {
                    const detail::Walk walked = detail::walk_steps<Point>(grid, path);
                    EXPECT_EQ(walked.places, path.size());
                    EXPECT_LE(to_cost(walked.cost), 60);
                }
                steps += static_cast<int>(path.size()) - 1;
            }
        }
    }
    EXPECT_GT(steps, 100);
}

TEST(AHeadStart, TakesTheStairsTowardsAnotherLevelWithNoGuides) {
    Grid grid(60, 60);
    grid.set_levels(3);
    grid.fill(grid.extent().all(), Cost{1});
    const Point from = Place{30, 30, 1};
    grid.set_links({{Place{31, 30, 1}, Place{31, 30, 0}}, {Place{10, 40, 1}, Place{10, 40, 2}}});
    detail::WorkMeter meter;
    EXPECT_EQ(
        detail::head_start(Guides(grid), from, Place{50, 50, 2}, 60 * distance_per_cost, meter)
            .back(),
        Point(Place{10, 40, 2}));
}

TEST(AHeadStart, LeadsOutOfADeadEndOnceThereAreSectors) {
    Grid grid(200, 100);
    grid.fill({20, 40, 80, 1}, Cost::wall());
    grid.fill({20, 60, 80, 1}, Cost::wall());
    grid.fill({100, 40, 1, 21}, Cost::wall());
    Guides guides(grid);
    guides.require(with_sectors);
    const auto end = [&] {
        detail::WorkMeter meter;
        return detail::head_start(guides, {70, 50}, {190, 50}, 20 * distance_per_cost, meter)
            .back();
    };
    EXPECT_EQ(end(), (Point{90, 50}));
    guides.advance();
    EXPECT_LT(end().x, 60);
}

}  // namespace
}  // namespace wayfare::pathing
