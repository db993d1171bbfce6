#include "tests/fuzz/targets/targets.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <stdexcept>

#include "engine/formats/compression.hpp"
#include "engine/formats/esri_grid.hpp"
#include "engine/formats/godot/gather.hpp"
#include "engine/formats/godot/godot.hpp"
#include "engine/formats/godot/layout.hpp"
#include "engine/formats/images/image_map.hpp"
#include "engine/formats/images/ros_map.hpp"
#include "engine/formats/ldtk/ldtk.hpp"
#include "engine/formats/lettered_map.hpp"
#include "engine/formats/native.hpp"
#include "engine/formats/scenario.hpp"
#include "engine/formats/scene_link.hpp"
#include "engine/formats/script.hpp"
#include "engine/formats/table.hpp"
#include "engine/formats/tiled/collision.hpp"
#include "engine/formats/tiled/import.hpp"
#include "engine/formats/tiled/tiled.hpp"
#include "engine/formats/tiled/write_back.hpp"
#include "engine/formats/voxels.hpp"
#include "engine/world/standard_terrain.hpp"
#include "pathing/stage/envelope.hpp"
#include "pathing/stage/stage.hpp"

namespace wayfare::fuzz {
namespace {

void require(bool holds, const std::string& fault) {
    if (!holds) throw std::logic_error(fault);
}

bool succeeds(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const FileError&) {
        return false;
    }
}

void check_usable(const OpenedScene& opened) {
    const auto reason = refusal(opened.scene);
    require(!reason, reason.value_or(""));
}

bool map_or_costs(const Source& source) {
    std::vector<std::string> notes;
    return succeeds([&] { check_usable(read_lettered_map(source, {})); }) ||
           succeeds([&] { read_letter_costs(source, notes); });
}

bool table(const Source& source) {
    bool read = false;
    for (const auto values : {TableValues::cost, TableValues::penalty, TableValues::occupancy}) {
        read |= succeeds([&] { check_usable(read_table(source, {.values = values})); });
    }
    return read;
}

bool scenario_or_patches(const Source& source) {
    const auto run = [&] {
        const Scenario scenario = read_scenario(source);
        if (scenario.patches.empty() || scenario.width * scenario.height > 10'000) return;
        pathing::Grid grid(scenario.width, scenario.height);
        for (const ScenarioTrip& trip : scenario.trips) apply_edits(scenario, trip, grid);
    };
    return succeeds(run) || succeeds([&] { read_patches(source); });
}

bool voxels(const Source& source) {
    return succeeds([&] { read_voxels(source); }) || succeeds([&] { read_voxel_scenario(source); });
}

bool script(const Source& source) {
    std::string text;
    if (!succeeds([&] { text = write_script(read_script(source)); })) return false;
    require(write_script(read_script({source.file, text})) == text, "a script changed on saving");
    return true;
}

/// Random bytes never pass a checksum or unpack, so the input is also taken as a header line
/// followed by the unpacked tiles and agents.
bool native(const Source& source) {
    const std::size_t split = std::min(source.bytes.find('\n'), source.bytes.size() - 1) + 1;
    const std::string sealed =
        with_checksum("wayfare 1\n" + std::string(source.bytes.substr(0, split)) +
                      pack_zstd(source.bytes.substr(split)));
    Scene scene;
    if (!succeeds([&] { scene = read_native(source, {}).scene; }) && !succeeds([&] {
            scene = read_native({source.file, sealed}, {}).scene;
        })) {
        return false;
    }
    require(read_native({source.file, write_native(scene)}, {}).scene == scene,
            "a scene changed on saving");
    return true;
}

/// The input is also taken as a view's line followed by a file without its checksum.
bool scene_link(const Source& source) {
    const std::size_t split = std::min(source.bytes.find('\n'), source.bytes.size() - 1) + 1;
    const std::string sealed = packed_link(std::string(source.bytes.substr(0, split)) +
                                           with_checksum(std::string(source.bytes.substr(split))));
    SceneLink link;
    if (!succeeds([&] { link = read_scene_link(source.bytes); }) &&
        !succeeds([&] { link = read_scene_link(sealed); }))
        return false;
    const SceneLink again = read_scene_link(write_scene_link(link));
    require(again.scene == link.scene && again.view == link.view, "a link changed on copying");
    return true;
}

/// Both take the input as what stands between the first line and the checksum.
bool pack(const Source& source) {
    const auto read =
        pathing::read_pack(pathing::detail::seal("wayfare pack 1\n" + std::string(source.bytes)));
    if (read.pack) pathing::Stage(*read.pack).advance(0.01);
    return read.pack.has_value();
}

bool snapshot(const Source& source) {
    pathing::Stage stage({.kinds = {{.grid = std::make_shared<pathing::Grid>(1, 1)}}});
    if (stage.restore(pathing::detail::seal("wayfare snapshot 1\n" + std::string(source.bytes)),
                      pathing::Plans::dropped))
        return false;
    stage.advance(0.01);
    require(!stage.restore(stage.snapshot()), "a snapshot cannot be restored");
    return true;
}

template <auto Read>
bool image(const Source& source) {
    return succeeds([&] { check_usable(scene_from_image(Read(source), {})); });
}

template <auto Read>
bool scene(const Source& source) {
    return succeeds([&] { check_usable(Read(source, {})); });
}

/// A level that opens must also take an edit, and give it back.
bool tiled_level(const Source& source) {
    return succeeds([&] {
        tiled::Map map = tiled::parse_map(source, {});
        // A few bytes can ask for the largest map, which is only slow.
        const Rect reach{0, 0, map.size.x, map.size.y};
        for (const tiled::Layer& layer : map.layers) {
            for (const PictureBlock& chunk : layer.chunks) {
                if (!Rect{}.grown(200).contains({chunk.area.x, chunk.area.y})) return;
            }
        }
        if (reach.area() > 40'000 || map.tile_size.x > 64 || map.tile_size.y > 64) return;
        OpenedScene opened = tiled::scene_from(source, std::move(map), {});
        check_usable(opened);
        World& world = opened.scene.world;
        world.map.set({0, 0}, {0, Cost{7.77}});
        const int right = world.map.width() - 1;
        if (right > 0) world.map.set({right, 0}, {standard::wall});
        const std::string walled = tiled::collision_layer_of(source, {})
                                       ? tiled::with_collision(source, world, {})
                                       : std::string(source.bytes);
        const std::string text = tiled::with_edits({source.file, walled}, world, {}).text;
        World read;
        require(succeeds([&] {
                    read = tiled::read_level({source.file, text}, {}).scene.world;
                }),
                "an edited level cannot be read");
        require(cost_of(read.map.at({0, 0}), read.palette) ==
                    cost_of(world.map.at({0, 0}), world.palette),
                "an edit was lost");
    });
}

/// A scene that opens is read again by some of the wall rules that it offers.
bool godot_scene(const Source& source) {
    constexpr std::size_t most_rules = 6;
    return succeeds([&] {
        NamedFiles files;
        godot::Project project(source, files);
        std::vector<Image> images;
        Sheets sheets(files, images);
        std::vector<std::string> notes;
        const godot::Level level = godot::gather_level(project, sheets, notes);
        // Two cells that lie far apart ask for the largest map, which is only slow.
        if (godot::Layout(source, level).grid().area() > 2'500) return;
        const OpenedScene opened = godot::read_scene(source, {});
        check_usable(opened);
        const std::vector<WallOption>& options = opened.level->wall_options;
        for (std::size_t i = 0; i < options.size(); i += 1 + options.size() / most_rules) {
            check_usable(godot::read_scene(source, {.walls = {options[i].rule}}));
        }
    });
}

}  // namespace

std::filesystem::path corpus() {
    return WAYFARE_SOURCE_DIR "/tests/fuzz/corpus";
}

bool accepts(std::string_view parser, std::string_view bytes) {
    static const std::map<std::string_view, bool (*)(const Source&)> parsers{
        {"map", map_or_costs},
        {"table", table},
        {"scenario", scenario_or_patches},
        {"script", script},
        {"voxels", voxels},
        {"native", native},
        {"link", scene_link},
        {"pack", pack},
        {"snapshot", snapshot},
        {"pgm", image<read_pgm>},
        {"png", image<read_png>},
        {"tmx", tiled_level},
        {"tmj", tiled_level},
        {"ldtk", scene<ldtk::read_project>},
        {"tscn", godot_scene},
        {"webp", image<read_webp>},
        {"asc", scene<read_esri_grid>},
        {"ros", scene<read_ros_map>}};
    return parsers.at(parser)({corpus() / parser / "input", bytes});
}

}  // namespace wayfare::fuzz
