// All that the library does on several threads. The thread sanitizer runs just this program.

#include <thread>
#include <tuple>

#include "pathing/schedule/scheduler.hpp"
#include "pathing/search/workers.hpp"
#include "tests/pathing/guide/guided_trips.hpp"
#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

TEST(Guides, GoThroughTheSameStatesOnAnyNumberOfThreads) {
    constexpr SearchOptions automatic{.algorithm = Algorithm::automatic};
    Grid grid = countryside(100, 2);
    Guides alone(grid);
    Guides threaded(grid);
    alone.require(automatic);
    threaded.require(automatic);
    detail::Workers workers(3);
    Dice dice(2);
    for (int tick = 0; tick < 40; ++tick) {
        if (tick % 3 == 0) grid.fill(random_area(dice, {40, 40, 9, 9}), random_cost(dice));
        ASSERT_EQ(alone.advance(30'000), threaded.advance(30'000, workers));
        for (const SearchOptions& options : {with_blocks, with_sectors}) {
            ASSERT_EQ(run_search(*make_search(alone, options), {1, 1}, {98, 90}).work,
                      run_search(*make_search(threaded, options), {1, 1}, {98, 90}).work);
        }
    }
}

TEST(Scheduler, AnswersAlikeOnAnyNumberOfThreads) {
    const auto diary = [](int threads) {
        Dice dice(2);
        Grid grid(96, 96, Cost{2.5});
        Scheduler scheduler(grid, {.threads = threads});
        std::vector<std::tuple<int, std::uint32_t, std::vector<Point>>> answers;
        // Few requests are answered in the first calls, so a short run keeps those.
        for (int call = 0; call < 14 + static_cast<int>(rounds_of(136)); ++call) {
            random_edit(dice, grid);
            for (const Algorithm algorithm : {Algorithm::astar, Algorithm::automatic}) {
                const Query query{random_tile(dice, grid.bounds()),
                                  random_tile(dice, grid.bounds())};
                scheduler.request(query, {.algorithm = algorithm}, static_cast<Priority>(call % 3));
            }
            scheduler.advance({.work = 8000});
            for (const Ticket ticket : scheduler.answered()) {
                answers.emplace_back(call, ticket.index, scheduler.take(ticket)->path);
            }
        }
        return answers;
    };
    const auto alone = diary(1);
    EXPECT_GT(alone.size(), rounds_of(100));
    EXPECT_EQ(diary(2), alone);
    EXPECT_EQ(diary(5), alone);
}

TEST(Navigator, GivesTheSameResultOnItsOwnThreadsAndOnLentOnes) {
    const auto places_with = [](const NavigatorOptions& options) {
        Dice dice(3);
        Grid grid(48, 48, Cost{2});
        Navigator navigator(grid, options);
        // Enough of them that walking is shared out too.
        std::vector<AgentHandle> agents(17'000);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Point goal = i % 200 == 0 ? random_tile(dice, grid.bounds()) : Point{9, 9};
            agents[i] = add_bound_for(navigator, random_tile(dice, grid.bounds()), goal, 40);
        }
        run_frames(navigator, 12, usual_frame, [&](int) {
            grid.set(random_tile(dice, {20, 20, 20, 20}), Cost::wall());
        });
        EXPECT_GT(navigator.counts().moving, 10'000);
        std::vector<Location> places;
        places.reserve(agents.size());
        for (const AgentHandle agent : agents) places.push_back(navigator.location(agent));
        return places;
    };
    int loans = 0;
    const TaskRunner backwards = [&](int count, const std::function<void(int)>& task) {
        ++loans;
        std::thread other([&] { task(0); });
        for (int number = count - 1; number > 0; --number) task(number);
        other.join();
    };
    const std::vector<Location> alone = places_with({});
    EXPECT_TRUE(places_with({.threads = 3}) == alone);
    EXPECT_TRUE(places_with({.run_tasks = backwards}) == alone);
    EXPECT_GT(loans, 12);
}

TEST(Navigator, MovesSolidAgentsAlikeOnAnyNumberOfThreads) {
    const auto places_on = [](int threads) {
        Dice dice(4);
        Grid grid = countryside(40, 4);
        Navigator navigator(grid, {.settings = {.solid = true}, .threads = threads});
        std::vector<AgentHandle> agents(80);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Point goal = i % 2 == 0 ? random_tile(dice, grid.bounds()) : Point{20, 20};
            agents[i] = add_bound_for(navigator, random_tile(dice, grid.bounds()), goal, 40);
        }
        run_frames(navigator, 200, {.seconds = 1.0 / 60, .work = 3000}, [&](int frame) {
            if (frame % 10 == 0) grid.set(random_tile(dice, grid.bounds()), Cost::wall());
        });
        EXPECT_GT(navigator.counts().arrived, 20);
        std::vector<Location> places;
        places.reserve(agents.size());
        for (const AgentHandle agent : agents) places.push_back(navigator.location(agent));
        return places;
    };
    EXPECT_TRUE(places_on(3) == places_on(1));
}

}  // namespace
}  // namespace wayfare::pathing
