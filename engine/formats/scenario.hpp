#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "engine/formats/files.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

struct Source;

/// A block of tiles that a scenario lays on its map.
struct ScenarioPatch {
    int width = 0;
    int height = 0;
    std::vector<Cost> costs;  ///< Row by row.
};

/// Lays Scenario::patches[patch] with its top left at `at`. It lies wholly on the map.
struct Placement {
    std::size_t patch = 0;
    Point at;
};

/// One query of a scenario. Both its ends lie on the map.
struct ScenarioTrip {
    Point from;
    Point to;
    std::optional<double> best;      ///< The published cost; nothing if there is no route.
    std::vector<Placement> edits{};  ///< What changes between the previous trip and this one.
    int line = 0;

    /// How far a right cost can be from `best`, given the few digits that files keep.
    double tolerance() const { return 0.01 + 1e-5 * best.value_or(0); }
};

/// A `.scen` file: trips with their best costs under the default movement rules.
struct Scenario {
    int width = 0;
    int height = 0;
    /// Version 1 names a map, which is looked for beside the file. Version 2 has none: it starts
    /// with every tile open at cost 1.
    std::optional<std::filesystem::path> map{};
    std::vector<ScenarioPatch> patches{};
    std::vector<ScenarioTrip> trips{};
};

/// Reads version 1, or version 2 with its `.patch` file. Throws FileError.
Scenario open_scenario(const std::filesystem::path& file);
Scenario read_scenario(const Source& source);
std::vector<ScenarioPatch> read_patches(const Source& source);

/// Where a file that a scenario names is. Published scenarios often name folders that are gone.
std::filesystem::path find_beside(const Source& scenario, std::string_view name);

/// Keeps at most `count` trips, evenly spaced, and every edit that comes before them.
void keep_evenly_spaced(Scenario& scenario, std::size_t count);

/// Makes the edits that come before `trip`.
void apply_edits(const Scenario& scenario, const ScenarioTrip& trip, pathing::Grid& grid);

}  // namespace wayfare
