#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/orders.hpp"

namespace wayfare {

inline constexpr std::size_t max_spawners = 1024;

/// Sends agents from one place to another, in waves.
struct Spawner {
    static constexpr int longest_pause = 10'000'000;
    static constexpr int largest_wave = 10'000;

    std::string name;  ///< Unique among the spawners.
    Point at{};
    Point to{};
    int every = 60;                     ///< Ticks from one wave to the next.
    int count = 1;                      ///< Agents in each.
    std::optional<std::string> kind{};  ///< Without it, the first kind.
    bool leave = true;                  ///< Whether its agents leave the map at their last goal.
    /// The ticks since its last wave, at tick 0. Without it, the first comes at once.
    std::optional<int> offset{};
    std::vector<Order> then{};  ///< What its agents do after going to `to`.

    /// The ticks since its last wave, which is 0 when one is due.
    int phase_at(std::int64_t tick) const {
        return static_cast<int>((tick + offset.value_or(0)) % every);
    }

    friend bool operator==(const Spawner&, const Spawner&) = default;
};

}  // namespace wayfare
