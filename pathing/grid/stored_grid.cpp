// How a Grid is saved and loaded.

#include "pathing/grid/stored_grid.hpp"
#include "pathing/grid/grid_extras.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

/// Calls `visit` with each run's parts that lie in one row. The runs start at the top of `rows`.
template <typename Run, typename Visit>
void for_each_stretch(Extent map, Rect rows, const std::vector<Run>& runs, Visit visit) {
    Place next{0, flattened({0, rows.y}).y, level_of(rows)};
    for (const Run& run : runs) {
        for (std::int64_t left = run.length; left > 0;) {
            const auto length = static_cast<int>(std::min<std::int64_t>(left, map.width - next.x));
            visit(Rect{next.x, Point(next).y, length, 1}, run);
            left -= length;
            next.x += length;
            if (next.x == map.width) next = {0, next.y + 1, next.level};
            if (next.y == map.height) next = {0, 0, next.level + 1};
        }
    }
}

}  // namespace

void StoredTiles::archive(Archive& io, int version) {
    io.each(runs, [&](Run& run) {
        io(run.length, run.hundredths, run.bars);
        if (version >= 2) io.choice(run.sight, Sight::blocked);
    });
    if (version < 2) return;
    for (std::vector<Amounts>& layer : layers)
        io.each(layer, [&](Amounts& run) { io(run.length, run.hundredths); });
}

void StoredGrid::archive(Archive& io, int version) {
    io(map);
    io.choice(movement.diagonals, Diagonals::always);
    io.choice(movement.diagonal_length, DiagonalLength::textbook);
    io.choice(movement.neighbours, Neighbours::sixteen);
    io(movement.turn_cost, movement.wall_clearance, body_width);
    io.each(links, [&](Link& link) {
        io(link.from, link.to, link.cost, link.one_way);
        if (version >= 2) io(link.name);
    });
    io.each(doors, [&](Door& door) {
        io(door.area, door.open);
        if (version >= 2) io(door.opening_cost, door.name);
        if (!io.pass(door.timetable.has_value())) return;
        Timetable& times = door.timetable ? *door.timetable : door.timetable.emplace();
        io(times.open_for, times.shut_for, times.offset);
    });
    if (version < 2) io(listed_tolls);
    tiles.archive(io, version);
    if (version < 2) return;
    auto hundredths = static_cast<std::uint16_t>(rubble.hundredths());
    io.within(hundredths, 0, Cost{Cost::highest}.hundredths());
    rubble = Cost::from_hundredths(hundredths);
}

std::optional<std::string> StoredGrid::refusal() const {
    if (auto reason = pathing::refusal(map)) return reason;
    if (auto reason = pathing::refusal(movement)) return reason;
    if (body_width < 1 || body_width > Grid::max_body_width)
        return "a body's width is out of range";
    if (links.size() > max_links || doors.size() > max_doors)
        return "it has too many links or doors";
    for (const Link& link : links) {
        if (auto reason = pathing::refusal(link, map)) return reason;
    }
    for (const Door& door : doors) {
        if (auto reason = pathing::refusal(door, map)) return reason;
    }
    for (const auto& [tile, toll] : listed_tolls) {
        if (!map.contains(tile) || !(toll > 0 && toll <= Cost::highest))
            return "a toll is out of range";
    }
    std::int64_t count = 0;
    for (const StoredTiles::Run& run : tiles.runs) {
        if (run.hundredths > Cost{Cost::highest}.hundredths() || run.bars > Tiles::barred)
            return "a tile's cost or arrow is out of range";
        count += run.length;
    }
    if (count != map.area()) return "its tiles do not fill the map";
    for (const std::vector<StoredTiles::Amounts>& layer : tiles.layers) {
        count = 0;
        for (const StoredTiles::Amounts& run : layer) {
            if (run.hundredths > Cost{Cost::highest}.hundredths()) return "a toll is out of range";
            count += run.length;
        }
        if (!layer.empty() && count != map.area()) return "its tolls do not fill the map";
    }
    return std::nullopt;
}

bool StoredGrid::is_flat() const {
    return map.levels == 1 && links.empty() &&
           std::ranges::none_of(tiles.runs, &StoredTiles::Run::bars);
}

}  // namespace detail

using detail::StoredGrid;
using detail::StoredTiles;

/// The ground, the arrow and the sight of a tile, as one number.
std::uint32_t Grid::given_at(detail::Index index) const {
    const detail::Tiles& tiles = *tiles_;
    const std::uint32_t hundredths =
        map_.ground.empty() ? tiles.costs[index] : map_.ground[index].hundredths();
    const auto seen = static_cast<unsigned>(map_.sight.empty() ? Sight::usual : map_.sight[index]);
    return hundredths | (tiles.marks[index] & detail::Tiles::barred) << 16 | seen << 24;
}

StoredGrid Grid::outline() const {
    return {extent(), movement(), body_width(), links(), doors(), rubble()};
}

StoredGrid Grid::stored() const {
    StoredGrid stored = outline();
    stored.tiles = stored_tiles(extent().all());
    return stored;
}

StoredTiles Grid::stored_tiles(Rect rows) const {
    StoredTiles stored;
    std::uint32_t given = ~0U;
    std::uint32_t length = 0;
    const auto end_run = [&] {
        if (length > 0)
            stored.runs.push_back({length, static_cast<std::uint16_t>(given),
                                   static_cast<std::uint8_t>(given >> 16),
                                   static_cast<Sight>(given >> 24)});
    };
    extent().for_each_part(rows, [&](Rect level) {
        for (int y = level.y; y < level.bottom(); ++y) {
            const detail::Index first = tiles_->index_of({0, y});
            for (detail::Index index = first; index < first + level.width; ++index, ++length) {
                if (given_at(index) == given) continue;
                end_run();
                given = given_at(index);
                length = 0;
            }
        }
    });
    end_run();
    for (int layer = 0; layer < layer_count; ++layer) {
        if (map_.layers[layer].empty()) continue;
        std::vector<StoredTiles::Amounts>& runs = stored.layers[layer];
        extent().for_each_part(rows, [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                const std::uint16_t amount = map_.layers[layer][tiles_->index_of(tile)];
                if (runs.empty() || runs.back().hundredths != amount) runs.push_back({0, amount});
                ++runs.back().length;
            });
        });
        if (runs.size() == 1 && runs.front().hundredths == 0) runs.clear();
    }
    return stored;
}

void Grid::become(const StoredGrid& stored) {
    become_outline(stored);
    become_tiles(extent().all(), stored.tiles);
    for (const auto& [tile, toll] : stored.listed_tolls) set_toll(tile, toll);
}

void Grid::become_outline(const StoredGrid& stored) {
    if (bounds() != stored.map.bounds())
        *this = Grid(stored.map.width, stored.map.height, Cost::wall());
    set_levels(stored.map.levels);
    set_movement(stored.movement);
    set_body_width(stored.body_width);
    set_links(stored.links);
    set_doors(stored.doors);
    set_rubble(stored.rubble);
}

void Grid::become_tiles(Rect rows, const StoredTiles& stored) {
    // Neighbouring stretches that differ are one edit.
    constexpr int most_between = 32;
    Rect pending;
    std::vector<Cost> costs(width());
    std::vector<std::uint8_t> bars(width());
    std::vector<Sight> sights(width());
    const auto write_pending = [&] {
        const Rect area = std::exchange(pending, {});
        if (area.empty()) return;
        assign(area, std::span(costs).subspan(area.x, area.width));
        set_bars(area, std::span(bars).subspan(area.x, area.width));
        set_sight(area, std::span(sights).subspan(area.x, area.width));
    };
    detail::for_each_stretch(extent(), rows, stored.runs, [&](Rect stretch, StoredTiles::Run run) {
        std::fill_n(&costs[stretch.x], stretch.width, Cost::from_hundredths(run.hundredths));
        std::fill_n(&bars[stretch.x], stretch.width, run.bars);
        std::fill_n(&sights[stretch.x], stretch.width, run.sight);
        const std::uint32_t wanted =
            run.hundredths | run.bars << 16 | static_cast<unsigned>(run.sight) << 24;
        const detail::Index row = tiles_->index_of({0, stretch.y});
        for (int x = stretch.x; x < stretch.right(); ++x) {
            if (given_at(row + x) == wanted) continue;
            if (x - pending.right() > most_between) write_pending();
            pending = enclosing(pending, {x, stretch.y, 1, 1});
        }
        if (stretch.right() == width()) write_pending();
    });

    std::vector<std::uint16_t> amounts(width());
    for (const Layer layer : {toll_layer, congestion_layer, breaking_layer}) {
        if (stored.layers[layer].empty()) fill_layer(layer, rows, 0);
        detail::for_each_stretch(
            extent(), rows, stored.layers[layer], [&](Rect stretch, StoredTiles::Amounts run) {
                std::fill_n(&amounts[stretch.x], stretch.width, run.hundredths);
                if (stretch.right() == width())
                    assign_hundredths(layer, {0, stretch.y, width(), 1}, amounts);
            });
    }
}

void Grid::archive_history(detail::Archive& io) {
    if (io.loading()) origin_ = version() + 1;
    log_.archive(io, origin_);
    io.versions(*this, reset_at_);
    io(terms_);
    for (int level = 0; level < extent().levels; ++level) {
        Rect& used = tiles_->used[level];
        Rect loaded = used;
        io.area(loaded, extent().bounds(level));
        if (!io.loading()) continue;
        bool holds_all = true;
        if (io.checks() && enclosing(loaded, used) != loaded) {
            for_each_tile(used, [&](Point tile) {
                holds_all =
                    holds_all && (loaded.contains(tile) ||
                                  (ground(tile).is_wall() && amount_at(breaking_layer, tile) == 0));
            });
        }
        if (io.require(holds_all)) used = loaded;
    }
    extras_->regions.archive_history(io, origin_);
}

}  // namespace wayfare::pathing
