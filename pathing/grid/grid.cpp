#include "pathing/grid/grid.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/grid_extras.hpp"

namespace wayfare::pathing {
namespace {

int most_levels(Extent extent) {
    return static_cast<int>(
        std::min<std::int64_t>(max_levels, Grid::max_tiles / extent.bounds().area()));
}

/// The rules that say which steps there are, and what each costs over given tiles.
Movement steps_of(Movement movement) {
    return {movement.diagonals, movement.diagonal_length, movement.neighbours};
}

detail::Tiles tiles_of_size(int width, int height) {
    Grid::check_size(width, height);
    return {width, height};
}

}  // namespace

std::optional<std::string> refusal(Extent extent) {
    const std::string map =
        "a map of " + std::to_string(extent.width) + " x " + std::to_string(extent.height);
    if (std::min(extent.width, extent.height) < 1 ||
        std::max(extent.width, extent.height) > Grid::max_side)
        return map + " is outside the limit: each side must be from 1 to " +
               std::to_string(Grid::max_side);
    if (extent.levels >= 1 && extent.levels <= most_levels(extent)) return std::nullopt;
    return map + " can have from 1 to " + std::to_string(most_levels(extent)) + " levels";
}

void Grid::check_size(int width, int height) {
    check_extent({width, height});
}

void Grid::check_extent(Extent extent) {
    if (const auto reason = refusal(extent)) detail::refuse(*reason);
}

Grid::Map::Map(int width, int height) : counts(Cost{Cost::highest}.hundredths() + 1) {
    counts[0] = width * height;
}

Grid::Grid(int width, int height, Cost cost)
    : tiles_(std::make_unique<detail::Tiles>(tiles_of_size(width, height))),
      costs_(*tiles_),
      map_(width, height),
      extras_(std::make_unique<Extras>(*tiles_)),
      log_(bounds()) {
    fill(bounds(), cost);
    extras_->regions.invalidate(bounds(), 0);
    log_ = ChangeLog(bounds());
}

Grid::Grid(const Grid& other)
    : tiles_(std::make_unique<detail::Tiles>(*other.tiles_)),
      costs_(*tiles_),
      map_(other.map_),
      extras_(std::make_unique<Extras>(*other.extras_)),
      log_(other.log_),
      reset_at_(other.reset_at_),
      origin_(other.origin_),
      terms_(other.terms_) {}

Grid::Grid(Grid&& other) noexcept
    : tiles_(std::make_unique<detail::Tiles>(std::exchange(*other.tiles_, {1, 1}))),
      costs_(*tiles_),
      map_(std::exchange(other.map_, Map(1, 1))),
      extras_(std::exchange(other.extras_, std::make_unique<Extras>(*other.tiles_))),
      log_(bounds()),
      reset_at_(other.reset_at_),
      origin_(other.origin_) {
    log_ = std::exchange(other.log_, ChangeLog(other.bounds(), other.version()));
    other.note_reset();
}

Grid& Grid::operator=(Grid other) noexcept {
    *tiles_ = std::move(*other.tiles_);
    map_ = std::move(other.map_);
    extras_ = std::move(other.extras_);
    extras_->regions.forget_history();
    log_ = ChangeLog(extent().all(), version());
    note_reset();
    return *this;
}

Grid::~Grid() = default;

void Grid::set_levels(int levels) {
    const Extent wanted{width(), height(), levels};
    check_extent(wanted);
    const int before = extent().levels;
    if (levels == before) return;
    if (levels < before) {
        std::vector<Link> links = map_.links;
        std::vector<Door> doors = map_.doors;
        std::erase_if(links, [&](const Link& link) { return refusal(link, wanted); });
        std::erase_if(doors, [&](const Door& door) { return refusal(door, wanted); });
        set_links(std::move(links));
        set_doors(std::move(doors));
        const Rect dropped{0, levels * level_pitch, width(), max_levels * level_pitch};
        set_one_way(dropped, OneWay::none);
        for (int layer = 0; layer < layer_count; ++layer)
            fill_layer(static_cast<Layer>(layer), dropped, 0);
        fill(dropped, Cost::wall());
        set_sight(dropped, Sight::usual);
        regions();
    }
    tiles_->set_levels(levels, most_levels(wanted));
    extras_->regions.resize(*tiles_);
    if (!map_.ground.empty()) map_.ground.resize(tiles_->size(), 2 * tiles_->size());
    if (!map_.sight.empty()) map_.sight.resize(tiles_->size(), 2 * tiles_->size());
    for (detail::ZeroedArray<std::uint16_t>& layer : map_.layers) {
        if (!layer.empty()) layer.resize(tiles_->size(), 2 * tiles_->size());
    }
    map_.counts[0] += (levels - before) * width() * height();
    log_ = ChangeLog(extent().all(), version());
    note_reset();
}

bool Grid::is_flat() const {
    return extent().levels == 1 && tiles_->arrows == 0 && map_.links.empty();
}

std::optional<Distance> Grid::step_cost(Point from, Point to) const {
    if (!extent().contains(from) || !extent().contains(to)) return std::nullopt;
    if (const auto hop = tiles_->hop_cost(from, to)) [[unlikely]]
        return hop;
    return tiles_->step_between(from, to);
}

bool Grid::takes_link(Point from, Point to) const {
    return extent().contains(from) && extent().contains(to) && tiles_->hop_cost(from, to);
}

Rect Grid::places_covering(Rect area) const {
    const int ahead = body_width() / 2;
    return intersection({area.x - ahead, area.y - ahead, area.width + body_width() - 1,
                         area.height + body_width() - 1},
                        extent().bounds(std::min(level_of(area), extent().levels - 1)));
}

/// `area` lies on one level.
template <typename CostAt>
void Grid::edit(Rect area, CostAt cost_at) {
    extras_->row_copies.forget(area, extent());
    if (map_.ground.empty()) return log(store(area, cost_at));
    Rect& used = tiles_->used[level_of(area)];
    bool walls_change = false;
    for_each_tile(area, [&](Point tile) {
        const Cost cost = cost_at(tile);
        walls_change |= cost.is_wall() != map_.ground[tiles_->index_of(tile)].is_wall();
        map_.ground.set(tiles_->index_of(tile), cost);
        if (cost.is_wall()) return;
        if (!used.contains(tile)) used = enclosing(used, {tile.x, tile.y, 1, 1});
        if (!map_.layers[breaking_layer].empty())
            map_.layers[breaking_layer].set(tiles_->index_of(tile), 0);
    });
    derive_costs(area);
    // Where a wide body did not fit anyway, a wall changes no cost, but it does block sight.
    if (walls_change && body_width() > 1) log_.record({.area = area});
}

/// Brings the costs up to date with a change of the ground, a layer, the doors or the rules in
/// `area`.
void Grid::derive_costs(Rect area) {
    const int reach = map_.movement.wall_clearance > 0 ? clearance_reach : 0;
    tiles_->for_each_used_part(area, 0, [&](Rect part) {
        Rect remarked;
        log(store(places_covering(part.grown(reach)),
                  [&](Point tile) { return derive_cost(tile, remarked); }));
        if (remarked.empty()) return;
        tiles_->update_moves(remarked.grown(1));
        log_.record({.area = remarked, .cheaper = true, .dearer = true});
        extras_->regions.invalidate(remarked, version());
    });
}

void Grid::log(const Change& change) {
    if (change.area.empty()) return;
    log_.record(change);
    const auto has_an_end_there = [&](const Link& link) {
        return change.area.contains(link.from) || change.area.contains(link.to);
    };
    if (std::ranges::any_of(map_.links, has_an_end_there)) follow_links(change.area);
}

/// Writes the costs that searches see, and all that follows from them.
template <typename CostAt>
Change Grid::store(Rect area, CostAt cost_at) {
    detail::Tiles& tiles = *tiles_;
    std::vector<std::int32_t>& counts = map_.counts;
    int& cheapest = map_.cheapest;
    Change change;
    Rect walls_changed;
    for (int y = area.y; y < area.bottom(); ++y) {
        std::uint16_t* const row = &tiles.costs[tiles.index_of({0, y})];
        // Tiles that change alike are counted together.
        for (int x = area.x; x < area.right();) {
            const int before = row[x];
            const int after = cost_at(Point{x, y}).hundredths();
            Rect run{x, y, 1, 1};
            while (++x < area.right() && row[x] == before &&
                   cost_at(Point{x, y}).hundredths() == after)
                ++run.width;
            if (before == after) continue;
            std::fill_n(row + run.x, run.width, static_cast<std::uint16_t>(after));
            counts[before] -= run.width;
            counts[after] += run.width;
            const bool falls = before == 0 || (after != 0 && after < before);
            (falls ? change.cheaper : change.dearer) = true;
            if (falls && (cheapest == 0 || after < cheapest)) cheapest = after;
            change.area = enclosing(change.area, run);
            if (before == 0 || after == 0) walls_changed = enclosing(walls_changed, run);
        }
    }
    if (change.area.empty()) return change;

    if (counts[0] == extent().area()) cheapest = 0;
    while (counts[cheapest] == 0) ++cheapest;
    if (!walls_changed.empty()) {
        Rect& used = tiles.used[level_of(walls_changed)];
        used = enclosing(used, walls_changed);
        tiles.update_moves(walls_changed.grown(1));
        extras_->regions.invalidate(walls_changed, version() + 1);
    }
    extras_->jump_rows.update(tiles, change.area);
    return change;
}

void Grid::fill(Rect area, Cost cost) {
    extent().for_each_part(area, [&](Rect part) {
        if (cost.is_wall()) part = intersection(part, tiles_->used[level_of(part)]);
        edit(part, [cost](Point) { return cost; });
    });
}

void Grid::check_area(Rect area, std::size_t values) const {
    const Rect level = extent().bounds(std::min(level_of(area), extent().levels - 1));
    if (intersection(area, level).area() != area.area() ||
        values != static_cast<std::size_t>(area.area())) {
        detail::refuse("this needs an area on the map, and one value for each of its tiles");
    }
}

void Grid::assign(Rect area, std::span<const Cost> costs) {
    check_area(area, costs.size());
    edit(area, [&](Point tile) { return costs[detail::number_in(area, tile)]; });
}

void Grid::set_movement(Movement movement) {
    if (const auto reason = refusal(movement)) detail::refuse(*reason);
    const Movement before = map_.movement;
    if (movement.wall_clearance > 0) keep_ground();
    map_.movement = movement;
    tiles_->movement.turn_cost = movement.turn_cost;
    if (movement.turn_cost != before.turn_cost) ++terms_;
    if (movement.wall_clearance != before.wall_clearance) derive_costs(extent().all());
    if (steps_of(movement) != steps_of(before)) apply_rules();
}

void Grid::set_body_width(int width) {
    if (width < 1 || width > max_body_width) {
        detail::refuse("a body's width must be from 1 to " + std::to_string(max_body_width) +
                       " tiles");
    }
    if (width == body_width()) return;
    keep_ground();
    const int reach = std::max(width, std::exchange(map_.body_width, width));
    for (const Door& door : map_.doors) mark_doors(door.area.grown(reach));
    derive_costs(extent().all());
    apply_rules();
}

void Grid::apply_rules() {
    detail::Tiles& tiles = *tiles_;
    tiles.movement = map_.movement;
    tiles.wide_body = body_width() > 1;
    if (tiles.wide_body && tiles.movement.diagonals != Diagonals::never) {
        tiles.movement.diagonals = Diagonals::strict;
    }
    tiles.body_bars = {};
    if (tiles.wide_body && tiles.arrows > 0) gather_body_bars(extent().all());
    tiles.update_moves(extent().all());
    extras_->jump_rows.update(tiles, bounds());
    note_reset();
}

void Grid::note_reset() {
    log_.record({.area = extent().all(), .cheaper = true, .dearer = true});
    reset_at_ = version();
    tiles_->for_each_used_part(extent().all(), 0,
                               [&](Rect part) { extras_->regions.invalidate(part, version()); });
}

bool Grid::has_changed(Rect area, Version version) const {
    return std::ranges::any_of(changes_since(version), [&](const Change& change) {
        return !intersection(change.area, area).empty();
    });
}

const detail::JumpRows& Grid::jump_rows() const {
    return extras_->jump_rows.current(*tiles_);
}

const detail::Regions& Grid::regions() const {
    return extras_->regions.current(*tiles_);
}

std::int64_t Grid::region_work_since(Version version) const {
    return extras_->regions.work_since(*tiles_, version);
}

bool Grid::connected(Point a, Point b) const {
    if (!is_open(a) || !is_open(b)) return false;
    const detail::Regions& current = regions();
    return current.leads(current.region_of(a), current.region_of(b));
}

}  // namespace wayfare::pathing
