#include "pathing/route/route_costs.hpp"

#include <algorithm>

#include "pathing/grid/failure.hpp"
#include "pathing/route/dissection.hpp"
#include "pathing/route/one_to_many.hpp"

namespace wayfare::pathing {

std::optional<Distance> RouteCosts::distance(std::size_t row, std::size_t column) const {
    if (row >= rows_ || column >= columns_)
        detail::refuse_range(
            "a table of route costs has a row for each start and a column for "
            "each goal, counted from 0");
    const Distance distance = distances_[row * columns_ + column];
    return distance != detail::no_distance ? std::optional(distance) : std::nullopt;
}

std::optional<double> RouteCosts::cost(std::size_t row, std::size_t column) const {
    const std::optional<Distance> found = distance(row, column);
    return found ? std::optional(to_cost(*found)) : std::nullopt;
}

/// Searches from each place of the shorter list in turn, which is quick if the places are few or
/// close together. As soon as the work so far shows that the other searches would take longer than
/// a Dissection of the whole map, it leaves the rest of the table to one.
struct RouteCostSearch::State {
    explicit State(const Grid& map) : grid(map), search(map) {}

    bool is_backward() const { return to.size() < from.size(); }
    std::span<const Point> roots() const { return is_backward() ? to : from; }
    std::span<const Point> ends() const { return is_backward() ? from : to; }
    bool done() const { return root == roots().size(); }

    void restart() {
        version = grid.version();
        table.rows_ = from.size();
        table.columns_ = to.size();
        table.distances_.assign(from.size() * to.size(), detail::no_distance);
        dissection.reset();
        search_work = 0;
        search_from(0);
    }

    void search_from(std::size_t next) {
        root = next;
        if (done()) return;
        search.start(roots()[root], ends(),
                     is_backward() ? detail::Way::backward : detail::Way::forward);
    }

    /// How much the searches begun so far may take, if the others are to beat a dissection.
    Work allowance() const {
        constexpr double endless = 0x1p60;
        const auto begun = static_cast<double>(root + 1);
        const auto waiting = static_cast<double>(roots().size()) - begun;
        const double rival = detail::Dissection::estimate(grid, from.size(), to.size());
        return static_cast<Work>(waiting > 0 ? std::min(rival / waiting * begun, endless)
                                             : endless);
    }

    Work advance_searches(Work budget) {
        const Work allowed = allowance() - search_work;
        if (allowed <= 0) {
            dissection.emplace(grid, is_backward() ? ends() : roots().subspan(root),
                               is_backward() ? roots().subspan(root) : ends());
            return 0;
        }
        const Work spent = search.advance(std::min(budget, allowed));
        search_work += spent;
        if (!search.done()) return spent;
        for (std::size_t end = 0; end < ends().size(); ++end) {
            table.distances_[is_backward() ? end * to.size() + root : root * to.size() + end] =
                search.costs()[end];
        }
        search_from(root + 1);
        return spent;
    }

    Work advance_dissection(Work budget) {
        const Work spent = dissection->advance(budget);
        if (!dissection->done()) return spent;
        const std::size_t first_row = is_backward() ? 0 : root;
        const std::size_t first_column = is_backward() ? root : 0;
        for (std::size_t row = first_row; row < from.size(); ++row) {
            dissection->copy_row(row - first_row,
                                 &table.distances_[row * to.size() + first_column]);
        }
        dissection.reset();
        root = roots().size();
        return spent;
    }

    const Grid& grid;
    Version version = 0;
    std::vector<Point> from;
    std::vector<Point> to;
    RouteCosts table;
    std::size_t root = 0;  // The first whose costs are not in the table.
    detail::OneToMany search;
    Work search_work = 0;
    std::optional<detail::Dissection> dissection;
};

RouteCostSearch::RouteCostSearch(const Grid& grid) : state_(std::make_unique<State>(grid)) {}

RouteCostSearch::~RouteCostSearch() = default;

void RouteCostSearch::start(std::span<const Point> from, std::span<const Point> to) {
    state_->from.assign(from.begin(), from.end());
    state_->to.assign(to.begin(), to.end());
    state_->restart();
}

Work RouteCostSearch::advance(Work budget) {
    State& state = *state_;
    if (!done() && state.grid.reset_since(state.version)) state.restart();
    Work spent = 0;
    while (!done() && spent < budget) {
        spent += state.dissection ? state.advance_dissection(budget - spent)
                                  : state.advance_searches(budget - spent);
    }
    return spent;
}

bool RouteCostSearch::done() const {
    return state_->done();
}

const RouteCosts& RouteCostSearch::result() const {
    return state_->table;
}

RouteCosts route_costs(const Grid& grid, std::span<const Point> from, std::span<const Point> to) {
    RouteCostSearch search(grid);
    search.start(from, to);
    search.advance();
    return search.result();
}

}  // namespace wayfare::pathing
