#include "pathing/search/jump_point_search.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/jump_scan.hpp"
#include "pathing/search/open_list.hpp"
#include "pathing/search/processor.hpp"
#include "pathing/search/tile_table.hpp"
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

class JumpPointSearch final : public SearchBase {
public:
    explicit JumpPointSearch(const SearchParts& parts)
        : SearchBase(parts.grid, Algorithm::jps),
          tiles_(parts.grid.tiles()),
          heuristic_(parts.options.heuristic),
          workspace_(parts.workspace),
          open_(workspace_->heap, workspace_->buckets, parts.options.strict_order),
          scan_(parts.grid) {}

private:
    static constexpr int buckets_per_step = 2;
    static constexpr Work work_per_expansion = 4;
    static constexpr int swept_per_work = 8;
    static constexpr unsigned all_directions = 0xff;
    /// In place of the beaten directions, for a tile that has yet to look for them.
    static constexpr std::uint8_t beaten_unknown = 0xff;

    /// One way to a tile. A cheaper way gets a new entry.
    struct JumpPoint {
        Distance g;
        Halves tile;
        std::uint32_t parent;
        std::uint16_t cost;
        std::uint8_t onward;  // The directions worth taking over even ground.
        std::uint8_t beaten;
        bool rough;
    };

    void begin(Point from, std::span<const Point> goals) override {
        goal_ = goals.front();
        measure_ = DistanceMeasure(grid(), heuristic_);
        aim_scan();
        arrival_cost_ = no_distance;
        points_.clear();
        lowest_g_.clear(tiles_);
        open_.reset(measure_.between(from, goal_), cheapest_step(grid()) / buckets_per_step);
        open({0, in_halves(from), 0, 0}, 0, tiles_.costs[tiles_.index_of(from)], all_directions);
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        return with_wide_vectors([&] { return search(allowance, path); });
    }

    Progress search(Allowance& allowance, std::vector<Point>& path) {
        scan_.look_at_grid();
        while (!open_.empty() && open_.floor() < arrival_cost_) {
            if (!allowance.left()) return Progress::running;
            const std::uint32_t number = open_.pop();
            if (outdone(points_[number])) continue;
            if (observer() != nullptr) [[unlikely]]
                observer()->expanded(describe(number));
            allowance.spend_expansion(open_.surcharge() + expand(number));
        }
        if (arrival_cost_ == no_distance) return Progress::exhausted;
        write_path(path);
        priced_at(arrival_cost_);
        return Progress::arrived;
    }

    void archive_progress(Archive& io) override {
        const Extent flat{grid().width(), grid().height()};
        io(measure_);
        io.tile(goal_, flat);
        if (io.loading()) aim_scan();
        lowest_g_.archive(io, tiles_, [&](Distance& g) { io.within(g, 0, no_distance); });
        std::size_t earlier = 0;
        io.each(points_, [&](JumpPoint& point) {
            io.amounts(point.g);
            io(point.tile, point.cost, point.beaten, point.rough);
            io.require(flat.contains(from_halves(point.tile)));
            io.index(point.parent, std::max<std::size_t>(earlier++, 1));
            io.within(point.onward, 0, scan_.diagonals() ? all_directions : 0b1111);
        });
        open_.archive(io, [&](std::uint32_t number) { return number < points_.size(); });
        io.within(arrival_cost_, 0, no_distance);
        if (arrival_cost_ != no_distance) io.index(arrival_, points_.size());
    }

    void aim_scan() {
        scan_.aim(goal_);
        onward_ = &onward_table(scan_.diagonals());
    }

    bool outdone(const JumpPoint& point) const {
        const Point tile = from_halves(point.tile);
        return lowest_g_[tile] != point.g ||
               (arrival_cost_ != no_distance &&
                point.g + measure_.between(tile, goal_) >= arrival_cost_);
    }

    Work expand(std::uint32_t number) {
        const JumpPoint& point = points_[number];
        if (point.rough) {
            step_from(number);
            return work_per_expansion;
        }
        const unsigned beaten = point.beaten == beaten_unknown
                                    ? beaten_around(from_halves(point.tile), point.g)
                                    : point.beaten;
        std::array<const Landing*, JumpScan::most_landings> cheaper;
        std::size_t count = 0;
        for (const Landing& landing :
             scan_.jump({point.g, point.tile, point.cost, beaten}, point.onward & ~beaten)) {
            cheaper[count] = &landing;
            count += landing.g < lowest_g_[from_halves(landing.tile)] ? 1 : 0;
        }
        const std::uint16_t cost = point.cost;
        for (std::size_t i = 0; i < count; ++i) open(*cheaper[i], number, cost, 0);
        return work_per_expansion + scan_.swept() / swept_per_work;
    }

    // The rules of even ground hold for a step on to it, as all the tiles they compare are alike.
    void step_from(std::uint32_t number) {
        const JumpPoint point = points_[number];
        const Point tile = from_halves(point.tile);
        const Index index = tiles_.index_of(tile);
        const std::uint16_t* const cost = &tiles_.costs[index];
        const StepPrices prices = tiles_.prices();
        std::array<Distance, 8> g;
        unsigned improved = 0;
#pragma GCC unroll 8
        for (int d = 0; d < 8; ++d) {
            g[d] = point.g + prices.step(d, cost[0], cost[tiles_.offsets[d]]);
            improved |= (g[d] < lowest_g_[tile + steps[d]] ? 1U : 0U) << d;
        }
        for_each_direction(improved & tiles_.moves[index], [&](int d) {
            const Point next = tile + steps[d];
            if ((point.onward >> d & 1) == 0 && !scan_.rough(next)) return;
            const std::uint16_t next_cost = cost[tiles_.offsets[d]];
            open({g[d], in_halves(next), static_cast<std::uint8_t>(d), beaten_unknown}, number,
                 next_cost, next_cost == *cost ? 0 : all_directions);
        });
    }

    /// The directions from an even tile whose first step ends where a cheaper way is known.
    std::uint8_t beaten_around(Point tile, Distance g) const {
        const Index index = tiles_.index_of(tile);
        const Distance straight = tiles_.prices().over_even_ground(0, tiles_.costs[index]);
        const Distance diagonal = tiles_.prices().over_even_ground(4, tiles_.costs[index]);
        unsigned beaten = 0;
#pragma GCC unroll 8
        for (int d = 0; d < 8; ++d) {
            const Distance known = lowest_g_[tile + steps[d]];
            beaten |= (known < g + (d < 4 ? straight : diagonal) ? 1U : 0U) << d;
            if (d >= 4) continue;
            // The way may also be a diagonal step on from there, to a tile beside this one.
            const unsigned moves =
                known + diagonal < g + straight ? tiles_.moves[index + tiles_.offsets[d]] : 0;
#pragma GCC unroll 2
            for (const int side : {d ^ 2, d ^ 3}) {
                beaten |= (moves >> direction_of(steps[side] - steps[d]) & 1) << side;
            }
        }
        return static_cast<std::uint8_t>(beaten);
    }

    /// `unruled` holds the directions that the rules of even ground say nothing about.
    /// The map is read now rather than on expansion, when branches would have to wait for it.
    void open(const Landing& landing, std::uint32_t parent, std::uint16_t cost, unsigned unruled) {
        const auto number = static_cast<std::uint32_t>(points_.size());
        const Point tile = from_halves(landing.tile);
        const Index index = tiles_.index_of(tile);
        const Index before = index - tiles_.offsets[landing.direction];
        JumpPoint& point = points_.emplace_back();
        point.g = landing.g;
        point.tile = landing.tile;
        point.parent = parent;
        point.cost = cost;
        point.onward =
            ((*onward_)[landing.direction][tiles_.moves[before]] | unruled) & tiles_.moves[index];
        point.beaten = landing.beaten;
        point.rough = scan_.rough(tile);
        lowest_g_.write(tile, landing.g);
        const Distance h = measure_.between(tile, goal_);
        open_.push(landing.g + h, h, number);
        if (landing.tile == in_halves(goal_)) [[unlikely]] {
            arrival_ = number;
            arrival_cost_ = landing.g;
        }
        if (observer() != nullptr) [[unlikely]]
            observer()->opened(describe(number));
    }

    void write_path(std::vector<Point>& path) const {
        const auto tile_of = [&](std::uint32_t number) {
            return from_halves(points_[number].tile);
        };
        const auto for_each_jump = [&](auto visit) {
            for (std::uint32_t number = arrival_; number != 0; number = points_[number].parent) {
                visit(jump_over(tile_of(number) - tile_of(points_[number].parent),
                                scan_.diagonals()));
            }
        };
        std::size_t length = 1;
        for_each_jump([&](const Jump& jump) { length += jump.sweeps + jump.runs; });
        path.resize(length);
        Point* next = &path.back();
        Point tile = *next = goal_;
        const auto step_back = [&](Point step, int count) {
            for (int i = 1; i <= count; ++i) next[-i] = tile = tile - step;
            next -= count;
        };
        for_each_jump([&](const Jump& jump) {
            step_back(jump.run, jump.runs);
            step_back(jump.sweep, jump.sweeps);
        });
    }

    SearchNode describe(std::uint32_t number) const {
        const JumpPoint& point = points_[number];
        const Distance h = measure_.between(from_halves(point.tile), goal_);
        return {.tile = from_halves(point.tile),
                .parent = from_halves(points_[points_[number].parent].tile),
                .g = to_cost(point.g),
                .h = to_cost(h),
                .f = to_cost(point.g + h)};
    }

    const Tiles& tiles_;
    Heuristic heuristic_;
    std::shared_ptr<Workspace> workspace_;
    OpenList open_;  // Holds numbers in points_.
    JumpScan scan_;
    const OnwardTable* onward_ = nullptr;
    std::vector<JumpPoint> points_;
    TileTable<Distance> lowest_g_{no_distance};
    DistanceMeasure measure_;
    Point goal_;
    std::uint32_t arrival_ = 0;
    Distance arrival_cost_ = no_distance;
};

}  // namespace

std::unique_ptr<SearchBase> make_jump_point_search(const SearchParts& parts) {
    return std::make_unique<JumpPointSearch>(parts);
}

}  // namespace wayfare::pathing::detail
