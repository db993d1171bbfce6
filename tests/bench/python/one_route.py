"""Times one exact route, with the making of the grid, beside scikit-image's route_through_array.

Usage: one_route.py MAP.csv TRIPS.scen
"""

import math
import sys
import time
from pathlib import Path
from statistics import mean

import numpy as np
from skimage.graph import route_through_array
from wayfare import Grid, find_path


def main(table: str, scenario: str) -> None:
    # NumPy 1.24 can mislabel the layout of what it loads, which scikit-image reads transposed.
    costs = np.loadtxt(table, delimiter=",").copy()
    trips = [line.split("\t") for line in Path(scenario).read_text().splitlines()[1:]]
    ours, theirs = [], []
    for trip in trips[:: max(1, len(trips) // 40)]:
        x, y, goal_x, goal_y = map(int, trip[4:8])
        began = time.perf_counter()
        # scikit-image lets a diagonal pass between two walls.
        route = find_path(Grid(costs, diagonals="always"), (x, y), (goal_x, goal_y))
        between = time.perf_counter()
        _, cost = route_through_array(costs, (y, x), (goal_y, goal_x))
        ours.append(between - began)
        theirs.append(time.perf_counter() - between)
        if not math.isclose(route.cost, cost, rel_tol=1e-6):
            sys.exit(f"the costs differ for {trip}: {route.cost} and {cost}")

    ratios = [their / our for our, their in zip(ours, theirs)]
    print(f"{len(ours)} trips, all of the same cost")
    print(f"mean {1000 * mean(ours):.1f} ms against {1000 * mean(theirs):.1f}")
    print(f"times as fast: {sum(theirs) / sum(ours):.1f} in all, {min(ratios):.1f} at least")


if __name__ == "__main__":
    main(*sys.argv[1:])
