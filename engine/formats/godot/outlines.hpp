#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/project.hpp"
#include "engine/formats/godot/scene_tree.hpp"

namespace wayfare::godot {

/// The shape of a CollisionShape2D or a CollisionPolygon2D, in the node's own pixels. Nothing, if
/// the node is neither, or has no shape that is enabled. Throws FileError.
std::optional<Outline> collision_outline(const SceneNode& node, Project& project);

/// Whether a NavigationPolygon has only the outlines that were drawn, and no mesh made of them.
bool is_unbaked(const Resource& navigation_polygon);

/// The polygons of a NavigationPolygon's mesh or, if it is unbaked, its outlines.
std::vector<Outline> navigation_outlines(const Resource& navigation_polygon, const Affine& place,
                                         std::uint32_t layers);

/// The bits of a `collision_layer`, a `collision_mask` or the like. By default, only the first is
/// set.
std::uint32_t layer_bits(Value value);

}  // namespace wayfare::godot
