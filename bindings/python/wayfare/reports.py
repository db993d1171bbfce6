"""What the library gives back. A place has a level only on a map with several."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wayfare.values import OrderType, Rect

if TYPE_CHECKING:
    from wayfare._native import Agent

Tile: TypeAlias = tuple[int, ...]
Algorithm: TypeAlias = Literal[
    "astar", "dijkstra", "greedy", "bidirectional", "jps", "dstar-lite", "theta", "flow-field",
    "sectors", "auto", "blocks",
]
State: TypeAlias = Literal["moving", "waiting", "stranded", "arrived"]
Outcome: TypeAlias = Literal["reached", "nearest", "gathered", "stopped"]
EventType: TypeAlias = Literal[
    "planned", "replanned", "set_off", "unblocked", "arrived", "stranded", "woken",
    "displaced", "jammed", "lost_leader", "breaking", "broke",
]


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """The answer to a search."""

    status: Literal[
        "found", "partial", "unreachable", "start_blocked", "goal_blocked", "limit_reached",
        "cancelled",
    ]
    #: A row for each place, from the start.
    path: NDArray[np.int32]
    #: Infinity if there is no path.
    cost: float
    expanded: int
    #: The algorithm that really ran.
    algorithm: Algorithm

    def __repr__(self) -> str:
        return f"<Route {self.status}, cost {self.cost:g}>"


class Curve(NamedTuple):
    """A shaped route, with a row for each point."""

    points: NDArray[np.float64]
    cost: float


class AgentRoute(NamedTuple):
    """The line that an agent will walk from where it is, and the tiles of that route."""

    points: NDArray[np.float64]
    tiles: NDArray[np.int32]
    cost: float


class Reach(NamedTuple):
    """Tiles, cheapest first; the tile before each on a cheapest route; and that route's cost."""

    tiles: NDArray[np.int32]
    parents: NDArray[np.int32]
    costs: NDArray[np.float64]


class Network(NamedTuple):
    """Roads, with both ends of each step. The cost is infinity if the places cannot be joined."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    cost: float


class Change(NamedTuple):
    """One edit of a grid."""

    area: Rect
    cheaper: bool
    dearer: bool


class Kind(NamedTuple):
    """A kind's name in its pack, and the speed of its agents that are spawned."""

    name: str
    speed: float


@dataclass(frozen=True)
class Status:
    """An agent at one moment."""

    state: State
    kind: int
    tile: Tile
    #: Without the offset that keeps agents apart.
    location: tuple[float, ...]
    velocity: tuple[float, float]
    facing: tuple[float, float]
    #: Of several, the first, or the one that it has reached.
    goal: Tile
    speed: float
    cost_paid: float
    tag: int
    order: OrderType
    orders_queued: int
    #: The stop that a patrol is heading for.
    stop: int
    #: None unless it has arrived.
    outcome: Outcome | None
    #: The part of the goal that it has arrived at, or nearest to.
    goal_index: int
    #: The wall that it is breaking, or the door that it is opening.
    breaks: Tile | None
    paused: bool
    holds: bool
    driven: bool
    #: Whether it had a route to this goal, and waits for another.
    replanning: bool
    shares_field: bool
    #: Whether it stands until a timed door lets it through.
    at_door: bool
    walled_in: bool
    #: Whether it stands because solid agents are in its way.
    queues: bool
    steps_aside: bool
    jammed: bool


class Plan(NamedTuple):
    """One plan that was made for an agent."""

    reason: Literal[
        "new_goal", "blocked", "dearer", "shortcut", "settings", "woken", "displaced", "asked",
        "timetable",
    ]
    algorithm: Algorithm
    cost: float
    expanded: int


@dataclass(frozen=True)
class Event:
    """Something that happened to an agent, which may have been removed since."""

    agent: Agent
    type: EventType
    #: For "set_off" and "unblocked", in seconds.
    waited: float
    #: For "planned" and "replanned".
    plan: Plan | None
    #: For "arrived", like `goal_index`.
    outcome: Outcome | None
    goal_index: int
    #: For "breaking" and "broke".
    tile: Tile | None


class Counts(NamedTuple):
    """The clock, the last frame's work on planning, and how many agents are in each state."""

    seconds: float
    work: int
    total: int
    moving: int
    waiting: int
    stranded: int
    arrived: int
    #: Agents whose search has not finished.
    queued: int
    #: Agents that follow a shared flow field.
    sharing: int
    jammed: int


class Queue(NamedTuple):
    """The solid agents that wait for one place."""

    place: Tile
    cause: Literal["gap", "link", "door", "goal", "crowd"]
    waiting: list[Agent]
    #: The agents that got through, and the seconds lost, since the count before.
    passed: int
    lost: float


class Holdup(NamedTuple):
    """A period in which a solid agent was held up. The times are in seconds."""

    agent: Agent
    place: Tile
    lasted: float
    lost: float
