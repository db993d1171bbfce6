// The promises of the simulation, under random edits, settings and budgets.

#include "pathing/schedule/find_path.hpp"
#include "tests/engine/sim/scenes.hpp"
#include "tests/support/reference.hpp"

namespace wayfare {
namespace {

using namespace support;

Settings random_settings(Dice& dice) {
    while (true) {
        Settings settings;
        if (dice.roll(0, 2) > 0)
            settings.search.algorithm = static_cast<pathing::Algorithm>(dice.roll(0, 9));
        if (dice.roll(0, 4) == 0) settings.search.heuristic = pathing::Heuristic::landmarks;
        if (dice.roll(0, 4) == 0) settings.search.weight = 1.5;
        if (dice.roll(0, 1) == 0) settings.movement = all_movements()[dice.roll(0, 10)];
        if (dice.roll(0, 3) == 0)
            settings.smoothing = static_cast<pathing::Smoothing>(dice.roll(1, 3));
        settings.budget = std::array{60, 500, 20'000}[dice.roll(0, 2)];
        if (!refusal(settings)) return settings;
    }
}

command::Set set_to(const Settings& settings) {
    return {settings.search.algorithm,    settings.search.heuristic,
            settings.search.weight,       settings.search.weighting,
            settings.movement.diagonals,  settings.movement.diagonal_length,
            settings.movement.neighbours, settings.smoothing};
}

void expect_none_in_a_wall(const Simulation& simulation) {
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        const pathing::Grid& grid = *simulation.grid(agent.kind);
        if (grid.cheapest().is_wall()) continue;
        ASSERT_TRUE(grid.is_open(agent.tile)) << "agent " << i << " at " << agent.tile;
        const Point drawn{static_cast<int>(std::floor(agent.drawn_at.x + 0.5)),
                          static_cast<int>(std::floor(agent.drawn_at.y + 0.5))};
        ASSERT_TRUE(grid.is_open(drawn)) << "agent " << i << " drawn at " << drawn;
    }
}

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
        ASSERT_EQ(route.tiles.back(), agent.goal);
        ASSERT_NE(reference_price(*simulation.grid(agent.kind), route.tiles), no_route);
    }
}

void drain(Simulation& simulation) {
    do {
        simulation.tick();
    } while (simulation.statistics().last_tick.work > 0 ||
             simulation.statistics().last_tick.queued > 0);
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

TEST(Invariants, NoAgentEntersAWallAndAllThatCanArriveDo) {
    for (unsigned seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        pathing::Grid start(dice.roll(5, 45), dice.roll(5, 45), Cost{2.5});
        Simulation simulation(scene_of(start, random_settings(dice)), 1);
        const Rect bounds = start.bounds();
        simulation.apply(
            command::Spawn{.count = 8, .roam = Roaming::anywhere, .speed = 60, .seed = seed});
        simulation.apply(command::Spawn{.count = 17, .to = random_tile(dice, bounds), .speed = 30});
        for (int tick = 0; tick < 80; ++tick) {
            if (dice.roll(0, 1) == 0) edit_at_random(simulation, dice);
            if (dice.roll(0, 40) == 0) simulation.apply(set_to(random_settings(dice)));
            if (dice.roll(0, 40) == 0)
                simulation.apply(command::Remove{{{AgentId(dice.roll(0, 24))}}});
            if (dice.roll(0, 20) == 0) {
                simulation.apply(
                    command::Send{{{AgentId(dice.roll(0, 24))}}, random_tile(dice, bounds)});
            }
            simulation.tick();
            ASSERT_NO_FATAL_FAILURE(expect_none_in_a_wall(simulation));
            ASSERT_NO_FATAL_FAILURE(expect_fresh_routes_walkable(simulation));
        }
        simulation.apply(command::Roam{.roam = Roaming::no});
        simulation.apply(command::Set{.crowds = false});
        run_ticks(simulation, 20);
        run_to_rest(simulation);
        EXPECT_EQ(simulation.statistics().last_tick.queued, 0);
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            const AgentView agent = simulation.agent(i);
            const bool reachable =
                reference_cost(*simulation.grid(), agent.tile, agent.goal) != no_route;
            ASSERT_EQ(agent.state, reachable ? AgentState::arrived : AgentState::stranded) << i;
            if (reachable) {
                ASSERT_EQ(agent.tile, agent.goal);
            }
        }
    }
}

TEST(Invariants, RoutesAreWithinOnePerCentOfTheBestOnceEditsStop) {
    int checked = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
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
    EXPECT_GT(checked, 150);
}

TEST(Invariants, HoldInARushOfBlockedAgents) {
    for (unsigned seed = 0; seed < 6; ++seed) {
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
        expect_routes_near_the_best(simulation);
    }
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
