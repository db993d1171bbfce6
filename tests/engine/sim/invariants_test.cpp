// The promises of the simulation, under random edits, settings and budgets.

#include "engine/sim/refusals.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/engine/sim/turmoil.hpp"
#include "tests/support/reference.hpp"

namespace wayfare {
namespace {

using namespace support;

/// A route that was delivered in this tick leads to the goal, or planning goes on.
void expect_fresh_routes_walkable(const Simulation& simulation) {
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        const std::vector<PlanRecord> plans = simulation.plans_of(agent.id);
        if (plans.empty() || plans.back().tick != simulation.ticks() - 1 || agent.replanning ||
            plans.back().algorithm == pathing::Algorithm::flow_field) {
            continue;
        }
        const AgentRoute route = simulation.route_of(agent.id);
        if (route.tiles.empty()) continue;
        const pathing::Grid& grid = *simulation.grid(agent.kind);
        ASSERT_NE(reference_price(grid, route.tiles), no_route);
        if (!goes_to_a_tile(simulation, agent.id)) continue;
        ASSERT_TRUE(grid.body_at(route.tiles.back()).contains(agent.goal)) << "agent " << agent.id;
    }
}

void drain(Simulation& simulation) {
    do {
        simulation.tick();
    } while (simulation.statistics().last_tick.work > 0 ||
             simulation.statistics().last_tick.agents.queued > 0);
}

/// Returns how many routes it checked.
int expect_routes_near_the_best(const Simulation& simulation) {
    int checked = 0;
    const pathing::Grid& grid = *simulation.grid();
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        if (agent.state != AgentState::moving) continue;
        // From where it last planned, or from where it is if it has passed that.
        std::vector<Point> tiles = simulation.route_of(agent.id).tiles;
        const PlanRecord plan = simulation.plans_of(agent.id).back();
        const auto origin = std::ranges::find(tiles, plan.from);
        if (origin != tiles.end()) tiles.erase(tiles.begin(), origin);
        const double best = reference_cost(grid, tiles.front(), agent.goal);
        const double allowed = 0.01 * std::max(best, reference_cost(grid, plan.from, agent.goal));
        EXPECT_LE(reference_price(grid, tiles), best + allowed + 1e-4) << "agent " << i;
        ++checked;
    }
    return checked;
}

void edit_at_random(Simulation& simulation, Dice& dice) {
    const Rect area = random_area(dice, simulation.world().map.bounds());
    const Cost cost = random_cost(dice);
    simulation.apply(paint_of(area, cost.value() > 20 ? Cost{20} : cost));
}

/// Whether plain Dijkstra finds a tile from which an agent's body covers its goal.
bool can_reach_goal(const pathing::Grid& grid, const AgentView& agent) {
    if (!grid.can_stand_on(agent.tile)) return false;
    const std::vector<double> costs = reference_costs(grid, agent.tile);
    bool can = false;
    for_each_tile(
        intersection(grid.places_covering({agent.goal.x, agent.goal.y, 1, 1}), grid.extent().all()),
        [&](Point tile) { can = can || costs[grid.extent().number_of(tile)] != no_route; });
    return can;
}

void apply_unless_refused(Simulation& simulation, const Command& command) {
    if (!refusal(command, simulation.world(), simulation.kinds(), simulation.settings(),
                 simulation.agent_count()))
        simulation.apply(command);
}

void play_at_random(Simulation& simulation, Dice& dice, bool builds) {
    const Rect bounds = simulation.world().map.bounds();
    const auto wide_kind = [&] {
        return command::SetKind{
            "wide", {.name = "wide", .speed = 20.0 * dice.roll(1, 4), .width = dice.roll(2, 3)}};
    };
    simulation.apply(wide_kind());
    simulation.apply(command::Spawn{.count = 17, .to = random_tile(dice, bounds), .speed = 30});
    simulation.apply(command::Spawn{.count = 4, .roam = Roaming::anywhere, .kind = "wide"});
    simulation.apply(command::Spawn{.count = 6, .roam = Roaming::anywhere, .speed = 60});
    BodyWatch bodies;
    bodies.checks_ways = !builds;
    for (int tick = 0; tick < 80; ++tick) {
        if (dice.roll(0, builds ? 5 : 1) == 0) edit_at_random(simulation, dice);
        if (builds && dice.roll(0, 1) == 0) {
            for (const Command& work : random_building_work(dice, simulation))
                apply_unless_refused(simulation, work);
        }
        if (dice.roll(0, 40) == 0) apply_unless_refused(simulation, set_to(random_settings(dice)));
        if (dice.roll(0, 80) == 0) simulation.apply(wide_kind());
        if (dice.roll(0, 5) == 0 && !simulation.grid()->cheapest().is_wall())
            simulation.apply(random_order(dice, simulation, dice.roll(1, 20)));
        simulation.tick();
        ASSERT_NO_FATAL_FAILURE(bodies.check(simulation));
        ASSERT_NO_FATAL_FAILURE(expect_fresh_routes_walkable(simulation));
    }
}

TEST(Invariants, NoAgentEntersAWallAndAllThatCanArriveDo) {
    for_each_seed(120, [](unsigned seed) {
        Dice dice(seed);
        const pathing::Grid start(dice.roll(5, 45), dice.roll(5, 45), Cost{2.5});
        Simulation simulation(scene_of(start, random_settings(dice)), 1);
        ASSERT_NO_FATAL_FAILURE(play_at_random(simulation, dice, seed % 3 == 0));
        ASSERT_EQ(refusal(simulation.scene()), std::nullopt);

        simulation.apply(command::Roam{.roam = Roaming::no});
        simulation.apply(command::Set{{"crowds", false}});
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            const AgentView agent = simulation.agent(i);
            if (!goes_to_a_tile(simulation, agent.id))
                simulation.apply(command::Give{{{agent.id}}, Order::go(agent.goal)});
        }
        drain(simulation);
        run_to_rest(simulation);
        // The reference knows nothing of doors that shut too soon to be crossed.
        for (const Door& door : std::vector(simulation.world().doors)) {
            if (door.timetable) simulation.apply(command::RemoveDoor{door.name});
        }
        drain(simulation);
        run_to_rest(simulation);
        EXPECT_EQ(simulation.statistics().last_tick.agents.queued, 0);
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            const AgentView agent = simulation.agent(i);
            const pathing::Grid& grid = *simulation.grid(agent.kind);
            const bool is_there =
                grid.can_stand_on(agent.tile) && grid.body_at(agent.tile).contains(agent.goal);
            ASSERT_EQ(agent.state, is_there ? AgentState::arrived : AgentState::stranded) << i;
            ASSERT_TRUE(is_there || !can_reach_goal(grid, agent)) << i;
        }
    });
}

TEST(Invariants, RoutesAreWithinOnePerCentOfTheBestOnceEditsStop) {
    int checked = 0;
    const unsigned seeds = rounds_of(60);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const auto algorithm =
            seed % 3 == 0 ? pathing::Algorithm::flow_field : pathing::Algorithm::astar;
        const Settings settings{.search = {.algorithm = algorithm},
                                .budget = seed % 2 == 0 ? 400 : 20'000};
        Simulation simulation(scene_of(pathing::Grid(40, 40, Cost{3}), settings), 1);
        simulation.apply(command::Spawn{.count = 8, .speed = 4, .seed = seed});
        for (int tick = 0; tick < 90; ++tick) {
            if (tick % 3 == 0) edit_at_random(simulation, dice);
            simulation.tick();
        }
        drain(simulation);
        checked += expect_routes_near_the_best(simulation);
    }
    EXPECT_GT(checked, 150 * seeds / 60);
}

TEST(Invariants, HoldInARushOfBlockedAgents) {
    int checked = 0;
    const unsigned seeds = rounds_of(6);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        pathing::Grid start(60, 40, Cost{3});
        start.fill({0, 20, 60, 1}, Cost{1});
        Simulation simulation(scene_of(start, {.search = {}, .budget = 20'000}), 1);
        simulation.apply(command::Spawn{
            .count = 120, .at = Point{5, 20}, .scatter = 5, .to = Point{59, 20}, .speed = 3});
        run_ticks(simulation, 20);
        for (int tick = 0; tick < 30; ++tick) {
            const Point at = random_tile(dice, {25, 15, 35, 6});
            simulation.apply(paint_of({at.x, at.y, 2, 6}, tick % 3 == 0 ? Cost::wall() : Cost{2}));
            simulation.tick();
            ASSERT_NO_FATAL_FAILURE(expect_fresh_routes_walkable(simulation));
        }
        drain(simulation);
        const int moving = simulation.statistics().last_tick.agents.moving;
        EXPECT_EQ(expect_routes_near_the_best(simulation), moving);
        checked += moving;
        EXPECT_GE(simulation.statistics().blocked_wait_ticks.total(), 100) << "there was no rush";
    }
    EXPECT_GT(checked, 400 * seeds / 6);
}

TEST(Invariants, PaintingWithoutPauseStarvesNoSearch) {
    Dice dice(1);
    pathing::Grid grid(50, 50, Cost{5});
    Simulation simulation(scene_of(grid, {.search = {}, .budget = 40}), 1);
    simulation.apply(
        command::Spawn{.count = 4, .at = Point{0, 25}, .to = Point{49, 25}, .speed = 30});
    while (simulation.statistics().arrivals < 4 && simulation.ticks() < 6000) {
        const Point tile = random_tile(dice, {5, 0, 40, 50});
        simulation.apply(paint_of({tile.x, tile.y, 1, 1},
                                  dice.roll(0, 3) == 0 ? Cost::wall() : Cost(dice.roll(1, 9))));
        simulation.tick();
    }
    EXPECT_EQ(simulation.statistics().arrivals, 4);
}

}  // namespace
}  // namespace wayfare
