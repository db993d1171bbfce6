#include "engine/study/search_comparison.hpp"

#include <algorithm>
#include <chrono>

#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

/// A short search is timed several times, since one interruption would swamp it.
int timed_runs_for(const pathing::Result& result) {
    return static_cast<int>(std::clamp<pathing::Work>(500'000 / (result.work + 1), 1, 5));
}

template <typename Action>
double milliseconds_taken_by(Action action) {
    const auto began = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
}

}  // namespace

SearchComparison::SearchComparison(const pathing::Grid& grid, pathing::GuideOptions options)
    : guides_(grid, options), best_(pathing::make_search(grid)) {}

void SearchComparison::start(const pathing::Query& trip, std::span<const Contender> contenders) {
    trip_ = trip;
    best_->start(trip);
    runners_.clear();
    standings_.clear();
    for (const Contender& contender : contenders) {
        Standing& standing = standings_.emplace_back();
        standing.refusal = pathing::refusal(contender.options, guides_.grid());
        runners_.push_back({.contender = contender, .runs_left = standing.refusal ? 0 : 1});
        if (standing.refusal) continue;
        guides_.require(contender.options);
        standing.awaits_guides = uses_guides(contender.options);
    }
}

bool SearchComparison::done() const {
    return best_->done() && std::ranges::all_of(runners_, [](const Runner& runner) {
               return runner.runs_left == 0;
           });
}

void SearchComparison::advance(pathing::Work budget) {
    best_->advance(budget);
    if (std::ranges::any_of(standings_, &Standing::awaits_guides)) guides_.advance(budget);
    for (std::size_t i = 0; i < runners_.size(); ++i) {
        Standing& standing = standings_[i];
        standing.awaits_guides = standing.awaits_guides && !guides_.ready();
        if (!standing.awaits_guides && runners_[i].runs_left > 0) {
            advance(runners_[i], standing, budget);
        }
        const pathing::Result& best = best_->result();
        if (standing.result && best_->done() && best.status == pathing::Status::found &&
            standing.result->status == pathing::Status::found) {
            standing.excess = best.cost > 0 ? standing.result->cost / best.cost - 1 : 0;
        }
    }
}

void SearchComparison::advance(Runner& runner, Standing& standing, pathing::Work budget) {
    if (!runner.search || runner.search->done()) begin_run(runner, !standing.result);
    runner.milliseconds += milliseconds_taken_by([&] { runner.search->advance(budget); });
    if (!runner.search->done()) return;
    if (!standing.result) {
        standing.result = runner.search->result();
        runner.runs_left = timed_runs_for(*standing.result);
        return;
    }
    standing.milliseconds =
        std::min(standing.milliseconds.value_or(runner.milliseconds), runner.milliseconds);
    if (--runner.runs_left == 0) runner.search.reset();
}

void SearchComparison::begin_run(Runner& runner, bool observed) {
    // A search is kept so that taking its memory is not timed, but D* Lite would keep the answer.
    const pathing::SearchOptions& options = runner.contender.options;
    if (!runner.search || options.algorithm == pathing::Algorithm::dstar_lite) {
        runner.search = pathing::make_search(guides_, options);
    }
    runner.search->observe(observed ? runner.contender.observer : nullptr);
    runner.milliseconds = milliseconds_taken_by([&] { runner.search->start(trip_); });
}

}  // namespace wayfare
