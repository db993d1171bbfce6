import ast
import math
import threading
from pathlib import Path

import numpy as np
import pytest
import wayfare
from wayfare import Grid, Navigator, cost_field, find_path, find_paths

RELEASED = Path(__file__).parents[1] / "released"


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
        public = {name for name in dir(owner) if name[0] != "_"}
        assert {name for name in stubs if name[0] != "_"} == public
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
    assert navigator.holds(guard)
    assert navigator.report(player, (4, 1)) != (4, 1)
    navigator.set_driven(player, True)
    assert navigator.is_driven(player)
    assert navigator.report(player, (7.25, 1)) == (7.25, 1)
    assert navigator.next_waypoint(player) is None
    navigator.set_paused(guard, True)
    navigator.send(guard, (0, 1))
    navigator.advance(1)
    assert navigator.is_paused(guard)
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
