#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using Questions = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Questions);

TEST_P(Questions, AboutWhoIsWhereAreAnsweredAsALookAtEveryAgentWould) {
    support::Dice dice(5);
    Squad squad(Grid(90, 60), settings());
    squad.grid.set_levels(2);
    squad.grid.fill(on_level(Rect{0, 0, 30, 30}, 1), Cost{1});
    Navigator& navigator = squad.navigator;
    for (int round = 0; round < 150; ++round) {
        const AgentHandle added = squad.add(support::random_place(dice, squad.grid), 20);
        navigator.send(added, support::random_place(dice, squad.grid));
        navigator.set_tag(added, added.index % 7);
        if (round % 3 == 0) navigator.advance(usual_frame);
        if (round % 5 == 4) navigator.remove(squad.agents.front());
        if (round % 5 == 4) squad.agents.erase(squad.agents.begin());
        if (round % 7 == 0) navigator.report(squad.agents.front(), {dice.roll(0, 89) + 0.25, 7});

        std::vector<AgentHandle> all = squad.agents;
        std::ranges::sort(all);
        ASSERT_TRUE(navigator.agents() == all);
        const Point tile = support::random_place(dice, squad.grid);
        const Rect area = Rect{tile.x, tile.y, 1, 1}.grown(dice.roll(0, 20));
        std::vector<AgentHandle> inside;
        std::ranges::copy_if(all, std::back_inserter(inside), [&](AgentHandle agent) {
            return area.contains(navigator.tile(agent));
        });
        ASSERT_TRUE(navigator.agents_in(area) == inside) << round;

        const auto gap = [&](AgentHandle agent) {
            const Location at = navigator.location(agent);
            return std::pow(at.x - tile.x, 2) + std::pow(at.y - tile.y, 2);
        };
        std::erase_if(all, [&](AgentHandle agent) {
            return level_of(navigator.tile(agent)) != level_of(tile);
        });
        std::ranges::stable_sort(all, {}, gap);
        const auto is_tagged = [&](AgentHandle agent) { return navigator.tag(agent) == 3; };
        const auto tagged = std::ranges::find_if(all, is_tagged);
        ASSERT_TRUE(navigator.nearest_agent(centre_of(tile), is_tagged) ==
                    (tagged != all.end() ? std::optional(*tagged) : std::nullopt))
            << round;
        std::erase_if(all, [&](AgentHandle agent) { return gap(agent) > 12.5 * 12.5; });
        ASSERT_TRUE(navigator.agents_near(centre_of(tile), 12.5) == all) << round;
    }
}

TEST_P(Questions, ChangeNothingAndTagsAndOrdersOutlastASnapshot) {
    Squad squad(Grid(30, 30), settings());
    squad.add_block({2, 2}, 6);
    squad.give(Order::go_together({20, 20}, {Formation::Shape::line}));
    const AgentHandle agent = squad.agents[2];
    squad.navigator.queue(agent, Order::flee({squad.agents[0]}, 4));
    squad.navigator.set_tag(agent, ~std::uint64_t{0});
    squad.run(30);
    const std::string saved = squad.navigator.snapshot();
    const std::vector<Order> orders = squad.navigator.orders(agent);
    EXPECT_EQ(squad.navigator.agents_in(squad.grid.bounds()).size(), 6U);
    EXPECT_TRUE(squad.navigator.snapshot() == saved);
    for (const Plans plans : {Plans::kept, Plans::dropped}) {
        squad.navigator.stop(agent);
        squad.navigator.set_tag(agent, 1);
        ASSERT_EQ(squad.navigator.restore(saved, {&squad.grid}, plans), std::nullopt);
        EXPECT_EQ(squad.navigator.tag(agent), ~std::uint64_t{0});
        EXPECT_TRUE(squad.navigator.orders(agent) == orders);
    }
}

TEST_P(Questions, AGroupThatHasArrivedStaysAsItIsInARestoredGameAndTellsNothingAgain) {
    Squad squad(Grid(30, 20), settings());
    squad.grid.set({21, 10}, Cost::wall());
    squad.add_block({2, 9}, 12);
    squad.give(Order::go_together({20, 10}));
    squad.run_to_the_end();
    squad.run(60);
    const std::vector<Point> tiles = squad.tiles();
    ASSERT_EQ(squad.navigator.restore(squad.navigator.snapshot(Plans::dropped), {&squad.grid}),
              std::nullopt);
    squad.events.clear();
    squad.walked = 0;
    squad.run(60);
    EXPECT_EQ(squad.tiles(), tiles);
    EXPECT_LT(squad.walked, 0.5);
    EXPECT_EQ(squad.count(Event::arrived), 0);
    EXPECT_EQ(squad.navigator.counts().arrived, 12);
}

TEST(Events, TellOfBeingPushedAsideAndOfAJam) {
    for (const NavigatorSettings settings : {NavigatorSettings{.solid = true}, {.steer = true}}) {
        Squad bay(text_grid("1111111/###1###"), settings);
        const AgentHandle idle = bay.add({3, 0});
        bay.navigator.send(bay.add({0, 0}), {6, 0});
        bay.run(300);
        const auto pushed = std::ranges::find(bay.events, Event::displaced, &AgentEvent::type);
        EXPECT_TRUE(pushed != bay.events.end() && pushed->agent == idle);

        Squad lane(text_grid("11111"), settings);
        lane.navigator.send(lane.add({0, 0}), {4, 0});
        lane.navigator.send(lane.add({4, 0}), {0, 0});
        lane.run(2400);
        EXPECT_GT(lane.count(Event::jammed), 0);
    }
}

}  // namespace
}  // namespace wayfare::pathing
