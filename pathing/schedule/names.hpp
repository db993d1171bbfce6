#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "pathing/grid/movement.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/search/options.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// `Names<Enum>::all` lists the names of an enumeration's values, in their order, as the command
/// line and the files spell them.
template <typename Enum>
struct Names;

/// @cond
template <>
struct Names<Algorithm> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"astar", "dijkstra", "greedy", "bidirectional", "jps", "dstar-lite", "theta", "flow-field",
         "sectors", "auto", "blocks"});
};
template <>
struct Names<Heuristic> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"octile", "manhattan", "euclidean", "chebyshev", "zero", "landmarks"});
};
template <>
struct Names<Weighting> {
    static constexpr auto all = std::to_array<std::string_view>({"constant", "dynamic"});
};
template <>
struct Names<Diagonals> {
    static constexpr auto all =
        std::to_array<std::string_view>({"never", "strict", "loose", "always"});
};
template <>
struct Names<DiagonalLength> {
    static constexpr auto all = std::to_array<std::string_view>({"sqrt2", "1.4"});
};
template <>
struct Names<Neighbours> {
    static constexpr auto all = std::to_array<std::string_view>({"4", "8", "16"});
};
template <>
struct Names<OneWay> {
    static constexpr auto all =
        std::to_array<std::string_view>({"none", "north", "east", "south", "west"});
};

template <>
struct Names<Status> {
    static constexpr auto all =
        std::to_array<std::string_view>({"found", "partial", "unreachable", "start_blocked",
                                         "goal_blocked", "limit_reached", "cancelled"});
};
template <>
struct Names<Smoothing> {
    static constexpr auto all =
        std::to_array<std::string_view>({"none", "line", "bezier", "bspline"});
};
/// @endcond

/// The name of a value, such as "dstar-lite".
template <typename Enum>
constexpr std::string_view name_of(Enum value) {
    return Names<Enum>::all[static_cast<std::size_t>(value)];
}

/// The value with this name, if there is one.
template <typename Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    for (std::size_t i = 0; i < Names<Enum>::all.size(); ++i) {
        if (Names<Enum>::all[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing
