#include "engine/study/route_explainer.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/world/generate.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/engine/sim/scenes.hpp"
#include "tests/engine/study/landscapes.hpp"

namespace wayfare {
namespace {

using pathing::Algorithm;

/// One agent that has its route, and is too slow to get far along it.
class Traveller {
public:
    Traveller(std::string_view rows, Point from, Point to, const Settings& settings = {},
              const std::string& kind = "walker")
        : simulation(support::landscape(rows, settings), 1) {
        simulation.apply(command::Spawn{.at = from, .to = to, .speed = min_speed, .kind = kind});
        support::run_ticks(simulation, 3);
    }

    std::optional<Explanation> explain(std::optional<Point> via = {}) const {
        RouteExplainer explainer(simulation, 0, via);
        while (!explainer.done()) explainer.advance(3);
        return explainer.explanation();
    }

    Simulation simulation;
};

// The first step from 0,0 is forced, so that every line starts at 1,0.
constexpr std::string_view fork =
    "==..........=/"
    "#=..........=/"
    "#=..........=/"
    "#============";
const double by_road = 13 + 2 * std::sqrt(2);

Traveller at_fork(const pathing::SearchOptions& search = {}) {
    return {fork, {0, 0}, {12, 0}, {.search = search}};
}

TEST(RouteExplainer, FindsThatADetourReallyIsCheaperAndSplitsItByTerrain) {
    const Explanation found = *at_fork().explain();
    EXPECT_EQ(found.cause, Cause::cheaper_detour);
    EXPECT_NEAR(found.route.by_terrain[standard::road].cost, by_road, 1e-9);
    EXPECT_EQ(found.route.by_terrain[standard::grass].cost, 0);
    EXPECT_NEAR(found.straight.by_terrain[standard::grass].cost, 25, 1e-9);
    EXPECT_NEAR(found.straight.by_terrain[standard::road].cost, 1, 1e-9);
    EXPECT_EQ(verdict_of(found),
              "The detour really is cheaper: it is 44% longer than the straight line, and costs "
              "39% less.");
}

TEST(RouteExplainer, ExplainsARouteThatNoAgentWalks) {
    const Simulation simulation(support::landscape(support::road_round_grass), 1);
    const auto cause = [&](const pathing::SearchOptions& options) {
        AgentRoute route{.planned_with = options};
        route.tiles = pathing::find_path(*simulation.grid(), {0, 0}, {11, 0}, options).path;
        for (const Point tile : route.tiles) route.points.push_back(centre_of(tile));
        RouteExplainer explainer(simulation, route);
        explainer.advance();
        return explainer.explanation()->cause;
    };
    EXPECT_EQ(cause({}), Cause::cheaper_detour);
    EXPECT_EQ(cause({.weight = 5}), Cause::weight);
}

TEST(RouteExplainer, BlamesNoSmoothingThatASolidAgentDoesNotUse) {
    const Settings settings{.smoothing = pathing::Smoothing::line, .solid = true};
    EXPECT_TRUE(
        Traveller("......../......../........", {0, 0}, {7, 2}, settings).explain()->is_best());
}

TEST(RouteExplainer, CallsARouteOverEvenGroundDirect) {
    EXPECT_EQ(Traveller("....../......", {0, 0}, {5, 1}).explain()->cause, Cause::direct);
}

TEST(RouteExplainer, NamesTheTerrainThatBlocksTheStraightLine) {
    const Explanation found = *Traveller("...~../......", {0, 0}, {5, 0}).explain();
    EXPECT_EQ(found.cause, Cause::walls);
    EXPECT_TRUE(found.straight.by_terrain[standard::water].blocked);
    EXPECT_FALSE(found.straight.by_terrain[standard::grass].blocked);
}

TEST(RouteExplainer, PricesForTheAgentsOwnKind) {
    const Explanation found = *Traveller("~~~.~~/~~~~~~", {0, 0}, {5, 0}, {}, "boat").explain();
    EXPECT_TRUE(found.straight.by_terrain[standard::grass].blocked);
    EXPECT_EQ(found.route.by_terrain[standard::water].cost, found.route.length);
}

TEST(RouteExplainer, BlamesTheWeight) {
    const Explanation found = *at_fork({.weight = 5}).explain();
    EXPECT_EQ(found.cause, Cause::weight);
    EXPECT_NEAR(found.route.cost, 26, 1e-9);
    EXPECT_NEAR(found.best.cost, by_road, 1e-9);
}

TEST(RouteExplainer, BlamesGreedySearch) {
    EXPECT_EQ(at_fork({.algorithm = Algorithm::greedy}).explain()->cause, Cause::greedy);
}

TEST(RouteExplainer, BlamesAnEditThatOpenedABetterWay) {
    for (const double weight : {1.0, 1.1}) {
        Traveller traveller = at_fork({.weight = weight});
        traveller.simulation.apply(command::Paint{{{1, 0, 11, 1}}, "road"});
        const Explanation found = *traveller.explain();
        EXPECT_EQ(found.cause, Cause::older_than_edit) << weight;
        EXPECT_NEAR(found.best.cost, 11, 1e-9);
    }
}

TEST(RouteExplainer, DoesNotBlameAnEditThatMadeNoDifference) {
    Traveller traveller = at_fork({.weight = 5});
    traveller.simulation.apply(command::Paint{{{5, 2, 1, 1}}, "swamp"});
    EXPECT_EQ(traveller.explain()->cause, Cause::weight);
}

TEST(RouteExplainer, BlamesAnEditThatBlockedTheRoute) {
    Traveller traveller = at_fork();
    traveller.simulation.apply(command::Paint{{{6, 3, 1, 1}}, "wall"});
    EXPECT_EQ(traveller.explain()->cause, Cause::blocked_by_edit);
}

TEST(RouteExplainer, PricesAnAlternativeThroughATileThatCanBeReached) {
    const Traveller traveller = at_fork();
    EXPECT_NEAR(traveller.explain(Point{6, 3})->alternative->cost, by_road, 1e-9);
    const pathing::Grid& grid = *traveller.simulation.grid();
    EXPECT_NEAR(traveller.explain(Point{6, 0})->alternative->cost,
                find_path(grid, {1, 0}, {6, 0}).cost + find_path(grid, {6, 0}, {12, 0}).cost, 1e-4);
    EXPECT_FALSE(traveller.explain(Point{0, 2})->alternative);
    EXPECT_FALSE(traveller.explain(Point{-4, 99})->alternative);
}

TEST(RouteExplainer, HasNothingToSayOfAnAgentWithNoWay) {
    const Traveller stranded(".#.", {0, 0}, {2, 0});
    EXPECT_FALSE(stranded.explain());
    EXPECT_TRUE(RouteExplainer(stranded.simulation, 7).done());
}

/// Checks the explanations of a crowd against plain searches, and counts those with `cause`.
int count_blamed(Cause cause, const Settings& settings, Landscape land = Landscape::countryside) {
    Simulation simulation({generate(land, 128, 128, 3), settings}, 1);
    support::run_ticks(simulation, 20);
    simulation.apply(command::Spawn{.count = 20, .speed = min_speed, .seed = 1});
    support::run_ticks(simulation, 20);
    const std::uint64_t hash = simulation.state_hash();
    int blamed = 0;
    for (AgentId id = 0; id < 20; ++id) {
        RouteExplainer explainer(simulation, id);
        explainer.advance();
        const Explanation& found = explainer.explanation().value();
        EXPECT_TRUE(found.is_best() || found.cause == cause) << verdict_of(found);
        blamed += found.cause == cause;
        if (settings.smoothing != pathing::Smoothing::none) continue;
        const double best = find_path(*simulation.grid(), simulation.route_of(id).tiles.front(),
                                      simulation.agent(id).goal, {Algorithm::dijkstra})
                                .cost;
        EXPECT_NEAR(found.best.cost, best, best * 2e-4);
    }
    EXPECT_EQ(simulation.state_hash(), hash);
    return blamed;
}

TEST(RouteExplainer, BlamesTheHierarchy) {
    EXPECT_GT(count_blamed(Cause::hierarchy, {.search = {Algorithm::sectors}}), 0);
}

TEST(RouteExplainer, BlamesAHeuristicThatOverestimates) {
    const pathing::SearchOptions manhattan{.heuristic = pathing::Heuristic::manhattan};
    EXPECT_GT(count_blamed(Cause::heuristic, {.search = manhattan}, Landscape::rooms), 0);
}

TEST(RouteExplainer, BlamesOnlyTheShapeWhereTheSearchIsExact) {
    Traveller traveller("........./........./.........", {0, 0}, {8, 2}, {.search = {}});
    traveller.simulation.apply(command::Set{{"smoothing", pathing::Smoothing::line}});
    EXPECT_EQ(traveller.explain()->cause, Cause::shaping);

    const Settings curved{.search = {}, .smoothing = pathing::Smoothing::bspline};
    EXPECT_EQ(count_blamed(Cause::shaping, curved, Landscape::rooms), 0);
}

TEST(RouteExplainer, FindsNoFaultWithExactRoutesUnderAnyRules) {
    for (const pathing::Movement movement : support::all_movements()) {
        EXPECT_EQ(count_blamed(Cause::shaping, {.search = {}, .movement = movement}), 0);
    }
}

TEST(Percentage, KeepsSmallSharesVisible) {
    EXPECT_EQ(percentage(-1e-9), "0%");
    EXPECT_EQ(percentage(0.0003), "0.03%");
    EXPECT_EQ(percentage(0.0123), "1.2%");
    EXPECT_EQ(percentage(0.44), "44%");
}

}  // namespace
}  // namespace wayfare
