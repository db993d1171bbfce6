#include "engine/formats/godot/outlines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

namespace wayfare::godot {
namespace {

/// A circle with its halves moved `gap` up and down from its centre.
std::vector<Location> capsule(double radius, double gap) {
    constexpr int sides_of_half = 16;
    std::vector<Location> points;
    for (const double half : {1, -1}) {
        for (int i = 0; i <= sides_of_half; ++i) {
            const Location spoke = Affine::turn(180.0 * i / sides_of_half)({radius, 0});
            points.push_back({half * spoke.x, half * (spoke.y + gap)});
        }
    }
    return points;
}

std::vector<Location> corners_of(const Affine& box) {
    const std::array<Location, 4> corners = box.corners();
    return {corners.begin(), corners.end()};
}

/// All that lies behind a line, as far as any map reaches.
std::vector<Location> half_plane(Location normal, double distance) {
    constexpr double reach = 1e7;
    const double length = std::hypot(normal.x, normal.y);
    if (length < 1e-6) return {};
    const Location out{normal.x / length, normal.y / length};
    return corners_of(Affine{{-out.y, out.x}, out} * Affine::shift({-reach, distance}) *
                      Affine::scale(2 * reach, -reach));
}

/// The sizes that a file leaves out are Godot's defaults.
Outline outline_of_shape(const Resource& shape) {
    const double radius = shape["radius"].number(10);
    if (shape.type == "RectangleShape2D") {
        const Location size = shape["size"].vector({20, 20});
        return {corners_of(Affine::scale(size.x, size.y) * Affine::shift({-0.5, -0.5}))};
    }
    if (shape.type == "CircleShape2D") return {capsule(radius, 0)};
    if (shape.type == "CapsuleShape2D") {
        return {capsule(radius, std::max(shape["height"].number(30) / 2 - radius, 0.0))};
    }
    if (shape.type == "WorldBoundaryShape2D") {
        return {half_plane(shape["normal"].vector({0, -1}), shape["distance"].number())};
    }
    if (shape.type == "SegmentShape2D") {
        return {.points = {shape["a"].vector(), shape["b"].vector({0, 10})}, .filled = false};
    }
    if (shape.type == "ConcavePolygonShape2D") {
        return {.points = shape["segments"].points(), .filled = false};
    }
    return {shape["points"].points()};
}

Outline outline_of_polygon(const SceneNode& node) {
    std::vector<Location> corners = node["polygon"].points();
    const bool only_its_sides = node["build_mode"].whole() == 1;
    if (!only_its_sides) return {std::move(corners)};
    Outline sides{.filled = false};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        sides.points.insert(sides.points.end(), {corners[i], corners[(i + 1) % corners.size()]});
    }
    return sides;
}

}  // namespace

std::optional<Outline> collision_outline(const SceneNode& node, Project& project) {
    const bool is_shape = node.type == "CollisionShape2D";
    if ((!is_shape && node.type != "CollisionPolygon2D") || node["disabled"].flag(false)) {
        return std::nullopt;
    }
    const Resource shape = is_shape ? project.resource(node["shape"]) : Resource{};
    if (!shape.fault.empty()) project.leave_out("collision shape", shape.fault);
    Outline outline = is_shape ? outline_of_shape(shape) : outline_of_polygon(node);
    outline.one_way = node["one_way_collision"].flag(false);
    if (outline.points.size() < 2) return std::nullopt;
    return outline;
}

bool is_unbaked(const Resource& navigation_polygon) {
    return !navigation_polygon["polygons"].item(0);
}

std::vector<Outline> navigation_outlines(const Resource& navigation_polygon, const Affine& place,
                                         std::uint32_t layers) {
    std::vector<Outline> outlines;
    const bool unbaked = is_unbaked(navigation_polygon);
    const std::vector<Location> vertices = navigation_polygon["vertices"].points();
    navigation_polygon[unbaked ? "outlines" : "polygons"].for_each_item([&](Value polygon) {
        Outline outline{unbaked ? polygon.points() : std::vector<Location>{}, place, true, layers};
        if (!unbaked) {
            polygon.for_each_item([&](Value index) {
                const auto vertex = static_cast<std::size_t>(index.whole(-1));
                if (vertex < vertices.size()) outline.points.push_back(vertices[vertex]);
            });
        }
        if (outline.points.size() > 2) outlines.push_back(std::move(outline));
    });
    return outlines;
}

std::uint32_t layer_bits(Value value) {
    return static_cast<std::uint32_t>(parse_whole_number(value.text()).value_or(1));
}

}  // namespace wayfare::godot
