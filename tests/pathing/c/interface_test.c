/* Usage: test_pathing_c CASTLE.pack */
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

    int32_t flags = 0;
    OK(wayfare_agent_set_speed(navigator, unit, 4));
    OK(wayfare_agent_hold(navigator, unit));
    OK(wayfare_agent_set_paused(navigator, unit, 1));
    OK(wayfare_agent_control(navigator, unit, &flags));
    CHECK(flags == WAYFARE_PAUSED + WAYFARE_HOLDS);
    OK(wayfare_agent_set_paused(navigator, unit, 0));
    OK(wayfare_agent_set_driven(navigator, unit, 1));
    OK(wayfare_agent_control(navigator, unit, &flags));
    CHECK(flags == WAYFARE_HOLDS + WAYFARE_DRIVEN);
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

int main(int argc, char** argv) {
    routes_follow_every_edit();
    a_list_is_copied_only_as_far_as_there_is_room();
    options_of_an_older_or_newer_size_are_taken();
    an_agent_is_stranded_and_wakes_on_a_grid_whose_handle_is_gone();
    a_game_steers_its_own_unit();
    misuse_is_an_error();
    a_navigator_rolls_back_with_its_grid();
    settings_are_changed_and_read_by_name();
    a_pack_is_loaded_from_memory(argc > 1 ? argv[1] : "");
    return failures > 0;
}
