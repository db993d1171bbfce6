#include "bindings/c/held_stage.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_ARRIVED == number_of(AgentState::arrived));

wayfare_position position_in(AgentState state, Location at) {
    wayfare_position position = c_position(at);
    position.state = number_of(state);
    return position;
}

wayfare_motion c_motion(const AgentStatus& status) {
    const Location facing = detail::facing_of(status);
    return {{status.velocity.x, status.velocity.y}, {facing.x, facing.y}};
}

int32_t flags_of(const AgentStatus& status) {
    const auto flag = [](bool is_set, int32_t bit) { return is_set ? bit : 0; };
    return flag(status.paused, WAYFARE_PAUSED) | flag(status.holds, WAYFARE_HOLDS) |
           flag(status.driven, WAYFARE_DRIVEN) | flag(status.replanning, WAYFARE_REPLANNING) |
           flag(status.shares_field, WAYFARE_SHARES_FIELD) | flag(status.at_door, WAYFARE_AT_DOOR) |
           flag(status.walled_in, WAYFARE_WALLED_IN) | flag(status.queues, WAYFARE_QUEUES) |
           flag(status.steps_aside, WAYFARE_STEPS_ASIDE) | flag(status.jammed, WAYFARE_JAMMED) |
           flag(status.breaks.has_value(), WAYFARE_BREAKING);
}

wayfare_agent_status c_status(const Stage& stage, AgentHandle agent) {
    const AgentStatus status = stage.navigator().status(agent);
    return {.location = position_in(status.state, status.location),
            .motion = c_motion(status),
            .speed = status.speed,
            .cost_paid = status.cost_paid,
            .tag = stage.navigator().tag(agent),
            .tile = c_place(status.tile),
            .goal = c_place(status.goal),
            .breaks = c_place(status.breaks.value_or(Point{})),
            .kind = detail::kind_index_of(stage, status.kind),
            .flags = flags_of(status),
            .order = number_of(status.order),
            .orders_queued = status.orders_queued,
            .stop = number_of(status.stop),
            .outcome = status.arrival ? number_of(status.arrival->outcome) : WAYFARE_OUTCOME_NONE,
            .goal_index = number_of(status.arrival.value_or(Arrival{}).goal_index)};
}

/// Gives what `read` makes of each agent.
template <typename Item, typename Read>
wayfare_status read_each(wayfare_navigator navigator, const wayfare_agent* agents, size_t count,
                         Item* items, const Read& read) {
    return reading(navigator, [&](const Stage& stage) {
        auto next = needed(items, count).begin();
        for (const wayfare_agent agent : needed(agents, count))
            *next++ = read(stage, agent_in(stage, agent));
    });
}

}  // namespace

wayfare_status wayfare_agent_add(wayfare_navigator navigator, int32_t kind, const wayfare_place* at,
                                 double speed, wayfare_agent* agent) {
    return changing(navigator, [&](Stage& stage) {
        wayfare_agent& handle = needed(agent);
        handle = detail::packed(stage.add(kind, point_of(needed(at)), speed));
    });
}

wayfare_status wayfare_agent_remove(wayfare_navigator navigator, wayfare_agent agent) {
    return changing(navigator,
                    [&](Stage& stage) { stage.navigator().remove(agent_in(stage, agent)); });
}

wayfare_status wayfare_navigator_contains(wayfare_navigator navigator, wayfare_agent agent,
                                          int32_t* contains) {
    return reading(navigator, [&](const Stage& stage) {
        needed(contains) =
            number_of(stage.navigator().contains(detail::unpacked<AgentHandle>(agent)));
    });
}

wayfare_status wayfare_navigator_has_room(wayfare_navigator navigator, int32_t kind,
                                          const wayfare_place* tile, int32_t* has_room) {
    return reading(navigator, [&](const Stage& stage) {
        needed(has_room) = number_of(detail::has_room(stage, kind, point_of(needed(tile))));
    });
}

wayfare_status wayfare_agent_set_tag(wayfare_navigator navigator, wayfare_agent agent,
                                     uint64_t tag) {
    return changing(navigator,
                    [&](Stage& stage) { stage.navigator().set_tag(agent_in(stage, agent), tag); });
}

wayfare_status wayfare_navigator_agents(wayfare_navigator navigator, wayfare_agent* agents,
                                        size_t capacity, size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.agents(), detail::packed<AgentHandle>, agents, capacity, count);
    });
}

wayfare_status wayfare_navigator_agents_in(wayfare_navigator navigator, const wayfare_rect* area,
                                           wayfare_agent* agents, size_t capacity, size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.navigator().agents_in(part_on(*stage.kind(0).grid, needed(area))),
                  detail::packed<AgentHandle>, agents, capacity, count);
    });
}

wayfare_status wayfare_navigator_agents_near(wayfare_navigator navigator,
                                             const wayfare_position* place, double distance,
                                             wayfare_agent* agents, size_t capacity,
                                             size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.navigator().agents_near(location_of(needed(place)), distance),
                  detail::packed<AgentHandle>, agents, capacity, count);
    });
}

wayfare_status wayfare_navigator_nearest_agent(wayfare_navigator navigator,
                                               const wayfare_position* place,
                                               wayfare_agent_filter suits, void* context,
                                               wayfare_agent* agent) {
    return reading(navigator, [&](const Stage& stage) {
        const auto nearest =
            stage.navigator().nearest_agent(location_of(needed(place)), [&](AgentHandle other) {
                return suits == nullptr || suits(context, detail::packed(other)) != 0;
            });
        needed(agent) = nearest ? detail::packed(*nearest) : 0;
    });
}

wayfare_status wayfare_navigator_positions(wayfare_navigator navigator, const wayfare_agent* agents,
                                           size_t count, wayfare_position* positions) {
    return read_each(navigator, agents, count, positions,
                     [](const Stage& stage, AgentHandle agent) {
                         const StageStatus status = stage.status(agent);
                         return position_in(status.state, status.drawn_at);
                     });
}

wayfare_status wayfare_navigator_motions(wayfare_navigator navigator, const wayfare_agent* agents,
                                         size_t count, wayfare_motion* motions) {
    return read_each(navigator, agents, count, motions, [](const Stage& stage, AgentHandle agent) {
        return c_motion(stage.navigator().status(agent));
    });
}

wayfare_status wayfare_navigator_statuses(wayfare_navigator navigator, const wayfare_agent* agents,
                                          size_t count, size_t size,
                                          wayfare_agent_status* statuses) {
    return reading(navigator, [&](const Stage& stage) {
        size_t next = 0;
        for (const wayfare_agent agent : needed(agents, count))
            give_sized(statuses, size, c_status(stage, agent_in(stage, agent)), next++);
    });
}

wayfare_status wayfare_agent_route(wayfare_navigator navigator, wayfare_agent agent, double* cost,
                                   wayfare_position* points, size_t capacity, size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        const AgentRoute route = stage.navigator().route(agent_in(stage, agent));
        needed(cost) = route.cost;
        give_list(route.points, c_position, points, capacity, count);
    });
}

wayfare_status wayfare_agent_route_tiles(wayfare_navigator navigator, wayfare_agent agent,
                                         wayfare_place* tiles, size_t capacity, size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.navigator().route(agent_in(stage, agent)).tiles, c_place, tiles, capacity,
                  count);
    });
}

wayfare_status wayfare_agent_set_paused(wayfare_navigator navigator, wayfare_agent agent,
                                        int32_t paused) {
    return changing(navigator, [&](Stage& stage) {
        stage.navigator().set_paused(agent_in(stage, agent), paused != 0);
    });
}

wayfare_status wayfare_agent_set_driven(wayfare_navigator navigator, wayfare_agent agent,
                                        int32_t driven) {
    return changing(navigator, [&](Stage& stage) {
        stage.navigator().set_driven(agent_in(stage, agent), driven != 0);
    });
}

wayfare_status wayfare_navigator_set_speeds(wayfare_navigator navigator,
                                            const wayfare_agent* agents, size_t count,
                                            const double* speeds) {
    return changing(navigator, [&](Stage& stage) {
        detail::set_all_speeds(stage, agents_in(stage, agents, count), needed(speeds, count));
    });
}

wayfare_status wayfare_navigator_report(wayfare_navigator navigator, const wayfare_agent* agents,
                                        size_t count, const wayfare_position* positions,
                                        wayfare_position* landed) {
    return changing(navigator, [&](Stage& stage) {
        const std::vector<AgentHandle> reported = agents_in(stage, agents, count);
        std::vector<Location> locations = take_list(positions, count, location_of);
        detail::report_all(stage, reported, locations);
        for (size_t i = 0; landed != nullptr && i < count; ++i)
            landed[i] = position_in(stage.navigator().status(reported[i]).state, locations[i]);
    });
}

wayfare_status wayfare_navigator_next_waypoints(wayfare_navigator navigator,
                                                const wayfare_agent* agents, size_t count,
                                                wayfare_position* waypoints) {
    return read_each(navigator, agents, count, waypoints,
                     [](const Stage& stage, AgentHandle agent) {
                         return position_in(stage.navigator().status(agent).state,
                                            detail::waypoint_or_location(stage, agent));
                     });
}

wayfare_status wayfare_navigator_safe_velocities(wayfare_navigator navigator,
                                                 const wayfare_agent* agents, size_t count,
                                                 const wayfare_vector* wanted,
                                                 wayfare_vector* safe) {
    size_t next = 0;
    return read_each(navigator, agents, count, safe, [&](const Stage& stage, AgentHandle agent) {
        const auto [x, y] = needed(wanted, count)[next++];
        const Location found = stage.navigator().safe_velocity(agent, {x, y});
        return wayfare_vector{found.x, found.y};
    });
}

wayfare_status wayfare_agent_set_speed(wayfare_navigator navigator, wayfare_agent agent,
                                       double speed) {
    return wayfare_navigator_set_speeds(navigator, &agent, 1, &speed);
}

wayfare_status wayfare_agent_report(wayfare_navigator navigator, wayfare_agent agent,
                                    const wayfare_position* at) {
    return wayfare_navigator_report(navigator, &agent, 1, at, nullptr);
}

wayfare_status wayfare_agent_next_waypoint(wayfare_navigator navigator, wayfare_agent agent,
                                           wayfare_position* waypoint) {
    return wayfare_navigator_next_waypoints(navigator, &agent, 1, waypoint);
}
