#include "engine/formats/godot/canvas_item.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "engine/formats/godot/textures.hpp"

namespace wayfare::godot {
namespace {

/// A node that is not drawn hands nothing down: its children start again from the scene's origin.
bool is_drawn(std::string_view type) {
    constexpr auto others = std::to_array<std::string_view>(
        {"Node", "Timer", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer",
         "WorldEnvironment", "MultiplayerSpawner", "MultiplayerSynchronizer", "NavigationAgent2D",
         "CanvasLayer", "SubViewport", "Window"});
    return !type.ends_with("3D") && std::ranges::count(others, type) == 0;
}

Affine own_place(const SceneNode& node) {
    // A Control has offsets in place of a position.
    const Location position =
        node["position"].vector({node["offset_left"].number(), node["offset_top"].number()});
    const Location scale = node["scale"].vector({1, 1});
    const double turn = node["rotation"].number();
    const double lean = turn + node["skew"].number();
    return {{std::cos(turn) * scale.x, std::sin(turn) * scale.x},
            {-std::sin(lean) * scale.y, std::cos(lean) * scale.y},
            position};
}

Blend blend_of(const Resource& material) {
    const int mode = material.type == "CanvasItemMaterial" ? material["blend_mode"].whole() : 0;
    return mode == 1 ? Blend::add : mode == 3 ? Blend::multiply : Blend::normal;
}

}  // namespace

CanvasItem CanvasItem::child(const SceneNode& node, Project& project) const {
    if (!is_drawn(node.type)) return {};
    const CanvasItem above = node["top_level"].flag(false) ? CanvasItem{} : *this;
    const int z_above = node["z_as_relative"].flag(true) ? above.style.z_index : 0;
    const Blend blend = node["use_parent_material"].flag(false)
                            ? style.blend
                            : blend_of(project.resource(node["material"]));
    return {above.place * own_place(node),
            {above.style.tint * tint_of(node["modulate"]), blend,
             clamped_z_index(z_above + node["z_index"].whole())},
            visible && node["visible"].flag(true),
            node["y_sort_enabled"].flag(false)};
}

bool CanvasItem::is_degenerate() const {
    const auto is_far = [](Location step) { return std::hypot(step.x, step.y) > 1e9; };
    return std::abs(place.determinant()) < 1e-8 ||
           std::ranges::any_of(std::array{place.across, place.down, place.origin}, is_far);
}

bool follows_screen(const SceneNode& node) {
    if (node.type == "Parallax2D") return node["scroll_scale"].vector({1, 1}) != Location{1, 1};
    return node.type == "CanvasLayer" || node.type == "ParallaxBackground" ||
           node.type == "SubViewport" || node.type == "Window";
}

int clamped_z_index(int z_index) {
    constexpr int farthest = 4096;
    return std::clamp(z_index, -farthest, farthest);
}

}  // namespace wayfare::godot
