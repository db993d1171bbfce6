#include "pathing/search/search_base.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/segment.hpp"
#include "pathing/search/goals.hpp"
#include "pathing/search/recipe.hpp"
#include "pathing/search/turns.hpp"

namespace wayfare::pathing::detail {
namespace {

/// How often edits may spoil a search's path or its patches before it gives up.
constexpr int most_setbacks = 6;

/// Checking and writing out this many places of a path is one unit of work.
constexpr std::size_t places_per_work = 8;

/// Where a path leaves for a patch and rejoins it, and the same places in the patch.
struct Splice {
    std::size_t leaves;
    std::size_t rejoins;
    std::size_t first;
    std::size_t last;
};

/// `patch` joins two places of `path`. Where it meets the path earlier or later, the loop that this
/// would make is cut out.
Splice splice_for(std::span<const Point> path, std::size_t before, std::size_t after,
                  std::span<const Point> patch) {
    std::vector<std::pair<Point, std::size_t>> sorted;
    sorted.reserve(patch.size());
    Rect area;
    for (const Point tile : patch) {
        sorted.emplace_back(tile, sorted.size());
        area = enclosing(area, {tile.x, tile.y, 1, 1});
    }
    std::ranges::sort(sorted);
    const auto place_in_patch = [&](Point tile) -> std::optional<std::size_t> {
        if (!area.contains(tile)) return std::nullopt;
        const auto found = std::ranges::lower_bound(sorted, std::pair(tile, std::size_t{0}));
        return found != sorted.end() && found->first == tile ? std::optional(found->second)
                                                             : std::nullopt;
    };

    std::size_t leaves = 0;
    while (leaves < before && !place_in_patch(path[leaves])) ++leaves;
    const std::size_t first = place_in_patch(path[leaves]).value_or(0);
    std::size_t rejoins = path.size() - 1;
    while (rejoins > after && place_in_patch(path[rejoins]) < std::optional(first)) --rejoins;
    const std::optional<std::size_t> last = place_in_patch(path[rejoins]);
    return {leaves, rejoins, first, last >= first ? *last : patch.size() - 1};
}

}  // namespace

void SearchBase::start(const Query& query) {
    prepare(query);
    if (is_refused()) {
        fall_back().start(query_);
        follow_fallback();
    } else {
        choose_goals();
    }
    pass_on_observers_failure();
}

void SearchBase::mend(const Query& query, std::span<const Point> path) {
    if (path.empty()) return start(query);
    std::vector<Point> given(path.begin(), path.end());  // It may be this search's own result.
    prepare(query);
    if (is_refused()) {
        fall_back().mend(query_, given);
        return follow_fallback();
    }
    if (!find_goals()) return;
    if (given.front() != query_.from) given.insert(given.begin(), query_.from);
    if (std::ranges::count(goals_, given.back()) == 0) {
        given.push_back(*std::ranges::min_element(goals_, {}, [&](Point goal) {
            return std::abs(std::int64_t{goal.x} - given.back().x) +
                   std::abs(std::int64_t{goal.y} - given.back().y);
        }));
    }
    goals_.clear();
    path_ = std::move(given);
    unchecked_ = mending_ = true;
}

Work SearchBase::advance(Work budget) {
    if (done_) return 0;
    if (!fell_back_ && is_refused()) {
        fall_back().start(query_);
        fallback_->result_.work = result_.work;
        fallback_->result_.expanded = result_.expanded;
    }
    const Work spent = fell_back_ ? fallback_->advance(budget) : advance_own(budget);
    if (fell_back_) follow_fallback();
    pass_on_observers_failure();
    return spent;
}

Work SearchBase::advance_own(Work budget) {
    if (grid_.reset_since(result_.version)) choose_goals();
    const std::int64_t expansions = query_.max_expansions - result_.expanded;
    Allowance allowance{budget, expansions};
    while (!done_ && allowance.left()) {
        std::vector<Point> path;
        std::size_t written = 0;
        if (std::exchange(unchecked_, false)) {
            --allowance.work;
            deliver();
        } else {
            if (resume(allowance, path) == Progress::running) break;
            written = path.size();
            take(std::move(path));
        }
        allowance.work -= static_cast<Work>(std::max(written, std::exchange(places_checked_, 0)) /
                                            places_per_work);
    }
    result_.work += budget - allowance.work;
    result_.expanded += expansions - allowance.expansions;
    if (!done_ && allowance.expansions <= 0) finish(Status::limit_reached);
    return budget - allowance.work;
}

void SearchBase::cancel() {
    if (!done_) finish(Status::cancelled);
}

void SearchBase::archive(Archive& io, bool wanted) {
    io(detours_);
    // A fallback that has only found detours is kept for those.
    if (make_fallback_ && io.pass(fallback_ != nullptr)) {
        const bool has_query = io.pass(wanted && fell_back_);
        if (io.loading()) fallback_ = make_fallback_();
        fallback_->archive(io, has_query);
        if (io.loading() && has_query) {
            fell_back_ = true;
            follow_fallback();
        }
        wanted = wanted && !has_query;
    }
    // After a reset it would begin again.
    const bool goes_on = io.pass(wanted && !grid_.reset_since(result_.version));
    if (goes_on) archive_query(io);
    if ((goes_on && !unchecked_) || remembers()) archive_progress(io);
}

/// For a search that is under way.
void SearchBase::archive_query(Archive& io) {
    io.tile(query_.from, grid_.extent());
    io.points(query_.to);
    io.each(query_.other_goals, [&](Point& goal) { io.points(goal); });
    io.within(query_.max_expansions, 0, unlimited);
    io(query_.nearest, departure_, keeps_turns_, gap_, mending_, unchecked_);
    io.tiles(goals_, grid_.extent());
    io.choice(arrival_status_, Status::partial);
    io.within(setbacks_, 0, most_setbacks + 1);
    for (Work* count : {&result_.expanded, &result_.work}) io.within(*count, 0, Work{1} << 40);
    io.choice(result_.algorithm, Algorithm::blocks);
    io.versions(grid_, checked_version_, result_.version);
    io.each(path_, [&](Point& tile) { io.points(tile); });
    io.index(places_checked_, std::size_t{1} << 30);

    // An edit has the path checked anew.
    const bool edited = checked_version_ != grid_.version();
    std::size_t places = edited ? 0 : checked_.places;
    io.index(places, path_.size() + 1);
    if (!io.loading()) return;
    was_loaded_ = true;
    checked_ = walk(std::span(path_).first(places));
    io.require(path_.empty() || path_.front() == query_.from);
    io.require(!gap_ || (gap_->before < gap_->after && gap_->after < path_.size() &&
                         (edited || checked_.places == gap_->before + 1) && goals_.empty()));
    done_ = false;
}

void SearchBase::prepare(const Query& query) {
    query_ = query;
    result_ = {.algorithm = algorithm_};
    setbacks_ = 0;
    departure_ = std::exchange(next_departure_, {});
    // A watcher of a textbook search expects the path that its parents give.
    keeps_turns_ =
        made_with_.strict_order || algorithm_ == Algorithm::theta || algorithm_ == Algorithm::jps;
    done_ = mending_ = fell_back_ = was_loaded_ = false;
}

/// The grid may have changed since this search was made.
bool SearchBase::is_refused() const {
    return recipe_ != nullptr && recipe_->refusal_on(grid_, made_with_);
}

/// Gives the search that takes over the query, ready to be started.
SearchBase& SearchBase::fall_back() {
    if (!fallback_) fallback_ = make_fallback_();
    fell_back_ = true;
    fallback_->set_departure(departure_);
    fallback_->observe(observer());
    return *fallback_;
}

void SearchBase::follow_fallback() {
    result_ = fallback_->result_;
    done_ = fallback_->done_;
}

void SearchBase::pass_on_observers_failure() {
    const std::exception_ptr failure = observer_.take_failure();
    if (!failure) return;
    result_ = {.algorithm = algorithm_};
    done_ = true;
    std::rethrow_exception(failure);
}

/// Lists the goals, and returns whether that leaves anything to search for.
bool SearchBase::find_goals() {
    checked_version_ = result_.version = grid_.version();
    path_.clear();
    checked_ = {};
    gap_.reset();
    unchecked_ = false;
    Goals goals = goals_in_reach(grid_, query_);
    goals_ = std::move(goals.tiles);
    std::ranges::reverse(goals_);
    arrival_status_ = goals.status;
    const bool there = std::ranges::count(goals_, query_.from) > 0;
    if (there) result_.path = {query_.from};
    if (there || goals_.empty()) finish(arrival_status_);
    return !done_;
}

void SearchBase::choose_goals() {
    if (find_goals()) begin_next_goals();
}

void SearchBase::begin_next_goals() {
    const std::size_t count = takes_many_goals() ? goals_.size() : 1;
    begin(query_.from, std::span(goals_).last(count));
    goals_.resize(goals_.size() - count);
}

/// Takes what one run of the algorithm found, which may be nothing.
void SearchBase::take(std::vector<Point> path) {
    // Only what was loaded from a forged snapshot can give a path between other tiles.
    const bool joins_the_ends = !path.empty() && (gap_ ? path.front() == path_[gap_->before] &&
                                                             path.back() == path_[gap_->after]
                                                       : path.front() == query_.from);
    if (!joins_the_ends) path.clear();
    const std::optional<Distance> cost = std::exchange(found_cost_, std::nullopt);
    if (gap_) {
        const bool edited = grid_.version() != checked_version_;
        if (mending_ && !path.empty()) detours_.add(path);
        if (!path.empty()) patch(path);
        if (path.empty() && !edited) return finish(Status::unreachable);
        // Guides that leave the same gap in every patch must not keep it going.
        if (!edited && walk(path).places < path.size()) ++setbacks_;
        gap_.reset();
    } else if (path_.empty() || (!path.empty() && walk(path).cost < walk(path_).cost)) {
        path_ = std::move(path);
        const bool is_priced = cost && joins_the_ends && goals_.empty() && !was_loaded_;
        checked_ = is_priced ? Walk{path_.size(), *cost} : Walk{};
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
void SearchBase::deliver() {
    const bool edited = std::exchange(checked_version_, grid_.version()) != grid_.version();
    if (edited) checked_ = {};
    const Walk walked = walk(path_, checked_);
    places_checked_ += walked.places - std::exchange(checked_, walked).places;
    const bool whole = !path_.empty() && walked.places == path_.size();
    if (edited && !whole) ++setbacks_;
    if (whole || setbacks_ > most_setbacks) {
        hand_over(walked);
        return finish(whole ? arrival_status_ : Status::limit_reached);
    }
    if (path_.empty() || !grid_.connected(query_.from, path_.back()))
        return edited ? choose_goals() : finish(Status::unreachable);

    choose_gap();
    if (path_[gap_->before] == path_[gap_->after]) return take({path_[gap_->before]});
    if (mending_ && take_known_detour()) return;
    begin(path_[gap_->before], std::span(path_).subspan(gap_->after, 1));
}

void SearchBase::hand_over(Walk walked) {
    path_.resize(walked.places);
    if (!keeps_turns_) remove_zig_zags(grid_, path_);
    result_.cost = to_cost(walked.cost + cost_of_turns(grid_, path_));
    result_.path = std::move(path_);
}

/// Both ends must lie on some way to the goal, which a one-way street or link may have cut off.
void SearchBase::choose_gap() {
    const auto leads_on = [&](std::size_t place) {
        return grid_.connected(path_[place], path_.back());
    };
    Gap gap{checked_.places - 1, checked_.places};
    while (!leads_on(gap.before)) --gap.before;
    while (!grid_.connected(path_[gap.before], path_[gap.after]) || !leads_on(gap.after))
        ++gap.after;
    if (gap.before + 1 < checked_.places) checked_ = walk(std::span(path_).first(gap.before + 1));
    gap_ = gap;
}

bool SearchBase::take_known_detour() {
    const std::vector<Point> detour = detours_.between(path_[gap_->before], path_[gap_->after]);
    if (detour.empty() || walk(detour).places < detour.size()) return false;
    patch(detour);
    gap_.reset();
    unchecked_ = true;
    return true;
}

/// Fills the gap, up to which the path has been checked.
void SearchBase::patch(std::span<const Point> way) {
    const auto [leaves, rejoins, first, last] = splice_for(path_, gap_->before, gap_->after, way);
    const Walk dropped = walk(std::span(path_).subspan(leaves, gap_->before + 1 - leaves));
    checked_ = {leaves + 1, checked_.cost - dropped.cost};
    const auto hole = path_.erase(path_.begin() + leaves, path_.begin() + rejoins);
    path_.insert(hole, way.begin() + first, way.begin() + last);
}

Walk SearchBase::walk(std::span<const Point> path, Walk walked) const {
    if (path.empty() || !grid_.is_open(path.front())) return {0, 0};
    walked.places = std::max<std::size_t>(walked.places, 1);
    if (algorithm_ != Algorithm::theta) {
        const Walk rest = walk_steps(grid_, path.subspan(walked.places - 1));
        return {walked.places + rest.places - 1, walked.cost + rest.cost};
    }
    for (; walked.places < path.size(); ++walked.places) {
        const std::optional<Distance> cost =
            segment_cost(grid_, path[walked.places - 1], path[walked.places]);
        if (!cost) break;
        walked.cost += *cost;
    }
    return walked;
}

void SearchBase::finish(Status status) {
    result_.status = status;
    done_ = true;
}

}  // namespace wayfare::pathing::detail
