#include "engine/world/trails.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <limits>
#include <queue>

#include "engine/world/landscapes.hpp"

namespace wayfare::landscape {
namespace {

constexpr std::array<Point, 8> lattice_steps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};

int octile_length(Point offset) {
    const int across = std::abs(offset.x);
    const int down = std::abs(offset.y);
    return 5 * std::max(across, down) + 2 * std::min(across, down);
}

Point cell_of(Point tile) {
    return {tile.x / Field::spacing, tile.y / Field::spacing};
}

void draw_line(Point from, Point to, const std::function<void(Point)>& draw) {
    const Point offset = to - from;
    const int steps = std::max({1, std::abs(offset.x), std::abs(offset.y)});
    for (int step = 0; step <= steps; ++step) {
        draw({(from.x * steps + offset.x * step + steps / 2) / steps,
              (from.y * steps + offset.y * step + steps / 2) / steps});
    }
}

/// Averages each point with its neighbours, several times over. The ends stay.
void round_corners(std::vector<Point>& points) {
    for (int pass = 0; pass < 10; ++pass) {
        Point before = points.front();
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Point sum = before + points[i] + points[i] + points[i + 1];
            before = std::exchange(points[i], {(sum.x + 2) / 4, (sum.y + 2) / 4});
        }
    }
}

}  // namespace

std::vector<std::pair<int, int>> shortest_links(std::span<const Point> places) {
    std::vector<std::pair<int, int>> links;
    for (int place = 1; place < std::ssize(places); ++place) links.emplace_back(0, place);
    const auto length = [&](std::pair<int, int> link) {
        return squared_length(places[link.first] - places[link.second]);
    };
    // Prim's algorithm: the links after `next` hold each place's nearest one in the tree so far.
    for (auto next = links.begin(); next != links.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, links.end(), {}, length));
        for (auto later = next + 1; later != links.end(); ++later) {
            if (length({next->second, later->second}) < length(*later)) later->first = next->second;
        }
    }
    return links;
}

Trails::Trails(Rect map, const std::function<int(Point)>& effort_at)
    : lattice_{0, 0, (map.width - 1) / Field::spacing + 1, (map.height - 1) / Field::spacing + 1} {
    nodes_.reserve(lattice_.area());
    for (int y = 0; y < map.height; y += Field::spacing) {
        for (int x = 0; x < map.width; x += Field::spacing) nodes_.push_back({effort_at({x, y})});
    }
}

void Trails::add(Point from, Point to, const std::function<void(Point)>& draw) {
    const std::vector<Point> cells = cheapest_cells(cell_of(from), cell_of(to));
    for (const Point end : {snapped(from), snapped(to)}) {
        // An earlier trail may pass through this cell a little way off.
        const Point cell = cell_of(end);
        if (!node(cell).drawn_at) node(cell).drawn_at = end;
        draw_line(end, *node(cell).drawn_at, draw);
    }
    std::size_t start = 0;
    for (std::size_t end = 1; end < cells.size(); ++end) {
        if (!node(cells[end]).drawn_at) continue;
        draw_stretch(std::span(cells).subspan(start, end - start + 1), draw);
        start = end;
    }
    for (const Point cell : cells) node(cell).effort = least_effort;
}

std::vector<Point> Trails::cheapest_cells(Point from, Point to) {
    const Rect ends = pathing::enclosing({from.x, from.y, 1, 1}, {to.x, to.y, 1, 1});
    const Rect area = intersection(ends.grown(std::max(ends.width, ends.height) / 2), lattice_);
    struct Visit {
        int effort = std::numeric_limits<int>::max();
        Point parent;
    };
    std::vector<Visit> visits(area.area());
    const auto visit = [&](Point cell) -> Visit& {
        return visits[(cell.y - area.y) * area.width + cell.x - area.x];
    };
    const auto estimate = [&](Point cell) {
        return visit(cell).effort + least_effort * octile_length(to - cell);
    };

    using Entry = std::pair<int, Point>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    visit(from).effort = 0;
    open.emplace(estimate(from), from);
    while (open.top().second != to) {
        const auto [queued_estimate, cell] = open.top();
        open.pop();
        if (queued_estimate != estimate(cell)) continue;
        for (const Point step : lattice_steps) {
            const Point next = cell + step;
            if (!area.contains(next)) continue;
            const int effort = visit(cell).effort + node(next).effort * octile_length(step);
            if (effort >= visit(next).effort) continue;
            visit(next) = {effort, cell};
            open.emplace(estimate(next), next);
        }
    }
    std::vector<Point> cells{to};
    while (cells.back() != from) cells.push_back(visit(cells.back()).parent);
    return cells;
}

void Trails::draw_stretch(std::span<const Point> cells, const std::function<void(Point)>& draw) {
    constexpr int fine = 64;  // Parts of a tile, so that averaging loses nothing that shows.
    std::vector<Point> points;
    for (const Point cell : cells) {
        const Point tile =
            node(cell).drawn_at.value_or(Point{cell.x * Field::spacing, cell.y * Field::spacing});
        points.push_back({tile.x * fine, tile.y * fine});
    }
    round_corners(points);
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const Point tile{(points[i].x + fine / 2) / fine, (points[i].y + fine / 2) / fine};
        node(cells[i]).drawn_at = tile;
        draw_line(*node(cells[i - 1]).drawn_at, tile, draw);
    }
}

}  // namespace wayfare::landscape
