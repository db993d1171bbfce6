/* Usage: test_bindings_c CASTLE.pack */
#include <stdio.h>
#include <string.h>
#include <wayfare/wayfare.h>

static int failures = 0;

static void check(int holds, const char* what, int line) {
    if (holds) return;
    printf("line %d: %s (%s)\n", line, what, wayfare_message());
    ++failures;
}

#define CHECK(holds) check(holds, #holds, __LINE__)
#define OK(call) CHECK((call) == WAYFARE_OK)
#define REFUSED(call, words) \
    CHECK((call) == WAYFARE_INVALID_ARGUMENT && strstr(wayfare_message(), words) != NULL)
#define STALE(call) CHECK((call) == WAYFARE_STALE_HANDLE)

static const wayfare_place west = {0, 2, 0};
static const wayfare_place east = {9, 2, 0};
static const wayfare_rect fence = {5, 0, 1, 5, 0};

static wayfare_grid field(int32_t levels) {
    wayfare_grid_options options;
    wayfare_grid grid = 0;
    OK(wayfare_grid_defaults(&options, sizeof options));
    options.cost = 2;
    options.levels = levels;
    OK(wayfare_grid_create(10, 5, &options, &grid));
    return grid;
}

/* Negative if there is no way. */
static double cost_between(wayfare_grid grid, wayfare_place from, wayfare_place to) {
    wayfare_route route = 0;
    int32_t outcome = -1;
    double cost = 0;
    OK(wayfare_route_find(grid, &from, &to, NULL, &route));
    OK(wayfare_route_outcome(route, &outcome, &cost));
    OK(wayfare_route_destroy(route));
    return outcome == WAYFARE_FOUND ? cost : -1;
}

static void routes_follow_every_edit(void) {
    const wayfare_grid grid = field(2);
    const wayfare_rect upstairs = {3, 3, 2, 1, 1};
    const float floor[] = {4, 6};
    const wayfare_link stairs = {{0, 2, 0}, {3, 3, 1}, 1.5, 1, 0};
    const wayfare_place room = {4, 3, 1};
    wayfare_door gate = {{5, 0, 1, 5, 0}, 0, 0, 0, 0};
    CHECK(cost_between(grid, west, east) == 18);
    OK(wayfare_grid_set_arrow(grid, &fence, WAYFARE_ARROW_WEST));
    CHECK(cost_between(grid, west, east) < 0 && cost_between(grid, east, west) == 18);
    OK(wayfare_grid_set_doors(grid, &gate, 1));
    CHECK(cost_between(grid, east, west) < 0);
    OK(wayfare_grid_assign(grid, &upstairs, floor, 2));
    OK(wayfare_grid_set_links(grid, &stairs, 1));
    CHECK(cost_between(grid, west, room) == 6.5 && cost_between(grid, room, west) < 0);
    OK(wayfare_grid_destroy(grid));
}

static void a_list_is_copied_only_as_far_as_there_is_room(void) {
    const wayfare_grid grid = field(1);
    wayfare_route route = 0;
    wayfare_place tiles[4] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {-7, 0, 0}};
    size_t count = 0;
    OK(wayfare_route_find(grid, &west, &east, NULL, &route));
    OK(wayfare_grid_destroy(grid));
    OK(wayfare_route_tiles(route, NULL, 0, &count));
    OK(wayfare_route_tiles(route, tiles, 3, &count));
    CHECK(count == 10 && tiles[2].x == 2 && tiles[2].y == 2 && tiles[3].x == -7);
    OK(wayfare_route_destroy(route));
}

static void options_of_an_older_or_newer_size_are_taken(void) {
    const wayfare_grid grid = field(1);
    wayfare_route route = 0;
    struct {
        wayfare_route_options known;
        double later;
    } options;
    options.known.weight = -1;
    OK(wayfare_route_defaults(&options.known, offsetof(wayfare_route_options, weight)));
    CHECK(options.known.weight == -1);
    OK(wayfare_route_find(grid, &west, &east, &options.known, &route));
    OK(wayfare_route_defaults(&options.known, sizeof options));
    OK(wayfare_route_find(grid, &west, &east, &options.known, &route));
    options.known.size = 0;
    REFUSED(wayfare_route_find(grid, &west, &east, &options.known, &route), "_defaults");
}

static void an_agent_is_stranded_and_wakes_on_a_grid_whose_handle_is_gone(void) {
    wayfare_grid grid = field(1);
    wayfare_navigator navigator = 0;
    wayfare_agent agents[2] = {0, 0};
    wayfare_position at[2];
    wayfare_event event = {0, -1, 0};
    size_t count = 0;
    OK(wayfare_grid_fill(grid, &fence, WAYFARE_WALL));
    OK(wayfare_navigator_create(grid, NULL, &navigator));
    OK(wayfare_grid_destroy(grid));
    OK(wayfare_agent_add(navigator, 0, &west, 12, &agents[0]));
    OK(wayfare_agent_add(navigator, 0, &west, 12, &agents[1]));
    OK(wayfare_agent_send(navigator, agents[0], &east, 0));
    OK(wayfare_navigator_advance(navigator, 0.1));
    OK(wayfare_navigator_events(navigator, &event, 1, &count));
    CHECK(event.agent == agents[0] && event.type == WAYFARE_EVENT_STRANDED);

    OK(wayfare_agent_follow(navigator, agents[1], agents[0], 1));
    OK(wayfare_navigator_grid(navigator, 0, &grid));
    OK(wayfare_grid_fill(grid, &fence, 1));
    for (int frame = 0; frame < 40; ++frame) OK(wayfare_navigator_advance(navigator, 0.1));
    OK(wayfare_navigator_positions(navigator, agents, 2, at));
    CHECK(at[0].x == 9 && at[0].y == 2 && at[0].state == WAYFARE_ARRIVED && at[1].x >= 8);
    OK(wayfare_navigator_destroy(navigator));
}

static void a_game_steers_its_own_unit(void) {
    wayfare_navigator navigator = 0;
    wayfare_agent unit = 0;
    wayfare_position next = {0, 0, 0, 0};
    OK(wayfare_navigator_create(field(1), NULL, &navigator));
    OK(wayfare_agent_add(navigator, 0, &west, 0, &unit));
    OK(wayfare_agent_send(navigator, unit, &east, 0));
    for (int frame = 0; frame < 20; ++frame) {
        OK(wayfare_navigator_advance(navigator, 0.1));
        OK(wayfare_agent_next_waypoint(navigator, unit, &next));
        OK(wayfare_agent_report(navigator, unit, &next));
    }
    CHECK(next.x == 9 && next.state == WAYFARE_ARRIVED);

    wayfare_agent_status status;
    OK(wayfare_agent_set_speed(navigator, unit, 4));
    OK(wayfare_agent_hold(navigator, unit));
    OK(wayfare_agent_set_paused(navigator, unit, 1));
    OK(wayfare_navigator_statuses(navigator, &unit, 1, sizeof status, &status));
    CHECK(status.flags == WAYFARE_PAUSED + WAYFARE_HOLDS);
    OK(wayfare_agent_set_paused(navigator, unit, 0));
    OK(wayfare_agent_set_driven(navigator, unit, 1));
    OK(wayfare_navigator_statuses(navigator, &unit, 1, sizeof status, &status));
    CHECK(status.flags == WAYFARE_HOLDS + WAYFARE_DRIVEN);
}

static void misuse_is_an_error(void) {
    wayfare_grid grid = field(1);
    wayfare_navigator navigator = 0;
    wayfare_navigator_options options;
    wayfare_agent agent = 0;
    wayfare_position at;
    const wayfare_place far_below = {0, 16384, 0};
    REFUSED(wayfare_grid_create(9000, 1, NULL, &grid), "8192");
    REFUSED(wayfare_grid_create(1, 1, NULL, NULL), "null");
    REFUSED(wayfare_grid_fill(grid, NULL, 1), "null");
    REFUSED(wayfare_grid_fill(grid, &fence, -1), "0.01 to 600");
    REFUSED(wayfare_grid_assign(grid, &fence, NULL, 5), "null");
    REFUSED(wayfare_navigator_load(NULL, 5, 1, &navigator), "null");
    OK(wayfare_navigator_defaults(&options, sizeof options));
    options.algorithm = 99;
    REFUSED(wayfare_navigator_create(grid, &options, &navigator), "99 is no algorithm");

    OK(wayfare_navigator_create(grid, NULL, &navigator));
    CHECK(wayfare_message()[0] == 0);
    REFUSED(wayfare_agent_add(navigator, 1, &west, 1, &agent), "no kind 1");
    REFUSED(wayfare_agent_add(navigator, 0, &far_below, 1, &agent), "off the map");
    OK(wayfare_agent_add(navigator, 0, &west, 1, &agent));
    REFUSED(wayfare_agent_patrol(navigator, agent, NULL, 0), "stop");
    REFUSED(wayfare_navigator_positions(navigator, &agent, 1, NULL), "null");
    OK(wayfare_agent_remove(navigator, agent));
    STALE(wayfare_navigator_positions(navigator, &agent, 1, &at));
    STALE(wayfare_agent_stop(navigator, 0));
    STALE(wayfare_navigator_advance(grid, 1));
    OK(wayfare_navigator_destroy(navigator));
    STALE(wayfare_navigator_destroy(navigator));
}

static void a_pack_is_loaded_from_memory(const char* name) {
    static char bytes[1 << 16];
    FILE* const file = fopen(name, "rb");
    const size_t size = file != NULL ? fread(bytes, 1, sizeof bytes, file) : 0;
    wayfare_navigator navigator = 0;
    size_t count = 0;
    if (file != NULL) fclose(file);
    OK(wayfare_navigator_load(bytes, size, 2, &navigator));
    OK(wayfare_navigator_advance(navigator, 1.0 / 60));
    OK(wayfare_navigator_agents(navigator, NULL, 0, &count));
    CHECK(count == 60);
    OK(wayfare_navigator_destroy(navigator));
    REFUSED(wayfare_navigator_load(bytes, size / 2, 1, &navigator), "truncated");
}

static void a_navigator_rolls_back_with_its_grid(void) {
    static char bytes[1 << 16];
    const wayfare_grid grid = field(1);
    wayfare_navigator navigator = 0;
    wayfare_agent agent = 0;
    wayfare_position at[2];
    size_t size = 0;
    OK(wayfare_navigator_create(grid, NULL, &navigator));
    OK(wayfare_agent_add(navigator, 0, &west, 3, &agent));
    OK(wayfare_agent_send(navigator, agent, &east, 0));
    OK(wayfare_navigator_snapshot(navigator, 1, NULL, 0, &size));
    CHECK(size > 0 && size <= sizeof bytes);
    OK(wayfare_navigator_snapshot(navigator, 1, bytes, sizeof bytes, &size));
    for (int round = 0; round < 2; ++round) {
        OK(wayfare_navigator_advance(navigator, 2.5));
        OK(wayfare_navigator_positions(navigator, &agent, 1, &at[round]));
        OK(wayfare_grid_fill(grid, &fence, WAYFARE_WALL));
        OK(wayfare_agent_remove(navigator, agent));
        OK(wayfare_navigator_restore(navigator, 1, bytes, size));
    }
    CHECK(at[0].x > 0 && at[1].x == at[0].x);
    REFUSED(wayfare_navigator_restore(navigator, 1, bytes, size - 1), "truncated");
    REFUSED(wayfare_navigator_snapshot(navigator, 1, NULL, 1, &size), "null");
}

static void settings_are_changed_and_read_by_name(void) {
    const wayfare_grid grid = field(1);
    const wayfare_place corner = {1, 3, 0};
    wayfare_navigator navigator = 0;
    double value = 0;
    OK(wayfare_navigator_create(grid, NULL, &navigator));
    OK(wayfare_navigator_set(navigator, "diagonals", WAYFARE_DIAGONALS_NEVER));
    CHECK(cost_between(grid, west, corner) == 4);
    OK(wayfare_navigator_set(navigator, "guide_memory", 16));
    REFUSED(wayfare_navigator_set(navigator, "guide_memory", 0.5), "whole number");
    OK(wayfare_navigator_get(navigator, "guide_memory", &value));
    CHECK(value == 16);
    OK(wayfare_navigator_set(navigator, "guide_memory", WAYFARE_FOLLOWS_MAP));
    OK(wayfare_navigator_get(navigator, "guide_memory", &value));
    CHECK(value == WAYFARE_FOLLOWS_MAP);
    REFUSED(wayfare_navigator_set(navigator, "weight", -1), "from 0 to 1000");
    REFUSED(wayfare_navigator_set(navigator, "algorithm", 99), "algorithm");
    REFUSED(wayfare_navigator_set(navigator, "wieght", 2), "weight");
    REFUSED(wayfare_navigator_set(navigator, NULL, 2), "null");
    REFUSED(wayfare_navigator_get(navigator, "weight", NULL), "null");
}

static wayfare_navigator steering_navigator(size_t size_of_options) {
    wayfare_navigator_options options;
    wayfare_navigator navigator = 0;
    OK(wayfare_navigator_defaults(&options, size_of_options));
    options.steer = 1;
    OK(wayfare_navigator_create(field(1), &options, &navigator));
    return navigator;
}

static int is_near(double value, double wanted) {
    return value > wanted - 0.02 && value < wanted + 0.02;
}

static void only_options_that_are_long_enough_steer(void) {
    const size_t size_before_steering = 40;
    double value = -1;
    CHECK(offsetof(wayfare_navigator_options, steer) == size_before_steering);
    OK(wayfare_navigator_get(steering_navigator(size_before_steering), "steer", &value));
    CHECK(value == 0);
    OK(wayfare_navigator_get(steering_navigator(sizeof(wayfare_navigator_options)), "steer",
                             &value));
    CHECK(value == 1);
}

static void a_kinds_body_is_changed_read_and_reset(void) {
    const wayfare_navigator navigator = steering_navigator(sizeof(wayfare_navigator_options));
    wayfare_body_options body;
    OK(wayfare_body_defaults(&body, sizeof body));
    body.radius = 0.25;
    body.acceleration = 3;
    body.weight = 5;
    body.passes_through = 1;
    OK(wayfare_navigator_set_body(navigator, 0, &body));
    REFUSED(wayfare_navigator_set_body(navigator, 1, &body), "no kind 1");
    body.radius = -1;
    REFUSED(wayfare_navigator_set_body(navigator, 0, &body), "radius");
    memset(&body, 0, sizeof body);
    OK(wayfare_navigator_body(navigator, 0, &body, sizeof body));
    CHECK(body.radius == 0.25 && body.acceleration == 3 && body.weight == 5 && body.passes_through);
    OK(wayfare_navigator_set_body(navigator, 0, NULL));
    OK(wayfare_navigator_body(navigator, 0, &body, sizeof body));
    CHECK(body.radius == 0 && body.acceleration == 0 && body.weight == 1 && !body.passes_through);
    REFUSED(wayfare_navigator_body(navigator, 0, NULL, sizeof body), "null");
}

static void every_mover_gives_a_velocity_and_a_facing(void) {
    static const char* const movers[] = {"crowds", "solid", "steer"};
    for (int mover = 0; mover < 3; ++mover) {
        wayfare_navigator navigator = 0;
        wayfare_agent agent = 0;
        wayfare_motion motion;
        OK(wayfare_navigator_create(field(1), NULL, &navigator));
        OK(wayfare_navigator_set(navigator, movers[mover], 1));
        OK(wayfare_agent_add(navigator, 0, &east, 6, &agent));
        OK(wayfare_navigator_motions(navigator, &agent, 1, &motion));
        CHECK(motion.velocity.x == 0 && motion.facing.x == 0 && motion.facing.y == 0);
        OK(wayfare_agent_send(navigator, agent, &west, 0));
        for (int frame = 0; frame < 85; ++frame) OK(wayfare_navigator_advance(navigator, 1.0 / 60));
        OK(wayfare_navigator_motions(navigator, &agent, 1, &motion));
        CHECK(is_near(motion.velocity.x, -3) && is_near(motion.velocity.y, 0));
        CHECK(is_near(motion.facing.x, -1) && is_near(motion.facing.y, 0));
        REFUSED(wayfare_navigator_motions(navigator, &agent, 1, NULL), "null");
    }
}

static void a_safe_velocity_stops_short_of_another_body(void) {
    const wayfare_navigator navigator = steering_navigator(sizeof(wayfare_navigator_options));
    const wayfare_place beside = {1, 2, 0};
    const wayfare_vector wanted = {8, 1};
    wayfare_vector safe = {0, 0};
    wayfare_agent player = 0;
    wayfare_agent guard = 0;
    OK(wayfare_agent_add(navigator, 0, &west, 0, &player));
    OK(wayfare_agent_add(navigator, 0, &beside, 1, &guard));
    OK(wayfare_navigator_advance(navigator, 1.0 / 60));
    OK(wayfare_navigator_safe_velocities(navigator, &player, 1, &wanted, &safe));
    /* The gap between them is 0.3 tiles. */
    CHECK(is_near(safe.x, 3) && is_near(safe.y, 1));
    REFUSED(wayfare_navigator_safe_velocities(navigator, &player, 1, NULL, &safe), "null");
    STALE(wayfare_navigator_safe_velocities(navigator, &(wayfare_agent){0}, 1, &wanted, &safe));
}

static uint64_t hash_of(wayfare_navigator navigator) {
    uint64_t hash = 0;
    OK(wayfare_navigator_state_hash(navigator, &hash));
    return hash;
}

static void a_snapshot_whose_size_was_asked_is_never_out_of_date(void) {
    static char bytes[1 << 16];
    const wayfare_grid grid = field(1);
    wayfare_navigator navigator = 0;
    wayfare_navigator other = 0;
    wayfare_agent agent = 0;
    size_t size = 0;
    OK(wayfare_navigator_create(grid, NULL, &navigator));
    OK(wayfare_navigator_create(field(1), NULL, &other));
    for (int change = 0; change < 5; ++change) {
        OK(wayfare_navigator_snapshot(navigator, change != 4, NULL, 0, &size));
        if (change == 0) OK(wayfare_agent_add(navigator, 0, &west, 3, &agent));
        if (change == 1) OK(wayfare_grid_fill(grid, &fence, 7));
        if (change == 2)
            OK(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_SIGHT, &fence, WAYFARE_SIGHT_BLOCKED));
        if (change == 3) OK(wayfare_agent_send(navigator, agent, &east, 0));
        if (change == 3) OK(wayfare_navigator_advance(navigator, 0.1));
        OK(wayfare_navigator_snapshot(navigator, 1, bytes, sizeof bytes, &size));
        OK(wayfare_navigator_restore(other, 1, bytes, size));
        CHECK(hash_of(other) == hash_of(navigator));
    }
}

static void a_batch_that_is_refused_changes_no_agent(void) {
    wayfare_navigator navigator = 0;
    wayfare_agent agents[3] = {0, 0, 99};
    OK(wayfare_navigator_create(field(1), NULL, &navigator));
    for (int i = 0; i < 2; ++i) OK(wayfare_agent_add(navigator, 0, &west, 1, &agents[i]));
    const uint64_t before = hash_of(navigator);
    const wayfare_place goals[] = {east, {10, 0, 0}};
    const wayfare_position positions[] = {{3, 3, 0, 0}, {3, 3, 1, 0}};
    const wayfare_order hold = {WAYFARE_ORDER_HOLD};
    const wayfare_order nowhere = {WAYFARE_ORDER_GO};
    const wayfare_order follow = {WAYFARE_ORDER_FOLLOW, .agents = &agents[1], .agent_count = 1};
    REFUSED(wayfare_navigator_send(navigator, agents, 2, goals, 0), "off the map");
    REFUSED(wayfare_navigator_report(navigator, agents, 2, positions, NULL), "off the map");
    REFUSED(wayfare_navigator_set_speeds(navigator, agents, 2, (double[]){5, -1}), "speed");
    REFUSED(wayfare_navigator_give(navigator, agents, 2, &follow), "itself");
    REFUSED(wayfare_navigator_queue(navigator, agents, 2, &follow), "itself");
    REFUSED(wayfare_navigator_give(navigator, agents, 2, &nowhere), "at least one tile");
    STALE(wayfare_navigator_give(navigator, agents, 3, &hold));
    CHECK(hash_of(navigator) == before);
}

static void a_struct_that_may_grow_is_written_at_the_callers_size(void) {
    wayfare_navigator navigator = 0;
    wayfare_agent agents[2];
    wayfare_position shorter[3] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {7, 0, 0, 0}};
    OK(wayfare_navigator_create(field(1), NULL, &navigator));
    OK(wayfare_agent_add(navigator, 0, &west, 1, &agents[0]));
    OK(wayfare_agent_add(navigator, 0, &east, 1, &agents[1]));
    OK(wayfare_navigator_statuses(navigator, agents, 2, sizeof *shorter,
                                  (wayfare_agent_status*)shorter));
    CHECK(shorter[1].x == 9 && shorter[2].x == 7);
}

static void a_layer_refuses_what_it_cannot_hold(void) {
    const wayfare_grid grid = field(1);
    const wayfare_rect overhang = {9, 0, 2, 1, 0};
    const wayfare_rect pair = {0, 0, 2, 1, 0};
    double values[] = {WAYFARE_ARROW_EAST, 0.5};
    REFUSED(wayfare_grid_assign_layer(grid, WAYFARE_LAYER_ARROW, &pair, values, 2), "constant");
    REFUSED(wayfare_grid_read_layer(grid, WAYFARE_LAYER_TOLL, &overhang, values, 2), "on the map");
    REFUSED(wayfare_grid_read_layer(grid, WAYFARE_LAYER_TOLL, &pair, values, 1), "each");
    REFUSED(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_SEARCH_COST, &pair, 1), "changed");
    OK(wayfare_grid_read_layer(grid, WAYFARE_LAYER_ARROW, &pair, values, 2));
    CHECK(values[0] == WAYFARE_ARROW_NONE);
}

static void run_backwards(void* calls, int32_t count, wayfare_task task, void* data) {
    ++*(int*)calls;
    while (count-- > 0) task(data, count);
}

static void a_games_own_jobs_give_the_same_run(void) {
    uint64_t hashes[2];
    int calls = 0;
    for (int own = 0; own < 2; ++own) {
        wayfare_grid grid = 0;
        wayfare_navigator navigator = 0;
        wayfare_navigator_options options;
        wayfare_agent agents[20];
        size_t added = 0;
        OK(wayfare_navigator_defaults(&options, sizeof options));
        options.run_tasks = own ? run_backwards : NULL;
        options.context = &calls;
        OK(wayfare_grid_create(64, 64, NULL, &grid));
        OK(wayfare_navigator_create(grid, &options, &navigator));
        OK(wayfare_navigator_spawn(navigator, NULL, agents, 20, &added));
        for (int frame = 0; frame < 3; ++frame) OK(wayfare_navigator_advance(navigator, 0.5));
        hashes[own] = hash_of(navigator);
    }
    CHECK(calls > 0 && hashes[0] == hashes[1]);
}

int main(int argc, char** argv) {
    routes_follow_every_edit();
    a_list_is_copied_only_as_far_as_there_is_room();
    options_of_an_older_or_newer_size_are_taken();
    an_agent_is_stranded_and_wakes_on_a_grid_whose_handle_is_gone();
    a_game_steers_its_own_unit();
    misuse_is_an_error();
    a_navigator_rolls_back_with_its_grid();
    settings_are_changed_and_read_by_name();
    only_options_that_are_long_enough_steer();
    a_kinds_body_is_changed_read_and_reset();
    every_mover_gives_a_velocity_and_a_facing();
    a_safe_velocity_stops_short_of_another_body();
    a_snapshot_whose_size_was_asked_is_never_out_of_date();
    a_batch_that_is_refused_changes_no_agent();
    a_struct_that_may_grow_is_written_at_the_callers_size();
    a_layer_refuses_what_it_cannot_hold();
    a_games_own_jobs_give_the_same_run();
    a_pack_is_loaded_from_memory(argc > 1 ? argv[1] : "");
    return failures > 0;
}
