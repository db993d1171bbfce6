#include "pathing/navigate/navigator.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

TEST(RestoredGuides, GoOnAlikeWhileLandmarksAreRepairedAndAFieldIsSwept) {
    support::Dice dice(1);
    Grid grid = countryside(125, 1);
    Grid copy = grid;
    Navigator original(grid, {.threads = 1});
    Navigator restored(copy, {.threads = 2});
    const auto send_one = [&](Point to) {
        const Point from = support::random_place(dice, grid);
        for (Navigator* navigator : {&original, &restored})
            navigator->send(navigator->add({from, 4}), to);
    };
    send_one({120, 120});
    for (int frame = 0; frame < 10; ++frame) original.advance({1.0 / 60, 100'000, 100'000});

    const Point town = support::random_place(dice, grid);
    for (int frame = 0; frame < 90; ++frame) {
        if (frame % 3 == 0) {
            ASSERT_EQ(restored.restore(original.snapshot(), {&copy}), std::nullopt) << frame;
        }
        send_one(frame < 30 ? town : support::random_place(dice, grid));
        const Point at = support::random_tile(dice, grid.bounds());
        for (Grid* edited : {&grid, &copy})
            edited->fill({at.x, at.y, 5, 2}, frame % 3 == 0 ? Cost::wall() : Cost{1});
        constexpr Frame usual{1.0 / 60, 9000, 9000};
        ASSERT_EQ(restored.advance(usual), original.advance(usual)) << frame;
    }
    EXPECT_TRUE(restored.snapshot() == original.snapshot());
}

}  // namespace
}  // namespace wayfare::pathing
