#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "pathing/search/ranking.hpp"
#include "pathing/search/recipe.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/turning_search.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// What A* promises with these options.
Promise best_first_promise(const SearchOptions& options, Movement movement);

/// A*, Dijkstra and greedy best-first: one loop, varied by its estimate and its Ranking.
///
/// An Estimate has aim(grid, from, goals), overestimates(), price(), buckets_per_step(), archive()
/// and a call operator that takes a tile and its index. DistanceEstimate is the model.
template <typename Estimate>
class BestFirst : public SearchBase {
public:
    BestFirst(const SearchParts& parts, Estimate estimate)
        : SearchBase(parts.grid, parts.options.algorithm),
          options_(parts.options),
          workspace_(parts.workspace),
          estimate_(std::move(estimate)) {}

protected:
    bool takes_many_goals() const override { return true; }

    void begin(Point from, std::span<const Point> goals) override {
        const Tiles& tiles = grid().tiles();
        from_ = from;
        goals_.resize(goals.size());
        std::ranges::transform(goals, goals_.begin(), pack);
        std::ranges::sort(goals_);
        arrival_.reset();

        estimate_.aim(grid(), from, goals);
        const Distance h = estimate_(from, tiles.index_of(from));
        ranking_ = Ranking(options_, h);
        reopens_ = ranking_.monotone() && !estimate_.overestimates();
        in_buckets_ = reopens_ && !options_.strict_order;

        turning_now_ = minds_the_way();
        if (turning_now_) return turning_.begin(from, departure(), ranking_, observer());

        workspace_->nodes.reset(tiles.size());
        workspace_->nodes.view().open(tiles.index_of(from), 0, 0);
        if (in_buckets_) {
            workspace_->buckets.reset(ranking_(0, h),
                                      cheapest_step(grid()) / estimate_.buckets_per_step());
            workspace_->buckets.push(ranking_(0, h), h, pack(from));
        } else {
            workspace_->heap.clear();
            workspace_->heap.push(ranking_(0, h), h, pack(from));
        }
        if (observer() != nullptr) observer()->opened(describe(from));
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        if (turning_now_) {
            keep_as_found();
            return turning_.resume(
                allowance, [this](PackedPoint tile) { return is_goal(tile); }, path);
        }
        const auto run_on = [&](auto& open) {
            return observer() != nullptr ? run<true>(open, allowance) : run<false>(open, allowance);
        };
        const Progress progress =
            in_buckets_ ? run_on(workspace_->buckets) : run_on(workspace_->heap);
        if (progress == Progress::arrived) {
            workspace_->nodes.trace_back(grid().tiles(), arrival_->tile, from_, path);
            std::ranges::reverse(path);
        }
        return progress;
    }

    void archive_progress(Archive& io) override {
        const Tiles& tiles = grid().tiles();
        io(estimate_, ranking_, goals_, arrival_, reopens_, in_buckets_, turning_now_);
        io.tile(from_, tiles.extent);
        if (turning_now_) return io(turning_);
        workspace_->nodes.archive_around(io, tiles, from_);
        const auto is_reached = [&](PackedPoint tile) {
            return workspace_->nodes.has_reached(tiles, unpack(tile));
        };
        in_buckets_ ? workspace_->buckets.archive(io, is_reached)
                    : workspace_->heap.archive(io, is_reached);
    }

    Estimate& estimate() { return estimate_; }
    /// Holds from the next begin() on.
    void set_weight(double weight) { options_.weight = weight; }

    /// Whether a step's cost depends on the way to it.
    bool minds_the_way() const {
        return !TurnPrices(grid().movement()).free() ||
               (departure().speed > 0 && grid().has_timed_doors());
    }

private:
    static constexpr Work heap_surcharge = 2;

    struct Arrival {
        Point tile;
        Distance g;

        void archive(auto& io) { io(tile, g); }
    };

    template <bool observed, typename Open>
    Progress run(Open& open, Allowance& allowance) {
        constexpr bool in_buckets = std::is_same_v<Open, OpenBuckets>;
        const Tiles& tiles = grid().tiles();
        const NodeStore::View nodes = workspace_->nodes.view();
        const Work price = estimate_.price() + (in_buckets ? 0 : heap_surcharge);
        const std::int64_t affordable =
            std::min(allowance.expansions, (allowance.work - 1) / price + 1);
        const bool has_hops = !tiles.hops.empty();
        std::int64_t expansions = 0;
        Distance highest = 0;
        Progress progress = Progress::running;

        while (true) {
            if (arrival_ && finished(open)) {
                progress = Progress::arrived;
                break;
            }
            if (expansions == affordable) break;
            if (open.empty()) {
                progress = Progress::exhausted;
                break;
            }
            const PackedPoint packed = open.pop();
            const Point tile = unpack(packed);
            const Index index = tiles.index_of(tile);
            if (nodes[index].closed()) continue;
            const Distance g = nodes[index].g();
            if (arrival_ && ranking_(g, estimate_(tile, index)) >= arrival_->g) continue;

            nodes.close(index);
            ++expansions;
            highest = std::max(highest, g);
            if constexpr (observed) observer()->expanded(describe(tile));
            if (is_goal(packed)) [[unlikely]] {
                if (!arrival_ || g < arrival_->g) arrival_ = Arrival{tile, g};
            } else {
                expand<observed>(open, tiles, nodes, tile, index, g);
                if (has_hops && tiles.is_port(index)) [[unlikely]]
                    take_hops(open, tile, g);
            }
        }
        workspace_->nodes.allow(highest + dearest_step);
        allowance.work -= expansions * price;
        allowance.expansions -= expansions;
        return progress;
    }

    template <bool observed, typename Open>
    [[gnu::always_inline]] void expand(Open& open, const Tiles& tiles, NodeStore::View nodes,
                                       Point tile, Index index, Distance g) {
        for_each_improved(
            tiles, nodes, index, g, [&](int direction, Index next_index, Distance next_g) {
                if constexpr (std::is_same_v<Open, OpenHeap>) {
                    if (!reopens_ && nodes[next_index].reached() && nodes[next_index].closed())
                        return;
                }
                const Point next = tile + steps[direction];
                const Distance h = estimate_(next, next_index);
                nodes.open(next_index, next_g, direction);
                open.push(ranking_(next_g, h), h, pack(next));
                if constexpr (observed) observer()->opened(describe(next));
            });
    }

    template <typename Open>
    [[gnu::noinline]] void take_hops(Open& open, Point tile, Distance g) {
        for (const Hop& hop : grid().tiles().hops.at(tile)) {
            const Index index = grid().tiles().index_of(hop.to);
            const NodeStore::Node node = workspace_->nodes.view()[index];
            if (!node.improved_by(g + hop.cost) || (!reopens_ && node.reached() && node.closed()))
                continue;
            const Distance h = estimate_(hop.to, index);
            workspace_->nodes.open_by_hop(index, g + hop.cost, tile);
            open.push(ranking_(g + hop.cost, h), h, pack(hop.to));
            if (observer() != nullptr) observer()->opened(describe(hop.to));
        }
    }

    static bool finished(const OpenHeap& /*open*/) { return true; }
    static bool finished(const OpenBuckets& open) { return open.current_bucket_empty(); }

    bool is_goal(PackedPoint tile) const {
        return goals_.size() == 1 ? tile == goals_.front()
                                  : std::ranges::binary_search(goals_, tile);
    }

    SearchNode describe(Point tile) {
        const Index index = grid().tiles().index_of(tile);
        const NodeStore::Node node = workspace_->nodes.view()[index];
        const Distance h = estimate_(tile, index);
        return {.tile = tile,
                .parent = tile == from_ ? tile : workspace_->nodes.parent_of(grid().tiles(), tile),
                .g = to_cost(node.g()),
                .h = to_cost(h),
                .f = to_cost(ranking_(node.g(), h))};
    }

    SearchOptions options_;
    std::shared_ptr<Workspace> workspace_;
    Estimate estimate_;
    Ranking ranking_;
    Point from_;
    std::vector<PackedPoint> goals_;
    std::optional<Arrival> arrival_;
    bool reopens_ = false;
    bool in_buckets_ = false;
    bool turning_now_ = false;
    TurningSearch<Estimate> turning_{grid(), *workspace_, estimate_};
};

/// BestFirst with a distance heuristic, for `astar`, `dijkstra` and `greedy`.
std::unique_ptr<SearchBase> make_best_first(const SearchParts& parts);

}  // namespace wayfare::pathing::detail
