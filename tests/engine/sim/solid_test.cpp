#include "engine/formats/native.hpp"
#include "engine/formats/source.hpp"
#include "engine/sim/reversal.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

using namespace support;

/// Two yards, with a gate of so many tiles at the top of the wall between them.
Scene yards(int gate) {
    pathing::Grid grid(41, 24);
    grid.fill({20, 0, 1, 24}, Cost::wall());
    grid.fill({20, 4, 1, gate}, Cost{1});
    return scene_of(grid, {.solid = true});
}

void send_crowd_across(Simulation& simulation) {
    simulation.apply(
        command::Spawn{.count = 120, .at = Point{8, 5}, .to = Point{38, 5}, .leave = true});
    run_to_rest(simulation);
}

TEST(Chokes, TheGateIsTheWorstAndWideningItShortensTrips) {
    Simulation narrow(yards(1), 1);
    Simulation wide(yards(4), 1);
    send_crowd_across(narrow);
    send_crowd_across(wide);
    EXPECT_EQ(narrow.statistics().arrivals, 120);
    EXPECT_EQ(narrow.agent_count(), 0U);
    const Choke worst = narrow.chokes().worst(1).at(0);
    EXPECT_EQ(worst.at, (Point{20, 4}));
    EXPECT_GT(worst.lost, 0.7 * narrow.chokes().lost());
    EXPECT_GT(worst.longest_queue, 60);
    // A walker takes a twelfth of a second for a tile.
    EXPECT_NEAR(worst.flow(), 10, 2.2);
    EXPECT_LT(wide.statistics().mean_trip_ticks(), 0.75 * narrow.statistics().mean_trip_ticks());
}

TEST(Tolls, SendAgentsThroughASecondGateWhenTheQueueCostsMore) {
    const auto run = [](double congestion) {
        Simulation simulation(yards(1), 1);
        simulation.apply(paint_of({20, 18, 1, 1}, Cost{1}));
        simulation.apply(command::Set{{"congestion", congestion}});
        simulation.apply(command::SetSpawner{"s", {"s", {3, 4}, {38, 4}, 30, 8}});
        run_ticks(simulation, 1800);
        return std::pair(simulation.statistics().arrivals, simulation.traffic({20, 18}));
    };
    const auto [plain_arrivals, plain_use] = run(0);
    const auto [arrivals, use] = run(1);
    EXPECT_GT(use, plain_use + 0.3);
    EXPECT_GT(arrivals, plain_arrivals * 11 / 10);
}

TEST(Spawners, SendWavesFromTheirFirstTickAndKeepTheirRhythmInAFile) {
    Simulation simulation(scene_of(pathing::Grid(30, 9)), 1);
    run_ticks(simulation, 7);
    simulation.apply(command::SetSpawner{"s", {"s", {0, 4}, {29, 4}, 50, 3, "walker"}});
    run_ticks(simulation, 51);
    EXPECT_EQ(simulation.agent_count(), 6U);

    const std::string bytes = write_native(simulation.scene());
    const Scene saved = read_native({"a.wayfare", bytes}, {}).scene;
    EXPECT_EQ(saved, simulation.scene());
    Simulation opened(saved, 1);
    run_ticks(opened, 49);
    EXPECT_EQ(opened.agent_count(), 6U);
    opened.tick();
    EXPECT_EQ(opened.agent_count(), 9U);

    opened.apply(command::RemoveSpawner{"s"});
    run_to_rest(opened);
    EXPECT_EQ(opened.statistics().arrivals, 9);
    EXPECT_EQ(opened.agent_count(), 0U);
}

TEST(Spawners, FillAPenAndThenWait) {
    Simulation simulation(scene_of(pathing::Grid(3, 3), {.solid = true}), 1);
    simulation.apply(command::SetSpawner{"s", {"s", {0, 0}, {2, 2}, 5, 2, {}, false}});
    run_ticks(simulation, 300);
    EXPECT_EQ(simulation.agent_count(), 9U);
    EXPECT_THROW(simulation.apply(command::Spawn{}), Refused);
    EXPECT_THROW(simulation.apply(command::SetSpawner{"s", {"s", {0, 0}, {2, 2}, 0}}), Refused);
    EXPECT_THROW(simulation.apply(command::SetSpawner{"s", {"s", {0, 0}, {3, 2}}}), Refused);
}

TEST(StopAndHold, AreUndoneAndSaved) {
    Simulation simulation(scene_of(text_grid("111111111/####1####"), {.solid = true}), 1);
    simulation.apply(command::Spawn{.at = Point{4, 0}, .to = Point{8, 0}});
    simulation.apply(command::Spawn{.at = Point{0, 0}, .to = Point{2, 0}});
    const auto undo = apply_reversibly(simulation, command::Give{{{0}}, Order::hold()});
    simulation.apply(command::Give{{{1}}});

    const std::string bytes = write_native(simulation.scene());
    Simulation opened(read_native({"a.wayfare", bytes}, {}).scene, 1);
    opened.tick();
    EXPECT_EQ(opened.agent(1).arrival, (pathing::Arrival{pathing::Outcome::stopped}));
    opened.apply(command::Give{{{1}}, Order::go(Point{8, 0})});
    run_ticks(opened, 120);
    EXPECT_EQ(opened.agent(0).cost_paid, 0);
    EXPECT_EQ(opened.agent(1).tile, (Point{3, 0}));

    for (const Command& command : undo) simulation.apply(command);
    run_to_rest(simulation);
    EXPECT_EQ(simulation.agent(0).tile, (Point{8, 0}));
}

// Steering works in floating point, and CI runs this under GCC and Clang. Any change to how agents
// steer moves the hash.
TEST(SteeringAgents, HaveOneHashOnAnyNumberOfThreadsAndWithAnyCompiler) {
    for (const int threads : {1, 3}) {
        Scene scene = yards(2);
        scene.settings.steer = true;
        scene.settings.search.algorithm = pathing::Algorithm::astar;
        Simulation simulation(scene, threads);
        simulation.apply(paint_of({20, 9, 1, 1}, Cost{3}));
        simulation.apply(command::SetKind{
            "wide", {.name = "wide", .speed = 9, .width = 2, .body = {.acceleration = 6}}});
        simulation.apply(
            command::Spawn{.count = 2, .at = Point{9, 4}, .to = Point{35, 4}, .kind = "wide"});
        simulation.apply(command::Spawn{.count = 50, .at = Point{12, 6}, .to = Point{38, 9}});
        simulation.apply(
            command::Spawn{.count = 50, .at = Point{28, 6}, .to = Point{2, 9}, .speed = 7});
        run_ticks(simulation, 400);
        EXPECT_EQ(simulation.state_hash(), 10527841481037851087U) << threads;
    }
}

/// How near the middles of two solid agents may come.
double least_distance(const Kind& one, const Kind& other, const Settings& settings) {
    constexpr double squeeze = 0.1;
    if (one.body.passes_through || other.body.passes_through) return 0;
    return settings.steer ? one.radius() + other.radius() - squeeze
                          : (one.width + other.width) / 2.0 - 0.3;
}

void expect_kept_apart(const Simulation& simulation) {
    std::vector<AgentView> agents;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        if (!simulation.grid(agent.kind)->is_open(agent.tile) ||
            agent.state == AgentState::stranded)
            continue;
        for (const AgentView& other : agents) {
            ASSERT_GE(std::hypot(agent.drawn_at.x - other.drawn_at.x,
                                 agent.drawn_at.y - other.drawn_at.y),
                      least_distance(simulation.kinds()[agent.kind], simulation.kinds()[other.kind],
                                     simulation.settings()))
                << "agents " << agent.id << " and " << other.id << " at tick "
                << simulation.ticks();
        }
        agents.push_back(agent);
    }
}

void apply_if_it_can(Simulation& simulation, const Command& command) {
    try {
        simulation.apply(command);
    } catch (const Refused&) {
        return;
    }
}

void stir(Simulation& simulation, Dice& dice, bool builds) {
    const Rect bounds = simulation.world().map.bounds();
    if (dice.roll(0, 5) == 0) {
        const Point at = random_tile(dice, bounds);
        simulation.apply(paint_of({at.x, at.y, dice.roll(1, 4), dice.roll(1, 4)},
                                  dice.roll(0, 2) == 0 ? Cost::wall() : Cost(dice.roll(1, 4))));
    }
    if (builds && dice.roll(0, 3) == 0) {
        for (const Command& work : random_building_work(dice, simulation))
            apply_if_it_can(simulation, work);
    }
    if (dice.roll(0, 40) == 0) apply_if_it_can(simulation, set_to(random_settings(dice)));
    if (dice.roll(0, 40) == 0)
        simulation.apply(
            command::Set{{"congestion", dice.roll(0, 1)}, {"solid", dice.roll(0, 3) > 0}});
    if (dice.roll(0, 5) == 0)
        apply_if_it_can(simulation, random_order(dice, simulation, dice.roll(1, 20)));
    if (dice.roll(0, 40) == 0) simulation.apply(random_spawner(dice, simulation, "s"));
}

void stir_bodies(Simulation& simulation, Dice& dice) {
    if (dice.roll(0, 30) == 0) simulation.apply(random_body_change(dice, simulation));
    if (dice.roll(0, 30) == 0) simulation.apply(command::Set{{"steer", dice.roll(0, 3) > 0}});
}

Scene random_solid_scene(Dice& dice, bool steer) {
    Settings settings = random_settings(dice);
    settings.solid = true;
    settings.steer = steer;
    const pathing::Extent extent{dice.roll(20, 36), dice.roll(20, 36)};
    return scene_of(pathing::Grid(extent.width, extent.height, Cost{2}), settings);
}

void stir_a_crowd(Simulation& simulation, Dice& dice, bool builds) {
    const bool steer = simulation.settings().steer;
    simulation.apply(
        command::SetKind{"wide", {.name = "wide", .speed = 30, .width = dice.roll(2, 3)}});
    simulation.apply(command::Spawn{.count = 3, .roam = Roaming::anywhere, .kind = "wide"});
    simulation.apply(command::Spawn{
        .count = 17, .to = random_tile(dice, simulation.world().map.bounds()), .speed = 30});
    simulation.apply(command::Spawn{.count = 12, .roam = Roaming::anywhere, .speed = 60});
    BodyWatch bodies;
    bodies.checks_ways = false;
    for (int tick = 0; tick < 120; ++tick) {
        stir(simulation, dice, builds);
        if (steer) stir_bodies(simulation, dice);
        simulation.tick();
        ASSERT_NO_FATAL_FAILURE(bodies.check(simulation));

        if (simulation.settings().is_solid()) {
            ASSERT_NO_FATAL_FAILURE(expect_kept_apart(simulation));
        }
    }
}

void expect_sound_chokes(const Simulation& simulation) {
    double lost = 0;
    for (const Choke& choke : simulation.chokes().worst(1000)) {
        EXPECT_TRUE(simulation.world().map.bounds().contains(on_level(choke.at, 0)));
        EXPECT_GE(choke.lost, -1e-6);
        EXPECT_LE(choke.waiting, choke.longest_queue);
        EXPECT_LE(choke.longest_queue, choke.agents);
        lost += choke.lost;
    }
    EXPECT_LE(lost, simulation.chokes().lost() + 1e-6);
}

void expect_rest_whatever_happens(bool steer) {
    unsigned jams = 0;
    const unsigned seeds = for_each_seed(40, [&](unsigned seed) {
        Dice dice(seed);
        Simulation simulation(random_solid_scene(dice, steer), 1);
        ASSERT_NO_FATAL_FAILURE(stir_a_crowd(simulation, dice, seed % 2 == 0));

        apply_if_it_can(simulation, command::RemoveSpawner{"s"});
        simulation.apply(command::Roam{.roam = Roaming::no});
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            const AgentView agent = simulation.agent(i);
            if (!goes_to_a_tile(simulation, agent.id))
                simulation.apply(command::Give{{{agent.id}}, Order::go(agent.goal)});
        }
        const AgentCounts& counts = simulation.statistics().last_tick.agents;
        do {
            simulation.tick();
            // A jam is not shown while its agents make another try.
        } while (counts.moving + counts.waiting > 0 &&
                 simulation.ticks() < (counts.jammed > 0 ? 12'000 : 12'400));
        EXPECT_TRUE(counts.moving + counts.waiting == 0 || counts.jammed > 0);
        expect_sound_chokes(simulation);
        if (counts.jammed == 0) return;
        ++jams;
        const double paid = simulation.cost_paid();
        run_ticks(simulation, 300);
        // A new try may take a few steps. One agent that stepped to and fro would pay 150.
        EXPECT_LE(simulation.cost_paid(), paid + 30) << "a jam stands still";
    });
    EXPECT_LE(jams, seeds / 40);
}

TEST(SolidAgents, KeepApartAndEndArrivedStrandedOrInAJamWhateverHappens) {
    expect_rest_whatever_happens(false);
}

TEST(SteeringAgents, KeepApartAndEndArrivedStrandedOrInAJamWhateverHappens) {
    expect_rest_whatever_happens(true);
}

}  // namespace
}  // namespace wayfare
