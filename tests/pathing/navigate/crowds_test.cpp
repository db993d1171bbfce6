// What keeps a crowd walking when its plans would take too long.

#include "tests/pathing/guide/guided_trips.hpp"
#include "tests/pathing/navigate/frames.hpp"
#include "tests/pathing/navigate/patchwork.hpp"

namespace wayfare::pathing {
namespace {

TEST(ACrowdOnAField, GoesRoundANewWallWithoutWaitingForTheRepair) {
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::line}) {
        Grid grid(200, 200, Cost{3});
        grid.fill({0, 100, 200, 1}, Cost{1});
        Navigator navigator(grid, searching_with(Algorithm::automatic, smoothing));
        std::vector<AgentHandle> agents(20);
        for (int i = 0; i < 20; ++i)
            agents[i] = add_bound_for(navigator, {160 + i, 100}, {199, 100});
        run_frames(navigator, 5);
        ASSERT_EQ(navigator.counts().sharing, 20);

        // The whole field lies behind the wall, and this budget takes seconds to repair it.
        grid.fill({183, 98, 1, 5}, Cost::wall());
        run_frames(navigator, 60, {usual_frame.seconds, 400},
                   [&](int) { EXPECT_LE(navigator.counts().waiting, 2); });
        run_frames(navigator, 400);
        for (const AgentHandle agent : agents) expect_arrived(navigator, agent, {199, 100});
    }
}

TEST(AnAgentThatIsPaintedOver, MendsTheRouteThatItLostWhenSearchesAreSlow) {
    Grid grid(200, 200, Cost{5});
    grid.set({0, 0}, Cost{1});
    Navigator navigator(grid, searching_with(Algorithm::astar));
    const AgentHandle agent = add_bound_for(navigator, {5, 100}, {195, 100});
    run_frames(navigator, 30);
    grid.fill({5, 99, 4, 3}, Cost::wall());
    run_frames(navigator, 2, {usual_frame.seconds, 500});
    EXPECT_EQ(navigator.status(agent).state, AgentState::moving);
    EXPECT_EQ(navigator.route(agent).tiles.back(), (Point{195, 100}));
}

TEST(ABlockedCrowd, GetsRoundTheWallInAFewFrames) {
    Grid grid(600, 40, Cost{3});
    grid.fill({0, 20, 600, 1}, Cost{1});
    Navigator navigator(grid);
    std::vector<AgentHandle> agents(300);
    for (int i = 0; i < 300; ++i)
        agents[i] = add_bound_for(navigator, {i % 100, i / 100}, {599 - i % 100, 39 - i / 100});
    run_frames(navigator, 2, {0, unlimited});
    grid.fill({200, 18, 1, 5}, Cost::wall());
    grid.fill({400, 18, 1, 5}, Cost::wall());
    const std::vector<Event> events = run_frames(navigator, 8, {usual_frame.seconds, 20'000});
    EXPECT_EQ(std::ranges::count(events, Event::unblocked), 300);
    for (int i = 0; i < 300; ++i)
        EXPECT_EQ(navigator.route(agents[i]).tiles.back(), (Point{599 - i % 100, 39 - i / 100}));
}

struct Trip {
    AgentHandle agent;
    Point from;
    Point to;
};

std::vector<Trip> send_anywhere(Navigator& navigator, const Grid& grid, int count, double speed) {
    support::Dice dice(2);
    std::vector<Trip> trips;
    while (std::ssize(trips) < count) {
        const Point from = support::random_place(dice, grid);
        const Point to = support::random_place(dice, grid);
        if (from != to && grid.connected(from, to))
            trips.push_back({add_bound_for(navigator, from, to, speed), from, to});
    }
    return trips;
}

/// Runs until all are planned. Returns what some of the trips cost, over the best: in all, and at
/// worst.
std::pair<double, double> excess_of(Navigator& navigator, const std::vector<Trip>& trips,
                                    Frame frame) {
    while (navigator.counts().queued > 0) navigator.advance(frame);
    const auto search = make_search(navigator.guides(), {Algorithm::blocks});
    double best = 0;
    double walked = 0;
    double worst = 1;
    for (std::size_t i = 0; i < trips.size(); i += 5) {
        const auto [agent, from, to] = trips[i];
        const double least = run_search(*search, from, to).cost;
        const double cost = navigator.status(agent).cost_paid + navigator.route(agent).cost;
        best += least;
        walked += cost;
        worst = std::max(worst, cost / least);
    }
    return {walked / best, worst};
}

TEST(ALongQueue, SetsOffAtOnceAndLosesLittleByIt) {
    constexpr Frame frame{usual_frame.seconds, 8000};
    const Grid grid = patchwork(320);
    for (const bool cold : {false, true}) {
        Navigator navigator(grid);
        if (!cold) run_frames(navigator, 1, {0, unlimited});
        const std::vector<Trip> trips = send_anywhere(navigator, grid, 1000, 4);
        const std::vector<Event> events = run_frames(navigator, 30, frame);
        EXPECT_LT(std::ranges::count(events, Event::planned), 250) << cold;
        EXPECT_LT(navigator.counts().waiting, 50) << cold;
        const auto [in_all, worst] = excess_of(navigator, trips, frame);
        EXPECT_LT(in_all, 1.025) << cold;
        EXPECT_LE(worst, 1.15) << cold;
    }
}

TEST(ALongQueue, KeepsEachTripWithinTheBoundHoweverFastTheAgents) {
    // The stripes leave that side one portal, far from the road, and the wall makes a trap.
    Grid grid(300, 65, Cost{4});
    for (int y = 0; y < 65; ++y) grid.set({192, y}, Cost(y % 2 == 1 ? 1 : 60));
    grid.fill({0, 1, 300, 1}, Cost{1});
    grid.fill({100, 8, 1, 57}, Cost::wall());
    grid.set_one_way({220, 20, 40, 30}, OneWay::west);
    for (const bool cold : {false, true}) {
        Navigator navigator(grid);
        if (!cold) run_frames(navigator, 1, {0, unlimited});
        const std::vector<Trip> trips = send_anywhere(navigator, grid, 1000, 200);
        constexpr Frame frame{usual_frame.seconds, 5000};
        run_frames(navigator, 1, frame);
        EXPECT_GT(std::ranges::count_if(
                      trips, [&](Trip trip) { return navigator.route(trip.agent).head_start; }),
                  5);
        EXPECT_LE(excess_of(navigator, trips, frame).second, 1.15) << cold;
    }
}

TEST(ALongQueue, WaitsAndWorksUnderTwiceAsMuchWithKindsLinksTurnsOrADoor) {
    constexpr int agents = 400;
    const auto wait_and_work = [&](std::string_view feature) {
        std::vector<Grid> grids(feature == "kinds" ? 4 : 1, patchwork(256));
        Grid& grid = grids.front();
        support::Dice dice(6);
        std::vector<Link> links;
        while (feature == "links" && links.size() < 12)
            links.push_back({random_place(dice, grid), random_place(dice, grid), 5});
        grid.set_links(links);
        if (feature == "turns") grid.set_movement({.turn_cost = 1});
        if (feature == "door") grid.set_doors({{{100, 0, 1, 256}, true, Timetable{2, 2}}});
        Navigator navigator(grid);
        std::vector<KindHandle> kinds(1);
        for (const Grid& other : std::span(grids).subspan(1))
            kinds.push_back(navigator.add_kind(other));
        for (int count = 0; count < agents; ++count) {
            navigator.send(
                navigator.add({random_tile(dice, {0, 0, 60, 256}), 3, kinds[count % kinds.size()]}),
                random_tile(dice, {196, 0, 60, 256}), {.nearest = true});
        }
        std::pair<int, Work> spent{15 * agents, 0};
        for (int frame = 0; frame < 400; ++frame) {
            spent.second += navigator.advance({1.0 / 60, 6000});
            spent.first += navigator.counts().waiting;
        }
        EXPECT_EQ(navigator.counts().queued, 0) << feature;
        return spent;
    };
    const auto [plain_wait, plain_work] = wait_and_work("plain");
    for (const char* feature : {"kinds", "links", "turns", "door"}) {
        const auto [wait, work] = wait_and_work(feature);
        EXPECT_LT(wait, 2 * plain_wait) << feature;
        EXPECT_LT(work, 2 * plain_work) << feature;
    }
}

TEST(ALongQueue, KeepsWalkingFromColdUnderABrush) {
    Grid grid = patchwork(320);
    Navigator navigator(grid);
    send_anywhere(navigator, grid, 1000, 12);
    run_frames(navigator, 200, {usual_frame.seconds, 8000}, [&](int frame) {
        grid.fill({60 + frame, 100 + frame / 2, 3, 3},
                  frame / 30 % 2 == 0 ? Cost{1} : Cost::wall());
        if (frame >= 120) {
            EXPECT_LT(navigator.counts().waiting, 50) << frame;
        }
    });
}

TEST(ALongQueue, GivesEachAHeadStartAndThenARouteToItsGoal) {
    constexpr int crowd = 400;
    Grid grid(crowd, crowd, Cost{5});
    grid.set({0, 0}, Cost{1});
    grid.fill({300, 20, 1, crowd - 20}, Cost::wall());
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::bspline}) {
        Navigator navigator(grid, searching_with(Algorithm::automatic, smoothing));
        std::vector<AgentHandle> agents(crowd);
        for (int y = 0; y < crowd; ++y)
            agents[y] = add_bound_for(navigator, {1, y}, {crowd - 1, y});
        const std::vector<Event> events = run_frames(navigator, 100, {usual_frame.seconds, 600});
        EXPECT_EQ(std::ranges::count(events, Event::planned), 0);
        EXPECT_GT(navigator.counts().moving, 5);
        const AgentRoute start = navigator.route(agents[0]);
        EXPECT_TRUE(start.head_start);
        EXPECT_EQ(start.tiles.back(), (Point{40, 0}));

        run_frames(navigator, 10, {usual_frame.seconds, 1'000'000});
        for (int y = 0; y < crowd; ++y) {
            const AgentRoute route = navigator.route(agents[y]);
            EXPECT_FALSE(route.head_start);
            EXPECT_EQ(route.tiles.back(), (Point{crowd - 1, y}));
        }
    }
}

TEST(ALayerOfDanger, ThatChangesEverySecondStopsNobodyAndIsHeeded) {
    Grid grid(96, 96, Cost{2});
    Navigator navigator(grid);
    const std::vector<Trip> trips = send_anywhere(navigator, grid, 100, 12);
    run_frames(navigator, 10);
    support::Dice dice(6);
    for (int second = 0; second < 12; ++second) {
        grid.fill(grid.bounds(), Cost(2 + second / 2.0));
        for (int zone = 0; zone < 4; ++zone) {
            const Point at = support::random_tile(dice, grid.bounds());
            grid.fill({at.x, at.y, 12, 12}, Cost{20});
        }
        run_frames(navigator, 60, {usual_frame.seconds, 10'000},
                   [&](int) { EXPECT_EQ(navigator.counts().waiting, 0); });
    }
    double best = 0;
    double planned = 0;
    int behind = 0;
    for (const Trip& trip : trips) {
        const AgentRoute route = navigator.route(trip.agent);
        if (route.tiles.size() < 10) continue;
        behind += route.older_than_edit ? 1 : 0;
        planned += route.cost;
        best += find_path(grid, route.tiles.front(), trip.to).cost;
    }
    EXPECT_GT(best, 0);
    EXPECT_LT(behind, 5);
    EXPECT_LT(planned, 1.03 * best);
}

}  // namespace
}  // namespace wayfare::pathing
