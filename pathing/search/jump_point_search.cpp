#include "pathing/search/jump_point_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "pathing/search/heuristic.hpp"
#include "pathing/search/jump_rules.hpp"
#include "pathing/search/open_list.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/workspace.hpp"

// Inside ground of one cost this is the classic search (see jump_rules.hpp), scanning JumpRows.
// Where costs meet, jumps stop, and the rough tiles there are expanded as A* would.
//
// A route that leaves a road could do so at any tile, so each tile along it starts a sweep, and the
// runs from all those sweeps would cover the same ground again and again. But if the first tile of
// a run already has a cheaper way, then so has the first tile of the next run, by a step parallel
// to the sweep. That side of the sweep is *beaten*, and stays so until a wall cuts the parallel.

namespace wayfare::pathing::detail {
namespace {

class JumpPointSearch final : public Search {
public:
    explicit JumpPointSearch(const SearchParts& parts)
        : Search(parts.grid, Algorithm::jps),
          tiles_(parts.grid.tiles()),
          rows_(parts.grid.jump_rows()),
          heuristic_(parts.options.heuristic),
          workspace_(parts.workspace),
          open_(workspace_->heap, workspace_->buckets, parts.options.strict_order) {}

private:
    /// A longer sweep goes back on the open list, where it waits unless it leads towards the goal.
    static constexpr int longest_sweep = 32;
    static constexpr int sweep_steps_per_work = 4;
    static constexpr unsigned all_directions = 0xff;
    /// In place of the beaten directions, for a tile that has yet to look for them.
    static constexpr unsigned beaten_unknown = 0xff;

    /// One way to a tile. A cheaper way gets a new entry.
    struct JumpPoint {
        Distance g;
        PackedPoint tile;
        std::uint32_t parent;
        std::uint8_t direction;
        std::uint8_t beaten;
    };

    void begin(Point from, std::span<const Point> goals) override {
        goal_ = goals.front();
        measure_ = DistanceMeasure(grid(), heuristic_);
        diagonals_ = grid().movement().diagonal_rule() != Diagonals::never;
        arrival_cost_ = no_distance;
        points_.clear();
        current_ = 0;
        workspace_->nodes.reset(tiles_);
        open_.reset(measure_.between(from, goal_), cheapest_step(grid()));
        offer(from, 0, 0, 0);
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        const NodeStore::View nodes = workspace_->nodes.view();
        while (!open_.empty() && open_.floor() < arrival_cost_) {
            if (!allowance.left()) return Progress::running;
            current_ = open_.pop();
            const JumpPoint point = points_[current_];
            const Point tile = unpack(point.tile);
            if (nodes[tiles_.index_of(tile)].g() != point.g) continue;
            if (arrival_cost_ != no_distance &&
                point.g + measure_.between(tile, goal_) >= arrival_cost_)
                continue;
            if (observer() != nullptr) [[unlikely]]
                observer()->expanded(describe(point));
            sweep_steps_ = 0;
            expand(point, tile);
            allowance.spend_expansion(2 + open_.surcharge() + sweep_steps_ / sweep_steps_per_work);
        }
        if (arrival_cost_ == no_distance) return Progress::exhausted;
        write_path(path);
        return Progress::arrived;
    }

    void expand(const JumpPoint& point, Point tile) {
        const Index index = tiles_.index_of(tile);
        const Index before = index - tiles_.offsets[point.direction];
        const OnwardTable& table = diagonals_ ? onward_table<true> : onward_table<false>;
        unsigned onward =
            current_ == 0 ? all_directions : table[point.direction][tiles_.moves[before]];
        if (rows_.rough(tile)) {
            if (tiles_.costs[before] != tiles_.costs[index]) onward = all_directions;
            return step_from(tile, point.g, onward);
        }
        const Distance rate = 2 * tiles_.costs[index];
        straight_cost_ = rate * straight_unit;
        sweep_cost_ = diagonals_ ? rate * diagonal_unit_of(tiles_.movement) : straight_cost_;
        const unsigned beaten =
            point.beaten == beaten_unknown ? beaten_around(index, point.g) : point.beaten;
        jump_from(tile, point.g, onward & tiles_.moves[index] & ~beaten, beaten);
    }

    // The rules of even ground hold for a step on to it, as all the tiles they compare are alike.
    void step_from(Point tile, Distance g, unsigned onward) {
        for_each_improved(
            tiles_, workspace_->nodes.view(), tiles_.index_of(tile), g,
            [&](int direction, Index /*next*/, Distance next_g) {
                const Point next = tile + steps[direction];
                if (direction < 8 && ((onward >> direction & 1) != 0 || rows_.rough(next))) {
                    offer(next, next_g, direction, beaten_unknown);
                }
            });
    }

    /// The directions from an even tile whose first step ends where a cheaper way is known.
    unsigned beaten_around(Index index, Distance g) const {
        const NodeStore::View nodes = workspace_->nodes.view();
        const auto cheaper = [&](int direction, Distance than) {
            const NodeStore::Node node = nodes[index + tiles_.offsets[direction]];
            return node.reached() && node.g() < than;
        };
        unsigned beaten = 0;
        for (int d = 0; d < 8; ++d) {
            if (cheaper(d, g + (d < 4 ? straight_cost_ : sweep_cost_))) beaten |= 1U << d;
        }
        // The way may also be one diagonal step longer than what is stored.
        for (int d = 4; d < 8; ++d) {
            const auto [across, down] = branches_of(d);
            for (const auto [from, to] :
                 {std::array{across ^ 1, down}, std::array{down ^ 1, across}}) {
                if (cheaper(from, g + straight_cost_ - sweep_cost_) &&
                    (tiles_.moves[index + tiles_.offsets[from]] >> d & 1) != 0) {
                    beaten |= 1U << to;
                }
            }
        }
        return beaten;
    }

    void jump_from(Point tile, Distance g, unsigned directions, unsigned beaten) {
        for_each_direction(directions, [&](int direction) {
            switch (direction) {
                case 0:
                    return run<0>(tile, g);
                case 1:
                    return run<1>(tile, g);
                case 2:
                    return diagonals_ ? run<2>(tile, g) : sweep<2>(tile, g, beaten);
                case 3:
                    return diagonals_ ? run<3>(tile, g) : sweep<3>(tile, g, beaten);
                case 4:
                    return sweep<4>(tile, g, beaten);
                case 5:
                    return sweep<5>(tile, g, beaten);
                case 6:
                    return sweep<6>(tile, g, beaten);
                default:
                    return sweep<7>(tile, g, beaten);
            }
        });
    }

    template <int direction>
    [[gnu::always_inline]] void run(Point from, Distance g) {
        constexpr Point step = steps[direction];
        JumpRows::Stop stop = rows_.run<direction>(from);
        if (step.x != 0 ? from.y == goal_.y : from.x == goal_.x) [[unlikely]] {
            const int to_goal = (goal_.x - from.x) * step.x + (goal_.y - from.y) * step.y;
            if (to_goal > 0 && to_goal < stop.length) stop = {to_goal, true};
        }
        if (!stop.open) return;
        const Point end{from.x + step.x * stop.length, from.y + step.y * stop.length};
        offer_if_cheaper(end, g + stop.length * straight_cost_, direction, 0);
    }

    template <int direction>
    void sweep(Point tile, Distance g, unsigned beaten) {
        constexpr auto branches = branches_of(direction);
        constexpr unsigned sides = 1U << branches[0] | 1U << branches[1];
        const Index offset = tiles_.offsets[direction];
        const std::uint8_t* moves = &tiles_.moves[tiles_.index_of(tile)];
        beaten &= sides;
        for (int length = 1; (*moves >> direction & 1) != 0; ++length, moves += offset) {
            for_each_direction(beaten, [&](int side) {
                if ((moves[tiles_.offsets[side]] >> direction & 1) == 0) beaten ^= 1U << side;
            });
            tile = tile + steps[direction];
            g += sweep_cost_;
            ++sweep_steps_;
            const bool forces_a_turn = direction >= 4 && (*moves & sides) != sides;
            if (forces_a_turn || length == longest_sweep || tile == goal_ || rows_.rough(tile)) {
                return offer_if_cheaper(tile, g, direction, beaten);
            }
            if ((beaten >> branches[0] & 1) == 0) run<branches[0]>(tile, g);
            if ((beaten >> branches[1] & 1) == 0) run<branches[1]>(tile, g);
        }
    }

    void offer_if_cheaper(Point tile, Distance g, int direction, unsigned beaten) {
        if (workspace_->nodes.view()[tiles_.index_of(tile)].improved_by(g)) {
            offer(tile, g, direction, beaten);
        }
    }

    void offer(Point tile, Distance g, int direction, unsigned beaten) {
        const auto number = static_cast<std::uint32_t>(points_.size());
        points_.push_back({g, pack(tile), current_, static_cast<std::uint8_t>(direction),
                           static_cast<std::uint8_t>(beaten)});
        workspace_->nodes.allow(g);
        workspace_->nodes.view().open(tiles_.index_of(tile), g, 0);
        const Distance h = measure_.between(tile, goal_);
        open_.push(g + h, h, number);
        if (tile == goal_) [[unlikely]] {
            arrival_ = number;
            arrival_cost_ = g;
        }
        if (observer() != nullptr) [[unlikely]]
            observer()->opened(describe(points_.back()));
    }

    // Backwards, each jump is a run and then a sweep.
    void write_path(std::vector<Point>& path) const {
        const auto sign = [](int value) { return value > 0 ? 1 : value < 0 ? -1 : 0; };
        Point tile = goal_;
        path.push_back(tile);
        for (std::uint32_t number = arrival_; number != 0; number = points_[number].parent) {
            const Point span = unpack(points_[points_[number].parent].tile) - tile;
            const int across = std::abs(span.x);
            const int down = std::abs(span.y);
            const bool runs_across = !diagonals_ || across > down;
            const Point run_step = runs_across ? Point{sign(span.x), 0} : Point{0, sign(span.y)};
            const Point sweep_step{diagonals_ ? sign(span.x) : 0, sign(span.y)};
            const int runs = diagonals_ ? std::abs(across - down) : across;
            const int sweeps = diagonals_ ? std::min(across, down) : down;
            for (int i = 0; i < runs; ++i) path.push_back(tile = tile + run_step);
            for (int i = 0; i < sweeps; ++i) path.push_back(tile = tile + sweep_step);
        }
        std::ranges::reverse(path);
    }

    SearchNode describe(const JumpPoint& point) const {
        const Distance h = measure_.between(unpack(point.tile), goal_);
        return {.tile = unpack(point.tile),
                .parent = unpack(points_[point.parent].tile),
                .g = to_cost(point.g),
                .h = to_cost(h),
                .f = to_cost(point.g + h)};
    }

    const Tiles& tiles_;
    const JumpRows& rows_;
    Heuristic heuristic_;
    std::shared_ptr<Workspace> workspace_;
    OpenList open_;  // Holds numbers in points_.
    std::vector<JumpPoint> points_;
    DistanceMeasure measure_;
    Point goal_;
    bool diagonals_ = true;
    std::uint32_t arrival_ = 0;
    Distance arrival_cost_ = no_distance;
    // Of the expansion under way.
    std::uint32_t current_ = 0;
    Distance straight_cost_ = 0;
    Distance sweep_cost_ = 0;
    int sweep_steps_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_jump_point_search(const SearchParts& parts) {
    return std::make_unique<JumpPointSearch>(parts);
}

}  // namespace wayfare::pathing::detail
