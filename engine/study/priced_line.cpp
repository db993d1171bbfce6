#include "engine/study/priced_line.hpp"

#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include <algorithm>

#include "engine/study/lines.hpp"
#include "pathing/route/price.hpp"

namespace wayfare {
namespace {

/// What a segment's true length is multiplied by under these rules.
double stretch_of(Location from, Location to, pathing::Movement movement) {
    const bool diagonal = std::abs(to.x - from.x) == std::abs(to.y - from.y);
    const bool textbook = movement.diagonal_length == pathing::DiagonalLength::textbook;
    return diagonal && textbook ? 1.4 / std::numbers::sqrt2 : 1;
}

/// The wall that keeps a line from passing the corner between two tiles, if there is one.
std::optional<Point> wall_at_corner(const pathing::Grid& grid, Point from, Point to) {
    if (from.x == to.x || from.y == to.y || grid.step_cost(from, to)) return std::nullopt;
    for (const Point side : {Point{from.x, to.y}, Point{to.x, from.y}}) {
        if (!grid.is_open(side)) return side;
    }
    return std::nullopt;
}

}  // namespace

namespace {

/// What a line costs with its turns, if it is all of whole steps and links.
std::optional<double> price_as_steps(const pathing::Grid& grid, std::span<const Location> line) {
    std::vector<Point> path;
    for (const Location point : line) {
        const std::optional<Point> tile = centred_on(point);
        if (!tile) return std::nullopt;
        if (path.empty() || path.back() != tile) path.push_back(*tile);
    }
    return pathing::price_steps(grid, path);
}

}  // namespace

PricedLine price_line(std::vector<Location> line, const World& world, const pathing::Grid& grid) {
    PricedLine priced{std::move(line), std::vector<PricedLine::Item>(world.palette.size())};
    const auto item_at = [&](Point tile) -> PricedLine::Item& {
        return priced.by_terrain[world.map.at(tile).terrain];
    };
    std::optional<Point> last;
    for (std::size_t i = 1; i < priced.line.size(); ++i) {
        if (const auto cost = link_cost(grid, priced.line[i - 1], priced.line[i])) {
            ++priced.links;
            priced.cost_of_links += *cost;
            last.reset();
            continue;
        }
        priced.blocked |= level_of(priced.line[i - 1]) != level_of(priced.line[i]);
        const double stretch = stretch_of(priced.line[i - 1], priced.line[i], grid.movement());
        for (const Crossing& crossing :
             crossings_of(std::span(priced.line).subspan(i - 1, 2), grid)) {
            // A line along the map's edge is counted to the tile beyond it.
            if (!grid.extent().contains(crossing.tile)) continue;
            PricedLine::Item& item = item_at(crossing.tile);
            item.length += stretch * crossing.length;
            item.cost += stretch * crossing.length * grid.cost(crossing.tile).value();
            item.blocked |= !grid.is_open(crossing.tile);
            if (const auto wall =
                    wall_at_corner(grid, last.value_or(crossing.tile), crossing.tile)) {
                item_at(*wall).blocked = true;
            }
            const bool against_arrow = last && *last != crossing.tile && grid.is_open(*last) &&
                                       !grid.step_cost(*last, crossing.tile) &&
                                       grid.step_cost(crossing.tile, *last);
            item.blocked |= against_arrow;
            last = crossing.tile;
        }
    }
    for (const PricedLine::Item& item : priced.by_terrain) {
        priced.length += item.length;
        priced.cost += item.cost;
        priced.blocked |= item.blocked;
    }
    priced.cost += priced.cost_of_links;
    if (const auto whole =
            grid.movement().turn_cost > 0 ? price_as_steps(grid, priced.line) : std::nullopt) {
        priced.cost_of_turns = std::max(0.0, *whole - priced.cost);
        priced.cost += priced.cost_of_turns;
    }
    return priced;
}

}  // namespace wayfare
