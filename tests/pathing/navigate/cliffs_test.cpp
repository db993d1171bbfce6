// No one feature may cost a crowd much more than a plain order does, or give it worse routes.

#include <map>
#include <string>

#include "pathing/schedule/find_path.hpp"
#include "tests/pathing/navigate/frames.hpp"
#include "tests/pathing/navigate/patchwork.hpp"

namespace wayfare::pathing {
namespace {

TEST(ACrowd, WaitsAndWorksUnderThreeTimesAsMuchForAnyGoalDoorOrTurnCost) {
    constexpr Point town{96, 96};
    const auto wait_and_work = [&](const std::string& feature) {
        Grid grid = patchwork(192);
        if (feature == "far door") grid.set_doors({{{0, 0, 1, 1}, true, Timetable{2, 2}}});
        if (feature == "near door") grid.set_doors({{{92, 92, 9, 9}, true, Timetable{2, 2}}});
        if (feature == "turns") grid.set_movement({.turn_cost = 1});
        const std::map<std::string, Goal> goals{{"two", Goal::any_of({town, {97, 96}})},
                                                {"area", Goal::area({90, 90, 13, 13})},
                                                {"sight", Goal(town).in_sight(8)}};
        Navigator navigator(grid);
        const AgentHandle leader = navigator.add({town});
        support::Dice dice(4);
        for (int count = 0; count < 200; ++count) {
            const AgentHandle agent = navigator.add({support::random_place(dice, grid), 12});
            feature == "follow"
                ? navigator.follow(agent, leader)
                : navigator.send(agent, goals.contains(feature) ? goals.at(feature) : town);
        }
        std::pair<std::int64_t, Work> spent;
        for (int frame = 0; frame < 200; ++frame) {
            spent.second += navigator.advance({1.0 / 60, 8000});
            spent.first += navigator.counts().waiting;
        }
        return spent;
    };
    const auto [plain_wait, plain_work] = wait_and_work("plain");
    for (const char* feature :
         {"far door", "near door", "turns", "two", "area", "sight", "follow"}) {
        const auto [wait, work] = wait_and_work(feature);
        EXPECT_LT(wait, 3 * plain_wait) << feature;
        EXPECT_LT(work, 3 * plain_work) << feature;
    }
}

/// Sends a crowd that is large enough to share a field, and returns one of it.
AgentHandle send_crowd(Navigator& navigator, Point from, Point to, int count = 20) {
    AgentHandle agent;
    while (count-- > 0) agent = add_bound_for(navigator, from, to);
    return agent;
}

TEST(ACrowdOnAField, WaitsAtATimedDoorOnlyIfThatBeatsTheWayRound) {
    for (const bool solid : {false, true}) {
        for (const double shut_for : {2.0, 30.0}) {
            SCOPED_TRACE(testing::Message() << solid << ' ' << shut_for);
            Grid grid(40, 40);
            grid.fill({20, 3, 1, 32}, Cost::wall());
            grid.set_doors({{{20, 0, 1, 3}, true, Timetable{20, shut_for, 20}}});
            Navigator navigator(grid, {.settings = {.solid = solid}});
            const AgentHandle agent = send_crowd(navigator, {5, 2}, {35, 2});
            run_frames(navigator, 14 * 60);
            EXPECT_EQ(navigator.counts().arrived, 20);
            EXPECT_EQ(navigator.status(agent).cost_paid > 60, shut_for > 2);
        }
    }
}

TEST(ACrowdOnAField, PaysLittleMoreForItsTurnsThanTheBestRouteDoes) {
    Grid grid = patchwork(96);
    support::Dice dice(5);
    for (const double turn_cost : {1.0, 8.0}) {
        grid.set_movement({.turn_cost = turn_cost});
        for (int trip = 0; trip < 6; ++trip) {
            const Point from = support::random_place(dice, grid);
            const Point to = support::random_place(dice, grid);
            Navigator navigator(grid);
            const AgentHandle agent = send_crowd(navigator, from, to);
            run_frames(navigator, 60, {1, 200'000});
            EXPECT_LE(navigator.status(agent).cost_paid, 1.15 * find_path(grid, from, to).cost)
                << turn_cost << " from " << from << " to " << to;
        }
    }
}

TEST(ACrowd, LeavesTheRoadWhenTheWeightRisesAndReturnsWhenItFalls) {
    Grid grid(30, 30, Cost{2.5});
    grid.fill({0, 6, 30, 1}, Cost{1});
    Navigator navigator(grid);
    const AgentHandle agent = send_crowd(navigator, {0, 1}, {29, 1}, 100);
    const auto cost_at = [&](double weight) {
        navigator.set_settings({.search = {.algorithm = Algorithm::automatic, .weight = weight}});
        run_frames(navigator, 5, {0, 80'000});
        return navigator.route(agent).cost;
    };
    const double best = cost_at(1);
    EXPECT_EQ(navigator.counts().sharing, 100);
    EXPECT_GT(cost_at(5), 1.3 * best);
    EXPECT_EQ(cost_at(1), best);
}

}  // namespace
}  // namespace wayfare::pathing
