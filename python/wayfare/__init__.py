"""Pathfinding on weighted, changing tile maps.

A place is (x, y) or (x, y, level). Arrays of tiles are indexed the other way round, as
[y, x] or [level, y, x].
"""

from wayfare._native import Agent, Grid, Navigator, Route, cost_field, find_path, find_paths

__all__ = ["Agent", "Grid", "Navigator", "Route", "cost_field", "find_path", "find_paths"]
