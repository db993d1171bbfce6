#include "tests/pathing/navigate/orders/squad.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using Breaking = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Breaking);

/// From 0,0 to 8,0 it is 8 straight through the wall, and about 16.5 round it.
Grid fence(double break_cost) {
    Grid grid(9, 7);
    grid.fill({4, 0, 1, 6}, Cost::wall());
    grid.set_break_cost(grid.bounds(), break_cost);
    return grid;
}

TEST_P(Breaking, IsDoneOnlyWhereItBeatsTheWayRoundAndTakesItsTime) {
    Squad squad(fence(6), settings());
    const AgentHandle raider = squad.add({0, 0}, 4);
    squad.give(Order::go({8, 0}));
    squad.run(100);
    EXPECT_EQ(squad.navigator.status(raider).breaks, (Point{4, 0}));
    EXPECT_EQ(squad.tiles()[0], (Point{3, 0}));
    squad.run_to_the_end();
    EXPECT_NEAR(squad.frames, 60 * (8 + 6) / 4.0, settings().steer ? 50 : 8);
    EXPECT_NEAR(squad.navigator.status(raider).cost_paid, 8, 0.3);
    EXPECT_EQ(squad.count(Event::breaking), 1);
    EXPECT_EQ(squad.count(Event::broke), 1);

    Squad round(fence(10), settings());
    round.add({0, 0}, 4);
    round.give(Order::go({8, 0}));
    round.run_to_the_end();
    EXPECT_EQ(round.count(Event::breaking), 0);
}

TEST_P(Breaking, TheGameDecidesWhenTheWallFalls) {
    Squad squad(fence(2), settings());
    squad.walls_fall = false;
    squad.add({0, 0}, 4);
    squad.give(Order::go({8, 0}));
    squad.run(600);
    EXPECT_EQ(squad.tiles()[0], (Point{3, 0}));
    EXPECT_EQ(squad.count(Event::broke), 1);
    squad.grid.set({4, 0}, Cost{1});
    squad.run_to_the_end(720);
}

TEST_P(Breaking, ThoseThatRestInFrontOfTheWallArePushedAside) {
    const Grid map = text_grid(
        "111111111#111/"
        "111111111#111/"
        "111111111#111/"
        "111111111#111/"
        "111111111#111/"
        "111111111#111/"
        "111111111#111");
    Squad squad(map, settings());
    squad.grid.set_break_cost(map.bounds(), 2);
    squad.grid.set_body_width(3);
    const KindHandle narrow = squad.navigator.add_kind(map);
    const AgentHandle raider = squad.add({1, 3}, 8);
    for (int y = 1; y <= 5; ++y) squad.add({7, y}, 8, narrow);
    squad.navigator.give(raider, Order::go({11, 3}));
    squad.run(360);
    EXPECT_EQ(squad.tiles()[0], (Point{11, 3}));
}

TEST_P(Breaking, NobodyIsPutDownInsideTheWall) {
    Squad squad(text_grid("#1111/"
                          "#1111/"
                          "#1111"),
                settings());
    squad.grid.set_break_cost(squad.grid.bounds(), 2);
    squad.grid.set_doors({{{1, 1, 1, 1}, true, Timetable{1, 1}}});
    for (int i = 0; i < 6; ++i) squad.add({1, 1});
    for (const Point tile : squad.tiles()) EXPECT_TRUE(squad.grid.can_stand_on(tile)) << tile;
}

TEST_P(Breaking, NobodySlipsBetweenTwoWallsThatTouchAtACorner) {
    for (const Diagonals rule : {Diagonals::strict, Diagonals::loose}) {
        NavigatorSettings smoothed = settings();
        smoothed.smoothing = Smoothing::line;
        Squad squad(text_grid("1111#/111#1/11#11/1#111/#1111", {rule}), smoothed);
        squad.grid.set_break_cost(squad.grid.bounds(), 5);
        const AgentHandle raider = squad.add({0, 1}, 8);
        squad.give(Order::go({3, 4}));
        for (; !squad.navigator.status(raider).arrival && squad.frames < 300; squad.frame())
            ASSERT_TRUE(squad.grid.can_stand_on(squad.tiles()[0]));
        EXPECT_EQ(squad.count(Event::broke), 1);
    }
}

TEST_P(Breaking, ACrowdGetsThroughAThickWallAndAWideBodyBreaksAWideGap) {
    Grid map(24, 14);
    map.fill({10, 0, 2, 14}, Cost::wall());
    map.set_break_cost(map.bounds(), 4);
    Squad crowd(map, settings());
    crowd.add_block({1, 5}, 18);
    crowd.give(Order::go_together({19, 6}));
    crowd.run_to_the_end(1300);

    map.set_body_width(2);
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::bezier}) {
        NavigatorSettings smoothed = settings();
        smoothed.smoothing = smoothing;
        Squad cart(map, smoothed);
        cart.add({2, 5});
        cart.give(Order::go({20, 5}));
        cart.run_to_the_end(650);
        EXPECT_EQ(cart.count(Event::broke), 4);
    }
}

TEST_P(Breaking, AWallThatIsBuiltOverABreakerPutsItOutLikeAnyOther) {
    Squad squad(Grid(9, 3), settings());
    squad.add({4, 1});
    squad.grid.fill({4, 0, 1, 3}, Cost::wall());
    squad.grid.set_break_cost(squad.grid.bounds(), 4);
    squad.frame();
    EXPECT_NE(squad.tiles()[0].x, 4);
    EXPECT_EQ(squad.count(Event::displaced), 1);
    EXPECT_NE(squad.navigator.tile(squad.add({4, 1})).x, 4);
}

TEST_P(Breaking, OnAStageAWallFallsAndADoorOpensForEveryKind) {
    const auto guards = std::make_shared<Grid>(text_grid("111#11111", {}));
    guards->set_doors({{{6, 0, 1, 1}, false}});
    guards->set_rubble(Cost{2});
    const auto raiders = std::make_shared<Grid>(*guards);
    raiders->set_break_cost(raiders->bounds(), 3);
    raiders->set_doors({{.area = {6, 0, 1, 1}, .open = false, .opening_cost = 2}});
    Stage stage(
        {.settings = settings(),
         .kinds = {{"guard", 8, guards}, {"raider", 8, raiders}},
         .agents = {{0, {0, 0}, 8, {Order::go({7, 0})}}, {1, {1, 0}, 8, {Order::go({8, 0})}}}});
    for (int frame = 0; frame < 240; ++frame) stage.advance(1.0 / 60);
    EXPECT_EQ(stage.navigator().counts().arrived, 2);
    EXPECT_EQ(stage.kind(0).grid->cost({3, 0}), Cost{2});
    EXPECT_TRUE(stage.kind(0).grid->doors()[0].open);
}

TEST(BreakableWalls, EverySearchFindsWhatAPlainDijkstraDoes) {
    const std::vector<Movement> movements = support::all_movements();
    for (unsigned seed = 0; seed < support::rounds_of(60); ++seed) {
        support::Dice dice(seed);
        const Movement rules = movements[seed % movements.size()];
        Grid grid = seed % 2 == 0 ? support::random_grid(dice, 70, rules)
                                  : support::random_building(dice, 24, rules);
        // Whole blocks of rock that cost what the ground does.
        if (seed % 10 == 0) grid = Grid(70, 70, Cost::wall());
        grid.set_body_width(seed % 5 == 1 ? 2 : 1);
        support::add_breakables(dice, grid);
        if (seed % 10 == 0) grid.set_break_cost(grid.bounds(), 1.5);
        Guides guides(grid);
        for (int round = 0; round < 2; ++round, support::add_breakables(dice, grid)) {
            const Point from = support::random_place(dice, grid);
            const Point to = support::random_place(dice, grid);
            const double best = support::reference_cost(grid, from, to);
            ASSERT_EQ(grid.connected(from, to), best != support::no_route) << seed;
            if (best == support::no_route) continue;
            EXPECT_NEAR(route_costs(grid, std::array{from}, std::array{to}).cost(0, 0).value(),
                        best, 1e-5 * best)
                << seed;
            for (const Algorithm algorithm :
                 {Algorithm::astar, Algorithm::bidirectional, Algorithm::jps, Algorithm::dstar_lite,
                  Algorithm::flow_field, Algorithm::blocks, Algorithm::sectors}) {
                if (refusal({algorithm}, grid)) continue;
                guides.require({algorithm});
                guides.advance();
                const auto search = make_search(guides, {algorithm});
                search->start({from, to});
                search->advance(unlimited);
                const double price = support::reference_price(grid, search->result().path);
                ASSERT_NE(price, support::no_route) << seed << name_of(algorithm);
                if (algorithm == Algorithm::sectors) continue;
                EXPECT_NEAR(price, best, 1e-5 * best) << seed << name_of(algorithm);
            }
        }
    }
}

}  // namespace
}  // namespace wayfare::pathing
