#include "engine/formats/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <new>

#include "engine/formats/base_level.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/esri_grid.hpp"
#include "engine/formats/godot/godot.hpp"
#include "engine/formats/images/image_map.hpp"
#include "engine/formats/images/ros_map.hpp"
#include "engine/formats/ldtk/ldtk.hpp"
#include "engine/formats/lettered_map.hpp"
#include "engine/formats/native.hpp"
#include "engine/formats/script.hpp"
#include "engine/formats/table.hpp"
#include "engine/formats/tiled/tiled.hpp"
#include "engine/sim/following.hpp"
#include "engine/sim/packing.hpp"

namespace wayfare {
namespace {

using Notes = std::vector<std::string>;
using Base = std::optional<BaseLevel>;
using Reader = OpenedScene (*)(const Source&, const OpenOptions&);

struct Format {
    std::string_view extension;
    Reader read;  ///< Null for a format that is only written.
    /// Null for a format that is only read.
    void (*save)(const std::filesystem::path&, const Scene&, const Base&) = nullptr;
    /// Whether a file holds nothing that `save` could not write. Throwing FileError means no.
    bool (*is_ours)(const Source&) = nullptr;
    /// What a save leaves out.
    std::string_view loses{};
};

void save_pack(const std::filesystem::path& file, const Scene& scene, const Base& /*base*/) {
    save_file(file, pathing::write_pack(pack_of(scene)));
}

bool is_pack(const Source& source) {
    return pathing::read_pack(source.bytes).pack.has_value();
}

OpenedScene read_png_map(const Source& source, const OpenOptions& options) {
    return scene_from_image(read_png(source), options);
}

OpenedScene read_pgm_map(const Source& source, const OpenOptions& options) {
    return scene_from_image(read_pgm(source), options);
}

/// GIS programs also give their grids the names of tables.
OpenedScene read_table_or_grid(const Source& source, const OpenOptions& options) {
    return is_esri_grid(source) ? read_esri_grid(source, options) : read_table(source, options);
}

template <char Separator>
std::string write_separated(const World& world) {
    return write_table(world, Separator);
}

std::string write_png_map(const World& world) {
    return write_png(image_of(world));
}

/// Saves the bytes that `Write` makes of a scene's world.
template <auto Write>
void save_world(const std::filesystem::path& file, const Scene& scene, const Base& /*base*/) {
    save_file(file, Write(scene.world));
}

void save_native(const std::filesystem::path& file, const Scene& scene, const Base& base) {
    save_file(file, write_native(scene, base, file));
}

template <tiled::Syntax Syntax>
void save_tiled(const std::filesystem::path& file, const Scene& scene, const Base& /*base*/) {
    tiled::export_map(scene.world, file, Syntax);
}

template <Reader Read>
bool reads_without_notes(const Source& source) {
    return Read(source, {}).notes.empty();
}

template <Reader Read, auto Write>
bool is_written_alike(const Source& source) {
    return Write(Read(source, {}).scene.world) == source.bytes;
}

bool is_plain_table(const Source& source) {
    return !is_esri_grid(source) && reads_without_notes<read_table>(source);
}

bool is_exported_png(const Source& source) {
    return write_png(read_png(source)) == source.bytes;
}

template <tiled::Syntax Syntax>
bool is_exported_map(const Source& source) {
    const World world = tiled::read_level(source, {}).scene.world;
    return tiled::write_map(world, source.file, Syntax) == source.bytes;
}

template <char Separator>
constexpr Format table_format(std::string_view extension) {
    return {extension, read_table_or_grid, save_world<write_separated<Separator>>, is_plain_table,
            "A table holds only costs and walls: not terrains, towns, agents or settings."};
}

template <tiled::Syntax Syntax>
constexpr Format tiled_format(std::string_view extension) {
    return {extension, tiled::read_level, save_tiled<Syntax>, is_exported_map<Syntax>,
            "A new Tiled map holds terrains and costs: not art, towns, agents or settings. Keep "
            "the .tiles.png beside it, which is its tileset's image."};
}

constexpr auto formats = std::to_array<Format>({
    {".wayfare", read_native, save_native, reads_without_notes<read_native>},
    {".map", read_lettered_map, save_world<write_lettered_map>,
     reads_without_notes<read_lettered_map>,
     "A Moving AI map holds only open tiles and walls: not costs, terrains, towns, agents or "
     "settings. Every open tile will cost 1."},
    table_format<','>(".csv"),
    table_format<'\t'>(".tsv"),
    table_format<' '>(".txt"),
    {".asc", read_esri_grid, save_world<write_esri_grid>,
     is_written_alike<read_esri_grid, write_esri_grid>,
     "An ESRI grid holds only costs and walls, with its corner at 0,0 and cells of size 1: not "
     "terrains, towns, agents or settings."},
    tiled_format<tiled::Syntax::xml>(".tmx"),
    tiled_format<tiled::Syntax::json>(".tmj"),
    tiled_format<tiled::Syntax::json>(".json"),
    {".ldtk", ldtk::read_project},
    {".ldtkl", ldtk::read_level_file},
    {".tscn", godot::read_scene},
    {".png", read_png_map, save_world<write_png_map>, is_exported_png,
     "A PNG image holds only colours and walls: not costs, towns, agents or settings."},
    {".pgm", read_pgm_map, save_world<write_pgm>, is_written_alike<read_pgm_map, write_pgm>,
     "A PGM image holds only walls, and costs from 1 to 10 in steps of about 0.04: not other "
     "costs, terrains, towns, agents or settings."},
    {".yaml", read_ros_map},
    {".yml", read_ros_map},
    {".pack", nullptr, save_pack, is_pack},
});

const Format& format_of(const std::filesystem::path& file) {
    for (const Format& format : formats) {
        if (format.extension == extension_of(file)) return format;
    }
    if (extension_of(file) == ".scn") {
        Source{file}.fail(
            "this scene is in Godot's binary format. In Godot, use Save As to make it a .tscn");
    }
    if (extension_of(file) == ".3dmap")
        Source{file}.fail("a voxel map is only for the commands path and bench");
    Source{file}.fail(fmt::format("the name does not say which map format this is. End it with {}",
                                  fmt::join(map_extensions(), ", ")));
}

/// Both editors call some of their files ".json".
Reader reader_for(const Source& source) {
    const bool is_ldtk = extension_of(source.file) == ".json" && ldtk::is_project(source);
    return is_ldtk ? ldtk::read_project : format_of(source.file).read;
}

const Format& format_to_write(const std::filesystem::path& file) {
    const Format& format = format_of(file);
    if (format.save != nullptr) return format;
    Source{file}.fail(
        fmt::format("a {} file can be opened, but not written. Save it as .wayfare, "
                    "or as .tmx for Tiled or .pgm for a robot",
                    format.extension));
}

}  // namespace

OpenedScene open_scene(const std::filesystem::path& file, const OpenOptions& options) {
    try {
        const std::string bytes = read_file(file);
        if (bytes.empty()) Source{file}.fail("the file is empty");
        if (format_of(file).read == nullptr)
            Source{file}.fail(
                "a pack is for a game to load. Open the map that it was exported from");
        OpenedScene opened = reader_for({file, bytes})({file, bytes}, options);
        if (opened.level) opened.base = base_level_of(opened, {file, options});
        if (is_scene_file(file)) join_level(opened, options);
        if (options.progress) options.progress(1);
        return opened;
    } catch (const std::bad_alloc&) {
        Source{file}.fail("there is not enough memory to open it");
    }
}

std::vector<std::string_view> map_extensions() {
    std::vector<std::string_view> extensions;
    for (const Format& format : formats) {
        if (format.read != nullptr) extensions.push_back(format.extension);
    }
    return extensions;
}

std::vector<std::string_view> level_extensions() {
    return {".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".tscn"};
}

std::optional<std::filesystem::path> costs_beside(const std::filesystem::path& map) {
    const auto costs = std::filesystem::path(map).replace_extension(".costs");
    std::error_code ignored;
    const bool found = extension_of(map) == ".map" && is_regular_file(costs, ignored);
    return found ? std::optional(costs) : std::nullopt;
}

bool is_scene_file(const std::filesystem::path& file) {
    return extension_of(file) == ".wayfare";
}

bool takes_edits(const BaseLevel& level) {
    if (level.origin.options.level) return false;  // An LDtk project, even if it is called ".json".
    return std::ranges::any_of(formats, [&](const Format& format) {
        return format.extension == extension_of(level.origin.file) &&
               format.read == tiled::read_level;
    });
}

bool writes_back(const std::filesystem::path& file, const Base& base) {
    std::error_code ignored;
    return base && takes_edits(*base) && is_regular_file(file, ignored) &&
           is_same_file(file, base->origin.file);
}

void check_map_name(const std::filesystem::path& file) {
    format_to_write(file);
}

std::vector<std::filesystem::path> files_at_risk(const std::filesystem::path& file,
                                                 const Base& base) {
    if (writes_back(file, base)) return {};
    const Format& format = format_to_write(file);
    std::vector<std::filesystem::path> at_risk;
    if (holds_other_work(file, format.is_ours)) at_risk.push_back(file);
    const std::filesystem::path image = tiled::tileset_image_of(file);
    if (format.read == tiled::read_level && holds_other_work(image, tiled::is_exported_tileset)) {
        at_risk.push_back(image);
    }
    return at_risk;
}

Notes save_scene(const std::filesystem::path& file, const Scene& scene, const Base& base) {
    if (writes_back(file, base)) return write_into_level(scene, *base);
    const Format& format = format_to_write(file);
    format.save(file, scene, base);
    if (format.loses.empty()) return {};
    Notes notes{std::string(format.loses)};
    if (const Notes rest = work_beyond_tiles(scene); !rest.empty())
        notes.push_back(fmt::format("Only a .wayfare file can hold {}.", in_a_list(rest)));
    return notes;
}

Script open_script(const std::filesystem::path& file) {
    return read_script({file, read_file(file)});
}

void save_script(const std::filesystem::path& file, const Script& script) {
    save_file(file, write_script(script));
}

}  // namespace wayfare
