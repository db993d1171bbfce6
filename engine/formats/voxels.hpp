#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "pathing/graph/lattice.hpp"

// The Moving AI voxel benchmarks: `.3dmap` and `.3dscen`. Each reader throws FileError.

namespace wayfare {

struct Source;

using Voxel = pathing::PointN<3>;
using Voxels = pathing::Lattice<3>;

struct VoxelTrip {
    Voxel from;
    Voxel to;
    std::optional<double> best;  ///< The published cost; nothing if there is no route.
    int line = 0;
};

struct VoxelScenario {
    std::filesystem::path map;
    std::vector<VoxelTrip> trips{};
};

Voxels read_voxels(const Source& source);
VoxelScenario read_voxel_scenario(const Source& source);

/// A voxel as "3,4,5".
std::string spell(const Voxel& voxel);

/// Why a voxel is not on a map, or nothing if it is.
std::optional<std::string> off_the_map(const Voxel& voxel, const Voxels& map);

}  // namespace wayfare
