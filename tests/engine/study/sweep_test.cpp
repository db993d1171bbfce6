#include "engine/study/sweep.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/sim/pricing.hpp"
#include "engine/study/option_text.hpp"
#include "engine/world/generate.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/engine/sim/scenes.hpp"
#include "tests/engine/study/landscapes.hpp"

namespace wayfare {
namespace {

using pathing::Algorithm;

std::vector<SweepRow> swept(Sweep sweep, pathing::Work slice = pathing::unlimited) {
    double progress = 0;
    while (!sweep.done()) {
        sweep.advance(slice);
        EXPECT_GE(sweep.progress(), std::exchange(progress, sweep.progress()));
    }
    return sweep.rows();
}

TEST(Sweep, CallsAWeightTheFastestOfAllOnlyIfItIs) {
    const std::vector<SweepRow> rows{{1, 1000, 0}, {3, 250, 0.2}};
    EXPECT_EQ(advice_in_words(rows, 0.02),
              "Within a loss of 2%, weight 1 is the fastest. Weight 3 takes 75% less work, but "
              "loses 20%.");
    EXPECT_EQ(advice_in_words(rows, 0.3), "Weight 3 is the fastest of all.");
}

TEST(OptionText, PutsTitlesInARefusalButLeavesAUsersNames) {
    EXPECT_EQ(with_titles("for the kind \"auto\", dstar-lite cannot: use astar, jps or auto"),
              "for the kind \"auto\", D* Lite cannot: use A*, Jump point search or Automatic");
}

TEST(Sweep, ShowsAHighWeightLeavingTheRoad) {
    const Scene scene = support::landscape(support::road_round_grass);
    const auto rows = swept({scene, {{{0, 0}, {11, 0}}}, {5, 1, 5}});
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0].mean_excess, 0);
    EXPECT_EQ(rows[0].road_share, 1);
    EXPECT_NEAR(rows[1].mean_excess, 26 / (13 + 2 * std::sqrt(2)) - 1, 1e-5);
    EXPECT_NEAR(rows[1].road_share, 1.0 / 11, 1e-9);
    EXPECT_LT(rows[1].mean_expanded, rows[0].mean_expanded);
}

TEST(Sweep, AgreesWithSingleSearchesHoweverItIsSliced) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        support::Dice dice(seed);
        const auto movements = support::all_movements();
        const pathing::Grid grid =
            support::random_grid(dice, 40, movements[seed % movements.size()]);
        const Scene scene = support::scene_of(grid, {.search = {}, .movement = grid.movement()});
        const std::vector<Trip> trips = random_trips(grid, {}, 5, seed);
        const auto rows = swept({scene, trips});
        EXPECT_EQ(rows, swept({scene, trips}, dice.roll(1, 50)));
        for (const SweepRow& row : rows) {
            SweepRow expected;
            for (const Trip& trip : trips) {
                const auto best = find_path(grid, trip.from, trip.to, {Algorithm::dijkstra});
                const auto found = find_path(grid, trip.from, trip.to, {.weight = row.weight});
                expected.mean_expanded += static_cast<double>(found.expanded) / std::ssize(trips);
                expected.mean_excess += (found.cost / best.cost - 1) / std::ssize(trips);
                expected.max_excess = std::max(expected.max_excess, found.cost / best.cost - 1);
            }
            EXPECT_NEAR(row.mean_expanded, expected.mean_expanded, 1e-9);
            EXPECT_NEAR(row.mean_excess, expected.mean_excess, 1e-9);
            EXPECT_NEAR(row.max_excess, expected.max_excess, 1e-9);
        }
    }
}

TEST(Sweep, MakesEachTripAsItsOwnKindAndLeavesOutTheImpossible) {
    constexpr KindId boat = 2;
    Sweep sweep(support::landscape("~~~/..."),
                {{{0, 0}, {2, 0}, boat}, {{0, 0}, {2, 0}}, {{0, 1}, {2, 1}}, {{0, 1}, {0, 1}}});
    sweep.advance();
    EXPECT_EQ(sweep.trips_made(), 2);
}

TEST(Sweep, CountsTheCheapestGroundAsRoadOnlyWhereCostsDiffer) {
    EXPECT_EQ(swept({support::text_scene("1155"), {{{0, 0}, {3, 0}}}})[0].road_share, 0.5);
    EXPECT_EQ(swept({support::text_scene("1111"), {{{0, 0}, {3, 0}}}})[0].road_share, 0);
}

TEST(Sweep, UsesAStarForAnAlgorithmThatTakesNoWeight) {
    const Sweep sweep(support::text_scene("11", {.search = {Algorithm::jps}}), {});
    EXPECT_EQ(sweep.options().algorithm, Algorithm::astar);
    EXPECT_TRUE(sweep.done());
    EXPECT_TRUE(sweep.rows().empty());
}

TEST(Sweep, RefusesABadWeightOrKind) {
    EXPECT_THROW(Sweep(support::text_scene("11"), {}, {-1}), std::invalid_argument);
    EXPECT_THROW(Sweep(support::text_scene("11"), {{{0, 0}, {1, 0}, 9}}), std::invalid_argument);
}

TEST(Sweep, MeasuresTheSearchThatACrowdRuns) {
    const Scene scene{generate(Landscape::countryside, 256, 256, 1)};
    const pathing::Grid grid = make_grid(scene.world, {}, scene.kinds.front());
    const std::vector<Trip> trips = random_trips(grid, {}, 20, 1);
    pathing::Guides guides(grid);
    guides.require(scene.settings.search);
    guides.advance();

    constexpr std::size_t crowd = 100'000;
    const std::vector<SweepRow> rows = swept({scene, trips, {1, 3}, crowd});
    for (const SweepRow& row : rows) {
        std::vector<double> works;
        for (const auto& [from, to, kind] : trips) {
            const pathing::SearchOptions asked{.algorithm = Algorithm::automatic,
                                               .weight = row.weight};
            const auto search = make_search(guides, choose_search(guides, asked, from, to, crowd));
            search->start({from, to});
            works.push_back(static_cast<double>(search->advance()));
        }
        std::ranges::sort(works);
        EXPECT_DOUBLE_EQ(row.mean_work, std::reduce(works.begin(), works.end()) / 20);
        EXPECT_EQ(row.work_spread, (Spread{works[2], works[17]}));
    }
    EXPECT_GT(rows[0].mean_excess, 0);
    EXPECT_EQ(swept({scene, trips, {1}, 1})[0].mean_excess, 0);
}

TEST(Sweep, NeverAdvisesASearchThatIsSlowerThanTheOneInUse) {
    Scene scene{generate(Landscape::countryside, 256, 256, 1)};
    scene.settings.search.algorithm = Algorithm::blocks;
    const auto rows =
        swept({scene,
               random_trips(make_grid(scene.world, {}, scene.kinds.front()), {}, 10, 1),
               {1, 1.1}});
    EXPECT_TRUE(rows.at(0).slower);
    EXPECT_EQ(fastest_within(rows, 1), std::nullopt);
}

TEST(Sweep, SpellsItsChoiceAsFlagsAndAsCpp) {
    const pathing::SearchOptions options{.algorithm = Algorithm::automatic, .weight = 1.25};
    EXPECT_EQ(as_flags(options),
              "--algorithm auto --heuristic octile --weight 1.25 --weighting constant");
    EXPECT_EQ(
        as_cpp(options),
        "pathing::SearchOptions{.algorithm = pathing::Algorithm::automatic, .heuristic = "
        "pathing::Heuristic::octile, .weight = 1.25, .weighting = pathing::Weighting::constant}");
}

TEST(Sweep, AdvisesTheLeastWorkWithinTheLoss) {
    const std::vector<SweepRow> rows{{1, 900, 0.001}, {2, 300, 0.02}, {3, 400, 0.03}, {4, 50, 0.2}};
    EXPECT_EQ(fastest_within(rows, 0), std::nullopt);
    EXPECT_EQ(fastest_within(rows, 0.01), rows[0]);
    EXPECT_EQ(fastest_within(rows, 0.05), rows[1]);
}

TEST(Trips, RandomOnesAreSeededAndCanBeMade) {
    const pathing::Grid grid = support::text_grid("11#11/11#11/###11/1#111");
    const std::vector<Trip> trips = random_trips(grid, {}, 20, 7);
    EXPECT_EQ(trips.size(), 20U);
    EXPECT_EQ(trips, random_trips(grid, {}, 20, 7));
    EXPECT_NE(trips, random_trips(grid, {}, 20, 8));
    for (const Trip& trip : trips) EXPECT_TRUE(grid.connected(trip.from, trip.to));
    EXPECT_TRUE(random_trips(support::text_grid("1#1"), {}, 5).empty());
    EXPECT_TRUE(random_trips(support::text_grid("##"), {}, 5).empty());
}

TEST(Trips, OfAgentsAreTheSameInASavedSceneAndSkipTheStranded) {
    Simulation simulation(support::text_scene("11111111#1"), 1);
    simulation.apply(command::Spawn{.at = Point{0, 0}, .to = Point{9, 0}});
    simulation.apply(command::Spawn{.at = Point{0, 0}, .to = Point{7, 0}});
    support::run_ticks(simulation, 20);
    ASSERT_NE(simulation.agent(1).tile, (Point{0, 0}));
    EXPECT_EQ(agents_trips(simulation, 1), (std::vector<Trip>{{simulation.agent(1).tile, {7, 0}}}));
    EXPECT_EQ(agents_trips(Simulation(simulation.scene(), 1), 1), agents_trips(simulation, 1));
}

}  // namespace
}  // namespace wayfare
