// One frame of a Navigator.

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

#include "pathing/grid/failure.hpp"
#include "pathing/guide/borrowing.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {

using detail::Kind;
using detail::Spent;

namespace {

/// The task that pays for what cannot wait for its turn: the repair of regions, solid agents'
/// bearings, and refining the ways of crowds as they walk.
constexpr std::size_t unbudgeted = 0;

/// Work on a kind's guides, and on those of its grid's copies.
template <typename Advance>
Spent on_guides(Kind& kind, Work budget, Advance advance) {
    Work spent = advance(kind.guides, budget);
    if (kind.steady && spent < budget) spent += advance(kind.steady->guides, budget - spent);
    if (kind.obstacle_map && spent < budget)
        spent += advance(kind.obstacle_map->guides, budget - spent);
    return {spent};
}

}  // namespace

Navigator::State::State(Extent map, const NavigatorSettings& its_settings,
                        std::shared_ptr<detail::Workers> its_workers)
    : bounds(map.bounds()),
      settings(its_settings),
      workers(std::move(its_workers)),
      planner(agents, kinds, settings, *workers, map),
      edit_watcher(
          agents, kinds, planner,
          [this](detail::AgentIndex index, Point tile) { return finds_room(index, tile); }),
      order_book(agents, kinds, planner),
      route_mover(agents, agents.walkers(), *workers),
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
        {256, for_each([this](Kind& kind, Budget budget) {
             return planner.give_head_starts(kind, budget);
         })},
        {detail::pressing_guides_weight, for_each([this](Kind& kind, Budget budget) {
             if (agents.counts().queued == 0) return Spent{};
             return on_guides(kind, budget.work, [&](Guides& guides, Work work) {
                 const Work spent =
                     planner.puts_off_checks(kind) ? 0 : guides.advance_for_checks(work, *workers);
                 return spent + guides.advance_pressing(work - spent, *workers);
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

void Navigator::State::notice_edits() {
    bool any_edited = false;
    for_each_kind(kinds, [&](Kind& kind) {
        if (kind.seen == kind.grid.version() && kind.terms == kind.grid.terms()) return;
        any_edited = true;
        check_sizes();
        work_between_frames_ += kind.grid.region_work_since(kind.seen);
        if (kind.grid.reset_since(kind.seen)) drop_solid_mover();
        if (solid_mover) solid_mover->notice_edits(kind.grid, kind.seen);
        edit_watcher.notice_edits(kind);
    });
    if (any_edited) for_each_kind(kinds, [](Kind& kind) { detail::review_loan(kind.guides); });
    seat_solid_agents();
}

bool Navigator::State::finds_room(detail::AgentIndex index, Point tile) {
    if (!solid_mover || agents.walker(index).keeps_to_route()) return true;
    // Those that have left the wall before it take their room first.
    solid_mover->reseat();
    return solid_mover->nearest_free(agents.walker(index).kind, tile).has_value();
}

void Navigator::State::choose_mover(detail::AgentIndex index) {
    const detail::MoverType mover = agents.mover_for(index);
    if (mover == agents.walker(index).mover) return;
    agents.set_mover(index, mover);
    planner.start_over(index);
}

void Navigator::State::drop_solid_mover() {
    solid_mover = nullptr;
    queue_counter.start_over();
}

void Navigator::State::seat_solid_agents() {
    const detail::MoverType wanted = settings.steer   ? detail::MoverType::steering
                                     : settings.solid ? detail::MoverType::tile_by_tile
                                                      : detail::MoverType::along_route;
    if (std::exchange(agents.walkers().solid_mover, wanted) != wanted) {
        drop_solid_mover();
        for (detail::AgentIndex index = 0; index < agents.slots(); ++index) {
            if (agents.exists(index)) choose_mover(index);
        }
    }
    if (!settings.is_solid()) return;
    if (solid_mover) {
        solid_mover->reseat();
    } else {
        solid_mover = detail::make_solid_mover(agents, agents.walkers(), *workers);
        solid_mover->seat_all();
    }
    run(*solid_mover);
}

void Navigator::State::run(detail::Mover& mover) {
    for (auto reports = mover.move(); !reports.empty(); reports = mover.move()) {
        for (const detail::MoveReport& report : reports) planner.take_in(report);
    }
}

/// So many parts of the budget, less what is still owed from earlier frames.
Work Navigator::State::unbudgeted_share(Work budget, Work parts) const {
    return std::max<Work>(0, budget / parts + 1 - splitter_.debt_of(unbudgeted));
}

/// Returns the work that this took, with any other that had no budget.
Work Navigator::State::move_agents(detail::Time duration, Work budget) {
    const detail::Time until = agents.now() + duration;
    Work spent = planner.allow_refining(unbudgeted_share(budget, 8));
    for (detail::Mover* mover : std::array<detail::Mover*, 2>{&route_mover, solid_mover.get()}) {
        if (mover == nullptr) continue;
        mover->begin_frame(until, unbudgeted_share(budget, 2));
        run(*mover);
        spent += mover->end_frame();
    }
    agents.walkers().now = until;
    return spent + planner.allow_refining(0) + std::exchange(work_between_frames_, 0);
}

Work Navigator::State::carry_on_orders(detail::Time duration, Work budget) {
    const auto is_at_door = [this](detail::AgentIndex index) {
        AgentStatus status;
        mover_of(index)->describe(index, status);
        return status.at_door;
    };
    planner.carry_on_standing_trips();
    return order_book.end_frame(duration, budget > 0 ? unbudgeted_share(budget, 2) : 0,
                                is_at_door) +
           planner.allow_refining(0);
}

Work Navigator::State::advance(const Frame& frame) {
    constexpr double longest_frame = 86'400;
    if (!(frame.seconds >= 0 && frame.seconds <= longest_frame))
        detail::refuse("a frame must be from 0 to 86400 seconds");
    const detail::Time duration = std::llround(frame.seconds * detail::time_per_second);

    notice_edits();
    planner.share_guides();
    if (solid_mover && agents.now() % detail::time_per_second < duration) edit_watcher.try_exits();
    edit_watcher.relax();
    planner.notice_obstacles();
    order_book.begin_frame();
    planner.next_frame(duration, frame.work);
    // Any fixed stride could keep step with the turns of a small budget.
    turn_ = (turn_ * 1'103'515'245 + 12'345) % 2'147'483'647;
    const Work planning = splitter_.spend({frame.work, frame.work_per_thread});

    order_book.lead_groups(duration);
    Work moving = move_agents(duration, std::max<Work>(frame.work, 0));
    moving += carry_on_orders(duration, frame.work);
    splitter_.charge(unbudgeted, moving);
    for_each_kind(kinds, [](Kind& kind) { kind.fields.drop_unused(); });

    const auto publish = [](auto& told, auto& untold) {
        told.clear();
        told.swap(untold);
    };
    publish(events, agents.events);
    publish(tiles_entered, agents.walkers().entered);
    queue_counter.end_frame(solid_mover.get());
    for ([[maybe_unused]] detail::AgentIndex index = 0; index < agents.slots(); ++index) {
        assert(!agents.exists(index) || agents.is_consistent(index));
    }
    return planning + moving;
}

}  // namespace wayfare::pathing
