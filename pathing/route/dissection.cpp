#include "pathing/route/dissection.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr CostMatrix::Effort effort_per_work = 256;

/// A part with no more tiles is not cut.
constexpr int most_uncut = 24;

int reach_of_a_step(const Tiles& tiles) {
    return tiles.movement.neighbours == Neighbours::sixteen ? 2 : 1;
}

}  // namespace

double Dissection::estimate(const Grid& grid, std::size_t starts, std::size_t goals) {
    constexpr double most_bytes = 256 << 20;
    const Tiles& tiles = grid.tiles();
    double area = 1;
    double line = 0;  // The tiles of the longest.
    for (const Rect used : tiles.used) {
        area += static_cast<double>(used.area());
        line = std::max<double>(line, std::min(used.width, used.height) * reach_of_a_step(tiles));
    }
    const auto ports = static_cast<double>(tiles.hops.ports().size());
    const double rows = static_cast<double>(starts) + ports;
    const double columns = static_cast<double>(goals) + ports;
    const double halves = tiles.directed() ? 2 : 1;
    const double cells =
        2 * rows * columns + 5 * (rows + columns) * line + 6 * halves * line * line;
    if (cells * sizeof(double) > most_bytes) return std::numeric_limits<double>::infinity();

    const auto open = static_cast<double>(grid.extent().area() - grid.count(Cost::wall()));
    const double share = open / area;
    const double thickness = reach_of_a_step(tiles) * reach_of_a_step(tiles);
    line *= share;
    const double sums = 10 * halves * open * share * line * thickness +
                        rows * columns * (1.5 * line + ports / 3) +
                        4 * (rows + columns) * line * line;
    return 2000 + sums / 1300 + open * share * halves * thickness * 1.5 + area / 4;
}

Dissection::Dissection(const Grid& grid, std::span<const Point> starts,
                       std::span<const Point> goals)
    : tiles_(grid.tiles()),
      symmetric_(!tiles_.directed()),
      reach_(reach_of_a_step(tiles_)),
      parts_(1),
      numbers_(tiles_.size()) {
    Part& whole = parts_.front();
    whole.starts.assign(starts.begin(), starts.end());
    whole.goals.assign(goals.begin(), goals.end());
    for (const Point port : tiles_.hops.ports()) add_node(whole, port);
    for (const Rect used : tiles_.used) {
        if (!used.empty()) whole.waiting.push_back(used);
    }
    lay_out(whole);
}

Work Dissection::advance(Work budget) {
    const CostMatrix::Effort given = std::min(budget, Work{1} << 50) * effort_per_work;
    // What is left over is less than a unit that was counted in full.
    effort_ += given;
    while (effort_ > 0 && !done()) {
        if (!step()) break;
    }
    const Work unspent = effort_ / effort_per_work - (effort_ % effort_per_work < 0 ? 1 : 0);
    effort_ -= unspent * effort_per_work;
    return given / effort_per_work - unspent;
}

void Dissection::copy_row(std::size_t start, Distance* costs) const {
    for (const double cost : parts_.front().costs.costs_from(static_cast<int>(start)))
        *costs++ = cost < CostMatrix::far ? static_cast<Distance>(cost) : no_distance;
}

/// Works on the newest part, and returns whether it got to the end of a phase.
bool Dissection::step() {
    Part& part = parts_[depth_];
    switch (part.phase) {
        case Phase::clearing:
            if (!part.costs.clear(effort_)) return false;
            part.phase = Phase::joining;
            break;
        case Phase::joining:
            if (!join(part)) return false;
            part.phase = Phase::dividing;
            break;
        case Phase::dividing:
            if (part.waiting.empty()) {
                part.phase = Phase::eliminating;
            } else {
                const Rect area = part.waiting.back();
                part.waiting.pop_back();
                begin_part(area);
            }
            break;
        case Phase::eliminating:
            if (!part.costs.eliminate(part.shared, effort_)) return false;
            part.phase = Phase::merging;
            break;
        case Phase::merging:
            if (!part.costs.merge_into(parts_[depth_ - 1].costs, part.rows, part.columns, effort_))
                return false;
            --depth_;
            break;
    }
    return true;
}

void Dissection::begin_part(Rect area) {
    if (++depth_ == parts_.size()) parts_.emplace_back();
    const Part& above = parts_[depth_ - 1];
    Part& part = parts_[depth_];
    const auto take_places = [&](const std::vector<Point>& all, std::vector<Point>& own,
                                 std::vector<int>& numbers) {
        own.clear();
        numbers.clear();
        for (int i = 0; i < std::ssize(all); ++i) {
            if (!area.contains(all[i])) continue;
            own.push_back(all[i]);
            numbers.push_back(i);
        }
    };
    take_places(above.starts, part.starts, part.rows);
    take_places(above.goals, part.goals, part.columns);

    part.nodes.clear();
    const Rect around = area.grown(reach_);
    for (int i = 0; i < std::ssize(above.nodes); ++i) {
        if (!around.contains(above.nodes[i])) continue;
        add_node(part, above.nodes[i]);
        part.rows.push_back(static_cast<int>(above.starts.size()) + i);
        part.columns.push_back(static_cast<int>(above.goals.size()) + i);
    }
    part.shared = static_cast<int>(part.nodes.size());
    for_each_tile(area.area() > most_uncut ? cut(area, part.waiting) : area, [&](Point tile) {
        const Index index = tiles_.index_of(tile);
        if (tiles_.costs[index] != 0 && node_at(part, tile, index) < 0) add_node(part, tile);
    });
    effort_ -=
        200 + 4 * (std::ssize(above.starts) + std::ssize(above.goals) + std::ssize(above.nodes));
    lay_out(part);
}

/// Returns the line near the middle of `area` that has the fewest open tiles, or about so.
Rect Dissection::cut(Rect area, std::vector<Rect>& halves) {
    constexpr int most_off_centre = 12;
    const bool upright = area.width >= area.height;
    const int length = upright ? area.width : area.height;
    const auto band = [&](int first, int count) {
        return upright ? Rect{area.x + first, area.y, count, area.height}
                       : Rect{area.x, area.y + first, area.width, count};
    };
    const int middle = (length - reach_) / 2;
    const int leeway = std::min(length / 6, most_off_centre);
    int best = middle;
    int least = std::numeric_limits<int>::max();
    for (int first = middle - leeway; leeway > 0 && first <= middle + leeway; ++first) {
        const Rect line = band(first, reach_);
        int open = 1;
        const std::uint16_t* row = &tiles_.costs[tiles_.index_of({line.x, line.y})];
        for (int y = 0; y < line.height; ++y, row += tiles_.stride) {
            for (int x = 0; x < line.width; ++x) open += row[x] != 0 ? 1 : 0;
        }
        effort_ -= 3 * line.area();
        const int score = open * (length + std::abs(first - middle));
        if (score < least) best = first;
        least = std::min(least, score);
    }
    halves = {band(best + reach_, length - best - reach_), band(0, best)};
    return band(best, reach_);
}

void Dissection::add_node(Part& part, Point tile) {
    numbers_[tiles_.index_of(tile)] = static_cast<std::uint16_t>(part.nodes.size());
    part.nodes.push_back(tile);
}

/// The number of a tile among the nodes of the newest part, or -1.
int Dissection::node_at(const Part& part, Point tile, Index index) const {
    const std::size_t number = numbers_[index];
    return number < part.nodes.size() && part.nodes[number] == tile ? static_cast<int>(number) : -1;
}

void Dissection::lay_out(Part& part) {
    part.costs.reshape({static_cast<int>(part.starts.size()), static_cast<int>(part.goals.size()),
                        static_cast<int>(part.nodes.size()), symmetric_});
    part.phase = Phase::clearing;
    part.joined = part.shared;
    effort_ -= 20 * std::ssize(part.nodes);
}

/// Enters the steps and hops between the part's own nodes and its other nodes, and then its places.
/// A step to any other tile is left to the part below that owns that tile.
bool Dissection::join(Part& part) {
    for (; part.joined < std::ssize(part.nodes); ++part.joined) {
        if (effort_ <= 0) return false;
        effort_ -= 120 * reach_ * reach_;
        const int node = part.joined;
        const Point tile = part.nodes[node];
        const Index index = tiles_.index_of(tile);
        const unsigned out = tiles_.all_moves(index);
        const unsigned in = symmetric_ ? 0 : tiles_.all_moves_into(index);
        for_each_direction(out | in, [&](int d) {
            const int other = node_at(part, tile + steps[d], index + tiles_.offsets[d]);
            if (other < 0 || other > node) return;
            const auto cost = static_cast<double>(tiles_.step_cost(index, d));
            if ((out >> d & 1) != 0) part.costs.join(node, other, cost);
            if ((in >> d & 1) != 0) part.costs.join(other, node, cost);
        });
        if (depth_ > 0) continue;
        for (const Hop& hop : tiles_.hops.at(tile)) {
            const int other = node_at(part, hop.to, tiles_.index_of(hop.to));
            if (other >= 0) part.costs.join(node, other, static_cast<double>(hop.cost));
        }
    }
    const auto node_of = [&](Point place) {
        return tiles_.extent.contains(place) ? node_at(part, place, tiles_.index_of(place)) : -1;
    };
    for (int start = 0; start < std::ssize(part.starts); ++start) {
        if (const int node = node_of(part.starts[start]); node >= 0)
            part.costs.put_start(start, node);
    }
    for (int goal = 0; goal < std::ssize(part.goals); ++goal) {
        if (const int node = node_of(part.goals[goal]); node >= 0) part.costs.put_goal(goal, node);
    }
    effort_ -= 10 * (std::ssize(part.starts) + std::ssize(part.goals));
    return true;
}

}  // namespace wayfare::pathing::detail
