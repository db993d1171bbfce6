#include "engine/study/timeline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/study/narration.hpp"
#include "engine/study/playhead.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/names.hpp"
#include "tests/support/maps.hpp"

namespace wayfare {
namespace {

using pathing::Algorithm;
using pathing::SearchNode;

/// A text map whose digits count tens, under the textbook's rules.
pathing::Grid grid_in_tens(std::string_view rows) {
    pathing::Grid grid =
        support::text_grid(rows, {pathing::Diagonals::always, pathing::DiagonalLength::textbook});
    for_each_tile(grid.bounds(), [&](Point tile) {
        grid.set(tile, Cost::from_hundredths(10 * grid.cost(tile).hundredths()));
    });
    return grid;
}

struct RecordedTrip {
    RecordedTrip(std::string_view rows, Point from, Point to)
        : grid(grid_in_tens(rows)), guides(grid), timeline(guides, {}, {from, to}) {}

    pathing::Grid grid;
    pathing::Guides guides;
    Timeline timeline;
};

/// Keeps a whole copy of the search's state for every step.
struct Snapshots : pathing::SearchObserver {
    using State = std::map<std::pair<Point, bool>, ListedNode>;

    void opened(const SearchNode& node) override {
        states.back()[{node.tile, node.backward}] = {node, Listing::open};
    }
    void expanded(const SearchNode& node) override {
        states.push_back(states.back());
        states.back()[{node.tile, node.backward}] = {node, Listing::closed};
    }

    std::vector<State> states{1};
};

void expect_state(const SearchLog& log, int step, Snapshots::State state, Rect map) {
    const auto open = [](const auto& entry) { return entry.second.listing == Listing::open; };
    const OpenFront front = log.open_front(step, 1000);
    ASSERT_EQ(front.total, static_cast<std::size_t>(std::ranges::count_if(state, open)));
    ASSERT_TRUE(std::ranges::is_sorted(front.nodes, {}, &SearchNode::f));
    for_each_tile(map, [&](Point tile) {
        const ListedNode shown = log.at(tile, step);
        const SearchNode right = state[{tile, shown.node.backward}].node;
        EXPECT_EQ(shown.listing,
                  std::max(state[{tile, false}].listing, state[{tile, true}].listing));
        EXPECT_EQ(log.listing(tile, step), shown.listing);
        EXPECT_EQ(std::tie(shown.node.g, shown.node.h, shown.node.f, shown.node.parent),
                  std::tie(right.g, right.h, right.f, right.parent));
    });
}

TEST(Timeline, EveryStepOfEveryAlgorithmReadsAsItStood) {
    support::Dice dice(4);
    const std::vector<pathing::Movement> movements = support::all_movements();
    int steps_checked = 0;
    for (int round = 0; round < 120; ++round) {
        const pathing::Grid grid =
            support::random_grid(dice, 12, movements[round % movements.size()]);
        const pathing::SearchOptions options{.algorithm = static_cast<Algorithm>(round % 10),
                                             .strict_order = true};
        if (refusal(options, grid.movement())) continue;
        SCOPED_TRACE(round);
        const pathing::Guides guides(grid);
        const pathing::Query trip{support::random_tile(dice, grid.bounds()),
                                  support::random_tile(dice, grid.bounds())};
        Snapshots snapshots;
        const auto search = make_search(guides, options);
        search->observe(&snapshots);
        search->start(trip);
        search->advance();

        Timeline timeline(guides, {.algorithm = options.algorithm}, trip);
        while (!timeline.done()) timeline.advance(7);
        ASSERT_EQ(timeline.result()->path, search->result().path);
        ASSERT_EQ(timeline.log().steps(), search->result().expanded);
        for (int step = timeline.log().steps(); step >= 0; --step, ++steps_checked) {
            expect_state(timeline.log(), step, snapshots.states[step], grid.bounds());
        }
    }
    EXPECT_GT(steps_checked, 500);
}

TEST(Timeline, TheNextStepExpandsTheHeadOfTheOpenList) {
    const pathing::Grid grid = support::text_grid("1121111/13#9#11/1211#41/111#111/2111511");
    const pathing::Guides guides(grid);
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::dijkstra, Algorithm::greedy,
                                      Algorithm::jps, Algorithm::dstar_lite, Algorithm::theta}) {
        Timeline timeline(guides, {.algorithm = algorithm}, {{0, 2}, {6, 2}});
        timeline.advance();
        const SearchLog& log = timeline.log();
        ASSERT_GT(log.steps(), 5);
        for (int step = 0; step < log.steps(); ++step) {
            ASSERT_EQ(log.open_front(step, 1).nodes.at(0).tile, log.expanded_at(step + 1).tile)
                << name_of(algorithm) << " at step " << step;
        }
    }
}

TEST(Timeline, ASearchOfSectorsStepsBetweenPortals) {
    const pathing::Grid grid(150, 90);
    pathing::Guides guides(grid);
    guides.require({.algorithm = Algorithm::sectors});
    guides.advance();
    Timeline timeline(guides, {.algorithm = Algorithm::sectors}, {{2, 3}, {140, 80}});
    timeline.advance();
    ASSERT_EQ(timeline.result()->algorithm, Algorithm::sectors);
    const std::vector<Point> trail = timeline.log().trail_at(timeline.log().steps());
    EXPECT_EQ(trail.back(), (Point{2, 3}));
    EXPECT_LT(trail.size(), 40U);
}

TEST(Timeline, TheNumbersAreThoseOfAnExerciseOnPaper) {
    RecordedTrip trip("1111/11#1/1111", {0, 1}, {3, 0});
    trip.timeline.advance();
    std::vector<std::string> list;
    for (const SearchNode& node : trip.timeline.log().open_front(1, 4).nodes) {
        list.push_back(spell(node.tile) + ": " + spell_cost(node.g) + " + " + spell_cost(node.h) +
                       " = " + spell_cost(node.f));
    }
    EXPECT_EQ(list, (std::vector<std::string>{"1,0: 14 + 20 = 34", "1,1: 10 + 24 = 34",
                                              "0,0: 10 + 30 = 40", "1,2: 14 + 28 = 42"}));
    EXPECT_EQ(trip.timeline.log().trail_at(3), (std::vector<Point>{{2, 0}, {1, 0}, {0, 1}}));
}

TEST(Timeline, RecordingStopsAtTheLimitOfMemory) {
    const pathing::Grid grid(200, 200);
    const pathing::Guides guides(grid);
    Timeline timeline(guides, {.algorithm = Algorithm::dijkstra}, {{0, 0}, {199, 199}}, 100'000);
    while (!timeline.done()) timeline.advance(500);
    EXPECT_LT(timeline.log().memory(), 140'000U);
    EXPECT_GT(timeline.log().steps(), 100);
    EXPECT_FALSE(timeline.result());
    EXPECT_TRUE(narrate(timeline, timeline.log().steps()).ends_with("fit in memory."));
}

TEST(Narration, SaysWhichNeighbourGotALowerGAndFromWhere) {
    RecordedTrip trip("11#/131", {0, 0}, {2, 1});
    trip.timeline.advance();
    EXPECT_EQ(narrate(trip.timeline, 0), "Nothing is expanded yet. Opened 0,0.");
    EXPECT_EQ(narrate(trip.timeline, 1),
              "Expanded 0,0 with g 0, h 24 and f 24. Opened 1,0; 0,1 and 1,1.");
    EXPECT_TRUE(narrate(trip.timeline, 3).ends_with("The route is found, and costs 24."));

    RecordedTrip dear("119/191", {0, 0}, {2, 0});
    dear.timeline.advance();
    EXPECT_NE(narrate(dear.timeline, 2).find("Lowered g of 1,1 from 70 (via 0,0) to 60 (via 1,0)."),
              std::string::npos)
        << narrate(dear.timeline, 2);
}

TEST(Narration, ATripWithNoStepsSaysWhy) {
    RecordedTrip trip("1#1", {0, 0}, {2, 0});
    trip.timeline.advance();
    EXPECT_EQ(narrate(trip.timeline, 0), "No route joins the start and the goal.");
}

TEST(Playhead, PlaysAtItsSpeedStopsAtTheEndAndPlaysAgain) {
    RecordedTrip trip("111111", {0, 0}, {5, 0});
    trip.timeline.advance();
    Playhead playhead;
    playhead.steps_per_second = 2;
    playhead.play();
    for (int frame = 0; frame < 7; ++frame) playhead.follow(trip.timeline, 0.25);
    EXPECT_EQ(playhead.step(), 3);
    playhead.follow(trip.timeline, 1e12);
    EXPECT_EQ(playhead.step(), 6);
    EXPECT_FALSE(playhead.playing());
    playhead.play();
    playhead.follow(trip.timeline, 0.5);
    EXPECT_EQ(playhead.step(), 1);
}

TEST(Playhead, RunsUntilATileThatIsNotRecordedYet) {
    RecordedTrip trip("111111", {0, 0}, {5, 0});
    Playhead playhead;
    playhead.run_until({4, 0});
    while (!trip.timeline.done()) {
        EXPECT_FALSE(playhead.follow(trip.timeline, 0));
        trip.timeline.advance(1);
    }
    EXPECT_EQ(trip.timeline.log().expanded_at(playhead.step()).tile, (Point{4, 0}));
}

TEST(Playhead, SaysWhenATileIsNeverExpanded) {
    RecordedTrip trip("111111", {2, 0}, {5, 0});
    trip.timeline.advance();
    Playhead playhead;
    playhead.run_until({1, 0});
    EXPECT_EQ(playhead.follow(trip.timeline, 0),
              "This step opens 1,0, but the search ends without expanding it.");
    EXPECT_EQ(playhead.step(), 1);
    playhead.run_until({-5, 900});
    EXPECT_EQ(playhead.follow(trip.timeline, 0), "This search never looks at -5,900.");
    EXPECT_FALSE(playhead.follow(trip.timeline, 0));
}

}  // namespace
}  // namespace wayfare
