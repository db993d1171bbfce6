// Usage: tour [PACK...]
// Makes nearly every call that a game can, and prints what it reads in thousandths. The same tour
// in each other language must print the same lines, down to the state hashes.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <limits>

#include "pathing/pathing.hpp"

using namespace wayfare::pathing;

namespace {

constexpr double none = std::numeric_limits<double>::infinity();
constexpr Point west{2, 14};
constexpr Point east{38, 3};

void say(const char* label, auto... values) {
    std::cout << label;
    for (const double value : {static_cast<double>(values)...}) {
        if (std::isinf(value)) std::cout << " none";
        if (!std::isinf(value)) std::cout << ' ' << std::llround(std::floor(value * 1000 + 0.5));
    }
    std::cout << '\n';
}

void say_place(const char* label, Point tile) {
    const auto [x, y, level] = place_of(tile);
    say(label, x, y, level);
}

void say_route(const char* label, const Result& route) {
    say(label, route.status == Status::found, route.path.empty() ? none : route.cost,
        route.path.size(), route.expanded, route.algorithm == Algorithm::astar);
}

std::shared_ptr<Grid> build() {
    auto grid = std::make_shared<Grid>(40, 30, Cost{2.5});
    grid->set_levels(2);
    grid->set_rubble(Cost{2});
    grid->fill({20, 0, 1, 30}, Cost::wall());
    grid->fill({0, 14, 40, 2}, Cost{1});
    grid->assign(on_level(Rect{0, 0, 3, 1}, 1), std::array{Cost{1.5}, Cost{4}, Cost::wall()});
    grid->fill_tolls({5, 12, 3, 6}, 4);
    grid->set_tolls({30, 2, 2, 1}, std::array{3.0, 7.25});
    grid->set_break_cost({20, 4, 1, 1}, 6);
    grid->set_break_costs({20, 5, 1, 2}, std::array{9.0, 0.0});
    grid->set_sight({10, 20, 2, 2}, Sight::blocked);
    grid->set_one_way({25, 14, 3, 1}, OneWay::east);
    grid->set_link({{2, 2}, Place{0, 0, 1}, 3, false, "stairs"});
    grid->set_link({{18, 28}, {22, 28}, 9, true, "tünnel"});
    grid->set_door({.area = {20, 14, 1, 2}, .opening_cost = 40, .name = "gate"});
    grid->set_door({.area = {30, 20, 1, 3}, .timetable = Timetable{1, 0.5, 0.25}, .name = "hatch"});

    say("tiles", grid->ground({6, 14}).value(), grid->cost({6, 14}).value(), grid->toll({31, 2}),
        grid->break_cost({20, 5}), grid->sight({10, 20}) == Sight::blocked,
        grid->blocks_sight({9, 20}), grid->one_way({26, 14}) == OneWay::east,
        grid->ground(Place{1, 0, 1}).value());
    const Link link = grid->links()[1];
    say("link", link.to.x, link.cost, link.one_way, link.name == "tünnel");
    const Door door = grid->doors()[1];
    say("door", door.area.height, door.open, door.timetable->shut_for, door.timetable->offset,
        grid->doors()[0].opening_cost, door.name == "hatch");
    return grid;
}

void find_routes(Grid grid) {
    const Result first = find_path(grid, west, east, {.weight = 1.5});
    say_route("route", first);
    say_place("middle", first.path[9]);
    say("promise", promise_of({.weight = 1.5}, grid.movement()).bound);
    const Curve curve = smooth(grid, first.path, Smoothing::bezier);
    say("curve", curve.cost, curve.points.size(), curve.points[2].x, curve.points[2].y);

    const SearchOptions blocks{.algorithm = Algorithm::blocks};
    Guides guides(grid);
    guides.require(blocks);
    guides.advance();
    const auto search = make_search(guides, blocks);
    search->start({.from = west, .to = east, .other_goals = {Place{1, 0, 1}}});
    while (!search->done()) search->advance(50);
    say_route("cheapest", search->result());
    say_route("via", route_via(*search, {west, east}, std::array{Point{9, 27}}));

    const Version version = grid.version();
    grid.fill({12, 13, 1, 4}, Cost::wall());
    const Change change = grid.changes_since(version)[0];
    say("edit", change.area.x, change.area.height, change.cheaper, change.dearer,
        price_steps(grid, first.path).value_or(none));
    search->mend({west, east}, first.path);
    while (!search->done()) search->advance();
    say_route("mended", search->result());

    Scheduler scheduler(grid);
    scheduler.cancel(scheduler.request({west, east}));
    const Ticket ticket = scheduler.request({west, {20, 1}, {}, true}, {}, Priority::urgent);
    int frames = 0;
    for (; scheduler.pending() > 0; ++frames) scheduler.advance({100});
    say("frames", frames, scheduler.answered()[0] == ticket);
    say_route("nearest", *scheduler.take(ticket));

    FlowField field(grid, Goal::area({30, 25, 2, 2}).within(1.5));
    field.advance();
    say_place("next", *field.next(west));
    say("field", field.ready(), *field.cost_from(west), field.cost_from({20, 1}).value_or(none));
}

void ask(const Grid& grid) {
    const std::vector<Point> places{west, Place{1, 0, 1}, {9, 27}};
    const std::vector<Point> others{east, {20, 1}};
    const RouteCosts costs = route_costs(grid, places, others);
    say("costs", *costs.cost(0, 0), costs.cost(1, 1).value_or(none), *costs.cost(2, 0));
    RouteCostSearch search(grid);
    search.start(others, places);
    int frames = 0;
    for (; !search.done(); ++frames) search.advance(200);
    say("sliced", frames, *search.result().cost(0, 2));
    say_place("cut off", places_cut_off(grid, Rect{2, 2, 1, 1}, places, others).at(0));
    const std::vector<ReachedTile> reach = tiles_within(grid, west, 6);
    say("reach", reach.size(), reach.back().tile.x, reach.back().parent.y, reach.back().cost);
    say_place("first stop", best_order(grid, east, places, {2, 3}).via[0]);
    const Network roads = connect(grid, places);
    say("roads", roads.cost, roads.edges.size(), roads.edges[3].from.x, roads.edges[3].to.y);
    say("connected", grid.connected(west, east), grid.connected(west, {20, 1}));

    const WorldScale scale{{8, 100}, 32, -16};
    say("scale", scale.to_map({50, 20}).x, scale.to_world({3, 2}).y, scale.tile_at({50, 21}).y);
}

struct Cast {
    AgentHandle guard, archer, player;
};

Cast populate(Stage& stage) {
    auto cart_grid = std::make_shared<Grid>(*stage.kind(0).grid);
    cart_grid->set_body_width(2);
    cart_grid->set_movement({.wall_clearance = 0.5});
    const bool had_hatch = cart_grid->remove_door("hatch");
    say("removed", cart_grid->remove_link("stairs"), had_hatch, cart_grid->remove_door("hatch"),
        cart_grid->set_door_open("gate", true));
    stage.add_kind({.grid = cart_grid});
    const int carts = stage.add_kind({.grid = cart_grid});
    stage.remove_kind(carts);
    stage.set_kind_speed(0, 14);
    stage.set_kind_body(1, {.radius = 0.75, .weight = 3});
    Settings settings = stage.settings();
    settings.search.weight = 1.25;
    settings.steer = true;
    settings.budget = 3000;
    stage.set_settings(settings);
    say("set up", stage.kind_count(), stage.kind(0).speed, *stage.kind(1).body.radius,
        stage.settings().search.weight, stage.settings().steer);

    Navigator& navigator = stage.navigator();
    const Cast cast{stage.add(0, {18, 4}, 9), stage.add(0, {3, 20}, 12), stage.add(0, {4, 25}, 0)};
    stage.send(cast.guard, Goal::any_of({{39, 29}, {23, 4}}));
    stage.give(cast.archer, Order::follow(cast.guard, 6, true));
    navigator.set_tag(cast.archer, 41);
    navigator.set_driven(cast.player, true);
    stage.send(cast.player, Point{15, 25});
    std::vector<AgentHandle> squad;
    for (int x = 8; x < 12; ++x) squad.push_back(stage.add(0, {x, 8}, 10));
    const Formation box{Formation::Shape::box, Point{1, 0}, 2};
    for (const AgentHandle one : squad) stage.give(one, Order::go_together({14, 22}, box));
    for (const AgentHandle one : squad) stage.queue(one, Order::patrol({{3, 3}, {3, 9}}, 1));
    Order graze = Order::wander(Goal({12, 26}).within(3));
    graze.agents = {cast.player};
    graze.distance = 4;
    stage.give(stage.add(0, {12, 26}, 8), graze);
    stage.give(stage.add(0, {30, 10}, 8), Order::flee({}, 5, {{31, 10}}));
    const AgentHandle cart = stage.add(1, {24, 20}, 16);
    stage.set_afterwards(cart, Afterwards::leaves);
    stage.send(cart, Goal({34, 26}).in_sight(3));
    navigator.hold(stage.add(0, {16, 16}, 1));
    navigator.remove(stage.add(0, {17, 17}, 1));
    stage.set_towns({{5, 5}, {35, 25}});
    stage.spawn({.count = 3, .afterwards = Afterwards::roams_towns, .seed = 5});
    stage.spawn({.count = 24, .at = Point{16, 14}, .scatter = 3, .to = Goal(east), .speed = 20});
    stage.set_spawners({{.at = {24, 8},
                         .to = Point{28, 8},
                         .every = 20,
                         .count = 2,
                         .then = {Order::go({28, 3})},
                         .size = {2, 3},
                         .total = 9,
                         .speed_spread = 0.25,
                         .seed = 7}});
    stage.record_traffic();

    const std::vector<Order> orders = stage.orders(squad[0]);
    say("orders", orders.size(), orders[0].goal.parts()[0].y, orders[0].group->abreast,
        orders[0].group->facing->x, orders[1].places[1].y, orders[1].next_stop,
        stage.orders(cast.archer)[0].agents[0] == cast.guard, stage.orders(cart)[0].goal.range());
    return cast;
}

void play(Stage& stage, const Cast& cast, int frames) {
    Navigator& navigator = stage.navigator();
    double planned = 0;
    double ended = 0;
    double came_and_went = 0;
    double delays = 0;
    Work work = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const Location at = navigator.location(cast.player);
        const Location next = navigator.next_waypoint(cast.player).value_or(at);
        const auto [x, y] = navigator.safe_velocity(cast.player, {next.x - at.x, next.y - at.y});
        navigator.report(cast.player, {at.x + x / 8, at.y + y / 8});
        work = stage.advance(1.0 / 60);
        for (const AgentEvent& event : navigator.events()) {
            using Type = AgentEvent::Type;
            if (event.type == Type::planned && event.plan.reason == PlanReason::new_goal)
                planned += event.plan.cost + static_cast<double>(event.plan.expanded);
            if (event.type == Type::set_off) planned += event.waited;
            if (event.type == Type::broke) ended += 100 * event.tile.y;
            if (event.type == Type::arrived && event.arrival.outcome == Outcome::reached)
                ended += static_cast<double>(1 + event.arrival.goal_index);
        }
        for (const Newcomer& one : stage.newcomers()) came_and_went += 1000 * (one.spawner + 1);
        for (const Leaver& one : stage.leavers()) came_and_went += one.cost_paid;
        for (const Holdup& one : navigator.holdups()) delays += one.lasted + one.lost + one.place.x;
        for (const Queue& one : navigator.queues().queues)
            delays += static_cast<double>(one.waiting.size()) + one.lost + one.passed + one.place.y;
    }
    const AgentCounts counts = navigator.counts();
    say("played", planned, ended, came_and_went, delays);
    say("counts", navigator.seconds(), work, counts.total, counts.moving, counts.arrived);
    std::cout << "hash " << stage.state_hash() << '\n';
}

void look(const Stage& stage, const Cast& cast) {
    const Navigator& navigator = stage.navigator();
    const AgentStatus archer = navigator.status(cast.archer);
    say("archer", archer.location.x, archer.velocity.y, archer.tile.y, archer.speed,
        archer.cost_paid, navigator.tag(cast.archer), archer.order == OrderType::follow,
        archer.state == AgentState::moving, archer.arrival.has_value());
    const AgentStatus guard = navigator.status(cast.guard);
    say("guard", guard.paused, guard.driven, guard.goal.x, guard.breaks.value_or(Point{}).y);
    const AgentRoute route = navigator.route(cast.player);
    say("its route", route.cost, route.points.size(), route.points.back().x, route.tiles.size());
    say("drawn", stage.location(stage.agents()[5]).x, stage.location(stage.agents()[5]).y);
    const auto is_tagged = [&](AgentHandle one) { return navigator.tag(one) == 41; };
    say("found", navigator.agents_in({0, 0, 20, 30}).size(),
        navigator.agents_near({19, 14}, 4.5).size(),
        navigator.nearest_agent({5, 25}) == cast.player,
        navigator.nearest_agent({5, 25}, is_tagged) == cast.archer, navigator.contains(cast.guard),
        navigator.has_room({16, 16}), stage.traffic({19, 14}));
    const Spawner& spawner = stage.spawners()[0];
    say("spawner", spawner.size.y, spawner.every, *spawner.total, spawner.sent, spawner.seed,
        spawner.then[0].goal.parts()[0].y);
}

}  // namespace

int main(int count, char** arguments) {
    const std::shared_ptr<Grid> grid = build();
    find_routes(*grid);
    ask(*grid);

    Stage stage({.kinds = {{.grid = grid}}});
    const Cast cast = populate(stage);
    play(stage, cast, 40);
    look(stage, cast);
    const Checkpoint checkpoint = stage.checkpoint();
    stage.set_door_open("gate", false);
    stage.navigator().set_paused(cast.guard, true);
    stage.navigator().set_speed(cast.archer, 5);
    stage.navigator().replan(cast.archer);
    grid->clear_tolls();
    play(stage, cast, 20);
    look(stage, cast);
    stage.rewind(checkpoint);
    play(stage, cast, 100);

    Stage other({.kinds = {{.grid = std::make_shared<Grid>(1, 1)}}});
    if (other.restore(stage.snapshot())) return 1;
    play(other, cast, 20);

    for (const char* name : std::span(arguments, count).subspan(1)) {
        std::ifstream file(name, std::ios::binary);
        Stage level(read_pack(std::string(std::istreambuf_iterator(file), {})).pack.value());
        for (int frame = 0; frame < 120; ++frame) level.advance(1.0 / 60);
        std::cout << level.kind(1).name << ' ' << level.state_hash() << '\n';
    }
}
