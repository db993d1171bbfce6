#include "engine/formats/native.hpp"

#include <zlib.h>

#include <memory>
#include <tuple>

#include "engine/formats/compression.hpp"
#include "engine/formats/fields.hpp"
#include "engine/formats/little_endian.hpp"
#include "engine/formats/stored_agents.hpp"
#include "engine/formats/stored_level.hpp"

namespace wayfare {
namespace fields {

/// How one level is stored.
struct Layer {
    std::optional<TerrainId>
        blank{};  ///< With it, the level is all of this terrain, and has no tiles stored.
    bool arrows = false;
};

void describe(auto& io, Layer& layer) {
    io.optional("blank", layer.blank);
    io.flag("arrows", layer.arrows);
}

/// A level on which a kind has tolls.
struct TollLayer {
    std::string kind;
    int level = 0;

    friend bool operator==(const TollLayer&, const TollLayer&) = default;
};

void describe(auto& io, TollLayer& layer) {
    io.required("kind", layer.kind);
    io.within("level", layer.level, 0, pathing::max_levels - 1);
}

/// A baseline is a whole `.wayfare` file of so many bytes, just before the checksum.
struct StoredBaseline {
    std::size_t bytes = 0;
    Point corner{};
};

void describe(auto& io, StoredBaseline& baseline) {
    constexpr int farthest = Baseline::farthest_corner;
    io.required("bytes", baseline.bytes);
    io.within("left", baseline.corner.x, -farthest, farthest);
    io.within("top", baseline.corner.y, -farthest, farthest);
}

void describe(auto& io, Annotations& annotations) {
    io.optional("start", annotations.start);
    io.optional("goal", annotations.goal);
    io.optional("pins", annotations.pins);
    io.optional("hint", annotations.hint);
    io.optional("pin_use", annotations.pin_use);
    io.optional("pin_range", annotations.pin_range);
}

}  // namespace fields
namespace {

constexpr std::string_view signature = "wayfare ";
constexpr std::size_t checksum_bytes = 4;
constexpr std::size_t tile_bytes = 3;
constexpr std::size_t max_header_bytes = 16 << 20;

/// What the compressed part holds.
struct Contents {
    int width = 0;
    int height = 0;
    int agents = 0;
    int levels = 1;
    std::vector<fields::Layer> layers{{}};
    std::optional<fields::StoredLevel> stands_on{};
    std::vector<fields::TollLayer> tolls{};
    std::optional<fields::StoredBaseline> baseline{};  ///< It follows the compressed part.

    std::int64_t bytes() const {
        std::int64_t per_tile = stands_on ? tile_bytes + (stands_on->arrows ? 1 : 0) : 0;
        per_tile += tolls.size() * sizeof(std::uint16_t);
        for (const fields::Layer& layer : layers)
            per_tile += (layer.blank ? 0 : tile_bytes) + (layer.arrows ? 1 : 0);
        return Rect{0, 0, width, height}.area() * per_tile + std::int64_t{agents} * agent_bytes;
    }
};

Contents contents_of(const Scene& scene) {
    const TileMap& map = scene.world.map;
    Contents contents{
        map.width(), map.height(), static_cast<int>(scene.agents.size()), map.levels(), {}};
    for (int level = 0; level < map.levels(); ++level)
        contents.layers.push_back({map.blank(level), map.has_arrows(level)});
    for (const auto& [kind, tolls] : scene.world.tolls) {
        for (int level = 0; level < map.levels(); ++level) {
            if (tolls.has_any_on(level)) contents.tolls.push_back({kind, level});
        }
    }
    return contents;
}

std::optional<std::string> excess_in(const Contents& contents, const SceneLimits& limits) {
    const std::int64_t tiles = Extent{contents.width, contents.height, contents.levels}.area();
    for (const auto& [count, limit, what] :
         {std::tuple(tiles, limits.tiles, "tiles"),
          {contents.agents, limits.agents, "agents"},
          {contents.bytes(), limits.bytes, "bytes, unpacked,"}}) {
        if (count > limit)
            return fmt::format("its {} {} are past the limit of {}", count, what, limit);
    }
    return std::nullopt;
}

void describe_header(auto& io, auto& scene, Contents& contents) {
    io.required("width", contents.width);
    io.required("height", contents.height);
    io.required("agents", contents.agents);
    io.required("palette", scene.world.palette);
    io.required("towns", scene.world.towns);
    io.required("settings", scene.settings);
    io.required("kinds", scene.kinds);
    io.required("annotations", scene.annotations);
    io.optional("levels", contents.levels);
    io.optional("layers", contents.layers);
    io.optional("links", scene.world.links);
    io.optional("doors", scene.world.doors);
    io.flag("spawners", scene.world.spawners);
    io.optional("stands_on", contents.stands_on);
    io.flag("tolls", contents.tolls);
    io.optional("baseline", contents.baseline);
}

std::uint32_t checksum_of(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void check_levels(const Source& header, const Contents& contents) {
    if (contents.levels != std::ssize(contents.layers))
        header.fail("\"layers\" must have one entry for each level");
    if (const auto reason =
            pathing::refusal(Extent{contents.width, contents.height, contents.levels}))
        header.fail(*reason);
    if (contents.layers[0].blank) header.fail("level 0 cannot be blank");
    if (contents.tolls.size() > max_kinds * contents.layers.size() ||
        std::ranges::any_of(contents.tolls,
                            [&](const auto& layer) { return layer.level >= contents.levels; }))
        header.fail("\"tolls\" lists more levels than there are");
}

TileMap take_tiles(const Source& source, std::string_view& bytes, const Contents& contents,
                   const OpenOptions& options) {
    const auto take_tile = [&](Point place) {
        const auto terrain = take_little_endian<TerrainId>(bytes);
        const int hundredths = take_little_endian<std::uint16_t>(bytes);
        if (hundredths > Cost{Cost::highest}.hundredths())
            source.fail(fmt::format("the tile at {} costs more than 600", spell(place)));
        return Tile{terrain, Cost::from_hundredths(hundredths)};
    };
    const auto take_arrow = [&](Point place) {
        const auto arrow = take_little_endian<std::uint8_t>(bytes);
        if (arrow >= pathing::Names<OneWay>::all.size())
            source.fail(fmt::format("the arrow at {} points in no known way", spell(place)));
        return static_cast<OneWay>(arrow);
    };

    TileMap map(contents.width, contents.height);
    for (int level = 0; level < contents.levels; ++level) {
        const fields::Layer& layer = contents.layers[level];
        if (level > 0) map.add_level(layer.blank.value_or(0));
        for (int y = 0; y < contents.height && !layer.blank; ++y) {
            report_row(options, level * contents.height + y, contents.levels * contents.height);
            for_each_tile(on_level(Rect{0, y, contents.width, 1}, level),
                          [&](Point place) { map.set(place, take_tile(place)); });
        }
        if (layer.arrows)
            for_each_tile(map.bounds(level),
                          [&](Point place) { map.set_one_way(place, take_arrow(place)); });
    }
    return map;
}

void take_tolls(const Source& source, std::string_view& bytes, const fields::TollLayer& layer,
                World& world) {
    const auto own = world.tolls.try_emplace(layer.kind, world.map.bounds()).first;
    for_each_tile(world.map.bounds(layer.level), [&](Point place) {
        const auto hundredths = take_little_endian<std::uint16_t>(bytes);
        if (hundredths > Cost{Cost::highest}.hundredths())
            source.fail(fmt::format("the toll at {} is more than 600", spell(place)));
        own->second.set(place, hundredths);
    });
    if (own->second.empty()) world.tolls.erase(own);
}

/// Whether version 2 of the format, which 1.0.0 reads, can hold a scene.
bool fits_version_2(const Scene& scene) {
    const auto is_plain = [](const Kind& kind) {
        return kind.body == pathing::BodyOptions{} && kind.breaks.empty() && !kind.opens_doors;
    };
    const auto is_plain_spawner = [](const Spawner& one) {
        return one == Spawner{one.name,  one.at,   one.to,    one.every,
                              one.count, one.kind, one.leave, one.offset};
    };
    return !scene.settings.steer && scene.world.tolls.empty() && !scene.annotations.baseline &&
           std::ranges::all_of(scene.kinds, is_plain) &&
           std::ranges::all_of(scene.world.spawners, is_plain_spawner) &&
           std::ranges::all_of(scene.agents, [](const SavedAgent& agent) {
               return fields::has_short_form(*agent.orders);
           });
}

void append_level(std::string& bytes, const TileMap& map, int level) {
    // Appending byte by byte is several times slower, and a page stands still while it autosaves.
    const Rect stored = map.blank(level) ? Rect{} : map.bounds(level);
    const std::size_t start = bytes.size();
    bytes.resize(start + stored.area() * tile_bytes);
    char* next = bytes.data() + start;
    for_each_tile(stored, [&](Point place) {
        const Tile tile = map.at(place);
        next = put_little_endian(next, tile.terrain);
        next = put_little_endian(next, static_cast<std::uint16_t>(tile.own_cost.hundredths()));
    });
    if (!map.has_arrows(level)) return;
    for_each_tile(map.bounds(level), [&](Point place) {
        append_little_endian(bytes, static_cast<std::uint8_t>(map.one_way(place)));
    });
}

std::string_view take_line(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return line;
}

/// What lies between the first line and the checksum, once both are found right.
std::string_view checked_body(const Source& source) {
    std::string_view rest = source.bytes;
    const std::string_view first = take_line(rest);
    const auto version = first.starts_with(signature)
                             ? parse_whole_number(trimmed(first.substr(signature.size())))
                             : std::nullopt;
    if (!version || *version < 1) {
        source.fail("this is not a Wayfare file, or its start is damaged");
    }
    if (*version > native_version) {
        source.fail(fmt::format(
            "this file is of format version {}, from a newer Wayfare. This one reads up to version "
            "{}. Update Wayfare to open it",
            *version, native_version));
    }
    if (rest.size() > checksum_bytes) {
        std::string_view stored = rest.substr(rest.size() - checksum_bytes);
        const auto checked = source.bytes.substr(0, source.bytes.size() - checksum_bytes);
        if (take_little_endian<std::uint32_t>(stored) == checksum_of(checked)) {
            return rest.substr(0, rest.size() - checksum_bytes);
        }
    }
    source.fail("the file is truncated or damaged: its checksum does not match. Use another copy");
}

OpenedScene read_scene_or_baseline(const Source& source, const OpenOptions& options,
                                   const std::optional<SceneLimits>& limits, bool is_baseline) {
    std::string_view body = checked_body(source);
    const Source header{source.file, take_line(body), 2};
    if (header.bytes.size() > max_header_bytes)
        header.fail("the header is past the limit of 16 MiB");
    const nlohmann::json json = parse_json(header);

    Scene scene;
    Contents contents;
    // Keys that are not known are let pass, so that a later release can add some to this version.
    fields::Reader reader(header, json);
    describe_header(reader, scene, contents);
    header.check_map_size(contents.width, contents.height);
    check_levels(header, contents);
    if (contents.agents < 0 || contents.agents > max_agents) {
        header.fail(fmt::format("{} agents are past the limit of {}", contents.agents, max_agents));
    }
    if (const auto excess = limits ? excess_in(contents, *limits) : std::nullopt)
        source.fail(*excess);
    if (const auto& stored = contents.baseline) {
        if (is_baseline) header.fail("a baseline cannot have a baseline of its own");
        if (stored->bytes > body.size()) header.fail("the baseline is longer than the file");
        const Source inner{source.file.string() + ", in its baseline",
                           body.substr(body.size() - stored->bytes)};
        body.remove_suffix(stored->bytes);
        scene.annotations.baseline = {
            std::make_shared<const Scene>(read_scene_or_baseline(inner, {}, limits, true).scene),
            stored->corner};
    }

    const std::string unpacked = unpack_zstd(source, body, contents.bytes());
    std::string_view rest = unpacked;
    scene.world.map = take_tiles(source, rest, contents, options);
    std::optional<BaseLevel> base;
    if (contents.stands_on) {
        Contents level{contents.width, contents.height};
        level.layers[0].arrows = contents.stands_on->arrows;
        base = restored_level(header, *contents.stands_on, take_tiles(source, rest, level, {}));
    }
    for (const fields::TollLayer& layer : contents.tolls)
        take_tolls(source, rest, layer, scene.world);
    while (!rest.empty()) scene.agents.push_back(take_agent(source, rest));
    read_agent_keys(header, reader, scene);
    if (const auto reason = refusal(scene)) source.fail(*reason);
    return {.scene = std::move(scene), .base = std::move(base)};
}

}  // namespace

OpenedScene read_native(const Source& source, const OpenOptions& options) {
    return read_scene_or_baseline(source, options, std::nullopt, false);
}

OpenedScene read_native_within(const Source& source, const SceneLimits& limits) {
    return read_scene_or_baseline(source, {}, limits, false);
}

std::optional<std::string> excess_of(const Scene& scene, const SceneLimits& limits) {
    if (auto excess = excess_in(contents_of(scene), limits)) return excess;
    const std::optional<Baseline>& kept = scene.annotations.baseline;
    return kept ? excess_of(*kept->scene, limits) : std::nullopt;
}

std::string write_native(const Scene& scene, const std::optional<BaseLevel>& base,
                         const std::filesystem::path& file) {
    const TileMap& map = scene.world.map;
    Contents contents = contents_of(scene);
    if (base && base->world->map.bounds() != map.bounds())
        Source{file}.fail("the scene has another size than its level. Detach it from the level");
    if (base) contents.stands_on = stored_level(*base, file);
    std::string baseline;
    if (const std::optional<Baseline>& kept = scene.annotations.baseline) {
        baseline = write_native(*kept->scene);
        contents.baseline = {baseline.size(), kept->corner};
    }
    fields::Writer header;
    describe_header(header, scene, contents);
    write_agent_keys(header, scene);
    const std::string header_line = header.line();
    if (header_line.size() > max_header_bytes)
        throw FileError("the agents' orders are past the file's limit of 16 MiB");

    std::string body;
    body.reserve(contents.bytes());
    for (int level = 0; level < map.levels(); ++level) append_level(body, map, level);
    if (base) append_level(body, base->world->map, 0);
    for (const auto& [kind, level] : contents.tolls) {
        const Tolls& tolls = scene.world.tolls.at(kind);
        for_each_tile(map.bounds(level),
                      [&](Point place) { append_little_endian(body, tolls.at(place)); });
    }
    for (const SavedAgent& agent : scene.agents) append_agent(body, agent);
    const bool needs_newest = base || !fits_version_2(scene);
    return with_checksum(fmt::format("{}{}\n{}{}{}", signature, needs_newest ? native_version : 2,
                                     header_line, pack_zstd(body), baseline));
}

std::string with_checksum(std::string bytes) {
    append_little_endian(bytes, checksum_of(bytes));
    return bytes;
}

}  // namespace wayfare
