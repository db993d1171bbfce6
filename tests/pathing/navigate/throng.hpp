#pragma once

#include <cmath>
#include <ostream>
#include <string>
#include <utility>

#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {

/// One way of moving solid agents.
struct SolidMover {
    std::string name;
    NavigatorSettings settings;
    int frames_to_start_and_stop = 0;  ///< What that adds to a trip at a speed of 4.

    friend std::ostream& operator<<(std::ostream& out, const SolidMover& mover) {
        return out << mover.name;
    }
};

/// What a suite is instantiated with, if it must hold for every such mover.
inline auto solid_movers() {
    return testing::Values(SolidMover{"tiles", {.solid = true}},
                           SolidMover{"steering", {.steer = true}, 30});
}

/// Solid agents, whose distances are checked after every frame.
struct Throng {
    explicit Throng(Grid map, const NavigatorSettings& settings = {.solid = true}, int threads = 1)
        : grid(std::move(map)), navigator(grid, {.settings = settings, .threads = threads}) {}

    AgentHandle add(const AgentOptions& options) {
        return agents.emplace_back(navigator.add(options));
    }
    AgentHandle add(Point at, Point goal, double speed = 12) {
        return agents.emplace_back(add_bound_for(navigator, at, goal, speed));
    }

    void frame(Frame frame = usual_frame) {
        std::vector<Location> places(agents.size());
        const auto locate = [&](AgentHandle agent) { return navigator.location(agent); };
        std::ranges::transform(agents, places.begin(), locate);
        navigator.advance(frame);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Location before = std::exchange(places[i], locate(agents[i]));
            walked += std::hypot(places[i].x - before.x, places[i].y - before.y);
        }
        std::ranges::sort(places, {}, &Location::x);
        for (auto one = places.begin(); one != places.end(); ++one) {
            for (auto other = one + 1; other != places.end() && other->x - one->x < 1; ++other)
                nearest = std::min(nearest, std::hypot(one->x - other->x, one->y - other->y));
        }
    }

    /// Removes those that are within two steps of their goals, as a Stage would, until none is
    /// left. Returns the frames that it took.
    int run_until_all_leave(int most_frames) {
        int frames = 0;
        for (; frames < most_frames && !agents.empty(); ++frames) {
            frame();
            std::erase_if(agents, [&](AgentHandle agent) {
                const Point left = navigator.goal(agent).anchor() - navigator.tile(agent);
                const bool leaves = left.x * left.x + left.y * left.y <= 8;
                if (leaves) navigator.remove(agent);
                return leaves;
            });
        }
        EXPECT_GE(nearest, 0.7);
        return frames;
    }

    /// Returns how far they walked in all.
    double run(int frames) {
        const double before = walked;
        while (frames-- > 0) frame();
        return walked - before;
    }

    /// Returns the frames that it took.
    int run_until_arrival(AgentHandle agent, int most_frames = 5000) {
        int frames = 0;
        do {
            frame();
        } while (++frames < most_frames && navigator.status(agent).state != AgentState::arrived);
        EXPECT_GE(nearest, 0.7);
        return frames;
    }

    /// Returns the frames that it took.
    int run_until_all_arrive(int most_frames = 5000, Frame each = usual_frame) {
        int frames = 0;
        do {
            frame(each);
        } while (++frames < most_frames && navigator.counts().arrived < std::ssize(agents));
        EXPECT_EQ(navigator.counts().arrived, std::ssize(agents));
        EXPECT_GE(nearest, 0.7);
        return frames;
    }

    Grid grid;
    Navigator navigator;
    std::vector<AgentHandle> agents;
    double nearest = 1;
    double walked = 0;  ///< In tiles, by all.
};

}  // namespace wayfare::pathing
