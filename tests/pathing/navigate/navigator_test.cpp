#include <cmath>
#include <functional>
#include <stdexcept>
#include <type_traits>

#include "pathing/schedule/scheduler.hpp"
#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {
namespace {

static_assert(!std::is_constructible_v<Navigator, Grid>);
static_assert(!std::is_constructible_v<Scheduler, Grid>);

TEST(Navigator, RefusesMisuseAndGoesOnWorking) {
    Grid grid(5, 5);
    const Grid larger(6, 5);
    Navigator navigator(grid, searching_with(Algorithm::jps));
    const AgentHandle gone = navigator.add({});
    navigator.remove(gone);
    const AgentHandle agent = add_bound_for(navigator, {0, 0}, {4, 4});
    const std::vector<std::function<void()>> misuses{
        [&] {
            navigator.send(gone, {1, 1});
        },
        [&] { navigator.location({}); },
        [&] {
            navigator.send(agent, {5, 0});
        },
        [&] {
            navigator.send(agent, {0, 0}, {.other_goals = {{0, -1}}});
        },
        [&] { navigator.follow(agent, agent); },
        [&] { navigator.follow(agent, gone); },
        [&] { navigator.patrol(agent, {}); },
        [&] { navigator.set_speed(agent, NAN); },
        [&] {
            navigator.report(agent, {NAN, 0});
        },
        [&] {
            navigator.add({.kind = {1, 1}});
        },
        [&] { navigator.add_kind(larger); },
        [&] { navigator.remove_kind({}); },
        [&] { navigator.set_settings({.search = {.weight = -1}}); },
        [&] { navigator.advance({.seconds = -1}); },
    };
    for (const auto& misuse : misuses) EXPECT_THROW(misuse(), std::invalid_argument);

    grid = Grid(2, 2);
    EXPECT_THROW(navigator.advance(usual_frame), std::invalid_argument);
    EXPECT_THROW(navigator.route(agent), std::invalid_argument);
    grid = text_grid("11111/1####/11111/####1/11111");
    run_frames(navigator, 60);
    expect_arrived(navigator, agent, {4, 4});
}

TEST(Navigator, SharesOneBudgetAmongItsKinds) {
    Grid walkers(60, 60, Cost{5});
    walkers.set({0, 0}, Cost{1});
    Grid carts = walkers;
    carts.set_body_width(2);
    Navigator navigator(walkers);
    const KindHandle cart = navigator.add_kind(carts);
    for (int i = 0; i < 40; ++i) {
        const AgentHandle agent =
            navigator.add({.at = {0, i}, .kind = i % 2 == 0 ? cart : KindHandle{}});
        navigator.send(agent, {58, i});
    }
    constexpr Work budget = 2000;
    Work spent = 0;
    int frames = 0;
    for (; navigator.counts().waiting > 0 && frames < 1000; ++frames)
        spent += navigator.advance({usual_frame.seconds, budget});
    EXPECT_EQ(navigator.counts().moving, 40);
    EXPECT_NEAR(static_cast<double>(spent) / frames, budget, budget / 10.0);

    navigator.remove_kind(cart);
    EXPECT_EQ(navigator.counts().total, 20);
    EXPECT_THROW(navigator.guides(cart), std::invalid_argument);
}

TEST(Navigator, ChargesTheRepairOfRegionsToItsBudget) {
    Grid grid(256, 256);
    Navigator navigator(grid, searching_with(Algorithm::astar));
    EXPECT_EQ(navigator.advance(usual_frame), 0);
    grid.fill({0, 100, 256, 1}, Cost::wall());
    EXPECT_GT(navigator.advance(usual_frame), 100);
}

TEST(Navigator, FreesTheGuidesThatItsSettingsNoLongerUse) {
    const Grid grid(128, 128);
    Navigator navigator(grid);
    while (!navigator.guides().ready()) navigator.advance(usual_frame);
    EXPECT_GT(navigator.guides().memory(), 0U);
    navigator.set_settings(searching_with(Algorithm::astar).settings);
    EXPECT_EQ(navigator.guides().memory(), 0U);
}

TEST(Navigator, SeatsNoSolidAgentByAFormerGridWithTheSameAddress) {
    const Grid first(3, 1);
    Navigator navigator(first, {.settings = {.solid = true}});
    navigator.add({.at = {1, 0}});
    std::optional<Grid> grid;
    for (const char* rows : {"11#", "#11"}) {
        grid.emplace(text_grid(rows));
        const KindHandle kind = navigator.add_kind(*grid);
        EXPECT_TRUE(grid->is_open(navigator.tile(navigator.add({{1, 0}, 1, kind}))));
        navigator.remove_kind(kind);
    }
}

}  // namespace
}  // namespace wayfare::pathing
