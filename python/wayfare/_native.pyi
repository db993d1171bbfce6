from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Place: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
_Places: TypeAlias = Sequence[_Place] | NDArray[np.integer[Any]]
_Algorithm: TypeAlias = Literal[
    "astar", "dijkstra", "greedy", "bidirectional", "jps", "dstar-lite", "theta", "flow-field",
    "sectors", "auto", "blocks",
]
_Heuristic: TypeAlias = Literal[
    "octile", "manhattan", "euclidean", "chebyshev", "zero", "landmarks"
]
_Event: TypeAlias = Literal[
    "planned", "replanned", "set_off", "unblocked", "arrived", "stranded", "woken"
]

class Grid:
    def __init__(
        self,
        costs: ArrayLike,
        *,
        diagonals: Literal["never", "strict", "loose", "always"] = ...,
        neighbours: Literal[4, 8, 16] = ...,
        turn_cost: float = ...,
        wall_clearance: float = ...,
        body_width: int = ...,
    ) -> None: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    def costs(self) -> NDArray[np.float64]: ...
    def assign(self, corner: _Place, costs: ArrayLike) -> None: ...
    def link(
        self, start: _Place, end: _Place, cost: float = ..., *, one_way: bool = ...
    ) -> None: ...

class Route:
    @property
    def status(
        self,
    ) -> Literal["found", "partial", "unreachable", "start_blocked", "goal_blocked"]: ...
    @property
    def path(self) -> NDArray[np.int32]: ...
    @property
    def cost(self) -> float: ...
    @property
    def expanded(self) -> int: ...

def find_path(
    grid: Grid,
    start: _Place,
    goal: _Place,
    *,
    algorithm: _Algorithm = ...,
    heuristic: _Heuristic = ...,
    weight: float = ...,
    nearest: bool = ...,
) -> Route: ...
def find_paths(
    grid: Grid,
    starts: _Places,
    goals: _Places,
    *,
    algorithm: _Algorithm = ...,
    heuristic: _Heuristic = ...,
    weight: float = ...,
    nearest: bool = ...,
    threads: int = ...,
) -> list[Route]: ...
def cost_field(grid: Grid, goal: _Place) -> NDArray[np.float64]: ...

class Agent:
    def __hash__(self) -> int: ...

class Navigator:
    def __init__(
        self,
        grid: Grid,
        *,
        algorithm: _Algorithm = ...,
        heuristic: _Heuristic = ...,
        weight: float = ...,
        smoothing: Literal["none", "line", "bezier", "bspline"] = ...,
        solid: bool = ...,
        budget: int = ...,
        threads: int = ...,
    ) -> None: ...
    @staticmethod
    def load(pack: bytes, *, threads: int = ...) -> Navigator: ...
    def add_kind(self, grid: Grid) -> int: ...
    def grid(self, kind: int = ...) -> Grid: ...
    def add(self, at: _Place, speed: float = ..., *, kind: int = ...) -> Agent: ...
    def remove(self, agent: Agent) -> None: ...
    def send(self, agent: Agent, goal: _Place, *, nearest: bool = ...) -> None: ...
    def follow(self, agent: Agent, leader: Agent, within: float = ...) -> None: ...
    def patrol(self, agent: Agent, stops: _Places) -> None: ...
    def stop(self, agent: Agent) -> None: ...
    def advance(self, seconds: float) -> None: ...
    def snapshot(self, *, plans: bool = ...) -> bytes: ...
    def restore(self, snapshot: bytes, *, plans: bool = ...) -> None: ...
    def agents(self) -> list[Agent]: ...
    def positions(self) -> NDArray[np.float64]: ...
    def state(self, agent: Agent) -> Literal["moving", "waiting", "stranded", "arrived"]: ...
    def cost_paid(self, agent: Agent) -> float: ...
    def events(self) -> list[tuple[Agent, _Event]]: ...
