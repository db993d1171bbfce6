import ast
import copy
import math
import pickle
import re
import threading
from pathlib import Path

import numpy as np
import pytest
import wayfare
from wayfare import (
    Door, Formation, Goal, Grid, Navigator, Order, Spawner, cost_field, find_path, find_paths,
)

RELEASED = Path(__file__).parents[2] / "released"


def random_costs(seed, side=40):
    random = np.random.default_rng(seed)
    return random.choice([1, 2.5, 7, np.inf], size=(side, side + 9), p=[0.4, 0.3, 0.2, 0.1])


@pytest.mark.parametrize("seed", range(5))
def test_routes_and_fields_cost_what_scikit_image_finds(seed):
    graph = pytest.importorskip("skimage.graph")
    costs = random_costs(seed)
    costs[7, 30] = 1
    expected = graph.MCP_Geometric(costs).find_costs([(7, 30)])[0]
    grid = Grid(costs, diagonals="always")
    np.testing.assert_allclose(cost_field(grid, (30, 7)), expected, rtol=1e-6)

    starts = np.argwhere(costs > 0)[::37, ::-1]
    for algorithm in ["astar", "blocks", "jps"]:
        routes = find_paths(grid, starts, [(30, 7)] * len(starts), algorithm=algorithm)
        found = [route.cost for route in routes]
        np.testing.assert_allclose(found, expected[starts[:, 1], starts[:, 0]], rtol=1e-6)


def test_any_layout_and_type_of_array_gives_the_same_grid():
    costs = np.array([[1, 0, 3], [4, 5, -1]])
    expected = [[1, math.inf, 3], [4, 5, math.inf]]
    for given in [costs, costs.tolist(), np.asfortranarray(costs, np.float32),
                  np.repeat(costs, 2, axis=1)[:, ::2], np.where(costs > 0, costs, np.nan)]:
        assert Grid(given).costs().tolist() == expected


def test_a_masked_cell_is_a_wall_and_has_no_toll():
    costs = np.ma.masked_equal([[1, 9999, 1], [1, 1, 1]], 9999)
    assert find_path(Grid(costs), (0, 0), (2, 0)).cost == 4
    grid = Grid(np.ones((2, 3)))
    grid.set_tolls((0, 0), costs)
    assert (grid.toll((0, 0)), grid.toll((1, 0))) == (1, 0)
    grid.assign((0, 0), list(costs))
    assert grid.ground((1, 0)) == math.inf


@pytest.mark.parametrize("levels", [1, 2])
def test_an_agents_position_serves_as_a_place(levels):
    navigator = Navigator(Grid(np.ones((levels, 5, 9))))
    chaser, prey = (navigator.add((0, 0, levels - 1), speed=0) for _ in range(2))
    navigator.report(prey, (6.5, 3.25, levels - 1))
    navigator.send(chaser, navigator.positions()[1])
    assert navigator.status(chaser).goal[:2] == (7, 3)
    navigator.send_each([prey, chaser], navigator.positions())
    assert navigator.status(prey).goal[:2] == (0, 0)
    assert Goal.tile(navigator.positions()[1]).parts == ((7, 3, 1, 1, levels - 1),)


def test_a_grid_and_a_route_are_pickled_whole():
    grid = Grid(np.stack([random_costs(1), random_costs(2)]), neighbours=16, body_width=2)
    grid.link((0, 0), (3, 3, 1), name="stairs")
    grid.set_door(Door((4, 4, 2, 1), open=False, name="gate"))
    grid.fill_tolls((0, 0, 9, 9, 1), 3)
    grid.set_one_way((5, 5, 3, 1), "west")
    for twin in [pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid), grid.copy()]:
        assert Navigator(twin).state_hash() == Navigator(grid).state_hash()
        assert twin.set_door_open("gate", True) and not grid.doors()[0].open
    route = pickle.loads(pickle.dumps(find_path(Grid([[1, 3]]), (0, 0), (1, 0))))
    assert (repr(route), route.path.tolist()) == ("<Route found, cost 2>", [[0, 0], [1, 0]])


def test_the_version_is_the_projects():
    project = (RELEASED.parents[1] / "CMakeLists.txt").read_text()
    assert wayfare.__version__ == re.findall(r"wayfare VERSION (\S+)", project)[0]


def test_what_is_read_can_be_given_back():
    grid = Grid(np.ones((9, 9)))
    grid.link((0, 0), (8, 8), 2, one_way=True, name="slide")
    grid.set_door(Door((4, 0, 1, 2), timetable=wayfare.Timetable(1, 2), name="gate"))
    navigator = Navigator(grid)
    wolf, deer = navigator.add((1, 1)), navigator.add((5, 5))
    orders = [Order.go_together((2, 2), Formation("line", (0, 1), offset=(1, 0))),
              Order.flee([wolf], 4, [(8, 8)])]
    navigator.give(deer, orders[0])
    navigator.queue(deer, orders[1])
    assert navigator.orders(deer) == orders
    navigator.set_spawners([Spawner((0, 0, 2, 2), (7, 7), then=[Order.wander((7, 7))], total=0)])

    before = navigator.state_hash()
    grid.set_links(grid.links())
    grid.set_doors(grid.doors())
    grid.set_movement(**grid.movement())
    navigator.set_spawners(navigator.spawners())
    assert navigator.state_hash() == before


def test_a_batch_that_is_refused_changes_no_agent():
    navigator = Navigator(Grid(np.ones((3, 3))))
    agents = navigator.spawn(2)
    before = navigator.state_hash()
    for misuse in [lambda: navigator.send_each(agents, [(1, 1), (3, 1)]),
                   lambda: navigator.send_each(agents, [(1, 1)]),
                   lambda: navigator.report_each(agents, [(1, 1), (1, math.nan)]),
                   lambda: navigator.set_speeds(agents, [2, -1]),
                   lambda: navigator.follow(agents, agents[1])]:
        with pytest.raises(ValueError):
            misuse()
    with pytest.raises(TypeError):
        navigator.stop(None)
    assert navigator.state_hash() == before


def test_a_path_has_a_level_only_on_a_map_with_several():
    assert find_path(Grid([[1, 1]]), (0, 0), (1, 0)).path.tolist() == [[0, 0], [1, 0]]
    tower = Grid(np.ones((2, 1, 2)))
    assert find_path(tower, (0, 0), (1, 0, 1)).status == "unreachable"
    tower.link((0, 0), (1, 0, 1), 4)
    route = find_path(tower, (0, 0), (1, 0, 1))
    assert (route.cost, route.path.tolist()) == (4, [[0, 0, 0], [1, 0, 1]])


@pytest.mark.parametrize("algorithm", ["astar", "dstar-lite", "flow-field", "sectors", "auto"])
def test_a_batch_gives_what_single_searches_do(algorithm):
    grid = Grid(random_costs(9, 80))
    starts = np.random.default_rng(1).integers(0, 80, (30, 2))
    routes = find_paths(grid, starts, [(40, 41)] * 30, algorithm=algorithm)
    for start, route in zip(starts, routes):
        alone = find_path(grid, start, (40, 41), algorithm=algorithm)
        assert route.path.tolist() == alone.path.tolist()


def test_python_runs_during_a_batch_and_an_edit_waits_for_it():
    grid = Grid(np.ones((300, 300)))
    routes = []
    trips = [(0, 0)] * 100, [(299, 0)] * 100
    began = threading.Event()

    def search():
        began.set()
        routes.extend(find_paths(grid, *trips, algorithm="dijkstra", threads=1))

    thread = threading.Thread(target=search)
    thread.start()
    began.wait()
    assert sum(range(100_000)) > 0 and not routes
    grid.assign((0, 0), np.full((300, 300), 2))
    thread.join()
    assert len({route.cost for route in routes}) == 1


def test_an_agent_waits_for_a_wall_to_open():
    grid = Grid([[1, 1, 0, 1]])
    navigator = Navigator(grid)
    agent = navigator.add((0, 0), speed=10)
    navigator.send(agent, (3, 0))
    navigator.advance(1)
    assert navigator.events() == [(agent, "stranded")]
    grid.assign((2, 0), [[3]])
    del grid
    for _ in range(3):
        navigator.advance(1)
    assert navigator.positions().tolist() == [[3, 0]]
    assert (navigator.state(agent), navigator.cost_paid(agent)) == ("arrived", 5)


def test_a_pack_brings_its_grids_and_agents():
    navigator = Navigator.load((RELEASED / "castle.pack").read_bytes())
    before = navigator.positions()
    navigator.remove(navigator.agents()[0])
    navigator.advance(1)
    assert navigator.grid(1).shape == (3, 40, 52)
    assert navigator.positions().shape == (59, 3)
    assert (navigator.positions() != before[1:]).any()


def test_a_snapshot_goes_on_alike_in_any_navigator():
    navigator = Navigator.load((RELEASED / "castle.pack").read_bytes())
    navigator.advance(1)
    snapshot = navigator.snapshot()
    assert len(navigator.snapshot(plans=False)) < len(snapshot)
    grid = Grid([[1]])
    other = Navigator(grid)
    other.restore(snapshot)
    navigator.advance(2)
    other.advance(2)
    assert grid.shape == other.grid(1).shape == (3, 40, 52)
    assert (other.positions() == navigator.positions()).all()


@pytest.mark.parametrize("misuse, words", [
    (lambda grid: Grid([1, 2]), r"\[y, x\]"),
    (lambda grid: Grid([[1000]]), "1000.0 is not from 0.01 to 600"),
    (lambda grid: Grid(np.ones((1, 9000))), "8192"),
    (lambda grid: grid.assign((1, 0), [[1, 1]]), "off the map"),
    (lambda grid: find_path(grid, (0, 1), (0, 0)), r"A place is \(x, y\)"),
    (lambda grid: find_path(grid, (0, 0), (1, 0), algorithm="a*"), "astar"),
    (lambda grid: find_path(grid, (0, 0), (1, 0), weight=-1), "weight"),
    (lambda grid: find_path(grid, (0, math.nan), (1, 0)), "off the map"),
    (lambda grid: grid.fill((0, 0, 1), 1), "an area is"),
    (lambda grid: grid.set_tolls((0, 0), [[1, -1]]), "from 0 to 600"),
    (lambda grid: grid.set_movement(weight=2), "weight cannot be set here"),
    (lambda grid: Navigator(grid).set_door_open("gate", True), 'no door called "gate"'),
    (lambda grid: Navigator(grid).spawn(1, to=Goal.any_of([])), "at least one tile"),
    (lambda grid: find_paths(grid, [(0, 0)], []), "one goal for each"),
    (lambda grid: Navigator(grid).stop(Navigator(grid).add((0, 0))), "another navigator"),
    (lambda grid: Navigator(grid).grid(1), "no kind 1"),
    (lambda grid: Navigator(grid).set_body(1), "no kind 1"),
    (lambda grid: Navigator(grid).set_body(radius=0), "radius must be from 0.05"),
    (lambda grid: Navigator.load(b"1,2"), "not a Wayfare pack"),
    (lambda grid: Navigator(grid).restore(b""), "not a Wayfare snapshot"),
])
def test_misuse_is_a_value_error_that_names_its_cause(misuse, words):
    with pytest.raises(ValueError, match=words):
        misuse(Grid([[1, 1]]))


def test_settings_are_changed_and_read_by_name():
    navigator = Navigator(Grid([[1, 1], [1, 1]]), weight=2)
    before = navigator.settings()
    assert (before["weight"], before["algorithm"], before["guide_memory"]) == (2, "auto", None)
    changes = {"algorithm": "astar", "solid": True, "guide_memory": 16, "turn_cost": 0.5}
    navigator.set(neighbours=4, **changes)
    assert navigator.settings() == {**before, **changes, "neighbours": "4"}
    navigator.set(**before)
    assert navigator.settings() == before


@pytest.mark.parametrize(
    "changes, words",
    [
        ({"wieght": 2}, "weight"),
        ({"weight": -1}, "from 0 to 1000"),
        ({"weight": None}, "from 0 to 1000"),
        ({"heuristic": "best"}, "octile"),
        ({"algorithm": "jps", "turn_cost": 1}, "turn"),
    ],
)
def test_a_refused_setting_changes_nothing(changes, words):
    navigator = Navigator(Grid([[1, 1]]))
    before = navigator.settings()
    with pytest.raises(ValueError, match=words):
        navigator.set(budget=5, **changes)
    assert navigator.settings() == before


def test_the_stub_has_every_name_and_argument():
    def check(owner, nodes):
        stubs = {node.name: node for node in nodes if hasattr(node, "name")}
        names = {*stubs, *(node.target.id for node in nodes if isinstance(node, ast.AnnAssign))}
        public = {name for name in dir(owner) if name[0] != "_"}
        assert {name for name in names if name[0] != "_"} == public
        for name, node in stubs.items():
            real = getattr(owner, name)
            if isinstance(node, ast.ClassDef):
                check(real, node.body)
            elif callable(real):
                arguments = [one.arg for one in node.args.args + node.args.kwonlyargs]
                assert all(f"{one}: " in real.__doc__ for one in arguments), name

    stub = Path(wayfare.__file__).with_name("_native.pyi")
    check(wayfare._native, ast.parse(stub.read_text()).body)


def test_agents_are_paused_held_and_driven():
    navigator = Navigator(Grid(np.ones((3, 10))), solid=True)
    guard, player = navigator.add((4, 1)), navigator.add((0, 1))
    navigator.hold(guard)
    assert navigator.status(guard).holds
    assert navigator.report(player, (4, 1)) != (4, 1)
    navigator.set_driven(player, True)
    assert navigator.status(player).driven
    assert navigator.report(player, (7.25, 1)) == (7.25, 1)
    assert navigator.next_waypoint(player) is None
    navigator.set_paused(guard, True)
    navigator.send(guard, (0, 1))
    navigator.advance(1)
    assert navigator.status(guard).paused
    assert tuple(navigator.positions()[0]) == (4, 1)


def test_a_steering_agent_faces_its_goal_and_gains_speed_as_its_body_allows():
    navigator = Navigator(Grid(np.ones((20, 20))), steer=True)
    assert navigator.settings()["steer"]
    navigator.set_body(acceleration=2)
    navigator.send(navigator.add((10, 15), speed=5), (7, 11))
    assert navigator.facings().tolist() == navigator.velocities().tolist() == [[0, 0]]
    for _ in range(60):
        navigator.advance(1 / 60)
    assert navigator.facings()[0] == pytest.approx((-0.6, -0.8), abs=0.05)
    assert navigator.velocities()[0] == pytest.approx((-1.2, -1.6), abs=0.1)


def test_a_body_is_kept_in_a_snapshot_and_reset():
    navigator, other = Navigator(Grid([[1]])), Navigator(Grid([[1]]))
    usual = navigator.body()
    assert usual == {"radius": None, "acceleration": None, "weight": 1, "passes_through": False}
    body = {"radius": 0.2, "acceleration": 3, "weight": 4, "passes_through": True}
    navigator.set_body(**body)
    other.restore(navigator.snapshot())
    assert other.body() == body
    other.set_body()
    assert other.body() == usual


def test_a_safe_velocity_stops_short_of_another_body():
    navigator = Navigator(Grid(np.ones((5, 10))))
    navigator.set(steer=True)
    navigator.set_body(radius=0.25)
    player = navigator.add((3, 2))
    navigator.set_driven(player, True)
    navigator.add((4, 2))
    navigator.advance(1 / 60)
    assert navigator.safe_velocity(player, (8, 1)) == pytest.approx((5, 1))
