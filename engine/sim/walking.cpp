#include "engine/sim/walking.hpp"

#include <algorithm>

#include "engine/sim/places.hpp"

namespace wayfare {
namespace {

class Walk {
public:
    Walk(Population& population, Habitats& habitats, Traffic& traffic)
        : population_(population), habitats_(habitats), traffic_(traffic) {}

    /// Returns what the agent spent.
    Distance move(Agent& agent) {
        Distance left = agent.pace;
        while (true) {
            const Distance spent = std::min(left, agent.leg.left());
            agent.leg.spent += spent;
            left -= spent;
            if (!agent.leg.finished() || !start_next_leg(agent)) break;
        }
        agent.paid += agent.pace - left;
        return agent.pace - left;
    }

private:
    bool start_next_leg(Agent& agent) {
        if (!agent.route && agent.field == nullptr) return stand(agent);
        Habitat& habitat = *habitats_[agent.kind];
        const Waypoint here = agent.leg.to;
        if (here.tile() == agent.goal && here.centred()) {
            population_.set_state(agent, AgentState::moving);
            habitat.planner.rest(agent);
            ++population_.statistics.arrivals;
            return false;
        }
        const std::optional<Waypoint> next = next_waypoint(agent);
        const std::optional<Leg> leg =
            next ? Leg::between(habitat.grid, here, *next) : std::nullopt;
        if (!leg) {
            if (agent.route) {
                habitat.planner.blocked(agent, agent.cursor);
            } else {
                wait_for_field(agent, habitat);
            }
            return stand(agent);
        }
        agent.leg = *leg;
        if (agent.route) ++agent.cursor;
        if (next->tile() != here.tile()) traffic_.enter(next->tile());
        if (agent.state != AgentState::moving) {
            population_.set_state(agent, AgentState::moving);
            if (agent.field != nullptr) habitat.planner.unblocked(agent);
        }
        return true;
    }

    static std::optional<Waypoint> next_waypoint(const Agent& agent) {
        if (agent.route) {
            if (agent.cursor + 1 == agent.route->size()) return std::nullopt;
            return (*agent.route)[agent.cursor + 1];
        }
        if (!agent.leg.to.centred()) return agent.leg.to.to_centre();
        const std::optional<Point> next = agent.field->next(agent.leg.to.tile());
        return next ? std::optional(Waypoint{*next}) : std::nullopt;
    }

    void wait_for_field(Agent& agent, Habitat& habitat) const {
        const bool just_stopped = agent.state == AgentState::moving;
        if (just_stopped && !agent.journal->blocked_since)
            agent.journal->blocked_since = population_.now;
        // Of a hundred thousand that wait for a field to grow, each asks only now and then.
        const bool asks = just_stopped || (agent.id + population_.now) % 16 == 0;
        if (asks && !habitat.grid.connected(agent.leg.to.tile(), agent.goal))
            habitat.planner.strand(agent);
    }

    bool stand(Agent& agent) {
        if (agent.state == AgentState::moving) population_.set_state(agent, AgentState::waiting);
        return false;
    }

    Population& population_;
    Habitats& habitats_;
    Traffic& traffic_;
};

void roam_on(Agent& agent, Habitat& habitat, std::span<const Point> towns) {
    const Point here = agent.leg.to.tile();
    const Point goal = choose_goal(habitat.grid, towns, here, agent.roam, agent.journal->random);
    if (goal == here) return;
    habitat.planner.set_goal(agent, goal);
    habitat.planner.want(agent, pathing::Priority::normal, PlanReason::new_goal);
}

}  // namespace

void walk_agents(Population& population, Habitats& habitats, Traffic& traffic,
                 std::span<const Point> towns) {
    Walk walk(population, habitats, traffic);
    std::array<int, 4> in_state{};
    int outdated = 0;
    Distance paid = 0;
    for (Agent& agent : population.agents) {
        paid += walk.move(agent);
        if (agent.state == AgentState::arrived && agent.roam != Roaming::no) {
            roam_on(agent, *habitats[agent.kind], towns);
        }
        ++in_state[static_cast<std::size_t>(agent.state)];
        outdated += agent.outdated ? 1 : 0;
    }
    Statistics& statistics = population.statistics;
    statistics.cost_paid += pathing::to_cost(paid);
    statistics.last_tick.outdated = outdated;
    statistics.last_tick.agents = {static_cast<int>(population.agents.size()), in_state[0],
                                   in_state[1], in_state[2], in_state[3]};
}

}  // namespace wayfare
