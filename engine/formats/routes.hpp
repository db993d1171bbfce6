#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

struct ExportedRoute {
    std::int64_t id = 0;  ///< Such as the number of its agent.
    double cost = 0;
    std::vector<Location> points;
};

/// Throws FileError unless routes can be saved under this name.
void check_routes_name(const std::filesystem::path& file);

/// Writes `.csv` (route, cost, step, x, y, and on a map that `has_levels` the level) or `.json`, as
/// the extension says. Throws FileError, leaving any old file whole.
void save_routes(const std::filesystem::path& file, std::span<const ExportedRoute> routes,
                 bool has_levels = false);

}  // namespace wayfare
