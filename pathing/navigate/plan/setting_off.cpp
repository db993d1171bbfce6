// How the planner keeps a crowd walking while its routes are searched for.
//
// A head start takes a tenth of a search's work, and gives an agent seconds of walking. Its request
// then waits behind those of the agents that stand. A head start may lead the wrong way, and lose
// twice what it costs. So it is kept short enough for the trip to stay within the bound.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "pathing/guide/head_start.hpp"
#include "pathing/guide/sectors/sector_search.hpp"
#include "pathing/navigate/plan/joining.hpp"
#include "pathing/navigate/plan/planner.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Roughly that of a search over portals.
Work usual_trip_work(const Kind& kind) {
    return kind.grid.width() + kind.grid.height();
}

}  // namespace

struct Planner::HeadStart {
    Ticket ticket;
    RouteEstimate estimate{};
    std::shared_ptr<const Route> route{};
};

Work Planner::frames_in_queue(Work work_for_each) const {
    return agents_.counts().queued * work_for_each / std::max<Work>(budget_, 1);
}

/// Whether routes are so long in coming that agents are better off with ones that keep no bound.
bool Planner::is_overloaded(const Kind& kind) const {
    constexpr Work too_long = 300;
    const bool awaits_slow_guides =
        !kind.awaiting_guides.empty() && work_to_build_guides(kind.grid) / too_long > budget_;
    // Checks are slower on a map that keeps changing, and what they prove does not last.
    return awaits_slow_guides || frames_in_queue(usual_trip_work(kind)) > too_long ||
           (agents_.now() < kind.restless_until &&
            frames_in_queue(std::max(usual_trip_work(kind), usual_search_work_)) > 60);
}

bool Planner::puts_off_checks(const Kind& kind) const {
    return has_many_blocked() || (is_overloaded(kind) && (kind.readiness != Readiness::ready ||
                                                          rough_lead_ > budget_ / 2));
}

void Planner::follow_guides(Kind& kind) {
    const Readiness readiness = readiness_of(kind.guides);
    if (std::exchange(kind.readiness, readiness) == readiness) return;
    for (const Ticket ticket : std::exchange(kind.awaiting_guides, {})) {
        if (priority_of(ticket)) submit(ticket);
    }
    // The sectors know better ways than the head starts that were taken without them.
    for (AgentIndex index = 0; readiness == Readiness::ready && index < agents_.slots(); ++index) {
        if (agents_[index].estimate.head_start && &kind_of(index) == &kind)
            kind.setting_off.push_back(agents_.ticket_of(index));
    }
}

Spent Planner::give_head_starts(Kind& kind, Budget budget) {
    constexpr Work usual_work = 160;
    constexpr Work most_at_once = 256;
    constexpr int threads = 8;
    constexpr Work price_of_setting_off = 8;
    follow_guides(kind);
    Spent spent;
    while (!kind.setting_off.empty() && spent.total < budget.work &&
           spent.longest < budget.per_search) {
        const Work room =
            std::clamp<Work>((budget.work - spent.total) / usual_work, 1, most_at_once);
        std::vector<HeadStart> starts;
        for (Work looks = 0; looks < room && !kind.setting_off.empty(); ++looks) {
            const Ticket ticket = kind.setting_off.front();
            kind.setting_off.pop_front();
            if (priority_of(ticket) && needs_head_start(ticket.index) &&
                !ask_for_field(ticket.index, *agents_[ticket.index].request))
                starts.push_back({ticket});
            spent += Spent::alone(1);
        }
        if (starts.empty()) continue;

        const bool keeps_bound =
            may_check_routes(settings_.search, kind.grid.movement()) && !is_overloaded(kind);
        if (keeps_bound) kind.guides.require(checked_sectors);
        std::array<Work, threads> work{};
        workers_.run(threads, [&](int thread) {
            WorkMeter meter;
            for (std::size_t i = thread; i < starts.size(); i += threads)
                find_head_start(starts[i], keeps_bound, meter);
            work[thread] = meter.spent();
        });
        spent += {std::reduce(work.begin(), work.end()), std::ranges::max(work)};

        // None is listed in the RouteIndex: an agent that meets a wall on it simply asks again.
        for (auto& [ticket, estimate, route] : starts) {
            if (!route || !agents_.holds(ticket)) continue;
            PlanRequest request = *agents_[ticket.index].request;
            request.priority = Priority::spare;
            request.replaces = true;
            agents_.set_off(ticket.index, agents_.leg(ticket.index), std::move(route), nullptr,
                            estimate);
            submit(agents_.request(ticket.index, request));
            spent += Spent::alone(price_of_setting_off);
        }
    }
    return spent;
}

bool Planner::needs_head_start(AgentIndex index) const {
    constexpr std::int64_t short_trip = 32;
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Kind& kind = kind_of(index);
    const AgentCounts counts = agents_.counts();
    const int in_line =
        agent.state == State::waiting ? std::min(counts.waiting, counts.queued) : counts.queued;
    const bool would_wait =
        in_line * std::max(usual_trip_work(kind), usual_search_work_) / 2 > budget_ ||
        !kind.awaiting_guides.empty();
    return would_wait && settings_.search.algorithm == Algorithm::automatic &&
           (!walker.corridor.is_open() || agent.estimate.head_start) &&
           agent.request->priority != Priority::urgent && agent.pace() > 0 &&
           !agent.stall_guard.committed() && !agent.estimate.goes_round &&
           !agent.trip.has_wide_aim() &&
           squared_tiles_apart(walker.tile(), walker.target) > short_trip * short_trip &&
           dispatcher_.under_way(agents_.ticket_of(index)) == nullptr;
}

void Planner::find_head_start(HeadStart& start, bool keeps_bound, WorkMeter& meter) const {
    const AgentIndex index = start.ticket.index;
    const Kind& kind = kind_of(index);
    const Agent& agent = agents_[index];
    const Walker walker = agents_.walker_now(index);
    const Distance paid = walker.paid + walker.leg.left();
    const RouteEstimate::HeadStart first = agent.estimate.head_start && walker.corridor.is_open()
                                               ? *agent.estimate.head_start
                                               : RouteEstimate::HeadStart{walker.tile(), paid};
    start.estimate = {.planned_on = kind.grid.version(),
                      .reviewed_to = kind.grid.version(),
                      .head_start = first,
                      .settings = agents_.settings()};

    const auto still_allowed = [&](Distance least_cost) {
        return static_cast<Distance>(head_start_share * static_cast<double>(least_cost)) -
               (paid - first.paid);
    };
    // It must last for some frames to be worth its work.
    const double least = 8 * static_cast<double>(frame_) * rate_at(agent.speed) +
                         static_cast<double>(2 * cheapest_step(kind.grid));
    Distance most =
        still_allowed(least_cost_by_distance(kind.grid, first.origin, walker.target, meter));
    if (!keeps_bound) {
        const auto apart = static_cast<double>(squared_tiles_apart(first.origin, walker.target));
        most = std::llround(std::sqrt(apart) / 2) * cheapest_step(kind.grid) - (paid - first.paid);
    } else if (share_left_by_links(kind.grid) < 1 && frames_in_queue(usual_trip_work(kind)) > 30) {
        // Short cuts leave so little known of what a trip costs that the crowd would stand for
        // seconds, which loses more time than a wrong turn does.
        const DistanceMeasure measure(kind.grid, Heuristic::octile);
        most = measure.between(first.origin, walker.target) / 8 - (paid - first.paid);
    } else if (static_cast<double>(most) < least && agent.state == State::waiting &&
               kind.readiness != Readiness::nothing && kind.grid.is_open(first.origin)) {
        most =
            still_allowed(least_cost_by_landmarks(kind.guides, first.origin, walker.target, meter));
    }
    if (static_cast<double>(most) < least / 2) return;
    const std::vector<Point> path =
        head_start(kind.guides, walker.tile(), walker.target, most, meter);
    if (path.size() < 2) return;
    Work work = 8;
    start.route = std::make_shared<const Route>(
        shape(kind.grid, walker.keeps_to_route() ? walker.leg.to : Waypoint{path.front()},
              walker.leg.heading, path, smoothing_for(index), work));
    meter.spend(static_cast<double>(work));
}

}  // namespace wayfare::pathing::detail
