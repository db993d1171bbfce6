#include "pathing/search/theta.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/segment.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/ranking.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/tile_table.hpp"
#include "pathing/search/workspace.hpp"

// This is A* over steps, with one addition. When a tile is expanded, it tries a straight segment
// from the last corner of the tile before it, and takes that if it is no dearer. A segment only
// ever lowers g, so A*'s promise about the best route of steps still holds. Trying it on expansion,
// not for each neighbour, prices one segment for a tile rather than eight.

namespace wayfare::pathing::detail {
namespace {

class Theta final : public SearchBase {
public:
    explicit Theta(const SearchParts& parts)
        : SearchBase(parts.grid, Algorithm::theta),
          options_(parts.options),
          workspace_(parts.workspace),
          estimate_(parts.options.heuristic) {}

private:
    static constexpr Work work_per_expansion = 4;
    static constexpr int crossings_per_work = 8;

    bool takes_many_goals() const override { return true; }

    void begin(Point from, std::span<const Point> goals) override {
        from_ = from;
        goals_.assign(goals.begin(), goals.end());
        std::ranges::sort(goals_);
        estimate_.aim(grid(), from, goals);
        ranking_ = Ranking(options_, estimate_(from, 0));
        workspace_->nodes.reset(grid().tiles().size());
        workspace_->heap.clear();
        corners_.clear(grid().tiles());
        open(from, from, 0, 0);
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        const Tiles& tiles = grid().tiles();
        const NodeStore::View nodes = workspace_->nodes.view();
        while (!workspace_->heap.empty()) {
            if (!allowance.left()) return Progress::running;
            const Point tile = unpack(workspace_->heap.pop());
            const Index index = tiles.index_of(tile);
            if (nodes[index].closed()) continue;
            allowance.spend_expansion(work_per_expansion + cut_corner(tile));
            nodes.close(index);
            if (observer() != nullptr) observer()->expanded(describe(tile, corners_[tile]));
            if (std::ranges::binary_search(goals_, tile)) {
                write_corners(tile, path);
                return Progress::arrived;
            }
            workspace_->nodes.allow(nodes[index].g() + dearest_step);
            for_each_improved(tiles, nodes, index, nodes[index].g(),
                              [&](int d, Index next, Distance g) {
                                  if (!nodes[next].reached() || !nodes[next].closed())
                                      open(tile + steps[d], tile, g, d);
                              });
        }
        return Progress::exhausted;
    }

    void archive_progress(Archive& io) override {
        const Tiles& tiles = grid().tiles();
        const Extent flat{grid().width(), grid().height()};
        io(estimate_, ranking_, goals_);
        io.tile(from_, flat);
        corners_.archive(io, tiles, [&](Point& corner) { io.tile(corner, flat); });
        workspace_->nodes.archive(io, tiles.size());
        workspace_->heap.archive(io, [&](PackedPoint tile) {
            return flat.contains(unpack(tile)) &&
                   workspace_->nodes.has_reached(tiles, unpack(tile));
        });
    }

    void open(Point tile, Point parent, Distance g, int direction) {
        const Index index = grid().tiles().index_of(tile);
        const Distance h = estimate_(tile, index);
        workspace_->nodes.view().open(index, g, direction);
        workspace_->heap.push(ranking_(g, h), h, pack(tile));
        if (observer() != nullptr) observer()->opened(describe(tile, parent));
    }

    /// Chooses the corner before a tile, and returns the work that took.
    Work cut_corner(Point tile) {
        const Index index = grid().tiles().index_of(tile);
        const NodeStore::View nodes = workspace_->nodes.view();
        const Point before = tile == from_ ? tile : tile - steps[nodes[index].direction()];
        corners_.write(tile, before);
        if (before == from_) return 0;

        const Point corner = corners_[before];
        const Distance at_corner = nodes[grid().tiles().index_of(corner)].g();
        const std::optional<Distance> segment = segment_cost(grid(), corner, tile);
        if (segment && at_corner + *segment <= nodes[index].g()) {
            corners_.write(tile, corner);
            nodes.open(index, at_corner + *segment, 0);
        }
        return (std::abs(tile.x - corner.x) + std::abs(tile.y - corner.y)) / crossings_per_work;
    }

    void write_corners(Point goal, std::vector<Point>& path) const {
        // Those of a forged snapshot may lead in a circle.
        for (path = {goal}; path.back() != from_ && path.size() < grid().tiles().size();)
            path.push_back(corners_[path.back()]);
        std::ranges::reverse(path);
    }

    SearchNode describe(Point tile, Point parent) const {
        const Index index = grid().tiles().index_of(tile);
        const Distance g = workspace_->nodes.view()[index].g();
        const Distance h = estimate_(tile, index);
        return {tile, parent, to_cost(g), to_cost(h), to_cost(ranking_(g, h))};
    }

    SearchOptions options_;
    std::shared_ptr<Workspace> workspace_;
    DistanceEstimate estimate_;
    Ranking ranking_;
    TileTable<Point> corners_;  // The corner before each expanded tile.
    Point from_;
    std::vector<Point> goals_;
};

}  // namespace

std::unique_ptr<SearchBase> make_theta(const SearchParts& parts) {
    return std::make_unique<Theta>(parts);
}

}  // namespace wayfare::pathing::detail
