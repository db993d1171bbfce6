#include "engine/sim/detours.hpp"

#include <gtest/gtest.h>

#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"

namespace wayfare {
namespace {

TEST(Detours, LeadRoundAGrowingWallFromEitherSide) {
    for (const pathing::Movement movement : support::all_movements()) {
        support::Dice dice(1);
        pathing::Grid before(120, 200);
        before.set_movement(movement);
        pathing::Grid grid = before;
        Detours detours(grid);
        for (int length = 100; length < 160; length += 2) {
            grid.fill({60, 0, 2, length}, pathing::Cost::wall());
            Point from{dice.roll(0, 50), dice.roll(0, 20)};
            Point to{dice.roll(70, 119), dice.roll(0, 20)};
            if (dice.roll(0, 1) == 1) std::swap(from, to);
            const Route blocked(pathing::find_path(before, from, to).path);

            const pathing::Result mended = detours.mend(blocked, 0, 1'000'000);
            ASSERT_EQ(mended.status, pathing::Status::found);
            EXPECT_EQ(mended.path.front(), from);
            EXPECT_EQ(mended.path.back(), to);
            EXPECT_TRUE(pathing::price_steps(grid, mended.path));
        }
    }
}

TEST(Detours, SearchALongWayOnceForAllWhoMeetTheWallNearby) {
    const pathing::Grid before(120, 200);
    pathing::Grid grid = before;
    Detours detours(grid);
    const auto work_along = [&](int row) {
        const Route blocked(pathing::find_path(before, {0, row}, {119, row}).path);
        const pathing::Result mended = detours.mend(blocked, 0, 1'000'000);
        EXPECT_TRUE(pathing::price_steps(grid, mended.path));
        return mended.work;
    };
    grid.fill({60, 0, 2, 150}, pathing::Cost::wall());
    const pathing::Work first = work_along(10);
    grid.fill({60, 150, 2, 3}, pathing::Cost::wall());
    EXPECT_LT(work_along(15), first / 4);
}

}  // namespace
}  // namespace wayfare
