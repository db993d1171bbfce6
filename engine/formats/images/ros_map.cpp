#include "engine/formats/images/ros_map.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <cmath>

#include "engine/formats/images/image_map.hpp"
#include "engine/formats/import.hpp"
#include "engine/formats/named_files.hpp"

namespace wayfare {
namespace {

/// How likely a cell is to be occupied, from 0 to 100, if that is known.
using Occupancy = std::optional<int>;
constexpr int occupied = 100;

struct RosSettings {
    std::string image;
    std::string mode;
    bool negate = false;
    float free_threshold = 0;
    float occupied_threshold = 0;

    /// In single precision, like the map server, so that a grey on a threshold goes the same way.
    Occupancy occupancy_of(int grey) const {
        if (mode == "raw") return grey <= occupied ? Occupancy(grey) : std::nullopt;
        const float brightness = static_cast<float>(grey) / 255;
        const float share = negate ? brightness : 1 - brightness;
        if (share <= free_threshold) return 0;
        if (share >= occupied_threshold) return occupied;
        if (mode == "trinary") return std::nullopt;
        return static_cast<int>(std::round((share - free_threshold) /
                                           (occupied_threshold - free_threshold) * occupied));
    }
};

class RosYaml {
public:
    explicit RosYaml(const Source& source) : source_(source), root_(parsed(source)) {}

    RosSettings settings() const {
        RosSettings read{.image = text("image"),
                         .mode = root_["mode"] ? lower_case(text("mode")) : "trinary",
                         .negate = root_["negate"] && flag("negate"),
                         .free_threshold = threshold("free_thresh"),
                         .occupied_threshold = threshold("occupied_thresh")};
        if (read.mode != "trinary" && read.mode != "scale" && read.mode != "raw") {
            refuse("mode", "trinary, scale or raw");
        }
        return read;
    }

private:
    static YAML::Node parsed(const Source& source) {
        constexpr std::size_t most_bytes = 1 << 20;
        if (source.bytes.size() > most_bytes) {
            source.fail("the file is past the limit of 1 MiB for a ROS map's YAML");
        }
        try {
            const YAML::Node root = YAML::Load(std::string(source.bytes));
            if (root.IsMap() && root["image"]) return root;
        } catch (const YAML::Exception& error) {
            Source{source.file, {}, error.mark.line + 1}.fail(
                fmt::format("this is not valid YAML ({})", in_quotes(error.msg)));
        }
        source.fail("this is not a ROS map: it has no \"image\"");
    }

    [[noreturn]] void refuse(const char* key, std::string_view wanted) const {
        const YAML::Node node = root_[key];
        if (!node) source_.fail(fmt::format("\"{}\" is missing. It needs {}", key, wanted));
        Source{source_.file, {}, node.Mark().line + 1}.fail(
            fmt::format("\"{}\" needs {}, not {}", key, wanted, in_quotes(node.Scalar())));
    }

    std::string text(const char* key) const {
        if (root_[key].Scalar().empty()) refuse(key, "a name");
        return root_[key].Scalar();
    }

    bool flag(const char* key) const {
        if (const auto number = parse_whole_number(root_[key].Scalar())) return *number != 0;
        bool value = false;
        if (!YAML::convert<bool>::decode(root_[key], value)) refuse(key, "0, 1, true or false");
        return value;
    }

    float threshold(const char* key) const {
        constexpr double absurd = 1000;
        const double number = parse_number(root_[key].as<std::string>("")).value_or(absurd);
        if (std::abs(number) >= absurd) refuse(key, "a number from 0 to 1");
        return static_cast<float>(number);
    }

    const Source& source_;
    const YAML::Node root_;
};

Tile tile_with(Occupancy occupancy, TerrainId unknown) {
    if (!occupancy) return {unknown};
    if (*occupancy == 0) return {standard::grass};
    return tile_costing(*occupancy == occupied ? Cost::wall()
                                               : Cost::from_hundredths(100 + 9 * *occupancy));
}

}  // namespace

OpenedScene read_ros_map(const Source& source, const OpenOptions& options) {
    const RosSettings settings = RosYaml(source).settings();
    NamedFiles files;
    const Image image = read_image(files.read(source, "image", settings.image));

    World world{.palette = palette_on_ground(Cost{1}), .map = {image.width, image.height}};
    const TerrainId unknown = add_terrain(world.palette, unknown_ground());
    std::array<Tile, 256> tiles;
    for (int grey = 0; grey < 256; ++grey) {
        tiles[grey] = tile_with(settings.occupancy_of(grey), unknown);
    }
    const bool minds_alpha = settings.mode != "raw";
    std::int64_t walls = 0;
    std::int64_t unknowns = 0;
    for (int y = 0; y < image.height; ++y) {
        report_row(options, y, image.height);
        for (int x = 0; x < image.width; ++x) {
            const std::uint8_t* pixel = image.pixel(x, y);
            const Tile tile = minds_alpha && pixel[3] < 255
                                  ? Tile{unknown}
                                  : tiles[grey_of(pixel[0], pixel[1], pixel[2])];
            walls += tile.terrain == standard::wall;
            unknowns += tile.terrain == unknown;
            world.map.set({x, y}, tile);
        }
    }
    return {{std::move(world)},
            {fmt::format("A ROS map in {} mode: {} occupied, and {} of the terrain "
                         "\"unknown\", which is a wall until you give it a cost.",
                         settings.mode, counted(walls, "tile"), unknowns)}};
}

}  // namespace wayfare
