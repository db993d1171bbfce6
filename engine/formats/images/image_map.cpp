#include "engine/formats/images/image_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/formats/import.hpp"

namespace wayfare {
namespace {

constexpr std::size_t most_colours = 64;
constexpr Colour black{0, 0, 0};
constexpr Colour white{255, 255, 255};
constexpr Colour robot_unknown{205, 205, 205};
constexpr Colour robot_free{254, 254, 254};

// From white down to the darkest grey, the cost rises evenly from 1 to 10.
constexpr int grey_steps = 254;
constexpr int grey_cost_range = 900;

Cost cost_of_grey(int grey) {
    if (grey == 0) return Cost::wall();
    return Cost::from_hundredths(100 +
                                 ((255 - grey) * grey_cost_range + grey_steps / 2) / grey_steps);
}

int grey_of_cost(Cost cost) {
    if (cost.is_wall()) return 0;
    const int steps =
        ((cost.hundredths() - 100) * grey_steps + grey_cost_range / 2) / grey_cost_range;
    return 255 - std::clamp(steps, 0, grey_steps);
}

bool is_grey(Colour colour) {
    return colour.red == colour.green && colour.green == colour.blue;
}

/// A pixel as it looks on white paper.
Colour pixel_at(const Image& image, std::size_t index) {
    const std::uint8_t* pixel = &image.rgba[4 * index];
    const auto blend = [alpha = pixel[3]](int part) {
        return static_cast<std::uint8_t>(255 - (255 - part) * alpha / 255);
    };
    return {blend(pixel[0]), blend(pixel[1]), blend(pixel[2])};
}

/// The image's colours in order of appearance, or none if it has too many for a palette.
std::vector<Colour> few_colours(const Image& image) {
    std::vector<Colour> colours;
    for (std::size_t index = 0; index < image.rgba.size() / 4; ++index) {
        const Colour colour = pixel_at(image, index);
        if (std::ranges::find(colours, colour) != colours.end()) continue;
        if (colours.size() == most_colours) return {};
        colours.push_back(colour);
    }
    return colours;
}

template <typename TileFor>
TileMap map_pixels(const Image& image, const OpenOptions& options, TileFor tile_for) {
    TileMap map(image.width, image.height);
    std::size_t index = 0;
    for (int y = 0; y < image.height; ++y) {
        report_row(options, y, image.height);
        for (int x = 0; x < image.width; ++x) map.set({x, y}, tile_for(pixel_at(image, index++)));
    }
    return map;
}

OpenedScene read_brightness(const Image& image, const OpenOptions& options) {
    TileMap map = map_pixels(image, options, [](Colour colour) {
        return tile_costing(cost_of_grey(grey_of(colour.red, colour.green, colour.blue)));
    });
    return {
        {world_from_costs(std::move(map))},
        {"Brightness was read as cost: white costs 1, the darkest grey 10, and black is wall."}};
}

/// Whether an image is in the three greys that robots save, but for what retouching leaves.
bool is_occupancy(const Image& image) {
    std::array<std::int64_t, 256> counts{};
    const std::int64_t pixels = std::ssize(image.rgba) / 4;
    for (std::int64_t index = 0; index < pixels; ++index) {
        const Colour colour = pixel_at(image, index);
        if (!is_grey(colour)) return false;
        ++counts[colour.red];
    }
    const std::int64_t unknown = counts[robot_unknown.red];
    const std::int64_t free = counts[robot_free.red];
    if (counts[0] + unknown + free + counts[255] == pixels) return unknown + free > 0;
    std::int64_t strays = 0;
    for (int grey = 0; grey < 256; ++grey) {
        const int off = std::min({grey, std::abs(grey - robot_unknown.red), 255 - grey});
        if (off > 5) strays += counts[grey];
    }
    return free > 0 && strays < unknown && strays * 10 <= pixels;
}

OpenedScene read_occupancy(const Image& image, const OpenOptions& options) {
    constexpr int lightest_wall = 89;
    constexpr int darkest_free = 230;
    World world{.palette = palette_on_ground(Cost{1})};
    const TerrainId unknown = add_terrain(world.palette, unknown_ground());
    world.map = map_pixels(image, options, [&](Colour colour) {
        if (colour.red <= lightest_wall) return Tile{standard::wall};
        return Tile{colour.red < darkest_free ? unknown : standard::grass};
    });
    return {{std::move(world)},
            {"This was read as a robot's occupancy map. Grey 205 is the terrain \"unknown\", which "
             "is a wall until you give it a cost."}};
}

OpenedScene read_colours(const Image& image, const std::vector<Colour>& colours,
                         const OpenOptions& options) {
    OpenedScene opened;
    Palette& palette = opened.scene.world.palette;
    const bool has_white = std::ranges::count(colours, white) > 0;
    if (has_white) palette = palette_on_ground(Cost{1});
    const std::size_t standard_count = palette.size();

    std::vector<TerrainId> terrains;
    for (const Colour colour : colours) {
        const auto same = std::ranges::find(palette, colour, &Terrain::colour);
        if (colour == black || colour == white) {
            terrains.push_back(colour == black ? standard::wall : standard::grass);
        } else if (same != palette.end()) {
            terrains.push_back(static_cast<TerrainId>(same - palette.begin()));
        } else {
            terrains.push_back(add_terrain(palette, {colour_text(colour), colour}));
        }
    }
    opened.scene.world.map = map_pixels(image, options, [&](Colour colour) {
        return Tile{terrains[std::ranges::find(colours, colour) - colours.begin()]};
    });
    if (palette.size() > standard_count) {
        opened.notes.push_back(fmt::format(
            "{} of the image's colours became terrains of cost 1. Price them in the palette.",
            palette.size() - standard_count));
    }
    return opened;
}

/// Black for a wall that no reader could tell by its colour, and never a wall's for an open tile.
Colour readable_colour(Tile tile, const Palette& palette, bool few) {
    static const Palette usual = standard_palette();
    Colour colour = colour_of(tile, palette);
    const auto same = std::ranges::find(usual, colour, &Terrain::colour);
    const bool means_wall = same != usual.end() && same->wall;
    if (palette[tile.terrain].wall) return means_wall && few ? colour : black;
    if (means_wall || colour == black || colour == robot_unknown) ++colour.blue;
    return colour;
}

Image coloured(const World& world, bool few) {
    Image image{world.map.width(), world.map.height()};
    image.rgba.resize(4 * world.map.bounds().area(), 255);
    auto pixel = image.rgba.begin();
    for_each_tile(world.map.bounds(), [&](Point tile) {
        const Colour colour = readable_colour(world.map.at(tile), world.palette, few);
        pixel[0] = colour.red;
        pixel[1] = colour.green;
        pixel[2] = colour.blue;
        pixel += 4;
    });
    return image;
}

}  // namespace

Terrain unknown_ground() {
    return {.name = "unknown", .colour = {128, 132, 140}, .wall = true};
}

OpenedScene scene_from_image(const Image& image, const OpenOptions& options) {
    if (is_occupancy(image)) return read_occupancy(image, options);
    const std::vector<Colour> colours = few_colours(image);
    if (std::ranges::all_of(colours, is_grey)) return read_brightness(image, options);
    return read_colours(image, colours, options);
}

Colour colour_of(Tile tile, const Palette& palette) {
    const Terrain& terrain = palette[tile.terrain];
    return tile.has_own_cost() && !terrain.wall ? colour_for(tile.own_cost) : terrain.colour;
}

Image image_of(const World& world) {
    Image image = coloured(world, true);
    // Too many colours are read as brightness, where only black is a wall.
    if (few_colours(image).empty()) image = coloured(world, false);
    return image;
}

std::string write_pgm(const World& world) {
    std::string bytes = fmt::format("P5\n{} {}\n255\n", world.map.width(), world.map.height());
    for (int y = 0; y < world.map.height(); ++y) {
        for (int x = 0; x < world.map.width(); ++x) {
            const int grey = grey_of_cost(cost_of(world.map.at({x, y}), world.palette));
            // The grey of a robot's unknown ground could be read back as a wall.
            bytes += static_cast<char>(grey == robot_unknown.red ? grey - 1 : grey);
        }
    }
    return bytes;
}

}  // namespace wayfare
