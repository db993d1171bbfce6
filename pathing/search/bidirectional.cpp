#include "pathing/search/bidirectional.hpp"

#include <algorithm>

#include "pathing/grid/archive.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/open_list.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/workspace.hpp"

// Each side ranks a tile by g plus half of: the estimate ahead, less the estimate back to its own
// root. The two sides' terms cancel at every tile, so both are Dijkstra's search over the same
// re-priced map, and the two keys of a tile add up to the cost of the route through it. The first
// meeting is seldom the best. The best is known once the lowest keys of the two open lists add up
// to no less than it. Keys are kept doubled, to stay whole.

namespace wayfare::pathing::detail {
namespace {

class Bidirectional final : public SearchBase {
public:
    explicit Bidirectional(const SearchParts& parts)
        : SearchBase(parts.grid, Algorithm::bidirectional),
          heuristic_(parts.options.heuristic),
          workspace_(parts.workspace),
          forward_(*workspace_, parts.options.strict_order),
          backward_(second_workspace_, parts.options.strict_order) {}

private:
    static constexpr int buckets_per_step = 4;

    struct Side {
        Side(Workspace& memory, bool strict)
            : nodes(memory.nodes), open(memory.heap, memory.buckets, strict) {}

        NodeStore& nodes;
        OpenList open;
        Point root;
        Point target;
        std::int64_t waiting = 0;  // Entries in the open list.
    };

    void begin(Point from, std::span<const Point> goals) override {
        measure_ = DistanceMeasure(grid(), heuristic_);
        best_ = no_distance;
        plant(forward_, from, goals.front());
        plant(backward_, goals.front(), from);
    }

    void plant(Side& side, Point root, Point target) {
        side.root = root;
        side.target = target;
        side.waiting = 0;
        side.nodes.reset(grid().tiles().size());
        side.open.reset(measure_.between(root, target),
                        2 * cheapest_step(grid()) / buckets_per_step);
        open(side, root, 0, 0);
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        while (!forward_.open.empty() && !backward_.open.empty() &&
               forward_.open.floor() + backward_.open.floor() < 2 * best_) {
            if (!allowance.left()) return Progress::running;
            // The side with the shorter front gains more for the same work.
            const bool expanded = forward_.waiting <= backward_.waiting
                                      ? expand(forward_, backward_)
                                      : expand(backward_, forward_);
            if (expanded) allowance.spend_expansion(2 + forward_.open.surcharge());
        }
        if (best_ == no_distance) return Progress::exhausted;
        forward_.nodes.trace_back(grid().tiles(), meeting_, forward_.root, path);
        std::ranges::reverse(path);
        path.pop_back();
        backward_.nodes.trace_back(grid().tiles(), meeting_, backward_.root, path);
        return Progress::arrived;
    }

    void archive_progress(Archive& io) override {
        for (Side* side : {&forward_, &backward_}) {
            side->nodes.archive(io, grid().tiles().size());
            side->open.archive(io, [&](PackedPoint tile) {
                return side->nodes.has_reached(grid().tiles(), unpack(tile));
            });
            io.points(side->root, side->target);
            io.amounts(side->waiting);
        }
        io(measure_);
        io.within(best_, 0, no_distance);
        if (best_ != no_distance) io(meeting_);
    }

    /// Takes an entry from the open list, and returns whether it was still worth expanding.
    bool expand(Side& side, const Side& other) {
        const Tiles& tiles = grid().tiles();
        const NodeStore::View nodes = side.nodes.view();
        const Point tile = unpack(side.open.pop());
        const Index index = tiles.index_of(tile);
        --side.waiting;
        if (nodes[index].closed()) return false;
        const Distance g = nodes[index].g();
        if (best_ != no_distance && g + measure_.between(tile, side.target) >= best_) return false;
        nodes.close(index);
        if (observer() != nullptr) [[unlikely]]
            observer()->expanded(describe(side, tile));

        side.nodes.allow(g + dearest_step);
        for_each_improved(tiles, nodes, index, g, [&](int direction, Index next, Distance next_g) {
            open(side, tile + steps[direction], next_g, direction);
            const NodeStore::Node beyond = other.nodes.view()[next];
            if (beyond.reached() && next_g + beyond.g() < best_) [[unlikely]] {
                best_ = next_g + beyond.g();
                meeting_ = tile + steps[direction];
            }
        });
        return true;
    }

    [[gnu::always_inline]] void open(Side& side, Point tile, Distance g, int direction) {
        const Distance ahead = measure_.between(tile, side.target);
        side.nodes.view().open(grid().tiles().index_of(tile), g, direction);
        side.open.push(2 * g + ahead - measure_.between(tile, side.root), ahead, pack(tile));
        ++side.waiting;
        if (observer() != nullptr) [[unlikely]]
            observer()->opened(describe(side, tile));
    }

    SearchNode describe(const Side& side, Point tile) const {
        const NodeStore::Node node = side.nodes.view()[grid().tiles().index_of(tile)];
        const Distance ahead = measure_.between(tile, side.target);
        return {.tile = tile,
                .parent = tile == side.root ? tile : tile - steps[node.direction()],
                .g = to_cost(node.g()),
                .h = to_cost(ahead),
                .f = to_cost(2 * node.g() + ahead - measure_.between(tile, side.root)) / 2,
                .backward = &side == &backward_};
    }

    Heuristic heuristic_;
    std::shared_ptr<Workspace> workspace_;
    Workspace second_workspace_;
    Side forward_;
    Side backward_;
    DistanceMeasure measure_;
    Distance best_ = no_distance;
    Point meeting_;
};

}  // namespace

std::unique_ptr<SearchBase> make_bidirectional(const SearchParts& parts) {
    return std::make_unique<Bidirectional>(parts);
}

}  // namespace wayfare::pathing::detail
