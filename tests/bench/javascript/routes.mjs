// Usage: node routes.mjs MAP.pack TRIPS.scen
// Times single routes beside three other packages. Each gets the same trips, and no diagonal may
// cut a corner. Every route is priced by Wayfare's rule, as a ratio to the best.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import EasyStar from "easystarjs";
import createGraph from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";
import { findPath, Grid, Navigator, priceSteps } from "wayfare";

const [pack, scenario] = process.argv.slice(2);
const map = Navigator.load(readFileSync(pack)).grid();
const { width, height } = map;
const costs = map.read("ground");
const cheapest = costs.reduce((a, b) => Math.min(a, b));
const rows = Array.from({ length: height }, (_, y) => costs.subarray(y * width, (y + 1) * width));

function octile(dx, dy) {
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
}

// Each sets up for the map, and returns a function that finds a route as a list of [x, y], or as
// Wayfare's array.
function wayfare(options) {
  const grid = Grid.from(rows);
  return (from, to) => findPath(grid, from, to, options).path;
}

// It knows no costs, and its manual asks for a fresh copy of the grid for each search.
function pathfinding() {
  const grid = new PF.Grid(rows.map((row) => Array.from(row, (cost) => +(cost === Infinity))));
  const diagonalMovement = PF.DiagonalMovement.OnlyWhenNoObstacles;
  const finder = new PF.AStarFinder({ diagonalMovement, heuristic: PF.Heuristic.octile });
  return (from, to) => finder.findPath(...from, ...to, grid.clone());
}

function easystar() {
  const finder = new EasyStar.js();
  const terrains = [...new Set(costs)];
  finder.setGrid(rows.map((row) => Array.from(row, (cost) => terrains.indexOf(cost))));
  finder.setAcceptableTiles(terrains.flatMap((cost, i) => (cost < Infinity ? [i] : [])));
  terrains.forEach((cost, i) => finder.setTileCost(i, cost / cheapest));
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (from, to) => {
    let path;
    finder.findPath(...from, ...to, (found) => (path = found));
    finder.calculate();
    return path.map(({ x, y }) => [x, y]);
  };
}

function graphOfMap() {
  const graph = createGraph();
  const open = (x, y) => rows[y]?.[x] < Infinity;
  costs.forEach((cost, i) => cost < Infinity && graph.addNode(i, [i % width, (i / width) | 0]));
  graph.forEachNode(({ id, data: [x, y] }) => {
    // prettier-ignore
    for (const [dx, dy] of [[1, 0], [0, 1], [1, 1], [-1, 1]]) {
      if (!open(x + dx, y + dy) || !open(x + dx, y) || !open(x, y + dy)) continue;
      const other = id + dy * width + dx;
      graph.addLink(id, other, (Math.hypot(dx, dy) * (costs[id] + costs[other])) / 2);
    }
  });
  return graph;
}

// NBA* is the faster of its exact searches.
function ngraphPath() {
  const finder = ngraph.nba(graphOfMap(), {
    distance: (_from, _to, link) => link.data,
    heuristic: ({ data: a }, { data: b }) =>
      cheapest * octile(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])),
  });
  const id = ([x, y]) => y * width + x;
  return (from, to) => finder.find(id(from), id(to)).map((node) => node.data);
}

// The long trips are the 20 costliest. A short one is ten steps from the middle of a long one.
const listed = readFileSync(scenario, "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(/\s+/).slice(4).map(Number))
  .sort((a, b) => b[4] - a[4])
  .map(([x, y, goalX, goalY]) => [
    [x, y],
    [goalX, goalY],
  ]);
const trips = { long: listed.slice(0, 20) };
trips.short = trips.long.map(([from, to]) => {
  const { path } = findPath(map, from, to, { algorithm: "astar" });
  const middle = 3 * Math.floor(path.length / 6);
  return [middle, middle + 30].map((first) => [path[first], path[first + 1]]);
});

/** Repeats the trips until so many milliseconds have passed. */
function measure(find, all, least) {
  const began = performance.now();
  let paths;
  let rounds = 0;
  for (; rounds === 0 || performance.now() - began < least; ++rounds)
    paths = all.map((trip) => find(...trip));
  const milliseconds = (performance.now() - began) / rounds / all.length;
  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  const best = sum(all.map((trip) => findPath(map, ...trip, { algorithm: "astar" }).cost));
  return { milliseconds, cost: sum(paths.map((path) => priceSteps(map, path))) / best };
}

const warmUp = 6000;
const contenders = {
  wayfare: () => wayfare(),
  "wayfare astar": () => wayfare({ algorithm: "astar" }),
  pathfinding,
  easystarjs: easystar,
  "ngraph.path": ngraphPath,
};
const results = Object.entries(contenders).map(([name, setUp]) => {
  const began = performance.now();
  const find = setUp();
  const setUpTime = performance.now() - began;
  // Wayfare builds its guides as it goes. Whoever is too slow to repeat the trips is timed once.
  const first = measure(find, trips.long, 0);
  const repeats = first.milliseconds * trips.long.length < warmUp;
  if (repeats) measure(find, trips.long, warmUp);
  const long = repeats ? measure(find, trips.long, 1000) : first;
  return { name, setUpTime, first, long, short: measure(find, trips.short, 1000) };
});

const peers = results.filter(({ name }) => !name.startsWith("wayfare"));
const columns = (result, length) => {
  const fastest = Math.min(...peers.map((peer) => peer[length].milliseconds));
  const { milliseconds, cost } = result[length];
  return {
    [`${length}, ms`]: +milliseconds.toPrecision(3),
    [`${length}, ratio`]: +(fastest / milliseconds).toPrecision(3),
    [`${length}, cost`]: +cost.toFixed(3),
  };
};
console.log(`${basename(pack, ".pack")}, ${width} x ${height}`);
const table = results.map((result) => [
  result.name,
  {
    "set-up, ms": Math.round(result.setUpTime),
    "first 20 long, ms": +result.first.milliseconds.toPrecision(3),
    ...columns(result, "long"),
    ...columns(result, "short"),
  },
]);
console.table(Object.fromEntries(table));
