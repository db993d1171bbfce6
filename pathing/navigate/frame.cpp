// One frame of a Navigator.

#include <algorithm>
#include <cassert>
#include <cmath>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/plan/orders.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing {

using detail::Kind;
using detail::Spent;

namespace {

/// The task that pays for what cannot wait for its turn: the repair of regions, solid agents'
/// bearings, and smoothing for crowds as they walk.
constexpr std::size_t unbudgeted = 0;

/// Work on a kind's guides, and on those of its steady map.
template <typename Advance>
Spent on_guides(Kind& kind, Work budget, Advance advance) {
    Work spent = advance(kind.guides, budget);
    if (kind.steady && spent < budget) spent += advance(kind.steady->guides, budget - spent);
    return {spent};
}

}  // namespace

Navigator::State::State(Extent map, const NavigatorSettings& its_settings,
                        std::shared_ptr<detail::Workers> its_workers)
    : bounds(map.bounds()),
      settings(its_settings),
      workers(std::move(its_workers)),
      planner(agents, kinds, settings, *workers, map),
      edit_watcher(agents, kinds, planner),
      walking(agents, kinds, settings, planner, *workers),
      splitter_(tasks()) {}

/// All that the budget is spent on, in order, each with its weight under the policy of
/// BudgetSplitter.
std::vector<detail::BudgetSplitter::Task> Navigator::State::tasks() {
    const auto for_each = [this](auto run) {
        return [this, run](Budget budget) { return for_kinds_in_turn(budget, run); };
    };
    const auto alone = [](Budget budget) { return std::min(budget.work, budget.per_search); };
    return {
        {detail::unbudgeted_weight, [](Budget) { return Spent{}; }},
        {8, for_each([this, alone](Kind& kind, Budget budget) {
             return Spent::alone(edit_watcher.check_routes(kind, alone(budget)));
         })},
        {1, [this,
             alone](Budget budget) { return Spent::alone(edit_watcher.go_round(alone(budget))); }},
        {24, for_each([this](Kind& kind, Budget budget) {
             return kind.fields.advance(budget, *workers);
         })},
        {4, for_each([this, alone](Kind& kind, Budget budget) {
             return Spent::alone(planner.admit_to_fields(kind, alone(budget)));
         })},
        {detail::pressing_guides_weight, for_each([this](Kind& kind, Budget budget) {
             if (agents.counts().queued == 0) return Spent{};
             return on_guides(kind, budget.work, [&](Guides& guides, Work work) {
                 return guides.advance_pressing(work, *workers);
             });
         })},
        {detail::searches_weight, [this](Budget budget) { return planner.search(budget); }},
        {detail::other_guides_weight, for_each([this](Kind& kind, Budget budget) {
             return on_guides(kind, budget.work, [&](Guides& guides, Work work) {
                 return guides.advance(work, *workers);
             });
         })},
    };
}

/// Gives each kind what the ones before it have left. They take turns at coming first.
template <typename Run>
Spent Navigator::State::for_kinds_in_turn(Budget budget, Run run) {
    Spent spent;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Budget left{budget.work - spent.total, budget.per_search - spent.longest};
        if (left.work <= 0 || left.per_search <= 0) break;
        if (const auto& kind = kinds[(turn_ + i) % kinds.size()]) spent += run(*kind, left);
    }
    return spent;
}

void Navigator::State::check_sizes() const {
    for_each_kind(kinds, [&](const Kind& kind) {
        if (kind.grid.bounds() != bounds) {
            detail::refuse(
                "a navigator's grid has changed its size: make a new navigator for a new map");
        }
    });
}

void Navigator::State::check_settings(const NavigatorSettings& wanted, const Grid& grid) {
    auto reason = refusal(wanted.search, grid);
    if (!reason) reason = refusal(wanted.smoothing, grid.movement());
    if (reason) detail::refuse(*reason);
}

void Navigator::State::notice_edits() {
    for_each_kind(kinds, [&](Kind& kind) {
        if (kind.seen == kind.grid.version() && kind.terms == kind.grid.terms()) return;
        check_sizes();
        check_settings(settings, kind.grid);
        work_between_frames_ += detail::region_work_since(kind.grid, kind.seen);
        if (kind.grid.reset_since(kind.seen)) solid = nullptr;
        if (solid) solid->notice_edits(kind, kind.grid.changes_since(kind.seen));
        edit_watcher.notice_edits(kind);
    });
    follow_solidity();
}

void Navigator::State::follow_solidity() {
    if (std::exchange(agents.solid, settings.solid) != settings.solid) {
        solid = nullptr;
        for (detail::AgentIndex index = 0; index < agents.slots(); ++index) {
            if (!agents.exists(index) || agents[index].speed == 0) continue;
            if (!settings.solid) agents.set_speed(index, agents[index].speed);
            planner.start_over(index);
        }
    }
    if (solid) return solid->reseat();
    if (!settings.solid) return;
    solid = std::make_unique<detail::TileMover>(agents, kinds, planner, walking);
    solid->seat_all();
}

Work Navigator::State::advance(const Frame& frame) {
    constexpr double longest_frame = 86'400;
    if (!(frame.seconds >= 0 && frame.seconds <= longest_frame))
        detail::refuse("a frame must be from 0 to 86400 seconds");
    const detail::Time duration = std::llround(frame.seconds * detail::time_per_second);

    notice_edits();
    edit_watcher.relax();
    planner.next_frame(duration, frame.work);
    // Any fixed stride could keep step with the turns of a small budget.
    turn_ = (turn_ * 1'103'515'245 + 12'345) % 2'147'483'647;
    const Work planning = splitter_.spend({frame.work, frame.work_per_thread});

    const Work for_walking = std::max<Work>(
        0, std::max<Work>(frame.work, 0) / (solid ? 2 : 8) + 1 - splitter_.debt_of(unbudgeted));
    const detail::Time until = agents.now() + duration;
    const Work unbudgeted_work =
        (solid ? solid->walk(until, for_walking) : walking.walk(until, for_walking)) +
        planner.take_unbudgeted_work() + std::exchange(work_between_frames_, 0);
    splitter_.charge(unbudgeted, unbudgeted_work);
    carry_on_standing_orders(agents, planner);

    for_each_kind(kinds, [](Kind& kind) { kind.fields.drop_unused(); });
    events.clear();
    events.swap(agents.events);
    tiles_entered.clear();
    tiles_entered.swap(walking.entered);
    holdups.clear();
    if (solid) {
        tiles_entered.insert(tiles_entered.end(), solid->entered().begin(), solid->entered().end());
        solid->entered().clear();
        holdups.swap(solid->holdups());
    }
    for ([[maybe_unused]] detail::AgentIndex index = 0; index < agents.slots(); ++index) {
        assert(!agents.exists(index) || agents.is_consistent(index));
    }
    return planning + unbudgeted_work;
}

}  // namespace wayfare::pathing
