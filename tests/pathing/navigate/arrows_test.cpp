#include <gtest/gtest.h>

#include "pathing/navigate/navigator.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

TEST(ASmoothedRoute, NeverDriftsAgainstArrowsThatArePaintedBeforeOrAfterIt) {
    for (const int painted_at : {0, 5}) {
        Grid grid(12, 12);
        Navigator navigator(grid, {.settings = {.smoothing = Smoothing::line}});
        const AgentHandle agent = navigator.add({{3, 0}, 12});
        navigator.send(agent, {4, 11});
        const Rect westward{0, 2, 12, 2};
        for (int frame = 0; frame < 120; ++frame) {
            if (frame == painted_at) grid.set_one_way(westward, OneWay::west);
            const AgentStatus before = navigator.status(agent);
            navigator.advance({1.0 / 60, 20'000});
            if (westward.contains(before.tile) && westward.contains(navigator.tile(agent))) {
                ASSERT_LE(navigator.location(agent).x, before.location.x) << frame;
            }
        }
        EXPECT_EQ(navigator.tile(agent), (Point{4, 11}));
    }
}

}  // namespace
}  // namespace wayfare::pathing
