// Spawning, roaming, leaving, traffic and queues.

#include "bindings/c/held_stage.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_ROAMS_TOWNS == number_of(Afterwards::roams_towns) &&
              WAYFARE_CAUSE_CROWD == number_of(QueueCause::crowd));

constexpr wayfare_spawn_options usual_spawn{.size = sizeof usual_spawn,
                                            .speed = WAYFARE_KINDS_SPEED};

Afterwards afterwards_of(int32_t number) {
    return enum_of(number, Afterwards::roams_towns, "thing to do afterwards");
}

Spawn spawn_of(const wayfare_spawn_options& given, size_t count) {
    Spawn spawn{.kind = given.kind,
                .count = std::in_range<int>(count) ? number_of(count) : -1,
                .scatter = given.scatter,
                .nearest = given.nearest != 0,
                .afterwards = afterwards_of(given.afterwards),
                .seed = given.seed};
    if (given.at != nullptr) spawn.at = point_of(*given.at);
    if (given.to.count > 0) spawn.to = goal_of(given.to);
    if (given.speed != usual_spawn.speed) spawn.speed = given.speed;
    return spawn;
}

Spawner spawner_of(const Stage& stage, const wayfare_spawner& given) {
    const Rect area = rect_of(given.area);
    return {.at = {area.x, area.y},
            .to = goal_of(given.to),
            .every = given.every,
            .count = given.count,
            .kind = given.kind,
            .leave = given.leave != 0,
            .offset = given.offset,
            .then = take_list(given.then, given.then_count,
                              [&](const wayfare_order& order) { return order_of(stage, order); }),
            .size = {area.width, area.height},
            .total = given.total != WAYFARE_ENDLESS ? std::optional(given.total) : std::nullopt,
            .sent = given.sent,
            .speed_spread = given.speed_spread,
            .seed = given.seed};
}

wayfare_spawner c_spawner(const Spawner& spawner, Loans& loans) {
    return {
        .area = c_rect({spawner.at.x, spawner.at.y, spawner.size.x, spawner.size.y}),
        .kind = spawner.kind,
        .to = c_goal(spawner.to, loans),
        .then = loans.lend(spawner.then, [&](const Order& order) { return c_order(order, loans); }),
        .then_count = spawner.then.size(),
        .every = spawner.every,
        .count = spawner.count,
        .offset = spawner.offset,
        .leave = number_of(spawner.leave),
        .total = spawner.total.value_or(WAYFARE_ENDLESS),
        .sent = spawner.sent,
        .speed_spread = spawner.speed_spread,
        .seed = spawner.seed};
}

}  // namespace

wayfare_status wayfare_spawn_defaults(wayfare_spawn_options* options, size_t size) {
    return give_defaults(options, size, usual_spawn);
}

wayfare_status wayfare_navigator_spawn(wayfare_navigator navigator,
                                       const wayfare_spawn_options* options, wayfare_agent* agents,
                                       size_t count, size_t* added) {
    return changing(navigator, [&](Stage& stage) {
        const std::span room = needed(agents, count);
        size_t& total = needed(added);
        give_list(stage.spawn(spawn_of(completed(options, usual_spawn), count)),
                  detail::packed<AgentHandle>, room.data(), count, &total);
    });
}

wayfare_status wayfare_agent_set_afterwards(wayfare_navigator navigator, wayfare_agent agent,
                                            int32_t afterwards) {
    return changing(navigator, [&](Stage& stage) {
        stage.set_afterwards(agent_in(stage, agent), afterwards_of(afterwards));
    });
}

wayfare_status wayfare_navigator_set_towns(wayfare_navigator navigator, const wayfare_place* towns,
                                           size_t count) {
    return changing(navigator, [&](Stage& stage) { stage.set_towns(points_of(towns, count)); });
}

wayfare_status wayfare_navigator_spawners(wayfare_navigator navigator, wayfare_spawner* spawners,
                                          size_t capacity, size_t* count) {
    return lending(navigator, [&](const Stage& stage, Loans& loans) {
        give_list(
            stage.spawners(), [&](const Spawner& spawner) { return c_spawner(spawner, loans); },
            spawners, capacity, count);
    });
}

wayfare_status wayfare_navigator_set_spawners(wayfare_navigator navigator,
                                              const wayfare_spawner* spawners, size_t count) {
    return changing(navigator, [&](Stage& stage) {
        stage.set_spawners(take_list(
            spawners, count, [&](const wayfare_spawner& one) { return spawner_of(stage, one); }));
    });
}

wayfare_status wayfare_navigator_newcomers(wayfare_navigator navigator, wayfare_newcomer* newcomers,
                                           size_t capacity, size_t* count) {
    const auto c_newcomer = [](Newcomer one) {
        return wayfare_newcomer{detail::packed(one.agent), one.spawner, 0};
    };
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.newcomers(), c_newcomer, newcomers, capacity, count);
    });
}

wayfare_status wayfare_navigator_leavers(wayfare_navigator navigator, wayfare_leaver* leavers,
                                         size_t capacity, size_t* count) {
    const auto c_leaver = [](Leaver one) {
        return wayfare_leaver{detail::packed(one.agent), one.cost_paid};
    };
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.leavers(), c_leaver, leavers, capacity, count);
    });
}

wayfare_status wayfare_navigator_queues(wayfare_navigator navigator, wayfare_queue* queues,
                                        size_t capacity, size_t* count) {
    return lending(navigator, [&](const Stage& stage, Loans& loans) {
        const auto c_queue = [&](const Queue& queue) {
            return wayfare_queue{.place = c_place(queue.place),
                                 .cause = number_of(queue.cause),
                                 .waiting = loans.lend(queue.waiting, detail::packed<AgentHandle>),
                                 .waiting_count = queue.waiting.size(),
                                 .lost = queue.lost,
                                 .passed = queue.passed};
        };
        give_list(stage.navigator().queues().queues, c_queue, queues, capacity, count);
    });
}

wayfare_status wayfare_navigator_holdups(wayfare_navigator navigator, wayfare_holdup* holdups,
                                         size_t capacity, size_t* count) {
    const auto c_holdup = [](const Holdup& one) {
        return wayfare_holdup{detail::packed(one.agent), c_place(one.place), 0, one.lasted,
                              one.lost};
    };
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.navigator().holdups(), c_holdup, holdups, capacity, count);
    });
}

wayfare_status wayfare_navigator_record_traffic(wayfare_navigator navigator) {
    return changing(navigator, [](Stage& stage) { stage.record_traffic(); });
}

wayfare_status wayfare_navigator_traffic(wayfare_navigator navigator, const wayfare_place* tile,
                                         double* busyness) {
    return reading(navigator, [&](const Stage& stage) {
        needed(busyness) = stage.traffic(point_of(needed(tile)));
    });
}
