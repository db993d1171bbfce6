#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "pathing/navigate/navigator.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {

using support::text_grid;
using Event = AgentEvent::Type;

inline constexpr Frame usual_frame{.seconds = 1.0 / 60, .work = 80'000};

inline AgentHandle add_bound_for(Navigator& navigator, Point at, Point goal, double speed = 12) {
    const AgentHandle agent = navigator.add({.at = at, .speed = speed});
    navigator.send(agent, goal);
    return agent;
}

/// Runs so many frames, calling `before` with the number of each, and returns their events.
inline std::vector<Event> run_frames(Navigator& navigator, int frames, Frame frame = usual_frame,
                                     const std::function<void(int)>& before = {}) {
    std::vector<Event> events;
    for (int number = 0; number < frames; ++number) {
        if (before) before(number);
        navigator.advance(frame);
        for (const AgentEvent& event : navigator.events()) events.push_back(event.type);
    }
    return events;
}

inline void expect_arrived(const Navigator& navigator, AgentHandle agent, Point tile) {
    EXPECT_EQ(navigator.status(agent).state, AgentState::arrived);
    EXPECT_EQ(navigator.tile(agent), tile);
    EXPECT_EQ(navigator.location(agent), centre_of(tile));
}

inline NavigatorOptions searching_with(Algorithm algorithm, Smoothing smoothing = Smoothing::none) {
    return {.settings = {.search = {.algorithm = algorithm}, .smoothing = smoothing}};
}

}  // namespace wayfare::pathing
