#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "pathing/guide/guides.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// How a Navigator plans. The rules of movement and the width of a body belong to each grid.
struct NavigatorSettings {
    SearchOptions search{.algorithm = Algorithm::automatic};  ///< How routes are searched for.
    Smoothing smoothing = Smoothing::none;                    ///< How they are shaped.
    GuideOptions guides{};                                    ///< Limits on each kind's guides.
    /// The memory for each kind's flow fields, in bytes. One field is always allowed, and one more
    /// while a crowd switches from one field to another.
    std::size_t field_memory = std::size_t{128} << 20;

    /// Whether agents take up room, so that they queue and give way. They then walk from tile to
    /// tile, with no smoothing.
    bool solid = false;
    /// Whether agents take up room and steer freely, as discs, whatever `solid` says.
    bool steer = false;

    /// Whether agents take up room, in either way.
    bool is_solid() const { return solid || steer; }

    /// Compares every setting.
    friend bool operator==(const NavigatorSettings&, const NavigatorSettings&) = default;
};

/// The bodies of one kind of solid agent. All but `passes_through` matter only when they steer.
struct BodyOptions {
    /// In tiles, from 0.05. By default it is 0.15 less than half the kind's width, and it never
    /// counts as more than 0.05 less.
    std::optional<double> radius{};
    /// In tiles a second squared, from 0.1 to a million. By default an agent reaches its speed
    /// within one tile, and within half a second.
    std::optional<double> acceleration{};
    /// From 0.01 to 100, for each tile that the body covers. The lighter of two gives way more.
    double weight = 1;
    /// Whether they walk through other agents, and others through them.
    bool passes_through = false;

    /// The radius that counts for a kind of this width.
    double radius_for(int width) const;
    /// The acceleration that counts for an agent that walks so many tiles a second.
    double acceleration_for(double pace) const;

    /// Compares every option.
    friend bool operator==(const BodyOptions&, const BodyOptions&) = default;
};

/// How far the middle of a body of this width lies from its position, in x and in y.
constexpr double middle_offset(int width) {
    return width % 2 == 0 ? 0.5 : 0;
}

/// Why these options cannot be used, or nothing if they can.
std::optional<std::string> refusal(const BodyOptions& body);

}  // namespace wayfare::pathing
