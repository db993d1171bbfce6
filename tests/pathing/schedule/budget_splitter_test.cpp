#include "pathing/schedule/budget_splitter.hpp"

#include <gtest/gtest.h>

#include <array>

namespace wayfare::pathing::detail {
namespace {

TEST(BudgetSplitter, FollowTheWeightsAtAnyBudgetThoughOneTaskAlwaysOverdraws) {
    for (const Work budget : {1, 7, 1000}) {
        std::array<Work, 3> done{};
        const auto task = [&](int which, Work least_step) {
            return [&done, which, least_step](Budget part) {
                done[which] += std::max(part.work, least_step);
                return Spent{std::max(part.work, least_step)};
            };
        };
        BudgetSplitter shares({{6, task(0, 5000)},
                               {9, [](Budget) { return Spent{}; }},
                               {3, task(1, 1)},
                               {1, task(2, 1)}});
        constexpr Work whole = 350'000;
        for (Work frame = 0; frame < whole / budget; ++frame) shares.spend({budget});
        EXPECT_NEAR(done[0], 0.6 * whole, 0.03 * whole) << budget;
        EXPECT_NEAR(done[1], 0.3 * whole, 0.03 * whole) << budget;
        EXPECT_NEAR(done[2], 0.1 * whole, 0.03 * whole) << budget;
    }
}

TEST(BudgetSplitter, CountWorkOnOneThreadForAllThatTheBudgetIsMeantFor) {
    BudgetSplitter shares({{1, [](Budget part) { return Spent::alone(part.per_search); }},
                           {1, [](Budget part) { return Spent{part.work}; }}});
    EXPECT_EQ(shares.spend({.work = 800, .per_search = 200}), 100 + 400);
}

}  // namespace
}  // namespace wayfare::pathing::detail
