#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/sim/scene.hpp"

namespace wayfare {

/// Trials by name, each of which prints the rest of its row.
struct Table {
    std::string heading;
    std::vector<std::pair<std::string, std::function<void()>>> trials{};
};

/// The time of a tick, the agents' waits and the memory.
Table crowd_trials();
/// How soon agents with goals of their own set off, and what that costs their trips.
Table setting_off_trials();
/// How a crowd takes the weight slider.
Table weight_trials();
/// What steering costs, beside tile steps.
Table steering_trials();
/// What checkpoints, hashes and snapshots cost, beside a frame.
Table snapshot_trials();

/// A generated countryside; with a `side` of 0, the public country1024.
Scene countryside(int side);

}  // namespace wayfare
