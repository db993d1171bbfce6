#include "pathing/route/reach.hpp"

#include "pathing/grid/failure.hpp"
#include "pathing/route/flood.hpp"

namespace wayfare::pathing {

struct ReachSearch::State {
    explicit State(const Grid& map) : grid(map), flood(map, detail::Flood::Order::strict) {}

    const Grid& grid;
    detail::Flood flood;
    Point from;
    Version version = 0;
    double max_cost = 0;
    std::vector<ReachedTile> tiles;
    bool done = true;
};

ReachSearch::ReachSearch(const Grid& grid) : state_(std::make_unique<State>(grid)) {}

ReachSearch::~ReachSearch() = default;

void ReachSearch::start(Point from, double max_cost) {
    if (!(max_cost >= 0)) detail::refuse("the cost to reach within must be 0 or more");
    state_->from = from;
    state_->version = state_->grid.version();
    state_->max_cost = max_cost;
    state_->tiles.clear();
    state_->done = !state_->grid.is_open(from);
    if (state_->done) return;
    state_->flood.reset();
    state_->flood.seed(from, 0);
}

Work ReachSearch::advance(Work budget) {
    if (!done() && state_->grid.reset_since(state_->version)) start(state_->from, state_->max_cost);
    detail::Flood& flood = state_->flood;
    Work spent = 0;
    for (; !state_->done && spent < budget; spent += flood.price()) {
        const std::optional<Point> tile = flood.settle();
        const double cost = tile ? to_cost(flood.cost(*tile)) : 0;
        state_->done = !tile || cost > state_->max_cost;
        if (state_->done) continue;
        state_->tiles.push_back({*tile, cost == 0 ? *tile : flood.parent(*tile), cost});
        flood.spread(*tile);
    }
    return spent;
}

bool ReachSearch::done() const {
    return state_->done;
}

const std::vector<ReachedTile>& ReachSearch::tiles() const {
    return state_->tiles;
}

std::vector<ReachedTile> tiles_within(const Grid& grid, Point from, double max_cost) {
    ReachSearch search(grid);
    search.start(from, max_cost);
    search.advance();
    return search.tiles();
}

}  // namespace wayfare::pathing
