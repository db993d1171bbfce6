"""The values that you give the library. None of them ever changes: use dataclasses.replace()."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from wayfare._native import Agent

#: (x, y) or (x, y, level). Where a tile is wanted, it is the one that holds this position.
Place: TypeAlias = "Sequence[float] | NDArray[np.number[Any]]"
OrderType: TypeAlias = Literal["stop", "go", "follow", "patrol", "hold", "flee", "wander"]


class Rect(NamedTuple):
    """A rectangle of tiles. A plain tuple of four or five numbers serves as well."""

    x: int
    y: int
    width: int
    height: int
    level: int = 0


def _tile_area(place: Place) -> Rect:
    if len(place) not in (2, 3):
        raise ValueError("a place is (x, y) or (x, y, level)")
    if not all(map(math.isfinite, place)):
        raise ValueError(f"{tuple(place)} is off the map")
    x, y, *level = (math.floor(number + 0.5) for number in place)
    return Rect(x, y, 1, 1, *level)


@dataclass(frozen=True)
class Goal:
    """The tiles on which a trip may end. An agent goes to whichever is cheapest to reach."""

    parts: tuple[Rect, ...]
    range: float = 0
    needs_sight: bool = False

    @staticmethod
    def tile(place: Place) -> Goal:
        return Goal((_tile_area(place),))

    @staticmethod
    def any_of(places: Iterable[Place]) -> Goal:
        return Goal(tuple(map(_tile_area, places)))

    @staticmethod
    def area(area: Sequence[int]) -> Goal:
        return Goal((Rect(*area),))

    def within(self, range: float) -> Goal:
        """All tiles up to so far from this goal in a straight line. 1.5 is next to it."""
        return Goal(self.parts, range)

    def in_sight(self, range: float = 100) -> Goal:
        """The same, but they need a clear line to it. The range is at most 100."""
        return Goal(self.parts, range, True)


def _goal(given: Goal | Place) -> Goal:
    return given if isinstance(given, Goal) else Goal.tile(given)


@dataclass(frozen=True)
class Formation:
    """How a group stands on its way, and at its goal."""

    shape: Literal["keep", "line", "column", "box"] = "keep"
    #: A direction, such as (1, 0) for east. By default the group faces its goal.
    facing: tuple[int, int] | None = None
    #: How many stand in each row of a box.
    abreast: int = 0
    #: This agent's own place, from the middle of the group.
    offset: tuple[int, int] | None = None


@dataclass(frozen=True)
class Order:
    """What an agent is told to do. The default is to stop."""

    type: OrderType = "stop"
    #: Where to go or wander.
    goal: Goal | None = None
    #: Whether to go as near as it can to a goal that is cut off.
    nearest: bool = False
    #: With this, all that begin the same order in one frame go as a group.
    group: Formation | None = None
    #: The one to follow, or those to flee.
    agents: Sequence[Agent] = ()
    #: The stops of a patrol, or the places to flee.
    places: Sequence[Place] = ()
    next_stop: int = 0
    #: In tiles: how near to follow, or how far to flee.
    distance: float = 0
    #: Whether a follower needs only to see its leader.
    sight: bool = False

    @staticmethod
    def go(goal: Goal | Place, *, nearest: bool = False) -> Order:
        return Order("go", _goal(goal), nearest)

    @staticmethod
    def go_together(
        goal: Goal | Place, formation: Formation = Formation(), *, nearest: bool = False
    ) -> Order:
        return Order("go", _goal(goal), nearest, formation)

    @staticmethod
    def follow(leader: Agent, within: float = 1, *, sight: bool = False) -> Order:
        """Stay near a leader with no wall between; or with `sight`, with a clear line to it."""
        return Order("follow", agents=(leader,), distance=within, sight=sight)

    @staticmethod
    def patrol(stops: Iterable[Place], first_stop: int = 0) -> Order:
        return Order("patrol", places=tuple(stops), next_stop=first_stop)

    @staticmethod
    def hold() -> Order:
        """Stand still, and never be pushed."""
        return Order("hold")

    @staticmethod
    def flee(agents: Iterable[Agent], distance: float, places: Iterable[Place] = ()) -> Order:
        """Run from these agents and places whenever one is nearer than `distance`."""
        return Order("flee", agents=tuple(agents), places=tuple(places), distance=distance)

    @staticmethod
    def wander(home: Goal | Place, *, flee: Iterable[Agent] = (), distance: float = 0) -> Order:
        """Stroll about a goal's tiles, and meanwhile keep `distance` from some agents."""
        return Order("wander", _goal(home), agents=tuple(flee), distance=distance)


@dataclass(frozen=True)
class Link:
    """A connection between any two tiles, such as stairs."""

    start: Place
    end: Place
    cost: float = 1
    _: KW_ONLY
    one_way: bool = False
    name: str = ""


class Timetable(NamedTuple):
    """When a door opens and shuts by itself, in seconds."""

    open_for: float
    shut_for: float
    offset: float = 0


@dataclass(frozen=True)
class Door:
    """Tiles that are walls while the door is shut."""

    area: Sequence[int]
    _: KW_ONLY
    open: bool = True
    timetable: Timetable | None = None
    #: Lets agents open the shut door, as they would break a wall at this cost.
    opening_cost: float = 0
    name: str = ""


@dataclass(frozen=True)
class Spawner:
    """Sends agents from an area to a goal, in waves. There are 60 ticks to a second."""

    area: Sequence[int]
    to: Goal | Place
    _: KW_ONLY
    #: The ticks from one wave to the next, and the agents in each.
    every: int = 60
    count: int = 1
    kind: int = 0
    #: Whether they leave at their last goal.
    leave: bool = True
    #: The ticks since its last wave, at time 0.
    offset: int = 0
    #: What they do after going to `to`. These can name no agent.
    then: Sequence[Order] = ()
    #: How many it sends in all, and how many of those it has sent.
    total: int | None = None
    sent: int = 0
    #: From 0 to 0.5: the share by which their speeds differ from their kind's.
    speed_spread: float = 0
    seed: int = 0


@dataclass(frozen=True)
class WorldScale:
    """Converts between your world's units and tiles."""

    tile_width: float
    #: Negative if your y points up the map.
    tile_height: float
    #: The world position of the outer corner of tile (0, 0).
    origin: tuple[float, float] = (0, 0)

    def to_map(self, world: Place) -> tuple[float, ...]:
        """A third number is the level, and is kept."""
        x = (world[0] - self.origin[0]) / self.tile_width - 0.5
        return x, (world[1] - self.origin[1]) / self.tile_height - 0.5, *world[2:]

    def to_world(self, place: Place) -> tuple[float, float]:
        x = self.origin[0] + (place[0] + 0.5) * self.tile_width
        return x, self.origin[1] + (place[1] + 0.5) * self.tile_height

    def tile_at(self, world: Place) -> tuple[int, ...]:
        """The tile that holds a world position. It may lie off the map."""
        return tuple(math.floor(number + 0.5) for number in self.to_map(world))
