#include "engine/formats/godot/textures.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string_view>
#include <utility>

#include "engine/formats/disk.hpp"

namespace wayfare::godot {
namespace {

/// A `Rect2(...)` in whole pixels, small enough to be added to others.
Rect rectangle_of(Value value) {
    const auto parts = value.numbers(4);
    if (!parts) return {};
    const auto part = [&](int i) { return floor_of(std::clamp((*parts)[i], -1e6, 1e6) + 0.5); };
    return {part(0), part(1), part(2), part(3)};
}

/// The texture that a texture of this type only wraps.
std::string_view wrapped_by(std::string_view type) {
    if (type == "AtlasTexture") return "atlas";
    if (type == "CanvasTexture") return "diffuse_texture";
    return type == "AnimatedTexture" ? "frame_0/texture" : "";
}

}  // namespace

Picture Texture::cut_out(Rect region) const {
    const Rect area = picture.area;
    const Rect seen = intersection(region, {margin.x, margin.y, area.width, area.height});
    if (seen.empty()) return {};
    const Location corner{seen.x - region.x - region.width / 2.0,
                          seen.y - region.y - region.height / 2.0};
    return {picture.sheet,
            {area.x + seen.x - margin.x, area.y + seen.y - margin.y, seen.width, seen.height},
            Affine::shift(corner) * Affine::scale(seen.width, seen.height)};
}

Texture Textures::texture(Value reference, int depth) {
    constexpr int most_wrappers = 8;
    const std::filesystem::path file = project_.path_of(reference);
    if (!file.empty() && extension_of(file) != ".tres") {
        const Picture whole = sheets_.whole(project_.pixels_of(file));
        return {whole, {whole.area.width, whole.area.height}};
    }
    const Resource wrapper = project_.resource(reference);
    const Value inner = wrapper[wrapped_by(wrapper.type)];
    if (!inner || depth >= most_wrappers) return {};
    const Texture atlas = texture(inner, depth + 1);
    const Rect region = rectangle_of(wrapper["region"]);
    if (region.empty()) return atlas;
    const Rect margin = rectangle_of(wrapper["margin"]);
    return {atlas.cut_out(region),
            {region.width + margin.width, region.height + margin.height},
            {margin.x, margin.y}};
}

Value Textures::current_frame(const SceneNode& sprite) {
    const Resource frames = project_.resource(sprite["sprite_frames"]);
    const std::string name = sprite["animation"] ? sprite["animation"].text() : "default";
    const int number = std::max(sprite["frame"].whole(), 0);
    const auto known = frames_.try_emplace({frames.properties, name, number});
    Value& frame = known.first->second;
    if (!known.second) return frame;
    frames["animations"].for_each_item([&](Value animation) {
        if (animation.entry("name").text() != name) return;
        frame = animation.entry("frames").item(static_cast<std::size_t>(number)).entry("texture");
    });
    return frame;
}

Picture Textures::picture_of(const SceneNode& sprite) {
    const Texture shown =
        texture(sprite.type == "Sprite2D" ? sprite["texture"] : current_frame(sprite));
    Rect region = sprite["region_enabled"].flag(false) ? rectangle_of(sprite["region_rect"])
                                                       : Rect{0, 0, shown.size.x, shown.size.y};
    if (sprite.type == "Sprite2D") {
        const int columns = std::max(sprite["hframes"].whole(), 1);
        const int rows = std::max(sprite["vframes"].whole(), 1);
        const int frame = std::max(sprite["frame"].whole(), 0);
        region.width /= columns;
        region.height /= rows;
        region.x += frame % columns * region.width;
        region.y += frame / columns % rows * region.height;
    }
    const Location centre = sprite["centered"].flag(true)
                                ? Location{}
                                : Location{region.width / 2.0, region.height / 2.0};
    Picture picture = shown.cut_out(region);
    picture.place = Affine::shift(sprite["offset"].vector()) * Affine::shift(centre) *
                    flips_of(sprite["flip_h"].flag(false), sprite["flip_v"].flag(false)) *
                    picture.place;
    return picture;
}

Tint tint_of(Value colour) {
    const auto parts = colour.numbers(4);
    if (!parts) return {};
    const auto part = [&](int i) { return std::clamp((*parts)[i], 0.0, 1.0); };
    return {part(0), part(1), part(2), part(3)};
}

Affine flips_of(bool horizontally, bool vertically, bool transposed) {
    return Affine::scale(horizontally ? -1 : 1, vertically ? -1 : 1) *
           (transposed ? Affine{{0, 1}, {1, 0}} : Affine{});
}

}  // namespace wayfare::godot
