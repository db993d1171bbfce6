import numpy as np
from wayfare import Door, Goal, Grid, Navigator

grid = Grid(np.ones((30, 40)))
grid.fill((20, 0, 1, 30), np.inf)
for name, y in [("north", 5), ("south", 22)]:
    grid.fill((20, y, 1, 2), 1)
    grid.set_door(Door((20, y, 1, 2), name=name))

navigator = Navigator(grid, steer=True)
street = Goal.area((30, 0, 10, 30))
navigator.spawn(60, at=(8, 15), scatter=7, to=street, speed=4, afterwards="leaves")
start = navigator.checkpoint()

for is_open in [False, True]:
    navigator.rewind(start)
    navigator.set_door_open("south", is_open)
    lost = 0.0
    while navigator.agents():
        navigator.advance(1 / 60)
        lost += sum(holdup.lost for holdup in navigator.holdups())
    print(f"All out after {navigator.counts().seconds:.0f} s, with {lost:.0f} s lost in queues")
