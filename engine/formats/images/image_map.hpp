#pragma once

#include <string>

#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"

// Maps as images, with one pixel a tile.
namespace wayfare {

/// Where a robot has not looked: a wall until it is priced.
Terrain unknown_ground();

/// Reads a robot's occupancy map, a picture in a few colours, or else brightness as cost.
OpenedScene scene_from_image(const Image& image, const OpenOptions& options);

/// The colour of a tile in an exported map: its terrain's, or one that shows its own cost.
Colour colour_of(Tile tile, const Palette& palette);

/// An image in which scene_from_image() finds the same walls.
Image image_of(const World& world);

/// The greys that scene_from_image() reads as the nearest costs.
std::string write_pgm(const World& world);

}  // namespace wayfare
