#pragma once

#include <cstdint>

#include "engine/sim/agent_view.hpp"

namespace wayfare {

/// How one agent is drawn from frame to frame: between its places at two ticks, turning by degrees,
/// and with a stride that keeps pace with the ground.
class Gait {
public:
    /// Call it at each frame. `share` is how much of the last tick is shown.
    void follow(const AgentView& agent, std::int64_t tick, double share, bool steers = false);

    Location at() const { return at_; }
    /// As for an AgentLook.
    float turn() const { return static_cast<float>(turn_); }
    float stride() const { return is_still_ ? -1 : static_cast<float>(stride_); }

private:
    void move_legs(double tiles, double ticks);

    std::int64_t tick_ = -1;
    double time_ = 0;  // In ticks.
    Location before_;
    Location latest_;
    Location at_;
    double turn_ = 0;
    double stride_ = 0;
    bool stands_ = true;
    bool is_still_ = true;  // It stands, and its feet are together.
};

}  // namespace wayfare
