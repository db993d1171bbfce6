#include "engine/formats/tiled_palette.hpp"

#include <fmt/core.h>

#include <array>

#include "engine/formats/disk.hpp"
#include "engine/formats/pattern_names.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

/// The mean colour of the pixels of `area` that can be seen, if there are any.
std::optional<Colour> mean_colour(const Image& image, Rect area) {
    std::array<std::int64_t, 3> sums{};
    std::int64_t weight = 0;
    const int step = 1 + std::max(area.width, area.height) / 64;
    for (int y = area.y; y < area.bottom(); y += step) {
        for (int x = area.x; x < area.right(); x += step) {
            const std::uint8_t* pixel = &image.rgba[4 * (std::int64_t{y} * image.width + x)];
            for (int part = 0; part < 3; ++part) sums[part] += pixel[part] * pixel[3];
            weight += pixel[3];
        }
    }
    if (weight == 0) return std::nullopt;
    const auto mean = [&](int part) { return static_cast<std::uint8_t>(sums[part] / weight); };
    return Colour{mean(0), mean(1), mean(2)};
}

/// Where a tile's picture is in its tileset's image; empty if it is not there.
Rect picture_of(const TiledTileset& set, std::int64_t number, const Image& image) {
    if (set.tile_width < 1 || set.tile_height < 1 || set.margin < 0 || set.spacing < 0) return {};
    const std::int64_t across = std::int64_t{set.tile_width} + set.spacing;
    const std::int64_t down = std::int64_t{set.tile_height} + set.spacing;
    const std::int64_t columns = (std::int64_t{image.width} - set.margin + set.spacing) / across;
    if (columns < 1) return {};
    const std::int64_t top = set.margin + number / columns * down;
    if (top + set.tile_height > image.height) return {};
    return {static_cast<int>(set.margin + number % columns * across), static_cast<int>(top),
            set.tile_width, set.tile_height};
}

std::string name_of_tile(const TiledTileset& tileset, std::int64_t number) {
    return fmt::format("{} {}", tileset.name.empty() ? "tile" : tileset.name, number);
}

}  // namespace

TiledPalette::TiledPalette(const Source& source, const std::vector<TiledTileset>& tilesets)
    : source_(source) {
    for (const TiledTileset& tileset : tilesets) {
        tilesets_[tileset.first_id] = &tileset;
        for (const auto& [number, properties] : tileset.tiles) {
            read_properties(tileset, number, properties);
        }
    }
}

void TiledPalette::read_properties(const TiledTileset& tileset, std::int64_t number,
                                   const TiledProperties& properties) {
    if (!properties.contains("cost") && !properties.contains("wall")) return;
    const auto value = [&](const char* name, const char* otherwise = "") {
        const auto found = properties.find(name);
        return found == properties.end() ? std::string(otherwise) : found->second;
    };
    const auto label = fmt::format("tile {} of the tileset {}", number, in_quotes(tileset.name));

    const std::string wall = lower_case(trimmed(value("wall", "false")));
    Terrain terrain{.name = value("terrain"),
                    .wall = wall == "true" || wall == "1" || wall == "yes"};
    if (!terrain.wall && wall != "false" && wall != "0" && wall != "no") {
        source_.fail(
            fmt::format("\"wall\" of {} is {}. Make it true or false", label, in_quotes(wall)));
    }
    const auto cost = parse_number(trimmed(value("cost", "1")));
    if (cost && (Cost::can_hold(*cost) || !terrain.wall)) {
        terrain.cost = rounding_.round(*cost, source_, "the cost of " + label);
    } else if (!terrain.wall) {
        source_.fail(fmt::format("the cost of {} is {}. Make it a number, or set \"wall\" to true",
                                 label, in_quotes(value("cost"))));
    }
    const Pattern usual = terrain.wall ? Pattern::bricks : Pattern::plain;
    terrain.pattern = pathing::from_name<Pattern>(value("pattern")).value_or(usual);

    const std::int64_t id = tileset.first_id + number;
    priced_[id] = terrain;
    if (terrain.name.empty()) return;
    const auto colour = parse_colour(value("colour"));
    terrain.colour = colour ? *colour : colour_in(tileset, number);
    tiles_[id] = add_named(terrain);
}

Tile TiledPalette::add_named(const Terrain& terrain) {
    const auto known = find_terrain(palette_, terrain.name);
    if (named_.insert(terrain.name).second && known) palette_[*known] = terrain;
    if (!known || palette_[*known].wall != terrain.wall) return add(terrain);
    return palette_[*known].cost == terrain.cost ? Tile{*known} : Tile{*known, terrain.cost};
}

Tile TiledPalette::add(const Terrain& terrain) {
    if (palette_.size() < max_terrains) return {add_terrain(palette_, terrain)};
    ++crowded_out_;
    return tile_costing(terrain.wall ? Cost::wall() : terrain.cost);
}

Tile TiledPalette::tile_for(std::uint32_t id) {
    const auto known = tiles_.find(id);
    return known != tiles_.end() ? known->second : tiles_[id] = add_shown(id);
}

Tile TiledPalette::add_shown(std::uint32_t id) {
    if (id == 0) return {standard::grass};
    auto after = tilesets_.upper_bound(id);
    if (after == tilesets_.begin()) {
        source_.fail(fmt::format("the map uses tile {}, which is in none of its tilesets", id));
    }
    const TiledTileset& tileset = *(--after)->second;
    const std::int64_t number = id - tileset.first_id;
    Terrain terrain = is_priced(id) ? priced_[id] : Terrain{};
    unpriced_ += !is_priced(id);
    terrain.name = name_of_tile(tileset, number);
    if (palette_.size() < max_terrains) terrain.colour = colour_in(tileset, number);
    return add(terrain);
}

Colour TiledPalette::colour_in(const TiledTileset& tileset, std::int64_t number) {
    constexpr std::size_t most_image_bytes = 64 << 20;
    const auto [entry, is_new] = images_.try_emplace(tileset.image);
    std::error_code ignored;
    if (is_new && image_bytes_ < most_image_bytes && extension_of(tileset.image) == ".png" &&
        is_regular_file(tileset.image, ignored)) {
        try {
            entry->second = read_png({tileset.image, read_file(tileset.image)});
            image_bytes_ += entry->second.rgba.size();
        } catch (const FileError&) {
            // The pictures only lend their colours, so the map opens without them.
        }
    }
    const Image& image = entry->second;
    const std::uint64_t any = scramble(tileset.first_id + number);
    const auto part = [&](int shift) {
        return static_cast<std::uint8_t>(90 + (any >> shift) % 120);
    };
    return mean_colour(image, picture_of(tileset, number, image))
        .value_or(Colour{part(0), part(16), part(32)});
}

Palette TiledPalette::finish(std::vector<std::string>& notes) {
    if (unpriced_ > 0) {
        notes.push_back(fmt::format(
            "{} of the tileset's tiles had no \"cost\" or \"wall\" property. Each became a "
            "terrain of cost 1, for you to price in the palette.",
            unpriced_));
    }
    if (crowded_out_ > 0) {
        notes.push_back(fmt::format(
            "A palette holds {} terrains, so {} more tiles kept their costs but not their looks.",
            max_terrains, crowded_out_));
    }
    if (tiles_.contains(0)) {
        notes.push_back(fmt::format("Cells with no tile became {}.", palette_[0].name));
    }
    rounding_.report(notes);
    return std::move(palette_);
}

}  // namespace wayfare
