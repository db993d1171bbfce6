// Routes with no agent.

import type { Grid } from "./grid.js";
import {
  amount,
  answer,
  big,
  bigOf,
  choice,
  indexAmong,
  int,
  list,
  options,
  pointer,
  put,
  real,
  run,
  struct,
  truth,
} from "./layout.js";
import { allocate, c, call, check } from "./module.js";
import { Goal, goal } from "./orders.js";
import { Owner } from "./owner.js";
import {
  countOf,
  type Line,
  listLine,
  listTiles,
  place,
  type Place,
  type Places,
  type Point,
  putPlaces,
  roomFor,
} from "./places.js";

export const algorithms = [
  "astar",
  "dijkstra",
  "greedy",
  "bidirectional",
  "jps",
  "dstar-lite",
  "theta",
  "flow-field",
  "sectors",
  "auto",
  "blocks",
] as const;
export const heuristics = [
  "octile",
  "manhattan",
  "euclidean",
  "chebyshev",
  "zero",
  "landmarks",
] as const;
export const weightings = ["constant", "dynamic"] as const;
export const smoothings = ["none", "line", "bezier", "bspline"] as const;
const priorities = ["spare", "normal", "urgent"] as const;
const statuses = [
  "found",
  "partial",
  "unreachable",
  "start_blocked",
  "goal_blocked",
  "limit_reached",
  "cancelled",
] as const;

export type Algorithm = (typeof algorithms)[number];
export type Smoothing = (typeof smoothings)[number];

/** How to search. */
export interface SearchOptions {
  algorithm: Algorithm;
  heuristic: (typeof heuristics)[number];
  /** From 0 to 1000. Above 1, searches are faster and routes are worse. */
  weight: number;
  weighting: (typeof weightings)[number];
  /** Expands tiles in a textbook's order, which is slower. */
  strictOrder: boolean;
}

/** By default a route is the best. */
export interface RouteOptions extends Partial<SearchOptions> {
  /** With no goal in reach, go as near as possible. The status is then "partial". */
  nearest?: boolean;
  /** Give up with "limit_reached" after so many expansions. */
  maxExpansions?: number;
}

/** The answer to a search. */
export interface Route {
  status: (typeof statuses)[number];
  /** The x, y and level of each tile, from the start. */
  path: Int32Array;
  /** Infinity if there is no path. */
  cost: number;
  expanded: number;
  /** The algorithm that really ran. */
  algorithm: Algorithm;
}

const routeOptions = options({
  algorithm: choice(algorithms),
  heuristic: choice(heuristics),
  nearest: truth,
  weight: real,
  weighting: choice(weightings),
  strictOrder: truth,
  maxExpansions: amount,
});

function putOptions(given: RouteOptions): number {
  return routeOptions.put(c.wayfare_route_defaults, given);
}

/** Copies a route out, and destroys it. */
function takeRoute(handle: bigint): Route {
  try {
    return call(() => {
      const at = allocate(24);
      check(c.wayfare_route_outcome(handle, at, at + 8));
      check(c.wayfare_route_effort(handle, at + 4, at + 16));
      const path = listTiles((tiles, room, count) =>
        c.wayfare_route_tiles(handle, tiles, room, count),
      );
      return {
        status: statuses[int.read(at)],
        path,
        cost: path.length > 0 ? real.read(at + 8) : Infinity,
        expanded: amount.read(at + 16),
        algorithm: algorithms[int.read(at + 4)],
      };
    });
  } finally {
    c.wayfare_route_destroy(handle);
  }
}

/** One goal, or a list of goals of which the cheapest counts. */
export type Goals = Place | readonly Place[];

function listOf(goals: Goals): readonly Place[] {
  return typeof goals[0] === "object" ? (goals as readonly Place[]) : [goals as Place];
}

/** About the memory of a search. */
function bytesOn(grid: Grid): number {
  return 8 * grid.width * grid.height;
}

/** A search that reuses its memory, keeps its guides, and can be spread over frames. */
export class Search extends Owner {
  constructor(grid: Grid, given: RouteOptions = {}) {
    super(c.wayfare_search_destroy);
    this.own(
      answer(big, (at) => c.wayfare_search_create(grid.handle, putOptions(given), at)),
      bytesOn(grid),
    );
  }

  /** Builds or repairs the guides of "blocks" or "sectors", and returns whether they are ready. */
  prepare(work = Infinity): boolean {
    return answer(truth, (ready) => c.wayfare_search_prepare(this.handle, bigOf(work), ready));
  }

  start(from: Place, to: Goals): void {
    const goals = listOf(to);
    run(() =>
      c.wayfare_search_start(this.handle, put(place, from), putPlaces(goals), goals.length),
    );
  }

  /** Like start(), but keeps the parts of a path that can still be walked. */
  mend(from: Place, to: Place, path: Places): void {
    run(() =>
      c.wayfare_search_mend(
        this.handle,
        put(place, from),
        put(place, to),
        putPlaces(path),
        countOf(path),
      ),
    );
  }

  /** Searches for about so many expansions, and returns whether it is done. */
  advance(work = Infinity): boolean {
    return answer(truth, (done) => c.wayfare_search_advance(this.handle, bigOf(work), done));
  }

  result(): Route {
    return takeRoute(answer(big, (route) => c.wayfare_search_result(this.handle, route)));
  }

  /** Finds at once the route that visits two or more stops in turn. */
  routeVia(stops: Places): Route {
    return takeRoute(
      answer(big, (route) =>
        c.wayfare_search_route_via(this.handle, putPlaces(stops), countOf(stops), route),
      ),
    );
  }
}

/**
 * Finds one route, by default the best, with the algorithm "auto". The calls also build the grid's
 * guides, a little at a time. So the first routes take up to about four times as long as with
 * "astar", and later ones are many times faster.
 */
export function findPath(grid: Grid, from: Place, to: Goals, given?: RouteOptions): Route {
  const scheduler = (grid.finder ??= new Scheduler(grid)) as Scheduler;
  const ticket = scheduler.request(from, to, { ...given, algorithm: given?.algorithm ?? "auto" });
  // What a slice has left over goes to the guides, so they start small.
  for (let work = 100; scheduler.advance(work) > 0;) work = Math.ceil(1.25 * work);
  return scheduler.take(ticket) as Route;
}

/** How many times the best a route may cost: 1 is exact. It throws if the options cannot work. */
export function promiseOf(grid: Grid, given: RouteOptions): number {
  return answer(real, (bound) => c.wayfare_route_promise(grid.handle, putOptions(given), bound));
}

/** The cost of a stored path on the grid as it is now, or Infinity if it cannot be walked. */
export function priceSteps(grid: Grid, path: Places): number {
  return answer(real, (cost) =>
    c.wayfare_price_steps(grid.handle, putPlaces(path), countOf(path), cost),
  );
}

/** Shapes a walkable path into straight lines or curves. */
export function smooth(grid: Grid, path: Places, smoothing: Smoothing = "line"): Line {
  const way = indexAmong(smoothings, smoothing);
  return listLine((...to) =>
    c.wayfare_smooth(grid.handle, putPlaces(path), countOf(path), way, ...to),
  );
}

/** Stands for one request to a Scheduler. */
export type Ticket = bigint;

/** Answers many requests for routes, within a budget for each frame. */
export class Scheduler extends Owner {
  constructor(grid: Grid) {
    super(c.wayfare_scheduler_destroy);
    this.own(
      answer(big, (at) => c.wayfare_scheduler_create(grid.handle, 1, at)),
      2 * bytesOn(grid),
    );
  }

  request(
    from: Place,
    to: Goals,
    given: RouteOptions = {},
    priority: (typeof priorities)[number] = "normal",
  ): Ticket {
    const goals = listOf(to);
    return answer(big, (ticket) =>
      c.wayfare_scheduler_request(
        this.handle,
        put(place, from),
        putPlaces(goals),
        goals.length,
        putOptions(given),
        indexAmong(priorities, priority),
        ticket,
      ),
    );
  }

  /** Spends about so much work, and returns how many requests have no answer yet. */
  advance(work: number): number {
    return answer(pointer, (left) => c.wayfare_scheduler_advance(this.handle, bigOf(work), left));
  }

  /** The requests that the last advance() answered. */
  answered(): Ticket[] {
    return list(big, (...to) => c.wayfare_scheduler_answered(this.handle, ...to));
  }

  /** A request's answer, once, when it is ready. */
  take(ticket: Ticket): Route | undefined {
    const route = answer(big, (at) => c.wayfare_scheduler_take(this.handle, ticket, at));
    return route === 0n ? undefined : takeRoute(route);
  }

  cancel(ticket: Ticket): void {
    check(c.wayfare_scheduler_cancel(this.handle, ticket));
  }
}

const fieldStep = struct({ next: place, cost: real });

/** The best step towards one goal from every tile. It repairs itself after edits. */
export class FlowField extends Owner {
  constructor(grid: Grid, to: Goal | Place) {
    super(c.wayfare_field_destroy);
    this.own(
      answer(big, (at) => c.wayfare_field_create(grid.handle, put(goal, to), at)),
      bytesOn(grid),
    );
  }

  /** Grows or repairs it, and returns whether it is ready. */
  advance(work = Infinity): boolean {
    return answer(truth, (ready) => c.wayfare_field_advance(this.handle, bigOf(work), ready));
  }

  /** The tile to go to. At the goal, or with no route, it is the same tile. */
  next(tile: Place): Point {
    const [x, y, level] = this.steps([tile]);
    return [x, y, level];
  }

  /** Infinity with no route. */
  costFrom(tile: Place): number {
    return this.steps([tile])[3];
  }

  /** For each tile, the x, y and level of the next one, and the cost to the goal. */
  steps(tiles: Places, into?: Float64Array): Float64Array {
    return call(() => {
      const count = countOf(tiles);
      const numbers = roomFor(4 * count, into);
      const at = allocate(count * fieldStep.size);
      check(c.wayfare_field_steps(this.handle, putPlaces(tiles), count, at));
      for (let i = 0; i < count; ++i) {
        const { next, cost } = fieldStep.read(at + i * fieldStep.size);
        numbers.set(next, 4 * i);
        numbers[4 * i + 3] = cost;
      }
      return numbers;
    });
  }
}
