#include "pathing/pack/pack.hpp"

#include <algorithm>
#include <utility>

#include "pathing/pack/bytes.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing {
namespace detail {

/// Tiles that follow one another, row by row and level by level, and are alike.
struct TileRun {
    std::uint32_t length = 0;
    std::uint16_t hundredths = 0;
    OneWay arrow = OneWay::none;
};

/// A kind as it is stored.
struct StoredKind {
    std::string name;
    double speed = 1;
    Movement movement;
    int body_width = 1;
    std::vector<Link> links;
    std::vector<Door> doors;
    std::vector<TileRun> runs;
};

struct StoredPack {
    Extent map;
    Pack pack;  ///< Without its kinds.
    std::vector<StoredKind> kinds;
};

void describe(auto& io, Point& tile) {
    io(tile.x, tile.y);
}
void describe(auto& io, Link& link) {
    io(link.from, link.to, link.cost, link.one_way);
}
void describe(auto& io, Timetable& times) {
    io(times.open_for, times.shut_for, times.offset);
}
void describe(auto& io, TileRun& run) {
    io(run.length, run.hundredths, run.arrow);
}

void describe(auto& io, Door& door) {
    io(door.area.x, door.area.y, door.area.width, door.area.height, door.open, door.timetable);
}

void describe(auto& io, StoredKind& kind) {
    Movement& rules = kind.movement;
    io(kind.name, kind.speed, kind.body_width);
    io(rules.diagonals, rules.diagonal_length, rules.neighbours, rules.turn_cost,
       rules.wall_clearance);
    io(kind.links, kind.doors, kind.runs);
}

void describe(auto& io, PackedAgent& agent) {
    io(agent.kind, agent.at.x, agent.at.y, agent.speed, agent.goal, agent.nearest);
    io(agent.leader, agent.within, agent.stops, agent.first_stop);
}

/// A limit, which must mean the same where a size has only 32 bits.
void describe_memory(auto& io, std::size_t& bytes) {
    std::optional<std::uint64_t> stored;
    if (bytes != GuideOptions::by_map_size) stored = bytes;
    io(stored);
    bytes = stored ? std::min<std::uint64_t>(*stored, GuideOptions::by_map_size - 1)
                   : GuideOptions::by_map_size;
}

void describe(auto& io, StoredPack& stored) {
    NavigatorSettings& settings = stored.pack.settings;
    SearchOptions& search = settings.search;
    io(stored.map.width, stored.map.height, stored.map.levels, stored.pack.budget);
    io(search.algorithm, search.heuristic, search.weight, search.weighting, search.strict_order);
    io(settings.smoothing, settings.solid);
    describe_memory(io, settings.guides.landmark_memory);
    describe_memory(io, settings.field_memory);
    io(stored.kinds, stored.pack.agents);
}

}  // namespace detail

namespace {

using detail::StoredKind;
using detail::StoredPack;
using detail::TileRun;
using Reason = std::optional<std::string>;

constexpr std::string_view pack_signature = "wayfare pack ";
constexpr std::string_view pack_version = "1\n";
constexpr std::size_t checksum_bytes = 8;
constexpr std::size_t most_kinds = 16;

std::string checksum_text(std::string_view bytes) {
    std::string text;
    for (std::uint64_t sum = detail::checksum_of(bytes); text.size() < checksum_bytes; sum >>= 8)
        text += static_cast<char>(sum);
    return text;
}

StoredKind stored_form(const PackedKind& kind) {
    const Grid& grid = *kind.grid;
    StoredKind stored{kind.name,    kind.speed, grid.movement(), grid.body_width(), grid.links(),
                      grid.doors(), {}};
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            const TileRun run{0, static_cast<std::uint16_t>(grid.ground(tile).hundredths()),
                              grid.one_way(tile)};
            std::vector<TileRun>& runs = stored.runs;
            if (runs.empty() || runs.back().hundredths != run.hundredths ||
                runs.back().arrow != run.arrow)
                runs.push_back(run);
            ++runs.back().length;
        });
    });
    return stored;
}

bool is_a_speed(double speed) {
    return speed >= 0 && speed <= 1e6;
}

Reason kind_refusal(const StoredKind& kind, const StoredPack& stored) {
    if (Reason reason = refusal(stored.pack.settings.search, kind.movement)) return reason;
    if (Reason reason = refusal(stored.pack.settings.smoothing, kind.movement)) return reason;
    if (!is_a_speed(kind.speed) || kind.body_width < 1 || kind.body_width > Grid::max_body_width)
        return "a kind's speed or width is out of range";
    if (kind.links.size() > max_links || kind.doors.size() > max_doors)
        return "it has too many links or doors";
    for (const Link& link : kind.links) {
        if (Reason reason = refusal(link, stored.map)) return reason;
    }
    for (const Door& door : kind.doors) {
        if (Reason reason = refusal(door, stored.map)) return reason;
    }
    std::int64_t tiles = 0;
    bool is_flat = stored.map.levels == 1 && kind.links.empty();
    for (const TileRun& run : kind.runs) {
        if (run.hundredths > Cost{Cost::highest}.hundredths()) return "a tile costs more than 600";
        tiles += run.length;
        is_flat &= run.arrow == OneWay::none;
    }
    if (tiles != stored.map.area()) return "its tiles do not fill the map";
    return is_flat ? std::nullopt : refusal_unless_flat(stored.pack.settings.search);
}

bool is_sound(const PackedAgent& agent, const StoredPack& stored) {
    const Extent map = stored.map;
    const std::vector<PackedAgent>& all = stored.pack.agents;
    if (!(agent.at.y >= -0.5 && agent.at.y <= map.all().bottom() - 0.5)) return false;
    const Location at = on_level(agent.at, 0);
    const auto is_on_map = [&](Point tile) { return map.contains(tile); };
    const bool has_leader = agent.leader && *agent.leader >= 0 && *agent.leader < std::ssize(all) &&
                            &all[*agent.leader] != &agent;
    return at.x >= -0.5 && at.x <= map.width - 0.5 && at.y >= -0.5 && at.y <= map.height - 0.5 &&
           agent.kind >= 0 && agent.kind < std::ssize(stored.kinds) && is_a_speed(agent.speed) &&
           is_on_map(agent.goal) && (!agent.leader || has_leader) && agent.within >= 0 &&
           std::ranges::all_of(agent.stops, is_on_map) && agent.first_stop >= 0 &&
           agent.first_stop < std::max<std::ptrdiff_t>(std::ssize(agent.stops), 1);
}

Reason pack_refusal(const StoredPack& stored) {
    if (Reason reason = refusal(stored.map)) return reason;
    if (stored.kinds.empty() || stored.kinds.size() > most_kinds)
        return "it must have from 1 to 16 kinds";
    if (stored.pack.budget < 1 || stored.pack.budget > 1'000'000'000'000)
        return "its budget is out of range";
    for (const StoredKind& kind : stored.kinds) {
        if (Reason reason = kind_refusal(kind, stored)) return reason;
    }
    const auto is_faulty = [&](const PackedAgent& agent) { return !is_sound(agent, stored); };
    return std::ranges::any_of(stored.pack.agents, is_faulty)
               ? Reason("an agent's place or order is out of range")
               : std::nullopt;
}

/// Calls `visit` with each run's parts that lie in one row.
void for_each_stretch(const std::vector<TileRun>& runs, Extent map, auto visit) {
    std::int64_t done = 0;
    for (const TileRun& run : runs) {
        for (const std::int64_t end = done + run.length; done < end;) {
            const auto row = static_cast<int>(done / map.width);
            const Point start =
                Place{static_cast<int>(done % map.width), row % map.height, row / map.height};
            const auto length =
                static_cast<int>(std::min<std::int64_t>(end - done, map.width - start.x));
            visit(Rect{start.x, start.y, length, 1}, run);
            done += length;
        }
    }
}

std::shared_ptr<Grid> grid_of(const StoredKind& kind, Extent map) {
    constexpr int band_height = 256;  // So that a huge map needs no second copy.
    auto grid = std::make_shared<Grid>(map.width, map.height, Cost::wall());
    grid->set_movement(kind.movement);
    grid->set_levels(map.levels);
    grid->set_links(kind.links);
    grid->set_doors(kind.doors);
    grid->set_body_width(kind.body_width);
    std::vector<Cost> costs;
    for_each_stretch(kind.runs, map, [&](Rect stretch, const TileRun& run) {
        costs.insert(costs.end(), stretch.width, Cost::from_hundredths(run.hundredths));
        const auto rows = static_cast<int>(costs.size() / map.width);
        if (stretch.right() < map.width ||
            (rows < band_height && on_level(stretch, 0).bottom() < map.height))
            return;
        grid->assign({0, stretch.bottom() - rows, map.width, rows}, costs);
        costs.clear();
    });
    for_each_stretch(kind.runs, map, [&](Rect stretch, const TileRun& run) {
        if (run.arrow != OneWay::none) grid->set_one_way(stretch, run.arrow);
    });
    return grid;
}

}  // namespace

std::string write_pack(const Pack& pack) {
    StoredPack stored{pack.kinds.empty() ? Extent{} : pack.kinds.front().grid->extent(), pack, {}};
    for (const PackedKind& kind : pack.kinds) stored.kinds.push_back(stored_form(kind));
    detail::ByteWriter writer{std::string(pack_signature).append(pack_version)};
    writer(stored);
    return writer.bytes + checksum_text(writer.bytes);
}

PackReading read_pack(std::string_view bytes) {
    const std::size_t head = pack_signature.size() + pack_version.size();
    if (!bytes.starts_with(pack_signature) || bytes.size() < head + checksum_bytes)
        return {{}, "this is not a Wayfare pack: export one from the simulator"};
    if (!bytes.substr(pack_signature.size()).starts_with(pack_version))
        return {{},
                "this pack is from a newer Wayfare, or its line ends were changed: update the "
                "library, and read the file as binary"};
    const std::string_view checked = bytes.substr(0, bytes.size() - checksum_bytes);
    StoredPack stored;
    detail::ByteReader reader(checked.substr(head));
    if (bytes.ends_with(checksum_text(checked))) reader(stored);
    if (!reader.has_read_all()) return {{}, "this pack is truncated or damaged: export it again"};
    if (const Reason reason = pack_refusal(stored))
        return {{}, "this pack cannot be used: " + *reason};
    for (const StoredKind& kind : stored.kinds)
        stored.pack.kinds.push_back({kind.name, kind.speed, grid_of(kind, stored.map)});
    return {std::move(stored.pack), ""};
}

}  // namespace wayfare::pathing
