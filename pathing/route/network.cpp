#include "pathing/route/network.hpp"

#include <algorithm>
#include <optional>

#include "pathing/route/cheapest_tree.hpp"
#include "pathing/route/grown_tree.hpp"

namespace wayfare::pathing {
namespace {

Status status_of_points(const Grid& grid, std::span<const Point> points) {
    if (points.empty()) return Status::found;
    if (!grid.is_open(points.front())) return Status::start_blocked;
    const auto open = [&](Point point) { return grid.is_open(point); };
    if (!std::ranges::all_of(points, open)) return Status::goal_blocked;
    const auto in_reach = [&](Point point) { return grid.connected(points.front(), point); };
    return std::ranges::all_of(points, in_reach) ? Status::found : Status::unreachable;
}

}  // namespace

// The grown tree comes first in every case: it is an early answer, and the ceiling that keeps the
// exact search small.
class NetworkSearch::State {
public:
    explicit State(const Grid& grid) : grid_(grid), grown_(grid) {}

    void start(std::span<const Point> points) {
        given_ = std::vector(points.begin(), points.end());
        points_ = given_;
        version_ = grid_.version();
        directed_ = grid_.tiles().directed();
        std::ranges::sort(points_);
        points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
        cheapest_.reset();
        const Status status = status_of_points(grid_, given_);
        done_ = status != Status::found || points_.size() < 2;
        network_ = {.status = done_ ? status : Status::cancelled};
        if (!done_) grown_.start(points_, directed_ ? given_.front() : points_.front());
    }

    Work advance(Work budget) {
        if (!done_ && grid_.reset_since(version_)) start(given_);
        Work spent = 0;
        while (!done_ && spent < budget) spent += cheapest_ ? improve() : grow();
        network_.work += spent;
        return spent;
    }

    bool done() const { return done_; }
    const Network& network() const { return network_; }

private:
    Work grow() {
        const Work work = grown_.step();
        if (!grown_.done()) return work;
        if (grown_.whole()) {
            publish(grown_.tree());
            const auto count = static_cast<double>(points_.size());
            network_.bound = directed_ ? count - 1 : 2 - 2 / count;
            if (can_be_exact()) cheapest_.emplace(grid_, points_, grown_.tree().cost);
        } else {
            network_.status = Status::unreachable;
        }
        done_ = !cheapest_;
        return work;
    }

    Work improve() {
        const Work work = cheapest_->step();
        if (!cheapest_->done()) return work;
        if (const auto tree = cheapest_->tree()) publish(*tree);
        network_.bound = 1;
        cheapest_.reset();
        done_ = true;
        return work;
    }

    bool can_be_exact() const {
        return points_.size() > 2 && points_.size() <= max_exact_network_points &&
               grid_.bounds().area() <= max_exact_network_tiles && grid_.extent().levels == 1 &&
               !directed_;
    }

    void publish(const detail::Tree& tree) {
        network_.status = Status::found;
        network_.edges = tree.edges;
        if (directed_) {
            for (Edge& edge : network_.edges) std::swap(edge.from, edge.to);
        }
        network_.cost = to_cost(tree.cost);
    }

    const Grid& grid_;
    Version version_ = 0;
    std::vector<Point> given_;
    std::vector<Point> points_;  // Sorted, and each once.
    detail::GrownTree grown_;
    std::optional<detail::CheapestTree> cheapest_;
    Network network_;
    bool directed_ = false;
    bool done_ = true;
};

NetworkSearch::NetworkSearch(const Grid& grid) : state_(std::make_unique<State>(grid)) {}

NetworkSearch::~NetworkSearch() = default;

void NetworkSearch::start(std::span<const Point> points) {
    state_->start(points);
}

Work NetworkSearch::advance(Work budget) {
    return state_->advance(budget);
}

bool NetworkSearch::done() const {
    return state_->done();
}

const Network& NetworkSearch::result() const {
    return state_->network();
}

Network connect(const Grid& grid, std::span<const Point> points) {
    NetworkSearch search(grid);
    search.start(points);
    search.advance();
    return search.result();
}

}  // namespace wayfare::pathing
