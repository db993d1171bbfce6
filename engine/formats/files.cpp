#include "engine/formats/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "engine/formats/disk.hpp"
#include "engine/formats/esri_grid.hpp"
#include "engine/formats/images/image_map.hpp"
#include "engine/formats/images/ros_map.hpp"
#include "engine/formats/lettered_map.hpp"
#include "engine/formats/native.hpp"
#include "engine/formats/script.hpp"
#include "engine/formats/table.hpp"
#include "engine/formats/tiled.hpp"

namespace wayfare {
namespace {

using Notes = std::vector<std::string>;

struct Format {
    std::string_view extension;
    OpenedScene (*read)(const Source&, const OpenOptions&);
    void (*save)(const std::filesystem::path&, const Scene&);
    /// What a save leaves out.
    std::string_view loses;
};

OpenedScene read_png_map(const Source& source, const OpenOptions& options) {
    return scene_from_image(read_png(source), options);
}

OpenedScene read_pgm_map(const Source& source, const OpenOptions& options) {
    return scene_from_image(read_pgm(source), options);
}

/// Saves the bytes that `Write` makes of a scene's world.
template <auto Write>
void save_world(const std::filesystem::path& file, const Scene& scene) {
    save_file(file, Write(scene.world));
}

template <char Separator>
std::string write_separated(const World& world) {
    return write_table(world, Separator);
}

std::string write_png_map(const World& world) {
    return write_png(image_of(world));
}

void save_native(const std::filesystem::path& file, const Scene& scene) {
    save_file(file, write_native(scene));
}

template <auto Parse>
OpenedScene read_tiled(const Source& source, const OpenOptions& options) {
    return scene_from_tiled(source, Parse(source), options);
}

template <auto Write>
void save_tiled(const std::filesystem::path& file, const Scene& scene) {
    const auto image_file = std::filesystem::path(file).replace_extension(".tiles.png");
    const TiledExport tiled = export_to_tiled(scene.world, image_file.filename().string());
    save_png(image_file, tiled.image);
    save_file(file, Write(tiled));
}

constexpr std::string_view table_loses =
    "A table holds only costs and walls: not terrains, towns, agents or settings.";

constexpr std::string_view tiled_loses =
    "A Tiled map holds terrains and costs: not towns, agents or settings. Keep the .tiles.png "
    "beside it, which is its tileset's image.";

constexpr auto formats = std::to_array<Format>({
    {".wayfare", read_native, save_native, ""},
    {".map", read_lettered_map, save_world<write_lettered_map>,
     "A Moving AI map holds only open tiles and walls: not costs, terrains, towns, agents or "
     "settings. Every open tile will cost 1."},
    {".csv", read_table, save_world<write_separated<','>>, table_loses},
    {".tsv", read_table, save_world<write_separated<'\t'>>, table_loses},
    {".txt", read_table, save_world<write_separated<' '>>, table_loses},
    {".asc", read_esri_grid, save_world<write_esri_grid>, table_loses},
    {".yaml", read_ros_map, nullptr, ""},
    {".yml", read_ros_map, nullptr, ""},
    {".tmx", read_tiled<parse_tmx>, save_tiled<write_tmx>, tiled_loses},
    {".tmj", read_tiled<parse_tmj>, save_tiled<write_tmj>, tiled_loses},
    {".json", read_tiled<parse_tmj>, save_tiled<write_tmj>, tiled_loses},
    {".png", read_png_map, save_world<write_png_map>,
     "A PNG image holds only colours: not costs, towns, agents or settings."},
    {".pgm", read_pgm_map, save_world<write_pgm>,
     "A PGM image holds only walls, and costs from 1 to 10 in steps of about 0.04: not other "
     "costs, terrains, towns, agents or settings."},
});

const Format& format_of(const std::filesystem::path& file) {
    for (const Format& format : formats) {
        if (format.extension == extension_of(file)) return format;
    }
    Source{file}.fail(fmt::format("the name does not say which map format this is. End it with {}",
                                  fmt::join(map_extensions(), ", ")));
}

}  // namespace

OpenedScene open_scene(const std::filesystem::path& file, const OpenOptions& options) {
    try {
        const std::string bytes = read_file(file);
        if (bytes.empty()) Source{file}.fail("the file is empty");
        OpenedScene opened = format_of(file).read({file, bytes}, options);
        if (options.progress) options.progress(1);
        return opened;
    } catch (const std::bad_alloc&) {
        Source{file}.fail("there is not enough memory to open it");
    }
}

std::vector<std::string_view> map_extensions() {
    std::vector<std::string_view> extensions(formats.size());
    std::ranges::transform(formats, extensions.begin(), &Format::extension);
    return extensions;
}

std::optional<std::filesystem::path> costs_beside(const std::filesystem::path& map) {
    const auto costs = std::filesystem::path(map).replace_extension(".costs");
    std::error_code ignored;
    const bool found = extension_of(map) == ".map" && is_regular_file(costs, ignored);
    return found ? std::optional(costs) : std::nullopt;
}

Notes save_scene(const std::filesystem::path& file, const Scene& scene) {
    const Format& format = format_of(file);
    if (format.save == nullptr) Source{file}.fail("this format is read, but not written");
    format.save(file, scene);
    return format.loses.empty() ? Notes{} : Notes{std::string(format.loses)};
}

Script open_script(const std::filesystem::path& file) {
    return read_script({file, read_file(file)});
}

void save_script(const std::filesystem::path& file, const Script& script) {
    save_file(file, write_script(script));
}

}  // namespace wayfare
