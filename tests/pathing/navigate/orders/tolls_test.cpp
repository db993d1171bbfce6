#include "tests/pathing/navigate/orders/squad.hpp"

namespace wayfare::pathing {
namespace {

using Tolls = WithEveryMover;
WAYFARE_FOR_EVERY_MOVER(Tolls);

TEST(Toll, IsSetByAreaOrFromAnArrayReadBackAndCleared) {
    Grid grid = text_grid("12#/111");
    grid.fill_tolls({1, -5, 9, 6}, 2.5);
    grid.set_tolls({0, 1, 2, 1}, std::array{0.25, 600.0});
    EXPECT_EQ(grid.toll({2, 0}), 2.5);
    EXPECT_EQ(grid.toll({0, 1}), 0.25);
    EXPECT_EQ(grid.cost({1, 0}), Cost{4.5});
    EXPECT_EQ(grid.cost({1, 1}), Cost{600});
    EXPECT_FALSE(grid.is_open({2, 0}));
    EXPECT_THROW(grid.set_tolls({0, 0, 2, 1}, std::array{1.0, -1.0}), std::invalid_argument);
    EXPECT_EQ(grid.toll({0, 0}), 0);
    grid.clear_tolls();
    EXPECT_EQ(grid.cost({1, 0}), Cost{2});
    EXPECT_EQ(grid.cost({1, 1}), Cost{1});
}

TEST_P(Tolls, ChangeRoutesAndNeverAWalkingSpeed) {
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::bspline}) {
        NavigatorSettings wanted = settings();
        wanted.smoothing = smoothing;
        const auto walk = [&](Rect tolled) {
            auto squad = std::make_unique<Squad>(Grid(21, 9, Cost{2}), wanted);
            squad->grid.fill_tolls(tolled, 40);
            squad->grid.set_doors({{{10, 0, 1, 9}, true, Timetable{1, 0.5}}});
            squad->add({0, 4}, 8);
            squad->give(Order::go({20, 4}));
            squad->run_to_the_end();
            return squad;
        };
        const auto plain = walk({});
        const auto through = walk({5, 0, 10, 9});
        EXPECT_NEAR(through->frames, plain->frames, 1);
        EXPECT_NEAR(through->navigator.status(through->agents[0]).cost_paid, 40, 0.5);
        EXPECT_GT(walk({5, 1, 10, 8})->walked, 22);
    }
}

TEST(Toll, CountsInTheCostOfARouteAndAKindsOwnOutlastsCongestion) {
    Stage stage({.kinds = {{"walker", 30, std::make_shared<Grid>(12, 1)}},
                 .congestion = 2,
                 .spawners = {{.at = {0, 0}, .to = Point{11, 0}, .every = 2}}});
    Grid& grid = *stage.kind(0).grid;
    grid.set_toll({6, 0}, 7);
    stage.advance(1.0 / 60);
    EXPECT_NEAR(stage.navigator().route(stage.agents()[0]).cost, 10.5 + 7, 0.01);
    for (int frame = 0; frame < 400; ++frame) stage.advance(1.0 / 60);
    EXPECT_GT(grid.cost({6, 0}).value(), 8);
    Settings settings = stage.settings();
    settings.congestion = 0;
    stage.set_settings(settings);
    EXPECT_EQ(grid.cost({6, 0}), Cost{8});
}

}  // namespace
}  // namespace wayfare::pathing
