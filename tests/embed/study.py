import numpy as np
from wayfare import Grid, Navigator, cost_field, find_path, find_paths

costs = np.full((200, 300), 2.5)  # rows, columns
costs[100, :] = 1  # a road
costs[20:90, 150] = np.inf  # a wall
grid = Grid(costs)

route = find_path(grid, (3, 50), (290, 60))  # x, y
print(route.status, round(route.cost, 1), len(route.path))

routes = find_paths(grid, [(0, 0), (5, 199)], [(299, 199), (250, 0)], weight=1.5)
field = cost_field(grid, (290, 60))  # as the costs are laid out
print(len(routes), round(field[50, 3], 1))

navigator = Navigator(grid)
guard = navigator.add((3, 50), speed=60)
navigator.send(guard, (290, 60))
while navigator.state(guard) != "arrived":
    navigator.advance(1 / 60)
print("Arrived at", navigator.positions()[0])
