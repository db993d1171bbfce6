#include "pathing/schedule/scheduler.hpp"

#include <gtest/gtest.h>

#include "pathing/schedule/find_path.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

Result await_answer(Scheduler& scheduler, Ticket ticket, Work budget = 1000) {
    for (int call = 0; call < 100'000; ++call) {
        if (auto answer = scheduler.take(ticket)) return *answer;
        scheduler.advance({.work = budget});
    }
    ADD_FAILURE() << "the request was never answered";
    return {};
}

/// A field where A* has to look at most tiles.
Grid slow_field(int side) {
    Grid grid(side, side, Cost{9});
    grid.set({0, side - 1}, Cost{1});
    return grid;
}

TEST(Scheduler, KeepsAnAnswerUntilItIsTakenOnce) {
    const Grid grid = text_grid("111");
    Scheduler scheduler(grid);
    const Ticket ticket = scheduler.request({{0, 0}, {2, 0}});
    EXPECT_FALSE(scheduler.take(ticket));
    scheduler.advance({.work = 100});
    EXPECT_EQ(scheduler.answered(), std::vector{ticket});
    for (int call = 0; call < 1000; ++call) scheduler.advance({.work = 100});
    EXPECT_EQ(scheduler.take(ticket).value_or(Result{}).cost, 2);
    EXPECT_FALSE(scheduler.take(ticket));
    EXPECT_FALSE(scheduler.take({}));
}

TEST(Scheduler, VoidsACancelledTicketEvenWhenItsSlotIsUsedAgain) {
    const Grid grid = slow_field(30);
    Scheduler scheduler(grid);
    const Ticket first = scheduler.request({{0, 0}, {29, 29}});
    scheduler.advance({.work = 50});
    EXPECT_TRUE(scheduler.cancel(first));
    EXPECT_EQ(scheduler.pending(), 0U);
    const Ticket second = scheduler.request({{0, 0}, {1, 0}});
    EXPECT_FALSE(scheduler.cancel(first));
    EXPECT_EQ(await_answer(scheduler, second).cost, 9);
}

TEST(Scheduler, PatchesAPathThatWasWalledAfterTheSearchPassed) {
    Grid grid = text_grid("11111/1###1/11111");
    Scheduler scheduler(grid);
    const Ticket ticket = scheduler.request({{0, 0}, {4, 0}});
    scheduler.advance({.work = 19});  // Starting takes 16.
    ASSERT_EQ(scheduler.pending(), 1U);
    grid.set({1, 0}, Cost::wall());
    const Result result = await_answer(scheduler, ticket, 1);
    EXPECT_EQ(result.cost, 8);
    EXPECT_EQ(reference_price(grid, result.path), 8);
}

TEST(Scheduler, StarvesNeitherALongRequestNorShortOnes) {
    const Grid grid = slow_field(20);
    Scheduler scheduler(grid);
    const Ticket long_one = scheduler.request({{0, 0}, {19, 19}}, {}, Priority::spare);
    std::vector<Ticket> order;
    std::vector<Ticket> short_ones;
    for (int call = 0; call < 100'000 && std::ranges::count(order, long_one) == 0; ++call) {
        scheduler.advance({.work = 4});
        order.insert(order.end(), scheduler.answered().begin(), scheduler.answered().end());
        short_ones.push_back(scheduler.request({{0, 0}, {1, 0}}, {}, Priority::urgent));
    }
    EXPECT_LT(std::ranges::find(order, short_ones.front()), std::ranges::find(order, long_one));
    EXPECT_TRUE(scheduler.take(long_one));
}

TEST(Scheduler, ServesAnUrgentRequestBeforeABacklog) {
    const Grid grid = slow_field(30);
    Scheduler scheduler(grid);
    for (int i = 0; i < 200; ++i) scheduler.request({{0, 0}, {29, 29}});
    for (int call = 0; call < 100; ++call) scheduler.advance({.work = 500});
    const std::size_t before = scheduler.pending();
    await_answer(scheduler, scheduler.request({{0, 0}, {29, 29}}, {}, Priority::urgent), 500);
    EXPECT_GT(scheduler.pending(), before - 16);
}

TEST(Scheduler, KeepsToItsBudgetOverTime) {
    const Grid grid = slow_field(60);
    Scheduler scheduler(grid);
    for (int i = 0; i < 100; ++i) scheduler.request({{0, i % 50}, {59, 59}});
    Work total = 0;
    for (int call = 1; call <= 100; ++call) {
        total += scheduler.advance({.work = 1000});
        EXPECT_NEAR(total, call * 1000, 200);
    }
}

TEST(Scheduler, GivesOneSearchNoMoreThanItsOwnLimit) {
    const Grid grid = slow_field(60);
    Scheduler scheduler(grid);
    scheduler.request({{0, 0}, {59, 59}});
    EXPECT_EQ(scheduler.advance({.work = 1000, .per_search = 300}), 300);
}

TEST(Scheduler, AnswersEveryRequestWalkablyWhilePaintingNeverPauses) {
    Dice dice(1);
    Grid grid(40, 40, Cost{3});
    Scheduler scheduler(grid);
    for (int i = 0; i < 60; ++i) {
        scheduler.request({random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())});
    }
    int found = 0;
    for (int call = 0; call < 5000 && scheduler.pending() > 0; ++call) {
        grid.set(random_tile(dice, grid.bounds()), random_cost(dice));
        scheduler.advance({.work = 40});
        for (const Ticket ticket : scheduler.answered()) {
            const Result result = *scheduler.take(ticket);
            found += result.status == Status::found ? 1 : 0;
            if (result.path.empty()) continue;
            EXPECT_NEAR(reference_price(grid, result.path), result.cost, result.cost * 1e-5);
        }
    }
    EXPECT_EQ(scheduler.pending(), 0U);
    EXPECT_GT(found, 40);
}

TEST(Scheduler, SearchesUnderTheNewRulesWhenTheyChange) {
    Grid grid = slow_field(20);
    Scheduler scheduler(grid);
    const Ticket ticket = scheduler.request({{0, 0}, {19, 10}});
    scheduler.advance({.work = 200});
    grid.set_movement({Diagonals::never});
    EXPECT_EQ(await_answer(scheduler, ticket).cost, 9 * 29);
}

}  // namespace
}  // namespace wayfare::pathing
