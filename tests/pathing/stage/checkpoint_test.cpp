#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "pathing/pathing.hpp"
#include "tests/pathing/stage/random_game.hpp"
#include "tests/support/busy_stage.hpp"

namespace wayfare::pathing {
namespace {

/// What a run that takes no checkpoints had at the start of a turn, and saw in it.
struct StraightTurn {
    std::string snapshot;
    std::uint64_t hash;
    std::vector<double> seen;
};

std::vector<StraightTurn> run_straight(unsigned seed, int turns) {
    RandomGame game(seed, 1);
    std::vector<StraightTurn> run;
    for (int turn = 0; turn < turns; ++turn) {
        run.push_back({game.navigator.snapshot(), game.navigator.state_hash(), game.advance()});
        game.meddle();
    }
    return run;
}

void expect_turn(RandomGame& game, const StraightTurn& straight) {
    ASSERT_EQ(game.navigator.state_hash(), straight.hash);
    ASSERT_TRUE(game.navigator.snapshot() == straight.snapshot);
    ASSERT_EQ(game.advance(), straight.seen);
    game.meddle();
}

TEST(Checkpoint, RewoundToInAnyOrderAndAnywhereGoesOnJustAsAStraightRun) {
    constexpr int turns = 24;
    for (unsigned seed = 0; seed < support::rounds_of(14); ++seed) {
        SCOPED_TRACE(seed);
        const std::vector<StraightTurn> straight = run_straight(seed, turns + 2);
        RandomGame game(seed, 1);
        std::vector<RandomGame::Saved> kept;
        for (int turn = 0; turn < turns; ++turn) {
            kept.push_back(game.keep());
            ASSERT_EQ(game.advance(), straight[turn].seen) << turn;
            game.meddle();
        }
        RandomGame other(seed + 1, 2);
        support::Dice dice(seed);
        for (int round = 0; round < 10; ++round) {
            RandomGame& rewound = round % 3 == 2 ? other : game;
            const int turn = dice.roll(0, turns - 1);
            rewound.rewind(kept[turn]);
            ASSERT_NO_FATAL_FAILURE(expect_turn(rewound, straight[turn])) << round << " " << turn;
            if (turn + 1 < turns && dice.roll(0, 1) == 0) kept[turn + 1] = rewound.keep();
            ASSERT_NO_FATAL_FAILURE(expect_turn(rewound, straight[turn + 1])) << round;
        }
    }
}

TEST(Checkpoint, RolledBackToAtEveryTurnLeavesNoTraceOfWrongGuesses) {
    for (unsigned seed = 1000; seed < 1000 + support::rounds_of(12); ++seed) {
        SCOPED_TRACE(seed);
        RandomGame rolling(seed, 1);
        unsigned guesses = 0;
        for (const StraightTurn& straight : run_straight(seed, 20)) {
            const RandomGame::Saved kept = rolling.keep();
            const RandomGame::Saved saved = rolling.save();
            rolling.dice = support::Dice(++guesses);
            for (int guess = 0; guess < 2; ++guess) {
                rolling.meddle();
                rolling.advance();
                if (rolling.dice.roll(0, 2) == 0) rolling.keep();
            }
            if (guesses % 5 == 0) {
                rolling.restore(saved);
                ASSERT_EQ(rolling.navigator.state_hash(), straight.hash);
            }
            if (guesses % 10 != 0) rolling.rewind(kept);
            ASSERT_NO_FATAL_FAILURE(expect_turn(rolling, straight)) << guesses;
        }
    }
}

TEST(Checkpoint, OfACrowdUnderABrushKeepsItsLandmarksFieldsAndListedRoutes) {
    const auto start = [](Navigator& navigator) {
        for (int i = 0; i < 300; ++i)
            navigator.send(navigator.add({{i % 40, i % 130}, 30}),
                           i % 5 == 0 ? Point{125, 5} : Point{129 - i % 30, i / 3});
    };
    const auto paint = [](Grid& grid, int frame, int row) {
        grid.fill({frame * 37 % 125, row, 3, 4}, frame % 3 == 0 ? Cost::wall() : Cost{1});
    };
    Grid grid(130, 130, Cost{3});
    grid.fill({0, 65, 130, 1}, Cost{1});
    Grid copy = grid;
    Navigator straight(grid);
    Navigator rolling(copy, {.threads = 2});
    start(straight);
    start(rolling);
    constexpr Frame usual{1.0 / 60, 30'000};
    for (int frame = 0; frame < 45; ++frame) {
        const Checkpoint kept = rolling.checkpoint();
        if (frame % 2 == 0) {
            paint(copy, frame + 1, 62);
            rolling.advance(usual);
            rolling.rewind(kept, {&copy});
        }
        for (Grid* edited : {&grid, &copy}) {
            if (frame >= 20) paint(*edited, frame, frame * 29 % 120);
        }
        ASSERT_EQ(rolling.advance(usual), straight.advance(usual)) << frame;
        ASSERT_TRUE(frame % 4 != 0 || rolling.snapshot() == straight.snapshot()) << frame;
    }
    EXPECT_FALSE(rolling.flow_fields().empty());
}

TEST(Checkpoint, OfAStageGoesOnAlikeWithEveryAlgorithmAndMover) {
    for (unsigned seed = 0; seed < support::rounds_of(36); ++seed) {
        SCOPED_TRACE(seed);
        Stage stage = support::busy_stage(seed);
        Stage straight = support::busy_stage(seed);
        Stage other({.kinds = {{.grid = std::make_shared<Grid>(1, 1)}}});
        const auto play = [](Stage& played, unsigned way) {
            support::Dice dice(way);
            support::play_on(played, dice, 6);
        };
        const Checkpoint kept = stage.checkpoint();
        play(straight, seed);
        play(stage, seed + 100);
        for (Stage* rewound : {&stage, &other}) {
            rewound->rewind(kept);
            play(*rewound, seed);
            ASSERT_EQ(rewound->state_hash(), straight.state_hash());
            ASSERT_TRUE(rewound->snapshot() == straight.snapshot());
        }
        ASSERT_EQ(other.restore(straight.snapshot()), std::nullopt);
        ASSERT_EQ(other.state_hash(), straight.state_hash());
    }
}

TEST(Checkpoint, OutlivesItsNavigatorAndItsGrid) {
    Checkpoint kept;
    AgentHandle agent;
    {
        const Grid grid = support::text_grid("111/1#1/111");
        Navigator navigator(grid);
        agent = navigator.add({{0, 0}});
        navigator.send(agent, {2, 2});
        navigator.advance({1});
        kept = navigator.checkpoint();
    }
    Grid grid(1, 1);
    Navigator navigator(grid);
    navigator.rewind(kept, {&grid});
    navigator.advance({3});
    EXPECT_EQ(navigator.tile(agent), (Point{2, 2}));
    EXPECT_FALSE(grid.is_open({1, 1}));
}

TEST(Checkpoint, ThatCannotBeUsedIsRefusedWithItsCauseAndChangesNothing) {
    const auto says = [](const char* cause) {
        return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
    };
    Stage stage({.kinds = {{.grid = std::make_shared<Grid>(3, 3)}}});
    Navigator& navigator = stage.navigator();
    const Checkpoint kept = navigator.checkpoint();
    stage.add(0, {1, 1}, 1);
    const std::uint64_t hash = stage.state_hash();
    EXPECT_TRUE(Checkpoint().empty() && !kept.empty());
    EXPECT_THAT([&] { stage.rewind({}); }, says("empty"));
    EXPECT_THAT([&] { stage.rewind(kept); }, says("Stage::checkpoint()"));
    EXPECT_THAT([&] { navigator.rewind(kept, {}); }, says("which is 1"));
    EXPECT_EQ(stage.state_hash(), hash);
}

TEST(StateHash, ChangesWithAllThatAGameCanSetAndNotWithQuestions) {
    Grid map(12, 12);
    map.set({9, 9}, Cost::wall());
    map.set_doors({{{6, 6, 1, 1}, false}});
    Stage stage({.kinds = {{.grid = std::make_shared<Grid>(map)}}});
    Navigator& navigator = stage.navigator();
    Grid& grid = *stage.kind(0).grid;
    const AgentHandle agent = stage.add(0, {1, 1}, 2);
    const AgentHandle leader = stage.add(0, {3, 1}, 2);
    stage.send(agent, Point{10, 2});
    stage.advance(0.3);
    const Checkpoint kept = stage.checkpoint();
    const std::uint64_t hash = stage.state_hash();

    const std::vector<std::function<void()>> deeds{
        [&] { stage.advance(0.001); },
        [&] {
            grid.set({0, 11}, Cost{1.01});
        },
        [&] {
            grid.set({6, 6}, Cost{2});
        },  // Under the shut door.
        [&] {
            grid.set_toll({0, 11}, 1);
        },
        [&] {
            grid.set_break_cost({9, 9, 1, 1}, 5);
        },
        [&] {
            grid.set_sight({0, 11, 1, 1}, Sight::blocked);
        },
        [&] {
            grid.set_one_way({0, 11, 1, 1}, OneWay::east);
        },
        [&] {
            grid.set_links({{{0, 11}, {11, 11}}});
        },
        [&] { grid.set_doors({}); },
        [&] { grid.set_levels(2); },
        [&] { grid.set_movement({.turn_cost = 1}); },
        [&] { navigator.set_settings({.smoothing = Smoothing::line}); },
        [&] { navigator.set_body({}, {.weight = 2}); },
        [&] { navigator.set_speed(agent, 3); },
        [&] { navigator.set_paused(leader, true); },
        [&] { navigator.set_tag(agent, 7); },
        [&] {
            navigator.report(leader, {3.01, 1});
        },
        [&] {
            navigator.send(agent, Goal({10, 2}).within(1));
        },
        [&] {
            navigator.send(agent, Goal({10, 2}).within(2));
        },
        [&] {
            navigator.patrol(agent, {{10, 2}, {5, 5}});
        },
        [&] {
            navigator.patrol(agent, {{10, 2}, {5, 4}});
        },
        [&] { navigator.follow(agent, leader); },
        [&] { navigator.queue(agent, Order::hold()); },
        [&] { navigator.remove(leader); },
        [&] { stage.set_afterwards(agent, Afterwards::roams); },
        [&] { stage.set_kind_speed(0, 9); },
        [&] {
            stage.set_towns({{2, 2}});
        },
        [&] {
            stage.set_spawners({{.at = {1, 1}, .to = Point{2, 2}}});
        }};
    std::set<std::uint64_t> hashes{hash};
    for (const auto& deed : deeds) {
        deed();
        EXPECT_TRUE(hashes.insert(stage.state_hash()).second) << &deed - deeds.data();
        stage.rewind(kept);
        EXPECT_EQ(stage.state_hash(), hash) << &deed - deeds.data();
    }
    stage.record_traffic();
    navigator.agents_in(grid.bounds());
    EXPECT_EQ(stage.state_hash(), hash);
}

}  // namespace
}  // namespace wayfare::pathing
