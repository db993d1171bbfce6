#include "pathing/guide/head_start.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>

#include "pathing/guide/blocks/block_trip.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double work_per_link = 1.0 / 24;

/// A path that grows by steps that can be taken back, up to a cost or a timed door.
class Stretch {
public:
    Stretch(const Tiles& tiles, Point from, Distance most)
        : path{from}, tiles_(tiles), index_(tiles.index_of(from)), left_(most) {}

    /// Nothing for a step that cannot be taken back.
    std::optional<Distance> cost_of(int direction) const {
        if (direction >= 8 || (tiles_.moves[index_] >> direction & 1) == 0) return std::nullopt;
        const Index next = index_ + tiles_.offsets[direction];
        if ((tiles_.moves[next] >> (direction ^ 1) & 1) == 0) return std::nullopt;
        return tiles_.step_cost(index_, direction);
    }

    /// Returns whether it could take the step.
    bool step(int direction) {
        const std::optional<Distance> cost = cost_of(direction);
        return cost && go_to(path.back() + steps[direction], *cost);
    }

    /// The same for a hop.
    bool hop_to(Point tile) {
        const std::optional<Distance> cost = tiles_.hop_cost(path.back(), tile);
        const std::optional<Distance> back = tiles_.hop_cost(tile, path.back());
        return cost && back && *back <= *cost && go_to(tile, *cost);
    }

    std::vector<Point> path;

private:
    bool go_to(Point tile, Distance cost) {
        constexpr std::size_t most_steps = 128;
        const Index index = tiles_.index_of(tile);
        if (cost > left_ || path.size() > most_steps || (tiles_.marks[index] & Tiles::timed) != 0)
            return false;
        left_ -= cost;
        index_ = index;
        path.push_back(tile);
        return true;
    }

    const Tiles& tiles_;
    Index index_;
    Distance left_;
};

int tiles_between(Point one, Point other) {
    const Point span = span_between(one, other);
    return std::max(std::abs(span.x), std::abs(span.y));
}

/// The link on this level by which the target looks nearest, unless it looks as near without.
std::optional<Hop> promising_hop(const Grid& grid, Point from, Point target, WorkMeter& meter) {
    const Distance step = cheapest_step(grid);
    const auto guess_from = [&](Point tile) {
        const int levels = std::abs(level_of(tile) - level_of(target));
        return (tiles_between(tile, target) + Distance{4} * Grid::max_side * levels) * step;
    };
    std::optional<Hop> best;
    Distance least = guess_from(from);
    for (const Hop& hop : grid.tiles().hops.all()) {
        const Distance guess = tiles_between(from, hop.from) * step + hop.cost + guess_from(hop.to);
        if (guess >= least || level_of(hop.from) != level_of(from)) continue;
        best = hop;
        least = guess;
    }
    meter.spend(work_per_link * static_cast<double>(grid.tiles().hops.all().size()));
    return best;
}

/// Takes up to `most_steps` towards a tile, and keeps along any wall that it meets.
void head_straight_for(Point target, int most_steps, Stretch& stretch) {
    constexpr std::size_t remembered = 16;
    const auto along = [](Point step, Point way) { return step.x * way.x + step.y * way.y; };
    for (Point heading; std::ssize(stretch.path) <= most_steps && stretch.path.back() != target;) {
        const Point apart = target - stretch.path.back();
        const int length = tiles_between(stretch.path.back(), target);
        const auto recent = std::span(stretch.path).last(std::min(remembered, stretch.path.size()));
        int best = 8;
        std::pair<bool, double> best_merit;
        for (int d = 0; d < 8; ++d) {
            const std::optional<Distance> cost = stretch.cost_of(d);
            if (!cost || std::ranges::count(recent, recent.back() + steps[d]) > 0) continue;
            const int gain = along(steps[d], apart);
            const std::pair merit =
                2 * gain >= length
                    ? std::pair(true, gain / static_cast<double>(*cost))
                    : std::pair(false, gain + 0.5 * length * along(steps[d], heading));
            if (best < 8 && merit <= best_merit) continue;
            best = d;
            best_merit = merit;
        }
        if (!stretch.step(best)) return;
        heading = steps[best];
    }
}

/// With no link on the way, it ends half way at the latest.
void head_blindly_for(const Grid& grid, Point target, Stretch& stretch, WorkMeter& meter) {
    constexpr int most_steps = 48;
    const Point from = stretch.path.front();
    if (const std::optional<Hop> hop = promising_hop(grid, from, target, meter)) {
        head_straight_for(hop->from, most_steps, stretch);
        if (stretch.path.back() == hop->from) stretch.hop_to(hop->to);
    } else if (level_of(from) == level_of(target)) {
        head_straight_for(target, std::min(most_steps, tiles_between(from, target) / 2), stretch);
    }
}

/// The nearest portal of its sector that a tile is joined to.
std::optional<Portal> portal_near(const Sectors& sectors, Point tile) {
    const Sector& sector = sectors[sectors.layout().at(tile)];
    std::optional<Portal> nearest;
    int least = 0;
    for (int place = 0; place < std::ssize(sector.portals()); ++place) {
        const Point apart = sector.portals()[place].tile() - tile;
        const int gap = apart.x * apart.x + apart.y * apart.y;
        if ((nearest && gap >= least) || (gap > 0 && sector.arrow(place, tile, Way::backward) >= 8))
            continue;
        nearest = sector.portals()[place];
        least = gap;
    }
    return nearest;
}

/// A portal, and what the way through it to a landmark costs, as a value of the landmarks' table.
struct Exit {
    Portal portal{};
    Distance value = LandmarkTable::far;
};

/// Goes from portal to portal towards the landmark of a column, while that is farther off than it
/// is from the target.
void descend(const SectorGuide& guide, const Tiles& tiles, int column, Portal next,
             Distance at_target, Stretch& stretch, WorkMeter& meter) {
    constexpr double work_per_sector = 8;
    const Sectors& sectors = guide.sectors();
    const auto value_at = [&](Portal portal) -> Distance {
        return guide.landmarks().table().row(portal.node)[column];
    };
    // The sector on the way to `next`, or -1 for a hop.
    for (int number = sectors.layout().at(stretch.path.back());;) {
        if (number < 0 && !stretch.hop_to(next.tile())) return;
        const int place = sectors.place_in(number, next.node);
        while (stretch.path.back() != next.tile()) {
            if (!stretch.step(sectors[number].arrow(place, stretch.path.back(), Way::forward)))
                return;
        }
        meter.spend(work_per_sector);
        Exit best;
        const auto consider = [&](Portal portal, Distance cost) {
            if (value_at(portal) + cost < best.value && value_at(portal) < value_at(next))
                best = {portal, value_at(portal) + cost};
        };
        number = sectors.sector_after(next.node) + sectors.sector_before(next.node) - number;
        if (number < 0) {
            for (const Hop& hop : tiles.hops.at(next.tile())) {
                if (const auto port = sectors.port_at(hop.to))
                    consider(*port, hop.cost / Sector::unit);
            }
        } else if (const int entrance = sectors.place_in(number, next.node);
                   entrance >= 0 && sectors[number].portals()[entrance] == next) {
            const std::uint32_t* cost = sectors[number].costs_from(entrance);
            for (const Portal portal : sectors[number].portals()) consider(portal, *cost++);
        }
        if (best.value >= LandmarkTable::origin / 2 || value_at(best.portal) < at_target) return;
        next = best.portal;
    }
}

/// Returns whether any landmark lies behind the target.
bool head_for_a_landmark(const SectorGuide& guide, const Tiles& tiles, Point target,
                         Stretch& stretch, WorkMeter& meter) {
    const Sectors& sectors = guide.sectors();
    const LandmarkTable& table = guide.landmarks().table();
    const unsigned columns = guide.landmarks().nearly_current();
    const std::optional<Portal> end = portal_near(sectors, target);
    if (columns == 0 || !end) return false;

    const Point from = stretch.path.front();
    std::array<Exit, LandmarkTable::most_columns> exits;
    for (const auto& [portal, cost] :
         sectors[sectors.layout().at(from)].approaches(tiles, from, Way::forward)) {
        meter.spend(Sector::work_per_approach);
        for (int column = 0; column < table.columns(); ++column) {
            const Distance value = table.row(portal.node)[column] + cost / Sector::unit;
            if (value < exits[column].value) exits[column] = {portal, value};
        }
    }
    const LandmarkTable::Value* const at_target = table.row(end->node);
    std::optional<int> chosen;
    Distance most_gain = 0;
    for (unsigned left = columns; left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        const Distance gain = exits[column].value - at_target[column];
        if (exits[column].value == LandmarkTable::far || gain <= most_gain) continue;
        chosen = column;
        most_gain = gain;
    }
    if (chosen)
        descend(guide, tiles, *chosen, exits[*chosen].portal, at_target[*chosen], stretch, meter);
    return chosen.has_value();
}

}  // namespace

std::vector<Point> head_start(const Guides& guides, Point from, Point target, Distance most,
                              WorkMeter& meter) {
    const Tiles& tiles = guides.grid().tiles();
    Stretch stretch(tiles, from, most);
    const auto guide = built_sectors(&guides);
    const bool is_guided = guide && head_for_a_landmark(*guide, tiles, target, stretch, meter);
    if (!is_guided) head_blindly_for(guides.grid(), target, stretch, meter);
    meter.spend(8 + static_cast<double>(stretch.path.size()) * (is_guided ? 0.25 : 1.5));
    return std::move(stretch.path);
}

// A route that takes links must first get to one, and from the last to its goal.
Distance least_cost_by_distance(const Grid& grid, Point from, Point to, WorkMeter& meter) {
    const DistanceMeasure measure(grid, Heuristic::octile);
    const Distance direct = measure.between(from, to);
    if (share_left_by_links(grid) == 1) return direct;
    Distance to_a_link = direct;
    Distance from_a_link = direct;
    for (const Hop& hop : grid.tiles().hops.all()) {
        to_a_link = std::min(to_a_link, measure.between(from, hop.from) + hop.cost);
        from_a_link = std::min(from_a_link, measure.between(hop.to, to));
    }
    meter.spend(work_per_link * static_cast<double>(grid.tiles().hops.all().size()));
    return std::min(direct, to_a_link + from_a_link);
}

Distance least_cost_by_landmarks(const Guides& guides, Point from, Point to, WorkMeter& meter) {
    BlockTrip trip(guides.grid(), &guides);
    trip.begin(from, {&to, 1}, false);
    while (!trip.prepared()) trip.prepare_more(meter);
    return trip.least_cost(meter);
}

}  // namespace wayfare::pathing::detail
