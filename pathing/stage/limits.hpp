#pragma once

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/schedule/find_path.hpp"

// What is asked of the contents of both a pack and a snapshot.

namespace wayfare::pathing::detail {

inline bool is_a_speed(double speed) {
    return speed >= 0 && speed <= 1e6;
}
inline bool is_a_budget(Work budget) {
    return budget >= 1 && budget <= 1'000'000'000'000;
}

inline std::optional<std::string> refusal_on(const StoredGrid& grid,
                                             const NavigatorSettings& settings) {
    if (auto reason = refusal(settings.search, grid.movement)) return reason;
    if (auto reason = refusal(settings.smoothing, grid.movement)) return reason;
    return grid.is_flat() ? std::nullopt : refusal_unless_flat(settings.search);
}

}  // namespace wayfare::pathing::detail
