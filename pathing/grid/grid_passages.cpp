// How a Grid takes in its arrows, links and doors.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/failure.hpp"
#include "pathing/grid/grid.hpp"
#include "pathing/grid/grid_extras.hpp"

namespace wayfare::pathing {
namespace {

using detail::Tiles;

/// By OneWay: the bit of the straight direction that it forbids.
constexpr std::array<std::uint8_t, 5> bars_of_arrow{0, 1 << 2, 1 << 1, 1 << 3, 1 << 0};

void set_marks(Tiles& tiles, Point tile, unsigned which, unsigned marks) {
    const detail::Index index = tiles.index_of(tile);
    tiles.marks.set(index, static_cast<std::uint8_t>((tiles.marks[index] & ~which) | marks));
}

/// Those of both lists, but for what both start and end with. Throws unless `after` fits the map.
template <typename Passage>
std::vector<Passage> checked_differences(const std::vector<Passage>& before,
                                         const std::vector<Passage>& after, std::size_t most,
                                         const char* name, Extent map) {
    if (after.size() > most)
        detail::refuse("a map can have at most " + std::to_string(most) + " " + name);
    const auto [old_first, new_first] = std::ranges::mismatch(before, after);
    const auto [old_last, new_last] =
        std::mismatch(before.rbegin(), std::reverse_iterator(old_first), after.rbegin(),
                      std::reverse_iterator(new_first));
    for (const Passage& added : std::span(new_first, new_last.base())) {
        if (const auto reason = refusal(added, map)) detail::refuse(*reason);
    }
    std::vector<Passage> differing(old_first, old_last.base());
    differing.insert(differing.end(), new_first, new_last.base());
    return differing;
}

/// No passage is called by an empty name.
template <typename Passages>
auto find_named(Passages& passages, std::string_view name) {
    return std::ranges::find_if(
        passages, [&](const auto& passage) { return !name.empty() && passage.name == name; });
}

template <typename Passage>
std::vector<Passage> with_passage(std::vector<Passage> passages, Passage passage) {
    const auto namesake = find_named(passages, passage.name);
    (namesake != passages.end() ? *namesake : passages.emplace_back()) = std::move(passage);
    return passages;
}

template <typename Passage>
std::vector<Passage> without_passage(std::vector<Passage> passages, std::string_view name) {
    const auto namesake = find_named(passages, name);
    if (namesake != passages.end()) passages.erase(namesake);
    return passages;
}

}  // namespace

OneWay Grid::one_way(Point tile) const {
    if (!extent().contains(tile)) return OneWay::none;
    const unsigned bars = tiles_->marks[tiles_->index_of(tile)] & Tiles::barred;
    const auto arrow = std::ranges::find(bars_of_arrow, bars) - bars_of_arrow.begin();
    return static_cast<OneWay>(arrow % std::ssize(bars_of_arrow));
}

/// `area` lies on one level.
template <typename BarsAt>
void Grid::bar(Rect area, BarsAt bars_at) {
    Tiles& tiles = *tiles_;
    Change change;
    for_each_tile(area, [&](Point tile) {
        const unsigned before = tiles.marks[tiles.index_of(tile)] & Tiles::barred;
        const unsigned after = bars_at(tile, before);
        if (after == before) return;
        set_marks(tiles, tile, Tiles::barred, after);
        tiles.arrows += (after != 0 ? 1 : 0) - (before != 0 ? 1 : 0);
        change.cheaper |= (before & ~after) != 0;
        change.dearer |= (after & ~before) != 0;
        change.area = enclosing(change.area, {tile.x, tile.y, 1, 1});
    });
    if (change.area.empty()) return;
    extras_->row_copies.forget(change.area, extent());
    if (tiles.wide_body) {
        change.area = places_covering(change.area);
        gather_body_bars(change.area);
    }
    tiles.update_moves(change.area.grown(1));
    log_.record(change);
    extras_->regions.invalidate(change.area, version());
}

/// Works out Tiles::body_bars afresh for `area`.
void Grid::gather_body_bars(Rect area) {
    Tiles& tiles = *tiles_;
    if (tiles.body_bars.empty()) tiles.body_bars = detail::ZeroedArray<std::uint8_t>(tiles.size());
    extent().for_each_part(area, [&](Rect part) {
        const Rect level = extent().bounds(level_of(part));
        for_each_tile(part, [&](Point tile) {
            unsigned bars = 0;
            for_each_tile(intersection(body_at(tile), level),
                          [&](Point covered) { bars |= tiles.marks[tiles.index_of(covered)]; });
            tiles.body_bars.set(tiles.index_of(tile),
                                static_cast<std::uint8_t>(bars & Tiles::barred));
        });
    });
}

void Grid::set_bars(Rect row, std::span<const std::uint8_t> bars) {
    bar(row, [&](Point tile, unsigned) { return bars[tile.x - row.x]; });
}

void Grid::set_one_way(Rect area, OneWay arrow) {
    const unsigned bars = bars_of_arrow.at(static_cast<std::size_t>(arrow));
    if (bars == 0 && tiles_->arrows == 0) return;
    extent().for_each_part(area,
                           [&](Rect part) { bar(part, [&](Point, unsigned) { return bars; }); });
}

void Grid::set_links(std::vector<Link> links) {
    Rect area;
    for (const Link& link : checked_differences(map_.links, links, max_links, "links", extent()))
        area = enclosing(area, {link.from.x, link.from.y, 1, 1});
    map_.links = std::move(links);
    follow_links(area);
}

void Grid::set_link(Link link) {
    set_links(with_passage(links(), std::move(link)));
}

bool Grid::remove_link(std::string_view name) {
    const std::size_t before = links().size();
    set_links(without_passage(links(), name));
    return links().size() < before;
}

/// Brings the hops that have an end in `area` up to date. One that comes or goes is logged at both
/// its ends, so whatever follows the log need look no farther than for any other step.
void Grid::follow_links(Rect area) {
    std::vector<detail::Hop> usable;
    for (const Link& link : map_.links) {
        if (!(area.contains(link.from) || area.contains(link.to)) || !is_open(link.from) ||
            !is_open(link.to))
            continue;
        const Distance cost = std::max<Distance>(1, std::llround(link.cost * distance_per_cost));
        usable.push_back({link.from, link.to, cost});
        if (!link.one_way) usable.push_back({link.to, link.from, cost});
    }
    Tiles& tiles = *tiles_;
    const std::vector<detail::Hop> differing = tiles.hops.replace(area, std::move(usable));
    if (differing.empty()) return;

    for (const detail::Hop& hop : differing) {
        const bool came = tiles.hops.cost_between(hop.from, hop.to) == hop.cost;
        for (const Point end : {hop.from, hop.to}) {
            set_marks(tiles, end, Tiles::port,
                      std::ranges::binary_search(tiles.hops.ports(), end) ? Tiles::port : 0);
            log_.record({.area = {end.x, end.y, 1, 1}, .cheaper = came, .dearer = !came});
        }
    }
    extras_->regions.invalidate({}, version());
}

void Grid::set_doors(std::vector<Door> doors) {
    const std::vector<Door> differing =
        checked_differences(map_.doors, doors, max_doors, "doors", extent());
    if (differing.empty()) return;
    keep_ground();
    const auto is_timed = [](const Door& door) { return door.open && door.timetable; };
    map_.doors = std::move(doors);
    tiles_->door_index = detail::DoorIndex(map_.doors, extent());
    map_.timetables = std::ranges::any_of(map_.doors, is_timed);
    map_.openable_doors = std::ranges::any_of(map_.doors, &Door::opening_cost);
    if (std::ranges::any_of(differing, is_timed)) ++terms_;
    for (const Door& door : differing) mark_doors(places_covering(door.area));
    for (const Door& door : differing) {
        derive_costs(door.area);
        if (!door.open && body_width() > 1) log_.record({.area = door.area});  // It blocks sight.
    }
}

void Grid::set_door(Door door) {
    set_doors(with_passage(doors(), std::move(door)));
}

bool Grid::remove_door(std::string_view name) {
    const std::size_t before = doors().size();
    set_doors(without_passage(doors(), name));
    return doors().size() < before;
}

bool Grid::set_door_open(std::string_view name, bool open) {
    const auto found = find_named(doors(), name);
    if (found == doors().end()) return false;
    if (found->open != open) {
        Door door = *found;
        door.open = open;
        set_door(std::move(door));
    }
    return true;
}

void Grid::mark_doors(Rect area) {
    const auto mark = [&](Rect part, unsigned which, unsigned marks) {
        extent().for_each_part(intersection(part, area), [&](Rect on_map) {
            for_each_tile(on_map, [&](Point tile) { set_marks(*tiles_, tile, which, marks); });
        });
    };
    mark(area, Tiles::shut | Tiles::timetable, 0);
    detail::for_each_door_near(*this, area, [&](const Door& door) {
        if (!door.open) mark(door.area, Tiles::shut, Tiles::shut);
        if (door.open && door.timetable)
            mark(places_covering(door.area), Tiles::timetable, Tiles::timetable);
    });
}

void Grid::take_closures(const Grid& live, Rect area) {
    extent().for_each_part(area.grown(body_width() / 2), [&](Rect part) {
        std::vector<Cost> costs;
        costs.reserve(part.area());
        for_each_tile(part, [&](Point tile) {
            costs.push_back(live.is_blocked(tile) ? Cost::wall() : ground(tile));
            // A wall that comes and goes may never stand for long enough to be broken.
            if (amount_at(breaking_layer, tile) > 0 && live.is_blocked(tile))
                set_break_cost({tile.x, tile.y, 1, 1}, 0);
        });
        assign(part, costs);
        const Tiles& theirs = *live.tiles_;
        if (theirs.arrows == 0) return;
        bar(part, [&](Point tile, unsigned own) {
            return own | (theirs.marks[theirs.index_of(tile)] & Tiles::barred);
        });
    });

    std::vector<Link> kept;
    for (const Link& link : map_.links) {
        const bool there = live.tiles().hops.cost_between(link.from, link.to).has_value();
        const bool back = !link.one_way && live.tiles().hops.cost_between(link.to, link.from);
        if (there || back)
            kept.push_back({there ? link.from : link.to, there ? link.to : link.from, link.cost,
                            there != back, link.name});
    }
    if (kept != map_.links) set_links(std::move(kept));
}

}  // namespace wayfare::pathing
