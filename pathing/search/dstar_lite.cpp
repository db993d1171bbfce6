#include "pathing/search/dstar_lite.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/open_heap.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/tile_table.hpp"

// Koenig and Likhachev's search runs from the goal, so its costs hold wherever the start moves.
// Each tile has g, the cost that it has passed on, and rhs, the best that its neighbours now
// give it. Only a tile where the two differ is open. An edit changes the offers around it, and the
// repair spreads from there only as far as it bears on the start.
//
// Keys hold an estimate to the start, which falls when the start moves or a cheaper terrain
// appears. Rather than sorting the open list anew, the most that it can have fallen is added to all
// later keys. Older keys are then too low, never too high, and are put right as they surface.
//
// Edits made during a search are left for the next one, so that painting cannot keep it going.

namespace wayfare::pathing::detail {
namespace {

class DStarLite final : public SearchBase {
public:
    explicit DStarLite(const SearchParts& parts)
        : SearchBase(parts.grid, Algorithm::dstar_lite),
          tiles_(parts.grid.tiles()),
          heuristic_(parts.options.heuristic) {}

private:
    static constexpr Work work_per_expansion = 5;
    static constexpr Work work_per_requeue = 2;
    static constexpr int no_direction = -1;

    struct Node {
        Distance g = no_distance;
        Distance rhs = no_distance;
        int direction = no_direction;  // To the neighbour that gives rhs.

        void archive(Archive& io) {
            io.within(g, 0, no_distance);
            io.within(rhs, 0, no_distance);
            io.within(direction, no_direction, 15);
        }
    };

    void begin(Point from, std::span<const Point> goals) override {
        // Outdated entries pile up in the open list of a search that is repaired for ever.
        const bool worn = drift_ > no_distance / 4 || queued_ > 2 * tiles_.size() + 1000;
        if (seen_.empty() || goals.front() != goal_ || grid().reset_since(version_) || worn) {
            return start_afresh(from, goals.front());
        }
        // One more, for an estimate that was rounded down.
        if (from != start_) drift_ += measure_.between(start_, from) + 1;
        start_ = from;
        if (grid().cheapest() != cheapest_) {
            drift_ += measure_.between({0, 0}, {grid().width(), grid().height()});
            measure_afresh();
        }
        if (!note_edits()) start_afresh(from, goal_);
    }

    void start_afresh(Point from, Point goal) {
        start_ = from;
        goal_ = goal;
        version_ = grid().version();
        measure_afresh();
        nodes_.clear(tiles_);
        open_.clear();
        queued_ = 0;
        edited_.clear();
        reviewed_ = 0;
        drift_ = 0;
        costed_ = 0;
        seen_ = {goal.x, goal.y, 1, 1};
        set_rhs(goal, 0, no_direction);
    }

    void measure_afresh() {
        cheapest_ = grid().cheapest();
        measure_ = DistanceMeasure(grid(), heuristic_);
    }

    /// Lists the tiles whose steps have changed, unless a fresh search would be less work.
    bool note_edits() {
        const int reach = grid().movement().neighbours == Neighbours::sixteen ? 2 : 1;
        const Rect known = intersection(seen_.grown(reach), grid().bounds());
        for (const Change& change : grid().changes_since(version_)) {
            const Rect area = intersection(change.area.grown(reach), known);
            if (!area.empty()) edited_.push_back(area);
        }
        version_ = grid().version();
        reviewed_ = 0;
        std::int64_t tiles = 0;
        for (const Rect area : edited_) tiles += area.area();
        return tiles <= work_per_expansion * costed_;
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        while (!edited_.empty() || !start_is_settled()) {
            if (!allowance.left()) return Progress::running;
            if (edited_.empty()) {
                take_from_open_list(allowance);
            } else {
                review_edited_tile();
                --allowance.work;
            }
        }
        return follow_offers(path) ? Progress::arrived : Progress::exhausted;
    }

    bool remembers() const override { return true; }

    void archive_progress(Archive& io) override {
        // Otherwise it would start afresh.
        if (!io.pass(!seen_.empty() && !grid().reset_since(version_))) return;
        const Extent flat{grid().width(), grid().height()};
        nodes_.archive(io, tiles_, [&](Node& node) { io(node); });
        open_.archive(io, [&](PackedPoint tile) { return flat.contains(unpack(tile)); });
        io(queued_, measure_);
        io.tile(start_, flat);
        io.tile(goal_, flat);
        io.within(drift_, 0, no_distance / 2);
        io.area(seen_, flat.bounds());
        io.balances(costed_);
        io.each(edited_, [&](Rect& area) {
            io.area(area, flat.bounds());
            io.require(!area.empty());
        });
        io.index(reviewed_, edited_.empty() ? 1 : edited_.back().area());
        int hundredths = cheapest_.hundredths();
        io.within(hundredths, 0, Cost{Cost::highest}.hundredths());
        cheapest_ = Cost::from_hundredths(hundredths);
        io.versions(grid(), version_);
    }

    void review_edited_tile() {
        const Rect area = edited_.back();
        seek_offer({area.x + reviewed_ % area.width, area.y + reviewed_ / area.width});
        if (++reviewed_ < area.area()) return;
        edited_.pop_back();
        reviewed_ = 0;
    }

    bool start_is_settled() const {
        if (open_.empty()) return true;
        const Node& node = nodes_[start_];
        const OpenHeap::Entry& top = open_.top();
        return node.g == node.rhs && std::pair(top.key, top.estimate) >= key_of(start_, node);
    }

    void take_from_open_list(Allowance& allowance) {
        const auto queued = std::pair(open_.top().key, open_.top().estimate);
        const Point tile = unpack(open_.pop());
        --queued_;
        const Node node = nodes_[tile];
        const auto key = key_of(tile, node);
        if (node.g == node.rhs || queued.second != key.second) return;
        if (queued < key) {
            push(tile, node);
            allowance.work -= work_per_requeue;
            return;
        }
        if (observer() != nullptr) observer()->expanded(describe(tile, node));
        allowance.spend_expansion(work_per_expansion);
        if (node.rhs < node.g) {
            lower(tile, node);
        } else {
            raise(tile, node);
        }
    }

    void lower(Point tile, Node node) {
        const Index index = tiles_.index_of(tile);
        if (node.g == no_distance) ++costed_;
        node.g = node.rhs;
        store(tile, node);
        seen_ = enclosing(seen_, {tile.x, tile.y, 1, 1});
        for_each_direction(tiles_.all_moves(index), [&](int d) {
            const Distance rhs = node.g + tiles_.step_cost(index, d);
            if (rhs < nodes_[tile + steps[d]].rhs) {
                set_rhs(tile + steps[d], rhs, d ^ 1);
            }
        });
    }

    // Every tile that relied on this one is told, even if an edit has since cut the step to it.
    void raise(Point tile, Node node) {
        node.g = no_distance;
        --costed_;
        store(tile, node);
        for (int d = 0; d < (grid().movement().neighbours == Neighbours::sixteen ? 16 : 8); ++d) {
            const Point next = tile + steps[d];
            if (nodes_[next].direction == (d ^ 1) && grid().bounds().contains(next))
                seek_offer(next);
        }
    }

    void seek_offer(Point tile) {
        if (tile == goal_) return;
        const Index index = tiles_.index_of(tile);
        Node best;
        for_each_direction(tiles_.all_moves(index), [&](int d) {
            const Distance rhs = nodes_[tile + steps[d]].g + tiles_.step_cost(index, d);
            if (rhs < best.rhs) best = {.rhs = rhs, .direction = d};
        });
        const Node& node = nodes_[tile];
        if (best.rhs != node.rhs || best.direction != node.direction) {
            set_rhs(tile, best.rhs, best.direction);
        }
    }

    void set_rhs(Point tile, Distance rhs, int direction) {
        store(tile, {nodes_[tile].g, rhs, direction});
    }

    void store(Point tile, const Node& node) {
        nodes_.write(tile, node);
        if (node.g == node.rhs) return;
        push(tile, node);
        if (observer() != nullptr) observer()->opened(describe(tile, node));
    }

    void push(Point tile, const Node& node) {
        const auto [key, g] = key_of(tile, node);
        open_.push(key, g, pack(tile));
        ++queued_;
    }

    std::pair<Distance, Distance> key_of(Point tile, const Node& node) const {
        const Distance g = std::min(node.g, node.rhs);
        return {g + measure_.between(tile, start_) + drift_, g};
    }

    /// Edits during the search can leave the offers going nowhere. Then all is forgotten.
    bool follow_offers(std::vector<Point>& path) {
        Distance left = no_distance;
        for (path = {start_}; path.back() != goal_;) {
            const Node& node = nodes_[path.back()];
            if (node.rhs >= left || node.direction == no_direction ||
                !grid().bounds().contains(path.back())) {
                path.clear();
                seen_ = {};
                return false;
            }
            left = node.rhs;
            path.push_back(path.back() + steps[node.direction]);
        }
        return true;
    }

    SearchNode describe(Point tile, const Node& node) const {
        const Distance g = std::min(node.g, node.rhs);
        const Distance h = measure_.between(tile, start_);
        const Point parent = node.direction == no_direction ? tile : tile + steps[node.direction];
        return {tile, parent, to_cost(g), to_cost(h), to_cost(g + h), true};
    }

    const Tiles& tiles_;
    Heuristic heuristic_;
    TileTable<Node> nodes_;
    OpenHeap open_;
    std::size_t queued_ = 0;
    Point start_;
    Point goal_;
    Cost cheapest_;
    DistanceMeasure measure_;
    Distance drift_ = 0;
    Rect seen_;  // Holds every tile that has had a g. Empty if there is nothing to repair.
    std::int64_t costed_ = 0;  // How many tiles have a g.
    Version version_ = 0;
    std::vector<Rect> edited_;  // Areas whose offers are yet to be reviewed.
    int reviewed_ = 0;          // Tiles of the last of them.
};

}  // namespace

std::unique_ptr<SearchBase> make_dstar_lite(const SearchParts& parts) {
    return std::make_unique<DStarLite>(parts);
}

}  // namespace wayfare::pathing::detail
