#include "engine/formats/tiled/write_back.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/images/image.hpp"
#include "engine/formats/levels/sheets.hpp"
#include "engine/formats/tiled/collision.hpp"
#include "engine/formats/tiled/import.hpp"
#include "engine/formats/tiled/layout.hpp"
#include "engine/formats/tiled/splice.hpp"
#include "engine/formats/tiled/tiled.hpp"
#include "engine/world/differences.hpp"

namespace wayfare::tiled {
namespace {

namespace fs = std::filesystem;

/// How many ids a tileset takes up. Tiled counts the tiles in its image, whatever the file says.
std::int64_t ids_taken_by(const Tileset& tileset, Sheets& sheets) {
    std::int64_t count = std::max(tileset.tile_count, 1);
    if (!tileset.tiles.empty()) count = std::max(count, tileset.tiles.rbegin()->first + 1);
    const Rect loaded = sheets.whole(tileset.image.file).area;
    const std::int64_t width = std::max(loaded.width, tileset.image.size.x);
    const std::int64_t height = std::max(loaded.height, tileset.image.size.y);
    if (tileset.tile_size.x < 1 || tileset.tile_size.y < 1) return count;
    return std::max(count, (width / tileset.tile_size.x) * (height / tileset.tile_size.y));
}

/// What in a map must stay as it is when its edits are written anew.
struct Kept {
    std::set<std::size_t> old_tilesets;  ///< Ours, unless a designer has painted with them.
    std::set<fs::path> images;
    std::int64_t next_id = 1;
    /// Whatever else a designer has painted on the layer of edits, by Tiled's coordinates.
    std::map<Point, std::uint32_t> strays;

    explicit Kept(Map& map) {
        std::map<std::int64_t, std::size_t> places;
        for (std::size_t place = 0; place < map.tilesets.size(); ++place) {
            places[map.tilesets[place].first_id] = place;
            if (marks_edits(map.tilesets[place].properties)) old_tilesets.insert(place);
        }
        // Returns whether an id is to stay in use.
        const auto keep = [&](std::uint32_t id, bool on_edits) {
            const auto after = places.upper_bound(id &= ~flip_bits);
            if (id == 0 || after == places.begin()) return false;
            const Tileset& tileset = map.tilesets[std::prev(after)->second];
            const auto details = tileset.tiles.find(id - tileset.first_id);
            if (on_edits && details != tileset.tiles.end() && is_priced(details->second))
                return false;
            old_tilesets.erase(std::prev(after)->second);
            next_id = std::max<std::int64_t>(next_id, id + 1);
            return true;
        };
        for (const Layer& layer : map.layers) {
            const bool on_edits = marks_edits(layer.properties);
            for (const Object& object : layer.objects) keep(object.tile, false);
            for (const PictureBlock& chunk : layer.chunks) {
                auto id = chunk.cells.begin();
                for_each_tile(chunk.area, [&](Point tile) {
                    if (keep(*id, on_edits) && on_edits) strays[tile] = *id;
                    ++id;
                });
            }
        }
        std::vector<Image> loaded;
        Sheets sheets(map.files, loaded);
        for (std::size_t place = 0; place < map.tilesets.size(); ++place) {
            if (old_tilesets.contains(place)) continue;
            const Tileset& tileset = map.tilesets[place];
            next_id = std::max(next_id, tileset.first_id + ids_taken_by(tileset, sheets));
            images.insert(tileset.image.file.filename());
        }
    }
};

/// A name beside the level for the edits' image, where it replaces nothing but an earlier one.
fs::path image_file_for(const fs::path& level, const Kept& kept) {
    std::error_code ignored;
    for (int number = 1;; ++number) {
        fs::path file = fs::weakly_canonical(level, ignored);
        file.replace_extension(number == 1 ? ".edits.png" : fmt::format(".edits-{}.png", number));
        if (kept.images.contains(file.filename())) continue;
        if (!fs::exists(file, ignored)) return file;
        try {
            const std::string bytes = read_ordinary_file(file);
            if (write_png(read_png({file, bytes})) == bytes) return file;
        } catch (const FileError&) {
            continue;  // It is somebody else's.
        }
    }
}

/// Tiled's own chunks, for the part of an infinite map that has any tiles.
std::vector<PictureBlock> chunks_of(const PictureBlock& whole) {
    constexpr int side = 16;
    const Rect all = whole.area;
    std::vector<PictureBlock> chunks;
    for (int y = all.y; y < all.bottom(); y += side) {
        for (int x = all.x; x < all.right(); x += side) {
            PictureBlock chunk{intersection({x, y, side, side}, all), {}};
            for_each_tile(chunk.area, [&](Point tile) {
                chunk.cells.push_back(whole.cells[(tile.y - all.y) * all.width + tile.x - all.x]);
            });
            if (std::ranges::max(chunk.cells) != 0) chunks.push_back(std::move(chunk));
        }
    }
    return chunks;
}

}  // namespace

void check_same_size(const Source& level, const World& unedited, const World& world) {
    if (unedited.map.bounds() == world.map.bounds()) return;
    level.fail("its size is not the scene's. Save the work as a .wayfare file");
}

EditedLevel with_edits(const Source& level, const World& world, const OpenOptions& options) {
    constexpr int largest_tile = 256;
    Map map = parse_map(level, options);
    const Kept kept(map);
    const bool isometric = map.isometric;
    Splice splice{.old_tilesets = kept.old_tilesets, .size = map.size, .in_chunks = map.infinite};
    PriceTiles tiles(world.palette, {std::min(map.tile_size.x, largest_tile),
                                     std::min(map.tile_size.y, largest_tile)});
    const auto read = scene_from(level, std::move(map), options).level;
    const World& unedited = read->unedited;
    check_same_size(level, unedited, world);
    if (kept.next_id > (~flip_bits >> 1)) level.fail("its tilesets leave no ids for the edits");

    EditedLevel edited{.image_file = image_file_for(level.file, kept)};
    tiles.first_id = static_cast<std::uint32_t>(kept.next_id);
    tiles.name = Splice::layer_name;
    tiles.image_name = edited.image_file.filename().string();
    tiles.properties = splice.properties = {{edits_key, "string", edits_value}};
    for (std::size_t id = 0; id < world.palette.size(); ++id) {
        if (std::ranges::count(unedited.palette, world.palette[id]) > 0) continue;
        tiles.id_of({static_cast<TerrainId>(id)});
    }
    const Differences differences(unedited, world);
    PictureBlock layer{{read->origin.x, read->origin.y, world.map.width(), world.map.height()}, {}};
    for_each_tile(world.map.bounds(), [&](Point tile) {
        const bool differs = differences.at(tile);
        const auto stray = kept.strays.find(tile + read->origin);
        const std::uint32_t old = stray == kept.strays.end() ? 0 : stray->second;
        layer.cells.push_back(differs ? tiles.id_of(world.map.at(tile)) : old);
        edited.edited_tiles += differs;
        edited.edited_walls += cost_of(world.map.at(tile), world.palette).is_wall() !=
                               cost_of(unedited.map.at(tile), unedited.palette).is_wall();
    });

    if (!read->chosen_rules.empty()) {
        splice.properties.push_back(
            {rules_key, "string", fmt::format("{}", fmt::join(read->chosen_rules, "\n"))});
    }
    if (!read->chosen_cost_property.empty()) {
        splice.properties.push_back({costs_key, "string", read->chosen_cost_property});
    }
    splice.has_layer = !tiles.empty() || !kept.strays.empty() || !read->chosen_rules.empty() ||
                       !read->chosen_cost_property.empty();
    splice.chunks = splice.in_chunks ? chunks_of(layer) : std::vector{std::move(layer)};
    if (!tiles.empty()) {
        splice.tileset = &tiles;
        edited.image = tiles.image(isometric);
    }
    edited.text = is_xml(level) ? splice_xml(level, splice) : splice_json(level, splice);
    return edited;
}

std::vector<std::string> write_back(const World& world, const fs::path& file,
                                    const OpenOptions& options, bool into_collision) {
    const std::string bytes = read_ordinary_file(file);
    EditedLevel edited = with_edits({file, bytes}, world, options);
    std::vector<std::string> notes;
    if (into_collision) {
        const std::int64_t walls = edited.edited_walls;
        edited = with_edits({file, with_collision({file, bytes}, world, options)}, world, options);
        const std::string layer = in_quotes(*collision_layer_of({file, bytes}, options));
        notes.push_back(
            fmt::format("The game's layer {} has changed in {}.", layer,
                        counted(std::max<std::int64_t>(walls - edited.edited_walls, 0), "tile")));
        if (edited.edited_walls > 0) {
            notes.push_back(fmt::format(
                "The game's own walls still differ from yours in {}, as that layer alone does not "
                "decide there. Change those in Tiled.",
                counted(edited.edited_walls, "tile")));
        }
    }
    if (edited.edited_tiles > 0) {
        notes.push_back(fmt::format("The layer \"{}\" has {}.", Splice::layer_name,
                                    counted(edited.edited_tiles, "edited tile")));
    }
    if (notes.empty()) notes = {"No tile is edited."};
    if (edited.text != bytes) check_can_save(file);
    if (edited.image) save_png(edited.image_file, *edited.image);
    if (edited.text != bytes) save_file(file, edited.text);
    return notes;
}

}  // namespace wayfare::tiled
