// A wider gate, or more stairs side by side, must let a crowd through faster.

#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

class Width : public testing::TestWithParam<SolidMover> {
protected:
    /// The wall has a gap of so many tiles at `gap`. Both the crowd and its goal are well to the
    /// north of that, so the best route hugs the wall's end.
    static Grid two_yards(int width) {
        Grid grid = text_grid(
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111/"
            "111111111111#1111111111111111");
        grid.fill({gap.x, gap.y, 1, width}, Cost{1});
        return grid;
    }

    static Grid with_stairs(int lanes) {
        Grid grid = two_yards(0);
        std::vector<Link> links(lanes);
        for (int lane = 0; lane < lanes; ++lane)
            links[lane] = {gap + Point{-1, lane}, gap + Point{1, lane}, 4};
        grid.set_links(links);
        return grid;
    }

    /// How many agents pass each second, once a queue has formed. One walks 12 tiles a second.
    static double flow_through(Grid grid, Algorithm algorithm) {
        constexpr int crowd = 80;
        constexpr int first = 10;
        constexpr int last = 60;
        NavigatorSettings settings = GetParam().settings;
        settings.search.algorithm = algorithm;
        Throng throng(std::move(grid), settings);
        for (int i = 0; i < crowd; ++i) throng.add({5, 2}, {26, 2});
        const auto is_behind = [&](AgentHandle agent) {
            return throng.navigator.tile(agent).x <= gap.x;
        };
        int frames = 0;
        for (int frame = 0; frame < 900; ++frame) {
            throng.run_until_all_leave(1);
            const auto through = crowd - std::ranges::count_if(throng.agents, is_behind);
            if (through >= last) return (last - first) * 60.0 / frames;
            frames += through >= first ? 1 : 0;
        }
        return 0;
    }

    static constexpr Point gap{12, 8};
};

INSTANTIATE_TEST_SUITE_P(, Width, solid_movers());

TEST_P(Width, OfAGateIsUsedByACrowdThatTurnsInIt) {
    EXPECT_GT(flow_through(two_yards(3), Algorithm::flow_field), 23);
}

TEST_P(Width, OfStairsIsUsedByACrowdThatTurnsOnThem) {
    EXPECT_GT(flow_through(with_stairs(1), Algorithm::flow_field), 8);
    EXPECT_GT(flow_through(with_stairs(3), Algorithm::flow_field), 14);
    EXPECT_GT(flow_through(with_stairs(3), Algorithm::astar), 14);
}

}  // namespace
}  // namespace wayfare::pathing
