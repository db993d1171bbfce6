"""tests/bindings/cpp/tour.cpp in Python. It must print the same lines."""

import math
import pickle
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import wayfare
from wayfare import Agent, Door, Formation, Goal, Grid, Navigator, Order, Route, Timetable

WEST, EAST = (2, 14), (38, 3)


def say(label: str, *values: Any) -> None:
    print(label, *("none" if one == math.inf else math.floor(one * 1000 + 0.5) for one in values))


def say_route(label: str, route: Route | None) -> None:
    assert route
    say(label, route.status == "found", route.cost, len(route.path), route.expanded,
        route.algorithm == "astar")


def build() -> Grid:
    grid = Grid(np.full((30, 40), 2.5))
    grid.set_levels(2)
    grid.rubble = 2
    grid.fill((20, 0, 1, 30), math.inf)
    grid.fill((0, 14, 40, 2), 1)
    grid.assign((0, 0, 1), [[1.5, 4, 0]])
    grid.fill_tolls((5, 12, 3, 6), 4)
    grid.set_tolls((30, 2), [[3, 7.25]])
    grid.set_break_cost((20, 4, 1, 1), 6)
    grid.set_break_costs((20, 5), [[9], [0]])
    grid.set_sight((10, 20, 2, 2), "blocked")
    grid.set_one_way((25, 14, 3, 1), "east")
    grid.link((2, 2), (0, 0, 1), 3, name="stairs")
    grid.link((18, 28), (22, 28), 9, one_way=True, name="tünnel")
    grid.set_door(Door((20, 14, 1, 2), opening_cost=40, name="gate"))
    grid.set_door(Door((30, 20, 1, 3), timetable=Timetable(1, 0.5, 0.25), name="hatch"))

    say("tiles", grid.ground((6, 14)), grid.cost((6, 14)), grid.toll((31, 2)),
        grid.break_cost((20, 5)), grid.sight((10, 20)) == "blocked", grid.blocks_sight((9, 20)),
        grid.one_way((26, 14)) == "east", grid.costs()[1, 0, 1])
    link = grid.links()[1]
    say("link", link.end[0], link.cost, link.one_way, link.name == "tünnel")
    gate, door = grid.doors()
    assert door.timetable
    say("door", door.area[3], door.open, *door.timetable[1:], gate.opening_cost,
        door.name == "hatch")
    return grid


def find_routes(grid: Grid) -> None:
    first = wayfare.find_path(grid, WEST, EAST, weight=1.5)
    say_route("route", first)
    say("middle", *first.path[9])
    say("promise", wayfare.promise_of(grid, weight=1.5))
    curve = wayfare.smooth(grid, first.path, "bezier")
    say("curve", curve.cost, len(curve.points), *curve.points[2, :2])

    search = wayfare.Search(grid, algorithm="blocks")
    search.prepare()
    search.start(WEST, EAST, other_goals=[(1, 0, 1)])
    while not search.advance(50):
        pass
    say_route("cheapest", search.result())
    say_route("via", search.route_via([WEST, (9, 27), EAST]))

    version = grid.version
    grid.fill((12, 13, 1, 4), math.inf)
    area, cheaper, dearer = grid.changes_since(version)[0]
    say("edit", area.x, area.height, cheaper, dearer, wayfare.price_steps(grid, first.path))
    search.mend(WEST, EAST, first.path)
    search.advance()
    say_route("mended", search.result())

    scheduler = wayfare.Scheduler(grid)
    scheduler.cancel(scheduler.request(WEST, EAST))
    ticket = scheduler.request(WEST, (20, 1), nearest=True, priority="urgent")
    frames = 1
    while scheduler.advance(100) > 0:
        frames += 1
    say("frames", frames, scheduler.answered() == [ticket])
    say_route("nearest", scheduler.take(ticket))

    field = wayfare.FlowField(grid, Goal.area((30, 25, 2, 2)).within(1.5))
    ready = field.advance()
    assert field.next(WEST) == tuple(field.steps([WEST])[0])
    say("next", *field.steps([WEST])[0])
    say("field", ready, field.cost_from(WEST), field.cost_from((20, 1)))


def ask(grid: Grid) -> None:
    places = [WEST, (1, 0, 1), (9, 27)]
    others = [EAST, (20, 1)]
    costs = wayfare.route_costs(grid, places, others)
    say("costs", costs[0, 0], costs[1, 1], costs[2, 0])
    search = wayfare.RouteCostSearch(grid, others, places)
    frames = 1
    while not search.advance(200):
        frames += 1
    say("sliced", frames, search.result()[0, 2])
    say("cut off", *wayfare.places_cut_off(grid, [(2, 2, 1, 1)], places, others)[0])
    reach = wayfare.tiles_within(grid, WEST, 6)
    say("reach", len(reach.tiles), reach.tiles[-1, 0], reach.parents[-1, 1], reach.costs[-1])
    say("first stop", *wayfare.best_order(grid, EAST, places, (2, 3))[0])
    roads = wayfare.connect(grid, places)
    say("roads", roads.cost, len(roads.starts), roads.starts[3, 0], roads.ends[3, 1])
    say("connected", grid.connected(WEST, EAST), grid.connected(WEST, (20, 1)))

    scale = wayfare.WorldScale(32, -16, (8, 100))
    say("scale", scale.to_map((50, 20))[0], scale.to_world((3, 2))[1], scale.tile_at((50, 21))[1])


class Cast(NamedTuple):
    guard: Agent
    archer: Agent
    player: Agent


def populate(navigator: Navigator) -> Cast:
    cart_grid = pickle.loads(pickle.dumps(navigator.grid()))
    cart_grid.body_width = 2
    cart_grid.set_movement(wall_clearance=0.5)
    say("removed", cart_grid.remove_link("stairs"), cart_grid.remove_door("hatch"),
        cart_grid.remove_door("hatch"), cart_grid.set_door_open("gate", True))
    navigator.add_kind(cart_grid)
    navigator.remove_kind(navigator.add_kind(cart_grid))
    navigator.set_kind_speed(0, 14)
    navigator.set_body(1, radius=0.75, weight=3)
    navigator.set(weight=1.25, steer=True, budget=3000)
    kinds, settings = navigator.kinds(), navigator.settings()
    say("set up", len(kinds), kinds[0].speed, navigator.body(1)["radius"], settings["weight"],
        settings["steer"])

    cast = Cast(navigator.add((18, 4), 9), navigator.add((3, 20), 12), navigator.add((4, 25), 0))
    navigator.send(cast.guard, Goal.any_of([(39, 29), (23, 4)]))
    navigator.give(cast.archer, Order.follow(cast.guard, 6, sight=True))
    navigator.set_tag(cast.archer, 41)
    navigator.set_driven(cast.player, True)
    navigator.send_each([cast.player], np.array([[15, 25]]))
    squad = [navigator.add((x, 8), 10) for x in range(8, 12)]
    navigator.give(squad, Order.go_together((14, 22), Formation("box", (1, 0), 2)))
    navigator.queue(squad, Order.patrol([(3, 3), (3, 9)], 1))
    graze = Order.wander(Goal.tile((12, 26)).within(3), flee=[cast.player], distance=4)
    navigator.give(navigator.add((12, 26), 8), graze)
    navigator.give(navigator.add((30, 10), 8), Order.flee([], 5, [(31, 10)]))
    cart = navigator.add((24, 20), 16, kind=1)
    navigator.set_afterwards(cart, "leaves")
    navigator.send(cart, Goal.tile((34, 26)).in_sight(3))
    navigator.hold(navigator.add((16, 16)))
    navigator.remove(navigator.add((17, 17)))
    navigator.set_towns([(5, 5), (35, 25)])
    navigator.spawn(3, afterwards="roams_towns", seed=5)
    navigator.spawn(24, at=(16, 14), scatter=3, to=EAST, speed=20)
    navigator.set_spawners([wayfare.Spawner(
        (24, 8, 2, 3), (28, 8), every=20, count=2, then=[Order.go((28, 3))], total=9,
        speed_spread=0.25, seed=7)])
    navigator.record_traffic()

    march, patrol = orders = navigator.orders(squad[0])
    sight = navigator.orders(cart)[0].goal
    assert march.goal and march.group and march.group.facing and sight
    say("orders", len(orders), march.goal.parts[0].y, march.group.abreast, march.group.facing[0],
        patrol.places[1][1], patrol.next_stop,
        navigator.orders(cast.archer)[0].agents[0] == cast.guard, sight.range)
    return cast


def play(navigator: Navigator, player: Agent, frames: int) -> None:
    planned = ended = came_and_went = delays = 0.0
    for _ in range(frames):
        at = navigator.positions([player])
        wanted = (navigator.next_waypoints([player]) - at)[:, :2]
        at[:, :2] += navigator.safe_velocities([player], wanted) / 8
        navigator.report_each([player], at)
        navigator.advance(1 / 60)
        for event in navigator.event_details():
            if event.type == "planned" and event.plan and event.plan.reason == "new_goal":
                planned += event.plan.cost + event.plan.expanded
            if event.type == "set_off":
                planned += event.waited
            if event.type == "broke" and event.tile:
                ended += 100 * event.tile[1]
            if event.outcome == "reached":
                ended += 1 + event.goal_index
        came_and_went += sum(1000 * (spawner + 1) for _, spawner in navigator.newcomers())
        came_and_went += sum(paid for _, paid in navigator.leavers())
        delays += sum(one.lasted + one.lost + one.place[0] for one in navigator.holdups())
        for one in navigator.queues():
            delays += len(one.waiting) + one.lost + one.passed + one.place[1]
    counts = navigator.counts()
    say("played", planned, ended, came_and_went, delays)
    say("counts", counts.seconds, counts.work, counts.total, counts.moving, counts.arrived)
    print("hash", navigator.state_hash())


def look(navigator: Navigator, cast: Cast) -> None:
    archer, guard = navigator.statuses([cast.archer, cast.guard])
    say("archer", archer.location[0], archer.velocity[1], archer.tile[1], archer.speed,
        archer.cost_paid, archer.tag, archer.order == "follow",
        navigator.states([cast.archer]) == ["moving"], archer.outcome is not None)
    say("guard", guard.paused, guard.driven, guard.goal[0], (guard.breaks or (0, 0))[1])
    route = navigator.route(cast.player)
    say("its route", route.cost, len(route.points), route.points[-1, 0], len(route.tiles))
    say("drawn", *navigator.positions()[5, :2])
    tagged = navigator.nearest_agent((5, 25), lambda one: navigator.status(one).tag == 41)
    say("found", len(navigator.agents_in((0, 0, 20, 30))),
        len(navigator.agents_near((19, 14), 4.5)), navigator.nearest_agent((5, 25)) == cast.player,
        tagged == cast.archer, navigator.contains(cast.guard), navigator.has_room((16, 16)),
        navigator.traffic((19, 14)))
    spawner = navigator.spawners()[0]
    assert spawner.then[0].goal
    say("spawner", spawner.area[3], spawner.every, spawner.total, spawner.sent, spawner.seed,
        spawner.then[0].goal.parts[0].y)


def main() -> None:
    grid = build()
    find_routes(grid.copy())
    ask(grid)

    navigator = Navigator(grid)
    cast = populate(navigator)
    play(navigator, cast.player, 40)
    look(navigator, cast)
    checkpoint = navigator.checkpoint()
    navigator.set_door_open("gate", False)
    navigator.set_paused(cast.guard, True)
    navigator.set_speeds([cast.archer], [5])
    navigator.replan(cast.archer)
    grid.clear_tolls()
    play(navigator, cast.player, 20)
    look(navigator, cast)
    navigator.rewind(checkpoint)
    play(navigator, cast.player, 100)

    other = Navigator(Grid([[1]]))
    other.restore(navigator.snapshot())
    play(other, other.agents()[2], 20)

    for name in sys.argv[1:]:
        level = Navigator.load(Path(name).read_bytes())
        for _ in range(120):
            level.advance(1 / 60)
        print(level.kinds()[1].name, level.state_hash())


main()
