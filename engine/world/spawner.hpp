#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/orders.hpp"

namespace wayfare {

inline constexpr std::size_t max_spawners = 1024;

/// Sends agents from a tile or an area to the nearest of its exits, in waves.
struct Spawner {
    static constexpr int longest_pause = 10'000'000;
    static constexpr int largest_wave = 10'000;

    std::string name;  ///< Unique among the spawners.
    Point at{};        ///< The top left tile of its start().
    Point to{};
    int every = 60;                     ///< Ticks from one wave to the next.
    int count = 1;                      ///< Agents in each.
    std::optional<std::string> kind{};  ///< Without it, the first kind.
    bool leave = true;                  ///< Whether its agents leave the map at their last goal.
    /// The ticks since its last wave, at tick 0. Without it, the first comes at once.
    std::optional<int> offset{};
    std::vector<Order> then{};         ///< What its agents do after going to an exit.
    Point size{1, 1};                  ///< Of its start().
    std::vector<Point> other_exits{};  ///< Besides `to`.
    std::optional<int> total{};        ///< How many agents it sends. Without it, it never stops.
    int sent = 0;                      ///< How many of that total so far.
    double speed_spread = 0;           ///< See pathing::Spawner.
    std::uint64_t seed = 0;            ///< Varies its agents' tiles and speeds.

    /// The area in which its agents start.
    Rect start() const { return {at.x, at.y, size.x, size.y}; }
    void set_start(Rect area) {
        at = {area.x, area.y};
        size = {area.width, area.height};
    }
    /// `to`, and then the others.
    std::vector<Point> exits() const;
    /// There must be at least one.
    void set_exits(const std::vector<Point>& all);
    /// Whether it will send no more agents.
    bool is_done() const { return count == 0 || (total && sent >= *total); }

    /// The ticks since its last wave, which is 0 when one is due.
    int phase_at(std::int64_t tick) const {
        return static_cast<int>((tick + offset.value_or(0)) % every);
    }

    friend bool operator==(const Spawner&, const Spawner&) = default;
};

}  // namespace wayfare
