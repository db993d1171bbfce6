// A navigator as a whole: its settings, its kinds and its frames.

#include <optional>

#include "bindings/c/held_stage.hpp"
#include "pathing/stage/setting_table.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_EVENT_BROKE == number_of(AgentEvent::Type::broke) &&
              WAYFARE_REASON_TIMETABLE == number_of(PlanReason::timetable) &&
              WAYFARE_OUTCOME_STOPPED == number_of(Outcome::stopped));

constexpr wayfare_navigator_options usual_navigator{.size = sizeof usual_navigator,
                                                    .algorithm = WAYFARE_AUTO,
                                                    .heuristic = WAYFARE_OCTILE,
                                                    .smoothing = WAYFARE_SMOOTH_NONE,
                                                    .weight = 1,
                                                    .budget = Settings().budget,
                                                    .threads = 1};

constexpr wayfare_body_options c_body(const BodyOptions& body) {
    return {sizeof(wayfare_body_options), number_of(body.passes_through), body.radius.value_or(0),
            body.acceleration.value_or(0), body.weight};
}

BodyOptions body_of(const wayfare_body_options& options) {
    const auto unless_zero = [](double value) {
        return value != 0 ? std::optional(value) : std::nullopt;
    };
    return {unless_zero(options.radius), unless_zero(options.acceleration), options.weight,
            options.passes_through != 0};
}

TaskRunner task_runner_of(const wayfare_navigator_options& options) {
    if (options.run_tasks == nullptr) return {};
    return [options](int count, std::function<void(int)> task) {
        const wayfare_task run = [](void* data, int32_t number) {
            (*static_cast<std::function<void(int)>*>(data))(number);
        };
        options.run_tasks(options.context, count, run, &task);
    };
}

wayfare_navigator hold_stage(Stage stage) {
    return stages().add(std::make_shared<HeldStage>(HeldStage{std::move(stage)}));
}

wayfare_event_details c_event_details(const AgentEvent& event) {
    const bool has_arrived = event.type == AgentEvent::Type::arrived;
    return {.agent = detail::packed(event.agent),
            .type = number_of(event.type),
            .tile = c_place(event.tile),
            .outcome = has_arrived ? number_of(event.arrival.outcome) : WAYFARE_OUTCOME_NONE,
            .goal_index = number_of(event.arrival.goal_index),
            .waited = event.waited,
            .cost = event.plan.cost,
            .expanded = event.plan.expanded,
            .reason = number_of(event.plan.reason),
            .algorithm = number_of(event.plan.algorithm)};
}

}  // namespace

wayfare_status wayfare_navigator_defaults(wayfare_navigator_options* options, size_t size) {
    return give_defaults(options, size, usual_navigator);
}

wayfare_status wayfare_navigator_create(wayfare_grid grid, const wayfare_navigator_options* options,
                                        wayfare_navigator* navigator) {
    return guarded([&] {
        wayfare_navigator& handle = needed(navigator);
        const wayfare_navigator_options given = completed(options, usual_navigator);
        const NavigatorSettings settings{
            .search = {enum_of<Algorithm>(given.algorithm, "algorithm"),
                       enum_of<Heuristic>(given.heuristic, "heuristic"), given.weight},
            .smoothing = enum_of<Smoothing>(given.smoothing, "smoothing"),
            .solid = given.solid != 0,
            .steer = given.steer != 0};
        handle = hold_stage(Stage(Pack{settings, given.budget, {{.grid = grids()[grid]}}},
                                  given.threads, task_runner_of(given)));
    });
}

wayfare_status wayfare_navigator_load(const void* bytes, size_t size, int32_t threads,
                                      wayfare_navigator* navigator) {
    return guarded([&] {
        wayfare_navigator& handle = needed(navigator);
        const std::string_view pack(needed(static_cast<const char*>(bytes), size).data(), size);
        handle = hold_stage(Stage(detail::pack_in(pack), threads));
    });
}

wayfare_status wayfare_navigator_destroy(wayfare_navigator navigator) {
    return guarded([&] { stages().remove(navigator); });
}

wayfare_status wayfare_navigator_set_several(wayfare_navigator navigator, const char* const* names,
                                             const double* values, size_t count) {
    return changing(navigator, [&](Stage& stage) {
        Settings settings = stage.settings();
        auto value = needed(values, count).begin();
        for (const char* const name : needed(names, count)) {
            const Setting& setting = setting_called(&needed(name));
            SettingValue wanted = *value++;
            if (wanted == static_cast<double>(WAYFARE_FOLLOWS_MAP)) wanted.reset();
            if (const auto reason = setting.refusal(wanted)) throw std::invalid_argument(*reason);
            setting.put(settings, wanted);
        }
        stage.set_settings(settings);
    });
}

wayfare_status wayfare_navigator_set(wayfare_navigator navigator, const char* name, double value) {
    return wayfare_navigator_set_several(navigator, &name, &value, 1);
}

wayfare_status wayfare_navigator_get(wayfare_navigator navigator, const char* name, double* value) {
    return reading(navigator, [&](const Stage& stage) {
        needed(value) =
            setting_called(&needed(name)).get(stage.settings()).value_or(WAYFARE_FOLLOWS_MAP);
    });
}

wayfare_status wayfare_navigator_add_kind(wayfare_navigator navigator, wayfare_grid grid,
                                          int32_t* kind) {
    return changing(navigator, [&](Stage& stage) {
        int32_t& index = needed(kind);
        index = stage.add_kind({.grid = grids()[grid]});
    });
}

wayfare_status wayfare_navigator_grid(wayfare_navigator navigator, int32_t kind,
                                      wayfare_grid* grid) {
    return reading(navigator, [&](const Stage& stage) {
        wayfare_grid& handle = needed(grid);
        handle = grids().add(stage.kind(kind).grid);
    });
}

wayfare_status wayfare_navigator_kinds(wayfare_navigator navigator, wayfare_kind* kinds,
                                       size_t capacity, size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        std::vector<wayfare_kind> all(stage.kind_count());
        for (int kind = 0; kind < stage.kind_count(); ++kind)
            all[kind] = {stage.kind(kind).speed, stage.kind(kind).name.c_str()};
        give_list(all, std::identity(), kinds, capacity, count);
    });
}

wayfare_status wayfare_navigator_set_kind_speed(wayfare_navigator navigator, int32_t kind,
                                                double speed) {
    return changing(navigator, [&](Stage& stage) { stage.set_kind_speed(kind, speed); });
}

wayfare_status wayfare_navigator_remove_kind(wayfare_navigator navigator, int32_t kind) {
    return changing(navigator, [&](Stage& stage) { stage.remove_kind(kind); });
}

wayfare_status wayfare_body_defaults(wayfare_body_options* options, size_t size) {
    return give_defaults(options, size, c_body({}));
}

wayfare_status wayfare_navigator_set_body(wayfare_navigator navigator, int32_t kind,
                                          const wayfare_body_options* options) {
    return changing(navigator, [&](Stage& stage) {
        stage.set_kind_body(kind, body_of(completed(options, c_body({}))));
    });
}

wayfare_status wayfare_navigator_body(wayfare_navigator navigator, int32_t kind,
                                      wayfare_body_options* options, size_t size) {
    return reading(navigator, [&](const Stage& stage) {
        give_options(options, size, c_body(stage.kind(kind).body));
    });
}

wayfare_status wayfare_navigator_set_door_open(wayfare_navigator navigator, const char* name,
                                               int32_t open) {
    return changing(navigator,
                    [&](Stage& stage) { stage.set_door_open(&needed(name), open != 0); });
}

wayfare_status wayfare_navigator_advance(wayfare_navigator navigator, double seconds) {
    return guarded([&] {
        const auto held = stage_to_change(navigator);
        held->work = held->stage.advance(seconds);
    });
}

wayfare_status wayfare_navigator_events(wayfare_navigator navigator, wayfare_event* events,
                                        size_t capacity, size_t* count) {
    const auto c_event = [](const AgentEvent& event) {
        return wayfare_event{detail::packed(event.agent), number_of(event.type), 0};
    };
    return reading(navigator, [&](const Stage& stage) {
        give_list(stage.navigator().events(), c_event, events, capacity, count);
    });
}

wayfare_status wayfare_navigator_event_details(wayfare_navigator navigator, size_t size,
                                               wayfare_event_details* events, size_t capacity,
                                               size_t* count) {
    return reading(navigator, [&](const Stage& stage) {
        const std::span all = stage.navigator().events();
        needed(count) = all.size();
        for (size_t i = 0; i < std::min(all.size(), capacity); ++i)
            give_sized(events, size, c_event_details(all[i]), i);
    });
}

wayfare_status wayfare_navigator_counts(wayfare_navigator navigator, size_t size,
                                        wayfare_counts* counts) {
    return guarded([&] {
        const auto held = stages()[navigator];
        const Navigator& its = held->stage.navigator();
        const AgentCounts agents = its.counts();
        give_sized(counts, size,
                   {its.seconds(), held->work, agents.total, agents.moving, agents.waiting,
                    agents.stranded, agents.arrived, agents.queued, agents.sharing, agents.jammed});
    });
}
