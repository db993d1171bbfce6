#pragma once

#include <map>
#include <string>
#include <tuple>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/project.hpp"
#include "engine/formats/godot/scene_tree.hpp"
#include "engine/formats/levels/sheets.hpp"

namespace wayfare::godot {

/// An image, or the part of one that an AtlasTexture names.
struct Texture {
    Picture picture{};  ///< Its area is empty if the image cannot be had.
    Point size{};       ///< With any margin.
    Point margin{};     ///< Where the picture starts, within that size.

    /// What the texture has within `region`, placed in pixels from that region's centre.
    Picture cut_out(Rect region) const;
};

/// Finds the pictures of tiles and sprites. Its functions throw FileError.
class Textures {
public:
    Textures(Project& project, Sheets& sheets) : project_(project), sheets_(sheets) {}

    Texture texture(Value reference, int depth = 0);
    /// What a Sprite2D or an AnimatedSprite2D shows, placed in the node's own pixels.
    Picture picture_of(const SceneNode& sprite);

private:
    Value current_frame(const SceneNode& sprite);

    Project& project_;
    Sheets& sheets_;
    std::map<std::tuple<const Section*, std::string, int>, Value> frames_;
};

/// A `Color(...)`; white if it is anything else.
Tint tint_of(Value colour);

/// Mirrors about 0,0, as Godot does: first across the diagonal, and then along each axis.
Affine flips_of(bool horizontally, bool vertically, bool transposed = false);

}  // namespace wayfare::godot
