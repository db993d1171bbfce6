#pragma once

#include <chrono>
#include <nlohmann/json.hpp>

#include "engine/formats/json.hpp"
#include "engine/world/geometry.hpp"

namespace wayfare::pathing {}  // namespace wayfare::pathing

namespace wayfare::cli {

/// What a command prints under --json.
using Answer = nlohmann::ordered_json;

/// Writes places, with their level only on a map that has several.
struct Places {
    bool has_levels;

    explicit Places(Extent map) : has_levels(map.levels > 1) {}

    template <typename Placed>
    Answer operator()(Placed placed) const {
        Answer numbers = Answer::array({placed.x, on_level(placed, 0).y});
        if (has_levels) numbers.push_back(level_of(placed));
        return numbers;
    }

    template <typename Placed>
    Answer operator()(const std::vector<Placed>& all) const {
        Answer list = Answer::array();
        for (const Placed placed : all) list.push_back((*this)(placed));
        return list;
    }
};

/// How many milliseconds `task` takes.
double milliseconds_of(auto task) {
    const auto start = std::chrono::steady_clock::now();
    task();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

}  // namespace wayfare::cli
