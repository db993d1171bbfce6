#include "engine/study/experiment/experiment.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "engine/formats/native.hpp"
#include "engine/sim/scene_editing.hpp"
#include "engine/study/experiment/scenes.hpp"
#include "engine/study/experiment/wording.hpp"
#include "engine/world/random.hpp"
#include "tests/engine/study/gates.hpp"

namespace wayfare {
namespace {

using support::crowd_at_a_gate;
using support::the_gate;
using support::with_the_wall_gone;

ExperimentRuns runs_of(const Scene& baseline, const Scene& edited, int seconds = 6) {
    Experiment experiment({at_its_start(baseline), at_its_start(edited)}, {}, {seconds});
    while (!experiment.done()) experiment.step();
    EXPECT_EQ(experiment.progress(), 1);
    return experiment.runs();
}

const MeasureComparison& row_of(const LevelComparison& comparison, std::string_view key) {
    return *std::ranges::find(comparison.measures, key,
                              [](const MeasureComparison& row) { return row.measure->key; });
}

TrialResult result_of(const Scene& scene, int seconds) {
    Trial trial(scene, seconds, 1);
    while (!trial.done()) trial.tick();
    return trial.result();
}

/// Runs that differ only in their mean trips.
ExperimentRuns runs_with_trips(const BothLevels<std::vector<double>>& trips) {
    ExperimentRuns runs;
    for (std::size_t level = 0; level < 2; ++level) {
        for (const double trip : trips[level]) runs.results[level].push_back({.mean_trip = trip});
    }
    return runs;
}

TEST(AnExperiment, ProvesThatOpeningAWallCuresItsChoke) {
    ExperimentRuns runs = runs_of(crowd_at_a_gate(), with_the_wall_gone(crowd_at_a_gate()));
    const LevelComparison cure = compare_levels(runs);
    EXPECT_EQ(cure.verdict, Effect::better);
    EXPECT_EQ(row_of(cure, "time_to_empty").effect, Effect::better);
    EXPECT_THAT(reasons_for(cure), testing::MatchesRegex("Trips take [0-9]+% less time, and .*"));
    EXPECT_TRUE(Rect(the_gate.x, the_gate.y, 1, 1).grown(2).contains(cure.chokes.at(0).at));
    EXPECT_GT(cure.chokes[0].lost[0], 5 * cure.chokes[0].lost[1]);
    EXPECT_EQ(cure.arrivals.front()[0].most, 0);
    EXPECT_EQ(cure.arrivals.back()[0].least, 20);
    EXPECT_TRUE(cautions_about(runs, cure).empty());

    std::swap(runs.results[0], runs.results[1]);
    EXPECT_EQ(compare_levels(runs).verdict, Effect::worse);
}

TEST(AnExperiment, VariesEverySortOfCrowdBySeedButAlikeInBothLevels) {
    Scene spawned = crowd_at_a_gate();
    spawned.agents.clear();
    spawned.world.spawners = {{"gate", {0, 2}, {14, 2}, 30, 3}};
    for (Scene scene : {crowd_at_a_gate(), spawned}) {
        scene.agents.resize(scene.agents.size() / 4);
        for (const Settings& mover : {Settings{}, {.solid = true}, {.steer = true}}) {
            scene.settings = mover;
            const LevelComparison same = compare_levels(runs_of(scene, scene, 2));
            EXPECT_EQ(same.verdict, Effect::unclear);
            EXPECT_GT(row_of(same, "mean_trip").spreads[0].deviation, 0);
            for (const MeasureComparison& row : same.measures) EXPECT_EQ(row.change, 0);
        }
    }
}

TEST(AnExperiment, RunsAlikeWheneverASceneWasSaved) {
    Scene scene = crowd_at_a_gate();
    scene.agents.clear();
    scene.world.spawners = {{.name = "gate", .to = {14, 2}, .every = 25, .total = 6}};
    scene.world.doors = {{"a", {7, 2, 1, 1}, 0, true, Timetable{30, 20}},
                         {"b", {9, 2, 1, 1}, 0, false, Timetable{20, 30}}};
    Simulation simulation(scene, 1);
    for (int tick = 0; tick < 37; ++tick) simulation.tick();
    ASSERT_EQ(simulation.agent_count(), 2U);
    const Scene early = varied(at_its_start(scene), 1);
    EXPECT_TRUE(varied(at_its_start(simulation.scene()), 1) == early);
    EXPECT_NE(early.world.doors[0].is_open_at(0), early.world.doors[1].is_open_at(0));
    EXPECT_NE(varied(scene, 2).world.doors[0].phase_at(0), early.world.doors[0].phase_at(0));
}

TEST(AnExperiment, IsNotFooledByAgentsThatGiveUpAtASealedGate) {
    for (const bool nearest : {false, true}) {
        Scene open = crowd_at_a_gate();
        open.agents.resize(3);
        OrderPool pool;
        for (SavedAgent& agent : open.agents)
            pool.give(agent, {Order::go(agent.goal, nearest)}, true);
        Scene sealed = open;
        sealed.world.map.set(the_gate, sealed.world.map.at({the_gate.x, 0}));
        const LevelComparison harm = compare_levels(runs_of(open, sealed));
        EXPECT_EQ(harm.verdict, Effect::worse);
        EXPECT_EQ(row_of(harm, "stranded").change, 3);
        EXPECT_EQ(row_of(harm, "mean_trip").spreads[1].mean, 6);
        EXPECT_EQ(harm.runs_not_emptied, (BothLevels<int>{0, 5}));
    }
}

TEST(AnExperiment, NeedsSomebodyToRunAndWarnsOfCrowdsThatDiffer) {
    Scene fewer = crowd_at_a_gate();
    fewer.agents.pop_back();
    EXPECT_THAT(cautions_about(crowd_at_a_gate(), fewer),
                testing::ElementsAre(testing::HasSubstr("20 in all, and the edited level 19")));
    fewer.agents.clear();
    EXPECT_THROW(Experiment({fewer, fewer}, {}, {}), Refused);
}

TEST(ATrial, TimesATripToItsLastGoalAndEachLegOfAPatrol) {
    Scene scene = support::landscape("=============");
    scene.world.spawners = {{.name = "s", .to = {12, 0}, .then = {Order::go({6, 0})}, .total = 2}};
    scene.agents = {{.at = {3, 0}, .goal = {3, 0}}};
    const TrialResult errands = result_of(scene, 60);
    EXPECT_EQ(errands.arrivals, 2);
    EXPECT_NEAR(errands.mean_trip, 1.5, 0.05);
    EXPECT_NEAR(errands.time_to_empty, 2.5, 0.05);
    EXPECT_EQ(errands.arrivals_by_second, (std::vector<std::int64_t>{0, 0, 1, 2}));

    scene.world.spawners.clear();
    OrderPool().give(scene.agents[0], {Order::patrol({{12, 0}, {3, 0}})}, false);
    const TrialResult patrol = result_of(scene, 4);
    EXPECT_EQ(patrol.arrivals, 5);
    EXPECT_NEAR(patrol.median_trip, 0.75, 0.05);
    EXPECT_FALSE(patrol.emptied);
}

TEST(AVerdict, NeedsAChangePastBothTheNoiseAndTheTolerance) {
    const auto verdict = [](const std::vector<double>& edited) {
        return compare_levels(runs_with_trips({{{10, 20, 30, 40, 50}, edited}})).verdict;
    };
    EXPECT_EQ(verdict({8, 18, 28, 38, 48}), Effect::better);
    EXPECT_EQ(verdict({12, 22, 32, 42, 52}), Effect::worse);
    EXPECT_EQ(verdict({9.9, 19.9, 29.9, 39.9, 49.9}), Effect::unclear);
    EXPECT_EQ(verdict({11, 12, 31, 33, 44}), Effect::unclear);
}

TEST(AVerdict, SeldomReadsNoiseAsAChange) {
    Random random(1);
    int false_alarms = 0;
    for (int round = 0; round < 1000; ++round) {
        BothLevels<std::vector<double>> trips;
        for (int run = 0; run < 10; ++run)
            trips[run % 2].push_back(50 + random.below(30) + random.below(30));
        false_alarms += compare_levels(runs_with_trips(trips)).verdict != Effect::unclear ? 1 : 0;
    }
    EXPECT_LE(false_alarms, 20);
}

TEST(AVerdict, FailsALevelThatNowLocksUpInSomeRuns) {
    ExperimentRuns runs{.seconds = 600, .can_empty = true};
    runs.results.fill(std::vector<TrialResult>(5, {.time_to_empty = 40, .emptied = true}));
    runs.results[1][2] = {.time_to_empty = 600};
    EXPECT_EQ(compare_levels(runs).verdict, Effect::worse);
}

TEST(ABaseline, IsSavedWithItsSceneAndLendsItsCrowdToAResizedMap) {
    Scene scene = with_the_wall_gone(crowd_at_a_gate());
    scene.agents.clear();
    scene.annotations.baseline = {std::make_shared<const Scene>(crowd_at_a_gate())};
    edit_scene(scene, command::Resize{{1, -2, 16, 7}});
    const std::string bytes = write_native(scene);
    EXPECT_TRUE(bytes.starts_with("wayfare 3"));
    const Scene opened = read_native({"a.wayfare", bytes}, {}).scene;
    EXPECT_TRUE(opened == scene);

    const Scene start = at_its_start(opened, StartingCrowd::of(*opened.annotations.baseline));
    ASSERT_EQ(start.agents.size(), 15U);
    EXPECT_TRUE((start.agents[0].at == Location{0, 2} && start.agents[0].goal == Point{13, 2}));

    scene.annotations.baseline = {std::make_shared<const Scene>(scene)};
    EXPECT_THROW(read_native({"a.wayfare", write_native(scene)}, {}), FileError);
}

}  // namespace
}  // namespace wayfare
