#include "pathing/navigate/orders/formations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {
namespace {

using Numbers = std::vector<std::size_t>;

Point rounded(double x, double y) {
    return {static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5))};
}

std::int64_t dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

double length_of(Point span) {
    return std::sqrt(static_cast<double>(dot(span, span)));
}

/// The numbers below `count`, in order of a key.
template <typename Key>
Numbers sorted_by(std::size_t count, Key key) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::ranges::stable_sort(numbers, {}, key);
    return numbers;
}

bool take(std::set<Point>& taken, Rect body) {
    bool is_free = true;
    for_each_tile(body, [&](Point tile) { is_free = is_free && !taken.contains(tile); });
    if (is_free) for_each_tile(body, [&](Point tile) { taken.insert(tile); });
    return is_free;
}

/// The first tile that `suits`, going outwards from `centre` for at most so many rings.
template <typename Suits>
std::optional<Point> nearest_that(Point centre, int most_rings, Suits suits) {
    for (int ring = 0; ring <= most_rings; ++ring) {
        for (int aside = 0; aside <= ring; ++aside) {
            for (const Point out : std::span(steps).first(4)) {
                for (const int side : {aside, -aside}) {
                    const Point tile{centre.x + out.x * ring - out.y * side,
                                     centre.y + out.y * ring + out.x * side};
                    if (suits(tile)) return tile;
                }
            }
        }
    }
    return std::nullopt;
}

/// The agents that stand together, and the tile at their middle.
struct Core {
    Point middle;
    double radius = 0;
    bool has_shape = false;  ///< Whether they are neither scattered nor in a heap.
};

Core core_of(std::span<const Footprint> members, int width) {
    const auto median = [&](auto value_of) {
        return value_of(sorted_by(members.size(), value_of)[members.size() / 2]);
    };
    const Point centre{median([&](std::size_t i) { return flattened(members[i].tile).x; }),
                       median([&](std::size_t i) { return flattened(members[i].tile).y; })};
    const auto gap = [&](std::size_t i) { return length_of(flattened(members[i].tile) - centre); };
    const double limit = 2.5 * median(gap) + 3 * width;

    std::set<Point> tiles;
    Rect box;
    Location sum;
    std::int64_t count = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (gap(i) > limit) continue;
        const Point tile = flattened(members[i].tile);
        tiles.insert(tile);
        box = enclosing(box, {tile.x, tile.y, 1, 1});
        sum = {sum.x + tile.x, sum.y + tile.y};
        ++count;
    }
    constexpr int widest_spacing = 5;
    Core core{rounded(sum.x / static_cast<double>(count), sum.y / static_cast<double>(count))};
    for (const Point tile : tiles)
        core.radius = std::max(core.radius, length_of(tile - core.middle));
    core.has_shape = 2 * std::ssize(tiles) >= count &&
                     box.area() <= count * widest_spacing * widest_spacing * width * width;
    return core;
}

/// Rows are filled from the front by those that are farthest forward.
void form_rows(std::span<Footprint> members, const Formation& formation, Point facing, int width) {
    const auto count = static_cast<int>(members.size());
    const int square = static_cast<int>(std::ceil(std::sqrt(count)));
    const int abreast = std::min(count, formation.shape == Formation::Shape::line     ? count
                                        : formation.shape == Formation::Shape::column ? 2
                                        : formation.abreast > 0 ? formation.abreast
                                                                : square);
    const int rows = (count + abreast - 1) / abreast;
    // Neighbours are a body apart in x or y, so that they fall on different tiles.
    const double scale =
        static_cast<double>(width) / std::max(std::abs(facing.x), std::abs(facing.y));
    const Point right{-facing.y, facing.x};
    const auto along = [&](Point way) {
        return [&members, way](std::size_t i) { return -dot(flattened(members[i].tile), way); };
    };
    Numbers numbers = sorted_by(members.size(), along(facing));
    for (int row = 0; row < rows; ++row) {
        const int size = std::min(abreast, count - row * abreast);
        const std::span rank = std::span(numbers).subspan(std::size_t{1} * row * abreast, size);
        std::ranges::stable_sort(rank, {}, along(right));
        for (int file = 0; file < size; ++file) {
            const int ahead = (rows - 1) / 2 - row;
            const int aside = (size - 1) / 2 - file;
            members[rank[file]].offset = rounded(scale * (ahead * facing.x + aside * right.x),
                                                 scale * (ahead * facing.y + aside * right.y));
        }
    }
}

/// Two agents whose ways would cross exchange their offsets. That lowers the sum of the squared
/// distances, so it ends.
void uncross(std::span<Footprint> members) {
    constexpr std::size_t most_members = 256;
    for (bool has_swapped = members.size() <= most_members; std::exchange(has_swapped, false);) {
        for (Footprint& one : members) {
            for (Footprint& other : members) {
                if (dot(flattened(one.tile) - flattened(other.tile), *one.offset - *other.offset) >=
                    0)
                    continue;
                std::swap(one.offset, other.offset);
                has_swapped = true;
            }
        }
    }
}

}  // namespace

void choose_offsets(std::span<Footprint> members, const Formation& formation, Point goal) {
    if (std::ranges::all_of(members, [](const Footprint& one) { return one.offset.has_value(); }))
        return;
    int width = 1;
    for (const Footprint& one : members) width = std::max(width, one.grid->body_width());
    const Core core = core_of(members, width);
    if (formation.shape == Formation::Shape::keep && core.has_shape) {
        // A straggler gets a place at the edge, on its own side.
        for (Footprint& one : members) {
            const Point span = flattened(one.tile) - core.middle;
            const double share =
                std::min(1.0, (core.radius + width) / std::max(1.0, length_of(span)));
            one.offset = rounded(span.x * share, span.y * share);
        }
    } else {
        const Point towards = flattened(goal) - core.middle;
        form_rows(members, formation,
                  formation.facing.value_or(towards == Point{} ? Point{1, 0} : towards), width);
        uncross(members);
    }

    std::set<Point> taken;
    std::vector<Footprint*> crowded_out;
    for (Footprint& one : members) {
        if (!take(taken, one.grid->body_at(*one.offset))) crowded_out.push_back(&one);
    }
    for (Footprint* const one : crowded_out)
        one->offset = nearest_that(*one->offset, Grid::max_side, [&](Point offset) {
            return take(taken, one->grid->body_at(offset));
        });
}

std::vector<std::optional<Point>> places_round(Point middle, std::span<const Footprint> members,
                                               std::set<Point> taken, NearFlood& flood,
                                               std::int64_t& work) {
    constexpr int nearby = 4;
    std::vector<std::optional<Point>> places(members.size());
    const Numbers inner_first = sorted_by(
        members.size(), [&](std::size_t i) { return dot(*members[i].offset, *members[i].offset); });
    const double reach = 1.5 * length_of(*members[inner_first.back()].offset) + nearby;
    std::vector<const Grid*> grids;
    std::size_t room_needed = taken.size();
    for (const Footprint& one : members) {
        if (std::ranges::count(grids, one.grid) == 0) grids.push_back(one.grid);
        room_needed += 2 * static_cast<std::size_t>(one.grid->body_at({}).area());
    }
    std::ranges::stable_sort(grids, std::greater<>(), &Grid::body_width);

    for (const Grid* const grid : grids) {
        if (!grid->is_open(middle)) continue;
        flood.reset(grid->extent());
        flood.offer(middle, 0);
        std::vector<Point> outwards;
        while (const std::optional<int> node = flood.settle()) {
            const NearFlood::Node here = flood[*node];
            if (to_cost(here.cost) > reach && outwards.size() > room_needed) break;
            outwards.push_back(here.tile);
            for_each_move(*grid, here.tile, Way::forward, [&](Point next, Distance /*cost*/) {
                const double length = length_of(next - here.tile);
                if (length < 2 && !is_in_timed_door(*grid, next))
                    flood.offer(next, here.cost + std::llround(length * distance_per_cost), *node);
            });
        }
        work += flood.work();

        const auto suits = [&](Point tile) {
            return flood.find(tile) != NearFlood::none && grid->can_stand_on(tile) &&
                   take(taken, grid->body_at(tile));
        };
        auto next_out = outwards.begin();
        for (const int rings : {0, nearby}) {
            for (const std::size_t i : inner_first) {
                if (members[i].grid != grid || places[i]) continue;
                places[i] = nearest_that(middle + *members[i].offset, rings, suits);
                if (places[i] || rings == 0) continue;
                next_out = std::find_if(next_out, outwards.end(), suits);
                if (next_out != outwards.end()) places[i] = *next_out;
            }
        }
    }
    return places;
}

}  // namespace wayfare::pathing::detail
