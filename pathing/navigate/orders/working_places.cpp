#include "pathing/navigate/orders/working_places.hpp"

#include <algorithm>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/archiving.hpp"

namespace wayfare::pathing::detail {
namespace {

/// More agents than this are a crowd, and only gather.
constexpr std::size_t largest_crew = 256;
constexpr int approach = 4;  // In tiles from the goal.

bool is_free(const Grid& grid, Point tile, const std::set<Point>& taken) {
    bool free = true;
    for_each_tile(grid.body_at(tile),
                  [&](Point covered) { free = free && !taken.contains(covered); });
    return free;
}

}  // namespace

void WorkingPlaces::enrol(AgentIndex index) {
    if (all_.agents[index].trip.spreads) listed_.push_back(all_.agents.handle_of(index));
    // A game may give orders many times between two frames.
    if (listed_.size() > 2 * std::size_t{all_.agents.slots()}) sort_once_each(listed_);
}

void WorkingPlaces::carry_on() {
    constexpr Time between_looks = time_per_second / 10;
    const Agents& agents = all_.agents;
    if (listed_.empty()) return;
    std::set<AgentIndex> just_arrived;
    for (const AgentEvent& event : agents.events) {
        if (event.type == AgentEvent::Type::arrived && agents.contains(event.agent) &&
            agents[event.agent.index].trip.spreads)
            just_arrived.insert(event.agent.index);
    }
    if (just_arrived.empty() && agents.now() < next_look_) return;
    next_look_ = agents.now() + between_looks;

    std::erase_if(listed_, [&](AgentHandle agent) {
        return !agents.contains(agent) || !agents[agent.index].trip.spreads;
    });
    if (std::ranges::adjacent_find(listed_, std::greater_equal<>()) != listed_.end())
        sort_once_each(listed_);
    std::map<Goal, std::vector<AgentIndex>> crews;
    auto last = crews.end();
    for (const AgentHandle agent : listed_) {
        const Goal& goal = agents[agent.index].trip.goal;
        if (last == crews.end() || last->first != goal) last = crews.try_emplace(goal).first;
        if (last->second.size() <= largest_crew) last->second.push_back(agent.index);
    }
    for (const auto& [goal, crew] : crews) {
        if (crew.size() > 1 && crew.size() <= largest_crew) see_to(crew, just_arrived);
    }
}

bool WorkingPlaces::take(AgentIndex index, Point tile, Tiles& taken) const {
    const Grid& grid = all_.agents.grid_of(index);
    if (!is_free(grid, tile, taken) || !all_.agents[index].trip.goal.contains(grid, tile))
        return false;
    for_each_tile(grid.body_at(tile), [&](Point covered) { taken.insert(covered); });
    return true;
}

bool WorkingPlaces::is_near_goal(AgentIndex index) const {
    const Goal& goal = all_.agents[index].trip.goal;
    return goal.within(goal.range() + approach)
        .part_at(all_.agents.grid_of(index), all_.agents.walker(index).tile())
        .has_value();
}

/// Those that stood there first keep their tiles, and then those that are on their way to one.
void WorkingPlaces::see_to(std::span<const AgentIndex> crew,
                           const std::set<AgentIndex>& just_arrived) {
    constexpr int most_tries = 3;
    Agents& agents = all_.agents;
    Tiles taken;
    std::vector<AgentIndex> seekers;
    for (const bool is_new : {false, true}) {
        for (const AgentIndex index : crew) {
            if (agents[index].state != State::arrived || just_arrived.contains(index) != is_new)
                continue;
            // One that has rested for a while may have been pushed.
            if (!take(index, agents[index].trip.place.value_or(agents.walker(index).tile()),
                      taken) &&
                !agents[index].hindrance.steps_aside)
                seekers.push_back(index);
        }
    }
    for (const AgentIndex index : crew) {
        const Agent& agent = agents[index];
        if (!agent.travelling()) continue;
        if (agent.trip.place) {
            if (take(index, *agent.trip.place, taken)) continue;
            agents.set_place(index, std::nullopt, agent.trip.tries);
            all_.planner.plan(index, PlanReason::new_goal);
        }
        // While a leader walks on, no place lasts.
        const bool goal_rests = agent.goal_rests_from < agents.now() + time_per_second / 2;
        if (agent.travelling() && goal_rests && agent.trip.tries < most_tries - 1 &&
            is_near_goal(index))
            seekers.push_back(index);
    }

    bool has_room = true;
    for (const AgentIndex index : seekers) {
        const Agent& agent = agents[index];
        if (agent.trip.tries >= most_tries || agent.paused()) continue;
        const bool had_arrived = agent.state == State::arrived;
        // One that finds nothing on its way looks once more when it has arrived.
        has_room = has_room && find_place(index, taken);
        const int tries = has_room || had_arrived ? agent.trip.tries + 1 : most_tries - 1;
        agents.set_place(index, agent.trip.place, tries);
        if (!had_arrived || !agent.travelling() || agent.trip.type == Trip::Type::follow) continue;
        // The game hears of one arrival.
        const auto untold = std::erase_if(agents.events, [&](const AgentEvent& event) {
            return event.type == AgentEvent::Type::arrived &&
                   event.agent == agents.handle_of(index);
        });
        if (untold == 0) agents.keep_quiet(index);
    }
}

bool WorkingPlaces::find_place(AgentIndex index, Tiles& taken) {
    constexpr int most_tiles = 3000;
    Agents& agents = all_.agents;
    const Grid& grid = agents.grid_of(index);
    const Goal goal = agents[index].trip.goal;
    const Goal surroundings = goal.within(goal.range() + 2 * approach);
    const auto is_on_rim = [&](Point tile) {
        return goal.range() == 0 || std::ranges::any_of(std::span(steps).first(4), [&](Point step) {
                   return grid.is_open(tile + step) && !goal.part_at(grid, tile + step);
               });
    };

    NearFlood& flood = all_.flood;
    flood.reset(grid.extent());
    flood.offer(agents.walker(index).tile(), 0);
    std::optional<int> best;
    for (int count = 0; count < most_tiles; ++count) {
        const std::optional<int> node = flood.settle();
        if (!node) break;
        const NearFlood::Node here = flood[*node];
        const bool is_inside = goal.contains(grid, here.tile);
        const bool is_rim = is_inside && is_on_rim(here.tile);
        if (is_inside && (is_rim || !best) && is_free(grid, here.tile, taken) &&
            !is_in_timed_door(grid, here.tile) &&
            !agents.obstacles.covers_any(grid.body_at(here.tile))) {
            best = node;
            if (is_rim) break;
        }
        // It walks round the outside, rather than past the target or through the others.
        const int dislike = (is_inside && !is_rim) || taken.contains(here.tile) ? 3 : 1;
        for_each_move(grid, here.tile, Way::forward, [&](Point next, Distance cost) {
            if (grid.can_stand_on(next) && surroundings.part_at(grid, next) &&
                !agents.obstacles.bar(grid, here.tile, next))
                flood.offer(next, here.cost + dislike * cost, *node);
        });
    }
    all_.spent += 2 * flood.work();
    if (!best) return false;

    const std::vector<Point> way = flood.way_to(*best);
    take(index, way.back(), taken);
    agents.set_place(index, way.back(), agents[index].trip.tries);
    way.size() > 1 ? all_.planner.lead(index, way) : all_.planner.plan(index, PlanReason::new_goal);
    return true;
}

void WorkingPlaces::archive(Archive& io) {
    io(listed_);
    io.within(next_look_, 0, all_.agents.now() + time_per_second);
}

}  // namespace wayfare::pathing::detail
