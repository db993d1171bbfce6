/* tests/bindings/cpp/tour.cpp in C. It must print the same lines. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wayfare/wayfare.h>

#define OK(call) ok(call, __LINE__)
#define SAY(label, ...) \
    say(label, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))
#define AT(x, y) (&(wayfare_place){x, y, 0})
#define AREA(x, y, width, height) (&(wayfare_rect){x, y, width, height, 0})
#define TILE(x, y) .parts = AREA(x, y, 1, 1), .count = 1

enum { room = 256 };

static const wayfare_place west = {2, 14, 0};
static const wayfare_place east = {38, 3, 0};
static wayfare_agent guard, archer, player;
static size_t count;
static int32_t yes;

static void ok(wayfare_status status, int line) {
    if (status == WAYFARE_OK) return;
    printf("line %d: %s\n", line, wayfare_message());
    exit(1);
}

static void say(const char* label, const double* values, size_t length) {
    printf("%s", label);
    for (size_t i = 0; i < length; ++i) {
        if (isinf(values[i])) printf(" none");
        if (!isinf(values[i])) printf(" %lld", (long long)floor(values[i] * 1000 + 0.5));
    }
    printf("\n");
}

/* Destroys the route, and returns its length. */
static size_t say_route(const char* label, wayfare_route route, wayfare_place* path) {
    int32_t outcome, algorithm;
    int64_t expanded;
    double cost;
    size_t length;
    OK(wayfare_route_outcome(route, &outcome, &cost));
    OK(wayfare_route_effort(route, &algorithm, &expanded));
    OK(wayfare_route_tiles(route, path, path != NULL ? room : 0, &length));
    OK(wayfare_route_destroy(route));
    SAY(label, outcome == WAYFARE_FOUND, cost, length, expanded, algorithm == WAYFARE_ASTAR);
    return length;
}

static double layer_at(wayfare_grid grid, int32_t layer, int x, int y, int level) {
    double value;
    OK(wayfare_grid_read_layer(grid, layer, &(wayfare_rect){x, y, 1, 1, level}, &value, 1));
    return value;
}

static wayfare_grid build(void) {
    wayfare_grid grid;
    wayfare_grid_options options;
    OK(wayfare_grid_defaults(&options, sizeof options));
    options.cost = 2.5;
    options.levels = 2;
    options.rubble = 2;
    OK(wayfare_grid_create(40, 30, &options, &grid));
    OK(wayfare_grid_fill(grid, AREA(20, 0, 1, 30), WAYFARE_WALL));
    OK(wayfare_grid_fill(grid, AREA(0, 14, 40, 2), 1));
    OK(wayfare_grid_assign(grid, &(wayfare_rect){0, 0, 3, 1, 1}, (float[]){1.5F, 4, 0}, 3));
    OK(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_TOLL, AREA(5, 12, 3, 6), 4));
    OK(wayfare_grid_assign_layer(grid, WAYFARE_LAYER_TOLL, AREA(30, 2, 2, 1), (double[]){3, 7.25},
                                 2));
    OK(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_BREAK_COST, AREA(20, 4, 1, 1), 6));
    OK(wayfare_grid_assign_layer(grid, WAYFARE_LAYER_BREAK_COST, AREA(20, 5, 1, 2),
                                 (double[]){9, 0}, 2));
    OK(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_SIGHT, AREA(10, 20, 2, 2),
                               WAYFARE_SIGHT_BLOCKED));
    OK(wayfare_grid_set_arrow(grid, AREA(25, 14, 3, 1), WAYFARE_ARROW_EAST));
    wayfare_named_link links[] = {{{{2, 2, 0}, {0, 0, 1}, 3, 0, 0}, "stairs"},
                                  {{{18, 28, 0}, {22, 28, 0}, 9, 1, 0}, "tünnel"}};
    wayfare_named_door doors[] = {{{{20, 14, 1, 2, 0}, 1, 0, 0, 0}, 40, "gate"},
                                  {{{30, 20, 1, 3, 0}, 1, 1, 0.5, 0.25}, 0, "hatch"}};
    for (int i = 0; i < 2; ++i) OK(wayfare_grid_set_link(grid, &links[i]));
    for (int i = 0; i < 2; ++i) OK(wayfare_grid_set_door(grid, &doors[i]));

    SAY("tiles", layer_at(grid, WAYFARE_LAYER_GROUND, 6, 14, 0),
        layer_at(grid, WAYFARE_LAYER_SEARCH_COST, 6, 14, 0),
        layer_at(grid, WAYFARE_LAYER_TOLL, 31, 2, 0),
        layer_at(grid, WAYFARE_LAYER_BREAK_COST, 20, 5, 0),
        layer_at(grid, WAYFARE_LAYER_SIGHT, 10, 20, 0) == WAYFARE_SIGHT_BLOCKED,
        layer_at(grid, WAYFARE_LAYER_BLOCKS_SIGHT, 9, 20, 0),
        layer_at(grid, WAYFARE_LAYER_ARROW, 26, 14, 0) == WAYFARE_ARROW_EAST,
        layer_at(grid, WAYFARE_LAYER_GROUND, 1, 0, 1));
    memset(links, 0, sizeof links);
    memset(doors, 0, sizeof doors);
    OK(wayfare_grid_links(grid, links, 2, &count));
    OK(wayfare_grid_doors(grid, doors, 2, &count));
    const wayfare_link link = links[1].link;
    const wayfare_door door = doors[1].door;
    SAY("link", link.to.x, link.cost, link.one_way, strcmp(links[1].name, "tünnel") == 0);
    SAY("door", door.area.height, door.open, door.shut_for, door.offset, doors[0].opening_cost,
        strcmp(doors[1].name, "hatch") == 0);
    return grid;
}

static void find_routes(wayfare_grid grid) {
    wayfare_route route;
    wayfare_route_options options;
    wayfare_place path[room];
    wayfare_position points[room];
    double cost;
    OK(wayfare_route_defaults(&options, sizeof options));
    options.weight = 1.5;
    OK(wayfare_route_find(grid, &west, &east, &options, &route));
    const size_t length = say_route("route", route, path);
    SAY("middle", path[9].x, path[9].y, path[9].level);
    OK(wayfare_route_promise(grid, &options, &cost));
    SAY("promise", cost);
    OK(wayfare_smooth(grid, path, length, WAYFARE_SMOOTH_BEZIER, &cost, points, room, &count));
    SAY("curve", cost, count, points[2].x, points[2].y);

    wayfare_search search;
    options.weight = 1;
    options.algorithm = WAYFARE_BLOCKS;
    OK(wayfare_search_create(grid, &options, &search));
    OK(wayfare_search_prepare(search, WAYFARE_UNLIMITED, &yes));
    OK(wayfare_search_start(search, &west, (wayfare_place[]){east, {1, 0, 1}}, 2));
    for (yes = 0; !yes;) OK(wayfare_search_advance(search, 50, &yes));
    OK(wayfare_search_result(search, &route));
    say_route("cheapest", route, NULL);
    OK(wayfare_search_route_via(search, (wayfare_place[]){west, {9, 27, 0}, east}, 3, &route));
    say_route("via", route, NULL);

    uint64_t version;
    wayfare_change change;
    OK(wayfare_grid_version(grid, &version));
    OK(wayfare_grid_fill(grid, AREA(12, 13, 1, 4), WAYFARE_WALL));
    OK(wayfare_grid_changes_since(grid, version, &change, 1, &count));
    OK(wayfare_price_steps(grid, path, length, &cost));
    SAY("edit", change.area.x, change.area.height, change.cheaper, change.dearer, cost);
    OK(wayfare_search_mend(search, &west, &east, path, length));
    for (yes = 0; !yes;) OK(wayfare_search_advance(search, WAYFARE_UNLIMITED, &yes));
    OK(wayfare_search_result(search, &route));
    say_route("mended", route, NULL);
    OK(wayfare_search_destroy(search));

    wayfare_scheduler scheduler;
    wayfare_ticket ticket, answered;
    int frames = 0;
    OK(wayfare_scheduler_create(grid, 1, &scheduler));
    OK(wayfare_scheduler_request(scheduler, &west, &east, 1, NULL, WAYFARE_PRIORITY_NORMAL,
                                 &ticket));
    OK(wayfare_scheduler_cancel(scheduler, ticket));
    options.algorithm = WAYFARE_ASTAR;
    options.nearest = 1;
    OK(wayfare_scheduler_request(scheduler, &west, AT(20, 1), 1, &options, WAYFARE_PRIORITY_URGENT,
                                 &ticket));
    for (count = 1; count > 0; ++frames) OK(wayfare_scheduler_advance(scheduler, 100, &count));
    OK(wayfare_scheduler_answered(scheduler, &answered, 1, &count));
    SAY("frames", frames, answered == ticket);
    OK(wayfare_scheduler_take(scheduler, ticket, &route));
    say_route("nearest", route, NULL);
    OK(wayfare_scheduler_destroy(scheduler));

    wayfare_field field;
    wayfare_field_step steps[2];
    OK(wayfare_field_create(grid, &(wayfare_goal){AREA(30, 25, 2, 2), 1, 1.5, 0, 0}, &field));
    OK(wayfare_field_advance(field, WAYFARE_UNLIMITED, &yes));
    OK(wayfare_field_steps(field, (wayfare_place[]){west, {20, 1, 0}}, 2, steps));
    SAY("next", steps[0].next.x, steps[0].next.y, steps[0].next.level);
    SAY("field", yes, steps[0].cost, steps[1].cost);
    OK(wayfare_field_destroy(field));
}

static void ask(wayfare_grid grid) {
    const wayfare_place places[] = {west, {1, 0, 1}, {9, 27, 0}};
    const wayfare_place others[] = {east, {20, 1, 0}};
    double costs[6];
    OK(wayfare_route_costs(grid, places, 3, others, 2, costs));
    SAY("costs", costs[0], costs[3], costs[4]);
    wayfare_cost_search search;
    int frames = 0;
    OK(wayfare_cost_search_create(grid, others, 2, places, 3, &search));
    for (yes = 0; !yes; ++frames) OK(wayfare_cost_search_advance(search, 200, &yes));
    OK(wayfare_cost_search_result(search, costs, 6, &count));
    OK(wayfare_cost_search_destroy(search));
    SAY("sliced", frames, costs[2]);

    wayfare_place found[3];
    OK(wayfare_places_cut_off(grid, AREA(2, 2, 1, 1), 1, places, 3, others, 2, found, 3, &count));
    SAY("cut off", found[0].x, found[0].y, found[0].level);
    wayfare_reached_tile reach[room];
    OK(wayfare_tiles_within(grid, &west, 6, reach, room, &count));
    SAY("reach", count, reach[count - 1].tile.x, reach[count - 1].parent.y, reach[count - 1].cost);
    memcpy(found, places, sizeof found);
    OK(wayfare_best_order(grid, &east, AT(2, 3), found, 3));
    SAY("first stop", found[0].x, found[0].y, found[0].level);
    wayfare_edge edges[room];
    OK(wayfare_connect(grid, places, 3, costs, edges, room, &count));
    SAY("roads", costs[0], count, edges[3].from.x, edges[3].to.y);
    int32_t to_wall;
    OK(wayfare_grid_connected(grid, &west, &east, &yes));
    OK(wayfare_grid_connected(grid, &west, AT(20, 1), &to_wall));
    SAY("connected", yes, to_wall);

    const wayfare_scale scale = {{8, 100}, 32, -16};
    wayfare_position position;
    wayfare_vector world;
    OK(wayfare_scale_to_map(&scale, &(wayfare_vector){50, 20}, 0, &position));
    OK(wayfare_scale_to_world(&scale, &(wayfare_position){3, 2, 0, 0}, &world));
    OK(wayfare_scale_tile_at(&scale, &(wayfare_vector){50, 21}, 0, found));
    SAY("scale", position.x, world.y, found[0].y);
}

static void add_kinds(wayfare_navigator navigator, wayfare_grid grid) {
    wayfare_grid carts;
    wayfare_grid_options options;
    int32_t found[4], kind;
    OK(wayfare_grid_copy(grid, &carts));
    OK(wayfare_grid_get_options(carts, &options, sizeof options));
    options.body_width = 2;
    options.wall_clearance = 0.5;
    OK(wayfare_grid_set_options(carts, &options));
    OK(wayfare_grid_remove_link(carts, "stairs", &found[0]));
    OK(wayfare_grid_remove_door(carts, "hatch", &found[1]));
    OK(wayfare_grid_remove_door(carts, "hatch", &found[2]));
    OK(wayfare_grid_set_door_open(carts, "gate", 1, &found[3]));
    SAY("removed", found[0], found[1], found[2], found[3]);
    for (int i = 0; i < 2; ++i) OK(wayfare_navigator_add_kind(navigator, carts, &kind));
    OK(wayfare_navigator_remove_kind(navigator, kind));
    OK(wayfare_navigator_set_kind_speed(navigator, 0, 14));
    wayfare_body_options body = {sizeof body, 0, 0.75, 0, 3};
    OK(wayfare_navigator_set_body(navigator, 1, &body));
    const char* const names[] = {"weight", "steer", "budget"};
    OK(wayfare_navigator_set_several(navigator, names, (double[]){1.25, 1, 3000}, 3));

    wayfare_kind first;
    double weight, steer;
    OK(wayfare_navigator_kinds(navigator, &first, 1, &count));
    OK(wayfare_navigator_body(navigator, 1, &body, sizeof body));
    OK(wayfare_navigator_get(navigator, "weight", &weight));
    OK(wayfare_navigator_get(navigator, "steer", &steer));
    SAY("set up", count, first.speed, body.radius, weight, steer);
}

static wayfare_agent add(wayfare_navigator navigator, int kind, int x, int y, double speed) {
    wayfare_agent agent;
    OK(wayfare_agent_add(navigator, kind, AT(x, y), speed, &agent));
    return agent;
}

static void give(wayfare_navigator navigator, wayfare_agent agent, wayfare_order order) {
    OK(wayfare_navigator_give(navigator, &agent, 1, &order));
}

static void populate(wayfare_navigator navigator) {
    guard = add(navigator, 0, 18, 4, 9);
    archer = add(navigator, 0, 3, 20, 12);
    player = add(navigator, 0, 4, 25, 0);
    const wayfare_rect exits[] = {{39, 29, 1, 1, 0}, {23, 4, 1, 1, 0}};
    give(navigator, guard, (wayfare_order){WAYFARE_ORDER_GO, .goal = {exits, .count = 2}});
    give(navigator, archer,
         (wayfare_order){WAYFARE_ORDER_FOLLOW, .agents = &guard, 1, .distance = 6, .sight = 1});
    OK(wayfare_agent_set_tag(navigator, archer, 41));
    OK(wayfare_agent_set_driven(navigator, player, 1));
    OK(wayfare_navigator_send(navigator, &player, 1, AT(15, 25), 0));
    wayfare_agent squad[4];
    for (int i = 0; i < 4; ++i) squad[i] = add(navigator, 0, 8 + i, 8, 10);
    const wayfare_order march = {WAYFARE_ORDER_GO, .goal = {TILE(14, 22)}, .together = 1,
                                 .formation = {WAYFARE_SHAPE_BOX, .facing_x = 1, .abreast = 2}};
    const wayfare_place stops[] = {{3, 3, 0}, {3, 9, 0}};
    const wayfare_order patrol = {WAYFARE_ORDER_PATROL, .places = stops, 2, .next_stop = 1};
    OK(wayfare_navigator_give(navigator, squad, 4, &march));
    OK(wayfare_navigator_queue(navigator, squad, 4, &patrol));
    give(navigator, add(navigator, 0, 12, 26, 8),
         (wayfare_order){WAYFARE_ORDER_WANDER, .goal = {TILE(12, 26), 3}, &player, 1,
                         .distance = 4});
    give(navigator, add(navigator, 0, 30, 10, 8),
         (wayfare_order){WAYFARE_ORDER_FLEE, .places = AT(31, 10), 1, 5});
    const wayfare_agent cart = add(navigator, 1, 24, 20, 16);
    OK(wayfare_agent_set_afterwards(navigator, cart, WAYFARE_LEAVES));
    give(navigator, cart, (wayfare_order){WAYFARE_ORDER_GO, .goal = {TILE(34, 26), 3, 1}});
    OK(wayfare_agent_hold(navigator, add(navigator, 0, 16, 16, 1)));
    OK(wayfare_agent_remove(navigator, add(navigator, 0, 17, 17, 1)));
    OK(wayfare_navigator_set_towns(navigator, (wayfare_place[]){{5, 5, 0}, {35, 25, 0}}, 2));

    wayfare_spawn_options spawn;
    wayfare_agent spawned[24];
    OK(wayfare_spawn_defaults(&spawn, sizeof spawn));
    spawn.afterwards = WAYFARE_ROAMS_TOWNS;
    spawn.seed = 5;
    OK(wayfare_navigator_spawn(navigator, &spawn, spawned, 3, &count));
    spawn = (wayfare_spawn_options){sizeof spawn, .speed = 20, .to = {TILE(38, 3)}, .scatter = 3,
                                    .at = AT(16, 14)};
    OK(wayfare_navigator_spawn(navigator, &spawn, spawned, 24, &count));
    const wayfare_order then = {WAYFARE_ORDER_GO, .goal = {TILE(28, 3)}};
    const wayfare_spawner spawner = {
        {24, 8, 2, 3, 0}, 0,          {TILE(28, 8)},        &then,    1, .every = 20, .count = 2,
        .leave = 1,       .total = 9, .speed_spread = 0.25, .seed = 7};
    OK(wayfare_navigator_set_spawners(navigator, &spawner, 1));
    OK(wayfare_navigator_record_traffic(navigator));

    wayfare_order orders[2];
    OK(wayfare_agent_orders(navigator, archer, orders, 2, &count));
    const int follows_guard = orders[0].agents[0] == guard;
    OK(wayfare_agent_orders(navigator, cart, orders, 2, &count));
    const double range = orders[0].goal.range;
    OK(wayfare_agent_orders(navigator, squad[0], orders, 2, &count));
    SAY("orders", count, orders[0].goal.parts[0].y, orders[0].formation.abreast,
        orders[0].formation.facing_x, orders[1].places[1].y, orders[1].next_stop, follows_guard,
        range);
}

static void play(wayfare_navigator navigator, int frames) {
    double planned = 0, ended = 0, came_and_went = 0, delays = 0;
    for (int frame = 0; frame < frames; ++frame) {
        wayfare_position at, next;
        OK(wayfare_navigator_positions(navigator, &player, 1, &at));
        OK(wayfare_navigator_next_waypoints(navigator, &player, 1, &next));
        wayfare_vector velocity = {next.x - at.x, next.y - at.y};
        OK(wayfare_navigator_safe_velocities(navigator, &player, 1, &velocity, &velocity));
        at.x += velocity.x / 8;
        at.y += velocity.y / 8;
        OK(wayfare_navigator_report(navigator, &player, 1, &at, &at));
        OK(wayfare_navigator_advance(navigator, 1.0 / 60));

        wayfare_event_details events[room];
        OK(wayfare_navigator_event_details(navigator, sizeof *events, events, room, &count));
        for (const wayfare_event_details* event = events; event < events + count; ++event) {
            if (event->type == WAYFARE_EVENT_PLANNED && event->reason == WAYFARE_REASON_NEW_GOAL)
                planned += event->cost + event->expanded;
            if (event->type == WAYFARE_EVENT_SET_OFF) planned += event->waited;
            if (event->type == WAYFARE_EVENT_BROKE) ended += 100 * event->tile.y;
            if (event->outcome == WAYFARE_OUTCOME_REACHED) ended += 1 + event->goal_index;
        }
        wayfare_newcomer newcomers[room];
        OK(wayfare_navigator_newcomers(navigator, newcomers, room, &count));
        for (size_t i = 0; i < count; ++i) came_and_went += 1000 * (newcomers[i].spawner + 1);
        wayfare_leaver leavers[room];
        OK(wayfare_navigator_leavers(navigator, leavers, room, &count));
        for (size_t i = 0; i < count; ++i) came_and_went += leavers[i].cost_paid;
        wayfare_holdup waits[room];
        OK(wayfare_navigator_holdups(navigator, waits, room, &count));
        for (size_t i = 0; i < count; ++i)
            delays += waits[i].lasted + waits[i].lost + waits[i].place.x;
        wayfare_queue queues[room];
        OK(wayfare_navigator_queues(navigator, queues, room, &count));
        for (const wayfare_queue* queue = queues; queue < queues + count; ++queue)
            delays += queue->waiting_count + queue->lost + queue->passed + queue->place.y;
    }
    wayfare_counts counts;
    uint64_t hash;
    OK(wayfare_navigator_counts(navigator, sizeof counts, &counts));
    OK(wayfare_navigator_state_hash(navigator, &hash));
    SAY("played", planned, ended, came_and_went, delays);
    SAY("counts", counts.seconds, counts.work, counts.total, counts.moving, counts.arrived);
    printf("hash %" PRIu64 "\n", hash);
}

static int32_t is_tagged(void* navigator, wayfare_agent agent) {
    wayfare_agent_status status;
    OK(wayfare_navigator_statuses(*(wayfare_navigator*)navigator, &agent, 1, sizeof status,
                                  &status));
    return status.tag == 41;
}

static void look(wayfare_navigator navigator) {
    wayfare_agent_status both[2];
    OK(wayfare_navigator_statuses(navigator, (wayfare_agent[]){archer, guard}, 2, sizeof *both,
                                  both));
    SAY("archer", both->location.x, both->motion.velocity.y, both->tile.y, both->speed,
        both->cost_paid, both->tag, both->order == WAYFARE_ORDER_FOLLOW,
        both->location.state == WAYFARE_MOVING, both->outcome != WAYFARE_OUTCOME_NONE);
    SAY("guard", (both[1].flags & WAYFARE_PAUSED) != 0, (both[1].flags & WAYFARE_DRIVEN) != 0,
        both[1].goal.x, both[1].flags & WAYFARE_BREAKING ? both[1].breaks.y : 0);
    wayfare_position points[room];
    double number;
    size_t other_count;
    OK(wayfare_agent_route(navigator, player, &number, points, room, &count));
    OK(wayfare_agent_route_tiles(navigator, player, NULL, 0, &other_count));
    SAY("its route", number, count, points[count - 1].x, other_count);
    wayfare_agent agents[6];
    OK(wayfare_navigator_agents(navigator, agents, 6, &count));
    OK(wayfare_navigator_positions(navigator, agents, 6, points));
    SAY("drawn", points[5].x, points[5].y);

    const wayfare_position gate = {19, 14, 0, 0}, corner = {5, 25, 0, 0};
    int32_t has_room;
    OK(wayfare_navigator_agents_in(navigator, AREA(0, 0, 20, 30), NULL, 0, &count));
    OK(wayfare_navigator_agents_near(navigator, &gate, 4.5, NULL, 0, &other_count));
    OK(wayfare_navigator_nearest_agent(navigator, &corner, NULL, NULL, &agents[0]));
    OK(wayfare_navigator_nearest_agent(navigator, &corner, is_tagged, &navigator, &agents[1]));
    OK(wayfare_navigator_contains(navigator, guard, &yes));
    OK(wayfare_navigator_has_room(navigator, 0, AT(16, 16), &has_room));
    OK(wayfare_navigator_traffic(navigator, AT(19, 14), &number));
    SAY("found", count, other_count, agents[0] == player, agents[1] == archer, yes, has_room,
        number);
    wayfare_spawner spawner;
    OK(wayfare_navigator_spawners(navigator, &spawner, 1, &count));
    SAY("spawner", spawner.area.height, spawner.every, spawner.total, spawner.sent, spawner.seed,
        spawner.then[0].goal.parts[0].y);
}

int main(int argc, char** argv) {
    static char bytes[1 << 22];
    wayfare_grid grid = build(), copy;
    OK(wayfare_grid_copy(grid, &copy));
    find_routes(copy);
    ask(grid);

    wayfare_navigator navigator, other;
    wayfare_checkpoint checkpoint;
    OK(wayfare_navigator_create(grid, NULL, &navigator));
    add_kinds(navigator, grid);
    populate(navigator);
    play(navigator, 40);
    look(navigator);
    OK(wayfare_navigator_checkpoint(navigator, &checkpoint));
    OK(wayfare_navigator_set_door_open(navigator, "gate", 0));
    OK(wayfare_agent_set_paused(navigator, guard, 1));
    OK(wayfare_navigator_set_speeds(navigator, &archer, 1, (double[]){5}));
    OK(wayfare_agent_replan(navigator, archer));
    OK(wayfare_grid_fill_layer(grid, WAYFARE_LAYER_TOLL, AREA(0, 0, 40, 30), 0));
    play(navigator, 20);
    look(navigator);
    OK(wayfare_navigator_rewind(navigator, checkpoint));
    OK(wayfare_checkpoint_destroy(checkpoint));
    play(navigator, 100);

    OK(wayfare_grid_create(1, 1, NULL, &grid));
    OK(wayfare_navigator_create(grid, NULL, &other));
    OK(wayfare_navigator_snapshot(navigator, 1, bytes, sizeof bytes, &count));
    OK(wayfare_navigator_restore(other, 1, bytes, count));
    play(other, 20);

    for (int i = 1; i < argc; ++i) {
        FILE* const file = fopen(argv[i], "rb");
        wayfare_kind kinds[2];
        uint64_t hash;
        OK(wayfare_navigator_load(bytes, fread(bytes, 1, sizeof bytes, file), 1, &other));
        fclose(file);
        for (int frame = 0; frame < 120; ++frame) OK(wayfare_navigator_advance(other, 1.0 / 60));
        OK(wayfare_navigator_kinds(other, kinds, 2, &count));
        OK(wayfare_navigator_state_hash(other, &hash));
        printf("%s %" PRIu64 "\n", kinds[1].name, hash);
    }
    return 0;
}
