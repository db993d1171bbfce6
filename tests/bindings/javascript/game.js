import { findPath, Goal, Grid, Navigator } from "wayfare";

const grid = new Grid(256, 256, { cost: 2.5 });
grid.fill({ x: 0, y: 128, width: 256, height: 2 }, 1); // a road
grid.fill({ x: 150, y: 100, width: 3, height: 20 }, Infinity); // a wall

const route = findPath(grid, [3, 110], [250, 140]);
console.log(route.status, route.cost.toFixed(1), route.path.length / 3); // x, y, level, x, y, ...

const navigator = new Navigator(grid);
const guard = navigator.add([3, 110], 12);
navigator.send(guard, Goal.area({ x: 240, y: 140, width: 8, height: 8 }));
while (navigator.status(guard).state !== "arrived") {
  navigator.advance(1 / 60); // once a frame, and then draw navigator.positions()
}
console.log("Arrived at", navigator.position(guard));
