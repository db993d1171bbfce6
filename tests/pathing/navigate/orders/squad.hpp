#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <ostream>
#include <set>

#include "pathing/pathing.hpp"
#include "tests/pathing/navigate/frames.hpp"

namespace wayfare::pathing {

/// One way of moving agents.
struct AnyMover {
    std::string name;
    NavigatorSettings settings;

    friend std::ostream& operator<<(std::ostream& out, const AnyMover& mover) {
        return out << mover.name;
    }
};

inline std::vector<AnyMover> all_movers() {
    return {{"routes", {}}, {"tiles", {.solid = true}}, {"steering", {.steer = true}}};
}

inline double gap_between(Location a, Location b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// Some agents on a map of their own, with a record of what they do. Walls that they break fall.
struct Squad {
    Squad(Grid map, const NavigatorSettings& settings)
        : grid(std::move(map)), navigator(grid, {.settings = settings}) {}

    AgentHandle add(Point at, double speed = 4, KindHandle kind = {}) {
        return agents.emplace_back(navigator.add({at, speed, kind}));
    }
    /// In rows of six, with speeds from 4 to 8.
    void add_block(Point corner, int count = 30) {
        for (int i = 0; i < count; ++i) add(corner + Point{i % 6, i / 6}, 4 + i * 7 % 9 / 2.0);
    }
    void give(const Order& order) {
        for (const AgentHandle agent : agents) navigator.give(agent, order);
    }

    void frame() {
        const std::vector<Location> before = locations();
        work += navigator.advance({1.0 / 60, budget});
        ++frames;
        for (const AgentEvent& event : navigator.events()) {
            events.push_back(event);
            if (event.type == Event::broke && walls_fall) grid.set(event.tile, grid.rubble());
        }
        for (std::size_t i = 0; i < agents.size(); ++i)
            walked += gap_between(before[i], navigator.location(agents[i]));
        if (frames % 10 == 0) widest = std::max(widest, spread());
    }
    void run(int count) {
        while (count-- > 0) frame();
    }
    /// Until all but those that are paused have finished their orders.
    void run_to_the_end(int most_frames = 6000) {
        const auto is_done = [&](AgentHandle agent) {
            const AgentStatus status = navigator.status(agent);
            return status.paused || (status.arrival && status.orders_queued == 0);
        };
        do {
            frame();
        } while (frames < most_frames && !std::ranges::all_of(agents, is_done));
        EXPECT_LT(frames, most_frames);
    }

    /// The greatest distance between two of them.
    double spread() const {
        const std::vector<Location> places = locations();
        double most = 0;
        for (const Location one : places) {
            for (const Location other : places) most = std::max(most, gap_between(one, other));
        }
        return most;
    }
    std::vector<Point> tiles() const {
        std::vector<Point> all(agents.size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = navigator.tile(agents[i]);
        return all;
    }
    std::vector<Location> locations() const {
        std::vector<Location> all(agents.size());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = navigator.location(agents[i]);
        return all;
    }
    bool stand_apart() const {
        const std::vector<Point> all = tiles();
        return std::set(all.begin(), all.end()).size() == all.size();
    }
    /// The least rectangle that holds them.
    Rect box() const {
        Rect all;
        for (const Point tile : tiles()) all = enclosing(all, {tile.x, tile.y, 1, 1});
        return all;
    }
    std::ptrdiff_t count(Event type) const {
        return std::ranges::count(events, type, &AgentEvent::type);
    }

    Grid grid;
    Navigator navigator;
    std::vector<AgentHandle> agents;
    Work budget = 80'000;
    bool walls_fall = true;

    int frames = 0;
    Work work = 0;
    double walked = 0;  ///< In tiles, by all.
    double widest = 0;  ///< The greatest spread().
    std::vector<AgentEvent> events;
};

class WithEveryMover : public testing::TestWithParam<AnyMover> {
protected:
    static const NavigatorSettings& settings() { return GetParam().settings; }
};

#define WAYFARE_FOR_EVERY_MOVER(suite)                                 \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(all_movers()), \
                             testing::PrintToStringParamName())

}  // namespace wayfare::pathing
