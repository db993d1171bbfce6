"""Pathfinding on weighted, changing tile maps.

A place is (x, y) or (x, y, level), and an area is (x, y, width, height) with any level after
that. Arrays of tiles are indexed the other way round, as [y, x] or [level, y, x].
"""

from wayfare._native import (
    Agent, Checkpoint, FlowField, Grid, Navigator, RouteCostSearch, Scheduler, Search, __version__,
    best_order, connect, cost_field, find_path, find_paths, places_cut_off, price_steps,
    promise_of, route_costs, smooth, tiles_within,
)
from wayfare.reports import (
    AgentRoute, Change, Counts, Curve, Event, Holdup, Kind, Network, Plan, Queue, Reach, Route,
    Status,
)
from wayfare.values import (
    Door, Formation, Goal, Link, Order, Rect, Spawner, Timetable, WorldScale,
)

__all__ = [
    "Agent", "AgentRoute", "Change", "Checkpoint", "Counts", "Curve", "Door", "Event", "FlowField",
    "Formation", "Goal", "Grid", "Holdup", "Kind", "Link", "Navigator", "Network", "Order", "Plan",
    "Queue", "Reach", "Rect", "Route", "RouteCostSearch", "Scheduler", "Search", "Spawner",
    "Status", "Timetable", "WorldScale", "__version__", "best_order", "connect", "cost_field",
    "find_path", "find_paths", "places_cut_off", "price_steps", "promise_of", "route_costs",
    "smooth", "tiles_within",
]
