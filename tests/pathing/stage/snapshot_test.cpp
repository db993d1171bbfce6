#include <gmock/gmock.h>

#include "pathing/pathing.hpp"
#include "pathing/stage/envelope.hpp"
#include "pathing/stage/snapshot.hpp"
#include "tests/pathing/stage/random_game.hpp"
#include "tests/support/released.hpp"

namespace wayfare::pathing {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// Plays on from a snapshot, and expects all to go as it did for `original`.
void expect_same_future(RandomGame& original, RandomGame& restored, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        ASSERT_EQ(restored.advance(), original.advance()) << "turn " << turn;
        original.meddle();
        restored.meddle();
    }
    ASSERT_TRUE(restored.navigator.snapshot() == original.navigator.snapshot());
}

TEST(Snapshot, RestoredElsewhereGoesOnJustAsTheOriginal) {
    for (unsigned seed = 0; seed < support::rounds_of(24); ++seed) {
        SCOPED_TRACE(seed);
        RandomGame original(seed, 1);
        for (int round = 0; round < 6; ++round) {
            RandomGame restored(0, 2);
            restored.restore(original.save());
            ASSERT_NO_FATAL_FAILURE(expect_same_future(original, restored, 12));
        }
    }
}

TEST(Snapshot, RolledBackToAtEveryTurnLeavesNoTrace) {
    for (unsigned seed = 1000; seed < 1000 + support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        RandomGame steady(seed, 1);
        RandomGame rolling(seed, 1);
        for (unsigned turn = 0; turn < 30; ++turn) {
            const RandomGame::Saved saved = rolling.save();
            rolling.dice = support::Dice(turn);
            for (int guess = 0; guess < 2; ++guess) {
                rolling.meddle();
                rolling.advance();
            }
            rolling.restore(saved);
            ASSERT_NO_FATAL_FAILURE(expect_same_future(steady, rolling, 1)) << turn;
        }
    }
}

TEST(Snapshot, OfACrowdThatIsSettingOffGoesOnAlikeOnOtherThreads) {
    for (const bool brush : {false, true}) {
        Grid grid(160, 160, Cost{3});
        grid.fill({0, 80, 160, 1}, Cost{1});
        grid.fill({60, 90, 2, 60}, Cost::wall());
        Grid copy = grid;
        Navigator original(grid, {.threads = 1});
        Navigator restored(copy, {.threads = 3});
        for (int i = 0; i < 400; ++i)
            original.send(original.add({{i % 40, i % 160}, 30}), Point{159 - i % 50, i / 3});
        int head_starts = 0;
        for (int frame = 0; frame < 120; ++frame) {
            if (frame % 15 == 0) {
                ASSERT_EQ(restored.restore(original.snapshot(), {&copy}), std::nullopt);
            }
            for (Grid* edited : {&grid, &copy}) {
                if (brush)
                    edited->fill({frame + 20, 79, 2, 3}, frame % 9 == 0 ? Cost::wall() : Cost{1});
            }
            constexpr Frame usual{1.0 / 60, 4000, 2000};
            ASSERT_EQ(restored.advance(usual), original.advance(usual)) << frame;
            head_starts += original.route({0, 1}).head_start ? 1 : 0;
        }
        EXPECT_GT(head_starts, 15);
        EXPECT_TRUE(restored.snapshot() == original.snapshot());
    }
}

TEST(Snapshot, WithoutPlansKeepsTheMapAndTheAgentsAndGoesOnAlikeForAll) {
    for (unsigned seed = 2000; seed < 2000 + support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        RandomGame original(seed, 1);
        for (int turn = 0; turn < 20; ++turn) {
            original.meddle();
            original.advance();
        }
        RandomGame one(seed + 1, 1);
        RandomGame other(0, 1);
        one.restore(original.save(Plans::dropped));
        other.restore(original.save(), Plans::dropped);
        EXPECT_EQ(one.navigator.seconds(), original.navigator.seconds());
        EXPECT_EQ(one.navigator.counts().total, original.navigator.counts().total);
        for (const AgentHandle agent : original.agents) {
            const AgentStatus before = original.navigator.status(agent);
            const AgentStatus after = one.navigator.status(agent);
            EXPECT_TRUE(after.kind == before.kind && after.speed == before.speed &&
                        after.cost_paid == before.cost_paid);
            if (!original.navigator.settings().is_solid() && before.state == AgentState::moving) {
                EXPECT_EQ(after.tile, before.tile);
            }
        }
        ASSERT_NO_FATAL_FAILURE(expect_same_future(one, other, 8));
    }
}

TEST(Snapshot, WithoutPlansLeavesThoseAtRestWhereTheyAreAndTellsNothingTwice) {
    Grid grid(12, 12);
    grid.fill({8, 8, 3, 3}, Cost::wall());
    grid.set({9, 9}, Cost{1});
    Navigator navigator(grid, {.settings = {.solid = true}});
    std::vector<AgentHandle> agents{navigator.add({{9, 9}}), navigator.add({{11, 0}})};
    navigator.send(agents[0], {0, 0});
    navigator.send(agents[1], {8, 8});
    grid.set({9, 9}, Cost::wall());
    while (agents.size() < 20)
        navigator.send(agents.emplace_back(navigator.add({{0, 11}, 8})), {4, 4});
    for (int second = 0; second < 20; ++second) navigator.advance({1, 80'000});
    ASSERT_EQ(navigator.counts().arrived, 18);

    Grid its_grid(1, 1);
    Navigator loaded(its_grid);
    ASSERT_EQ(loaded.restore(navigator.snapshot(Plans::dropped), {&its_grid}), std::nullopt);
    loaded.advance({5, 80'000});
    EXPECT_THAT(loaded.events(), testing::IsEmpty());
    EXPECT_EQ(loaded.counts().arrived, 18);
    for (const AgentHandle agent : agents) EXPECT_EQ(loaded.tile(agent), navigator.tile(agent));
}

TEST(Snapshot, LetsWhatElseUsesTheGridStartAfresh) {
    Grid grid = support::text_grid("111/111/111");
    Navigator navigator(grid);
    const std::string open = navigator.snapshot();
    FlowField field(grid, {2, 0});
    grid.fill({1, 0, 1, 2}, Cost::wall());
    field.advance();

    ASSERT_EQ(navigator.restore(open, {&grid}), std::nullopt);
    grid.set({0, 2}, Cost{5});  // As many edits as before.
    field.advance();
    EXPECT_EQ(field.cost_from({0, 0}), 2);
}

TEST(Snapshot, ThatCannotBeUsedIsRefusedWithItsCauseAndChangesNothing) {
    Grid grid = support::text_grid("111/1#1");
    Grid spare(1, 1);
    Navigator navigator(grid);
    std::string bytes = navigator.snapshot();
    navigator.add({.at = {2, 1}});
    grid.set({0, 0}, Cost{3});
    const std::string later = navigator.snapshot();

    EXPECT_THAT(navigator.restore("", {&grid}), Optional(HasSubstr("not a Wayfare snapshot")));
    EXPECT_THAT(navigator.restore(bytes, {&grid, &spare}), Optional(HasSubstr("which is 1")));
    EXPECT_THAT(navigator.restore(bytes, {nullptr}), Optional(HasSubstr("which is 1")));
    for (char& byte : bytes) {
        byte ^= 16;
        EXPECT_NE(navigator.restore(bytes, {&grid}), std::nullopt);
        byte ^= 16;
    }
    bytes.pop_back();
    EXPECT_THAT(navigator.restore(bytes, {&grid}), Optional(HasSubstr("truncated")));
    EXPECT_TRUE(navigator.snapshot() == later);
}

Stage empty_stage() {
    return Stage({.kinds = {{.grid = std::make_shared<Grid>(1, 1)}}});
}

TEST(Snapshot, OfAStageKeepsItsKindsItsBudgetAndItsList) {
    Stage stage(read_pack(support::released_file("castle.pack")).pack.value());
    stage.add_kind({"ghost", 2, std::make_shared<Grid>(52, 40)});
    stage.navigator().remove(stage.agents().front());
    stage.add(0, stage.navigator().tile(stage.agents().front()), 3);
    stage.advance(1);

    Stage loaded = empty_stage();
    ASSERT_EQ(loaded.restore(stage.snapshot()), std::nullopt);
    EXPECT_EQ(loaded.agents(), stage.agents());
    const int ghost = loaded.kind_count() - 1;
    EXPECT_EQ(loaded.kind(ghost).name, "ghost");
    for (Stage* each : {&stage, &loaded}) {
        each->navigator().send(each->add(ghost, {1, 1}, 2), {50, 30});
        each->advance(1);
    }
    EXPECT_TRUE(loaded.snapshot() == stage.snapshot());
}

TEST(Snapshot, OfAStageIsNotTakenIfItCouldNotBeRestored) {
    const Grid own(1, 1);
    Stage stage = empty_stage();
    const KindHandle foreign = stage.navigator().add_kind(own);
    EXPECT_THROW(stage.snapshot(), std::invalid_argument);
    stage.navigator().remove_kind(foreign);
    EXPECT_EQ(stage.restore(stage.snapshot()), std::nullopt);
    stage.add_kind({"too fast", 2e6, std::make_shared<Grid>(1, 1)});
    EXPECT_THROW(stage.snapshot(), std::invalid_argument);
}

TEST(Snapshot, WithPlansOfAnotherReleaseIsRestoredWithoutThem) {
    Stage stage = empty_stage();
    ASSERT_EQ(stage.restore(support::released_file("castle.snapshot"), Plans::dropped),
              std::nullopt);
    std::string bytes = stage.snapshot(Plans::dropped);
    Stage without = empty_stage();
    ASSERT_EQ(without.restore(bytes), std::nullopt);
    bytes.replace(bytes.size() - 8, 8, "~ plans of revision 63");
    ASSERT_EQ(stage.restore(detail::seal(bytes)), std::nullopt);
    EXPECT_TRUE(stage.snapshot() == without.snapshot());
}

TEST(Snapshot, WithPlansThatAreCutShortIsRestoredWithoutThem) {
    Stage stage(read_pack(support::released_file("orders-1.pack")).pack.value());
    stage.advance(0.1);
    const std::string whole = stage.snapshot();
    const std::string lasting = stage.snapshot(Plans::dropped);
    ASSERT_EQ(stage.restore(lasting), std::nullopt);
    const std::string without = stage.snapshot();
    for (std::size_t size = lasting.size(); size + 8 < whole.size(); size += whole.size() / 40) {
        ASSERT_EQ(stage.restore(detail::seal(whole.substr(0, size))), std::nullopt);
        ASSERT_TRUE(stage.snapshot() == without) << size;
    }
}

}  // namespace
}  // namespace wayfare::pathing
