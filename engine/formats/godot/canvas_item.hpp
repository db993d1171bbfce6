#pragma once

#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/project.hpp"
#include "engine/formats/godot/scene_tree.hpp"

namespace wayfare::godot {

/// Where and how a 2-D node is drawn, which depends on all the nodes above it.
struct CanvasItem {
    Affine place{};  ///< From its own pixels to the scene's.
    Style style{};
    bool visible = true;
    bool sorts_by_y = false;

    /// The same for one of its children. Throws FileError.
    CanvasItem child(const SceneNode& node, Project& project) const;

    /// Whether it is squashed flat, or lies so far off that no map could hold it.
    bool is_degenerate() const;
};

/// Whether a node's children follow the screen and not the world, as a menu or a far sky does.
bool follows_screen(const SceneNode& node);

/// A z index within Godot's range.
int clamped_z_index(int z_index);

}  // namespace wayfare::godot
