#pragma once

/// @file
/// How the values that packs and snapshots share are laid out in them, and what is asked of those
/// values.
///
/// Every later release must read these layouts. So each lists its values itself, and uses no
/// archive() of the live types, which change freely. To add a value, raise `newest_version`, and
/// write the value only from that version on. The tests compare each version with a kept file.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/reports.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare::pathing::detail {

void lay_out(Archive& io, NavigatorSettings& settings, int version);
void lay_out(Archive& io, BodyOptions& body, int version);
void lay_out(Archive& io, std::vector<StoredGrid>& grids, int version);
void lay_out(Archive& io, AgentHandle& agent);
void lay_out(Archive& io, KindHandle& kind);
void lay_out(Archive& io, std::optional<KindHandle>& kind);

/// Lays out goals, and what holds them. One of many tiles is written in full only the first time,
/// since a crowd may have it.
class GoalLayout {
public:
    void operator()(Archive& io, Goal& goal);
    void operator()(Archive& io, std::vector<Order>& orders);
    void operator()(Archive& io, std::vector<Spawner>& spawners);

private:
    std::map<Goal, std::size_t> numbers_;
    std::vector<Goal> loaded_;
};

inline constexpr double highest_speed = 1e6;

inline bool is_a_speed(double speed) {
    return speed >= 0 && speed <= highest_speed;
}

std::optional<std::string> tuning_refusal(Work budget, double congestion);
/// All but the agents that they name.
std::optional<std::string> refusal(const std::vector<Order>& orders, Extent map);
/// All but its kind.
std::optional<std::string> refusal(const Spawner& spawner, Extent map);
/// Why a navigator could not start on this grid with these settings.
std::optional<std::string> refusal_on(const StoredGrid& grid, const NavigatorSettings& settings);

}  // namespace wayfare::pathing::detail
