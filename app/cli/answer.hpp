#pragma once

#include <chrono>
#include <nlohmann/json.hpp>

#include "engine/formats/json.hpp"
#include "engine/world/geometry.hpp"

namespace wayfare::pathing {

inline void to_json(nlohmann::ordered_json& json, Point tile) {
    json = {tile.x, tile.y};
}

inline void to_json(nlohmann::ordered_json& json, Location place) {
    json = {place.x, place.y};
}

}  // namespace wayfare::pathing

namespace wayfare::cli {

/// What a command prints under --json.
using Answer = nlohmann::ordered_json;

/// How many milliseconds `task` takes.
double milliseconds_of(auto task) {
    const auto start = std::chrono::steady_clock::now();
    task();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

}  // namespace wayfare::cli
