#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using testing::ElementsAre;

using Queues = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Queues);

TEST_P(Queues, GoHereThenThereThenPatrol) {
    Squad squad(Grid(20, 20), settings());
    const AgentHandle agent = squad.add({0, 0}, 10);
    const std::vector orders{Order::go({10, 0}), Order::go({10, 10}),
                             Order::patrol({{5, 10}, {5, 15}})};
    for (const Order& order : orders) squad.navigator.queue(agent, order);
    EXPECT_TRUE(squad.navigator.orders(agent) == orders);
    EXPECT_EQ(squad.navigator.status(agent).orders_queued, 2);

    std::vector<Point> calls;
    while (calls.size() < 5 && squad.frames < 400) {
        squad.frame();
        if (std::cmp_greater(squad.count(Event::arrived), calls.size()))
            calls.push_back(squad.tiles()[0]);
    }
    EXPECT_THAT(calls,
                ElementsAre(Point{10, 0}, Point{10, 10}, Point{5, 10}, Point{5, 15}, Point{5, 10}));
    EXPECT_TRUE(squad.navigator.orders(agent) == std::vector{Order::patrol({{5, 10}, {5, 15}}, 1)});
}

TEST_P(Queues, GoOnWhenALeaderIsLostOrAThreatIsFarEnough) {
    Squad squad(Grid(30, 9), settings());
    const AgentHandle agent = squad.add({10, 4}, 10);
    const AgentHandle leader = squad.navigator.add({{14, 4}});
    squad.navigator.follow(agent, leader);
    squad.navigator.queue(agent, Order::flee({}, 8, {{15, 4}}));
    squad.navigator.queue(agent, Order::follow(leader));
    squad.navigator.queue(agent, Order::hold());
    squad.run(90);
    EXPECT_EQ(squad.navigator.status(agent).order, OrderType::follow);
    squad.navigator.remove(leader);
    squad.run(120);
    EXPECT_EQ(squad.count(Event::lost_leader), 2);
    EXPECT_GE(gap_between(centre_of(squad.tiles()[0]), {15, 4}), 8);
    EXPECT_TRUE(squad.navigator.status(agent).holds);
}

TEST(Queue, IsEmptiedByAnOrderAndHasALimit) {
    Squad squad(Grid(9, 9), {});
    const AgentHandle agent = squad.add({0, 0});
    for (std::size_t i = 0; i < Order::most_queued; ++i)
        squad.navigator.queue(agent, Order::go({8, 8}));
    EXPECT_THROW(squad.navigator.queue(agent, {}), std::invalid_argument);
    squad.navigator.send(agent, {8, 8});
    EXPECT_EQ(squad.navigator.orders(agent).size(), 1U);
}

TEST(Orders, ThatCannotBeCarriedOutAreRefusedAndChangeNothing) {
    Squad squad(Grid(9, 9), {});
    const AgentHandle agent = squad.add({0, 0});
    const std::string before = squad.navigator.snapshot();
    for (const Order& order :
         {Order::flee({agent}, 3), Order::flee({{7, 1}}, 3), Order::flee({}, 201),
          Order::flee({}, 3, {{9, 0}}), Order::patrol({}), Order::wander(Point{-1, 0}),
          Order{.type = OrderType::follow}, Order::go_together({1, 1}, {.facing = Point{}}),
          Order::go_together({1, 1}, {.abreast = -1})}) {
        EXPECT_THROW(squad.navigator.give(agent, order), std::invalid_argument);
        EXPECT_THROW(squad.navigator.queue(agent, order), std::invalid_argument);
    }
    EXPECT_TRUE(squad.navigator.snapshot() == before);
}

TEST(Spawners, SendTheirAgentsOnAndTheyLeaveAtTheLastGoal) {
    for (const AnyMover& mover : all_movers()) {
        Stage stage({.settings = mover.settings,
                     .kinds = {{"walker", 10, std::make_shared<Grid>(20, 20)}},
                     .spawners = {{.at = {0, 0},
                                   .to = Point{19, 0},
                                   .every = 1000,
                                   .then = {Order::go({19, 19}), Order::go({0, 19})}}}});
        int frames = 0;
        for (; stage.leavers().empty() && frames < 600; ++frames) stage.advance(1.0 / 60);
        ASSERT_EQ(stage.leavers().size(), 1U) << mover;
        EXPECT_NEAR(stage.leavers()[0].cost_paid, mover.settings.is_solid() ? 48 : 57, 4) << mover;
    }
}

}  // namespace
}  // namespace wayfare::pathing
