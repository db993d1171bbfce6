#pragma once

#include <string>
#include <vector>

#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/ldtk/pieces.hpp"
#include "engine/formats/levels/wall_rules.hpp"

// What in an LDtk level could mean a wall, and what a wall rule takes.
namespace wayfare::ldtk {

/// All that can be a wall in a level, each from the bottom up.
struct Content {
    std::vector<IntGrid> grids;
    std::vector<PieceLayer> layers;
};

/// The ways in which a level could be marking its walls, with the evidence for each.
std::vector<WallCandidate> wall_candidates(const Content& content);

/// Whether a rule is for the layer of this name.
bool is_for(const WallRule& rule, const std::string& layer);

/// Whether a rule takes the cells of `grid` that hold the value `number`.
bool takes(const WallRule& rule, const IntGrid& grid, int number);
bool takes(const WallRule& rule, const PieceLayer& layer, const Piece& piece);

/// Whether the level has anything that a rule could take.
bool applies(const WallRule& rule, const Content& content);

}  // namespace wayfare::ldtk
