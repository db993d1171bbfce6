#include "pathing/search/search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "pathing/grid/segment.hpp"

namespace wayfare::pathing {
namespace {

/// How often edits may spoil a search's path or its patches before it gives up.
constexpr int most_setbacks = 6;

/// Checking and writing out this many places of a path is one unit of work.
constexpr std::size_t places_per_work = 8;

/// Replaces what lies between two places of `path` with `patch`, which joins them. Where the
/// patch meets the path earlier or later, the loop that this would make is cut out.
void splice_patch(std::vector<Point>& path, std::size_t before, std::size_t after,
                  const std::vector<Point>& patch) {
    std::map<Point, std::size_t> in_patch;
    for (std::size_t i = 0; i < patch.size(); ++i) in_patch[patch[i]] = i;
    std::size_t leaves = 0;
    while (leaves < before && !in_patch.contains(path[leaves])) ++leaves;
    const std::size_t first = in_patch[path[leaves]];
    std::size_t rejoins = path.size() - 1;
    while (rejoins > after &&
           (!in_patch.contains(path[rejoins]) || in_patch[path[rejoins]] < first)) {
        --rejoins;
    }
    const std::size_t last = in_patch[path[rejoins]];
    const auto hole = path.erase(path.begin() + leaves, path.begin() + rejoins);
    path.insert(hole, patch.begin() + first, patch.begin() + last);
}

}  // namespace

void Search::start(const Query& query) {
    query_ = query;
    result_ = {.algorithm = algorithm_};
    setbacks_ = 0;
    done_ = false;
    choose_goals();
}

Work Search::advance(Work budget) {
    const std::int64_t expansions = query_.max_expansions - result_.expanded;
    detail::Allowance allowance{budget, expansions};
    while (!done_ && allowance.left()) {
        std::vector<Point> path;
        if (resume(allowance, path) == detail::Progress::running) break;
        allowance.work -= static_cast<Work>(path.size() / places_per_work);
        take(std::move(path));
    }
    result_.work += budget - allowance.work;
    result_.expanded += expansions - allowance.expansions;
    if (!done_ && allowance.expansions <= 0) finish(Status::limit_reached);
    return budget - allowance.work;
}

void Search::cancel() {
    if (!done_) finish(Status::cancelled);
}

void Search::choose_goals() {
    checked_version_ = result_.version = grid_.version();
    path_.clear();
    gap_.reset();
    if (!grid_.is_open(query_.from)) return finish(Status::start_blocked);

    goals_.assign(query_.other_goals.rbegin(), query_.other_goals.rend());
    goals_.push_back(query_.to);
    const bool any_open =
        std::ranges::any_of(goals_, [&](Point goal) { return grid_.is_open(goal); });
    std::erase_if(goals_, [&](Point goal) { return !grid_.connected(query_.from, goal); });
    arrival_status_ = goals_.empty() ? Status::partial : Status::found;
    if (goals_.empty()) {
        if (!query_.nearest) return finish(any_open ? Status::unreachable : Status::goal_blocked);
        const detail::Regions& regions = grid_.regions();
        goals_ = regions.nearest_tiles(regions.region_of(query_.from), query_.to);
    }
    if (std::ranges::count(goals_, query_.from) > 0) {
        result_.path = {query_.from};
        return finish(arrival_status_);
    }
    begin_next_goals();
}

void Search::begin_next_goals() {
    const std::size_t count = takes_many_goals() ? goals_.size() : 1;
    begin(query_.from, std::span(goals_).last(count));
    goals_.resize(goals_.size() - count);
}

/// Takes what one run of the algorithm found, which may be nothing.
void Search::take(std::vector<Point> path) {
    const std::optional<Distance> cost = std::exchange(found_cost_, {});
    if (gap_) {
        path_cost_.reset();
        if (!path.empty()) splice_patch(path_, gap_->before, gap_->after, path);
        if (path.empty() && grid_.version() == checked_version_) return finish(Status::unreachable);
        gap_.reset();
    } else if (path_.empty() || (!path.empty() && walk(path).cost < walk(path_).cost)) {
        path_ = std::move(path);
        path_cost_ = cost;
    }
    // An edit may have cut off a goal that is still to be tried.
    std::erase_if(goals_, [&](Point goal) { return !grid_.connected(query_.from, goal); });
    if (goals_.empty()) {
        deliver();
    } else {
        begin_next_goals();
    }
}

/// Ends the search if its path can be walked, and otherwise starts to mend it.
void Search::deliver() {
    const bool edited = std::exchange(checked_version_, grid_.version()) != grid_.version();
    const Walk walked = path_cost_ && !edited ? Walk{path_.size(), *path_cost_} : walk(path_);
    const bool whole = !path_.empty() && walked.places == path_.size();
    if (whole || (edited && ++setbacks_ > most_setbacks)) {
        path_.resize(walked.places);
        result_.path = std::move(path_);
        result_.cost = to_cost(walked.cost);
        return finish(whole ? arrival_status_ : Status::limit_reached);
    }
    if (path_.empty() && !edited) return finish(Status::unreachable);
    if (path_.empty() || !grid_.connected(query_.from, path_.back())) return choose_goals();

    gap_ = Gap{walked.places - 1, walked.places};
    while (!grid_.connected(query_.from, path_[gap_->after])) ++gap_->after;
    if (path_[gap_->before] == path_[gap_->after]) return take({path_[gap_->before]});
    begin(path_[gap_->before], std::span(path_).subspan(gap_->after, 1));
}

Search::Walk Search::walk(std::span<const Point> path) const {
    if (path.empty() || !grid_.is_open(path.front())) return {0, 0};
    Walk walked{1, 0};
    for (; walked.places < path.size(); ++walked.places) {
        const Point from = path[walked.places - 1];
        const Point to = path[walked.places];
        const std::optional<Distance> cost = algorithm_ == Algorithm::theta
                                                 ? segment_cost(grid_, from, to)
                                                 : grid_.step_cost(from, to);
        if (!cost) break;
        walked.cost += *cost;
    }
    return walked;
}

void Search::finish(Status status) {
    result_.status = status;
    done_ = true;
}

}  // namespace wayfare::pathing
