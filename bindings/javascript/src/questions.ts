// Questions about a grid. A cost is Infinity where there is no route.

import type { Grid } from "./grid.js";
import { answer, big, bigOf, list, put, putAll, real, struct, truth } from "./layout.js";
import { allocate, c, call, check, fetchList, memory } from "./module.js";
import { Owner } from "./owner.js";
import {
  countOf,
  listTiles,
  place,
  type Place,
  type Places,
  type Point,
  putPlaces,
  readTiles,
  rect,
  type Rect,
} from "./places.js";

/** A table of the costs from each of some places to each of some others, spread over frames. */
export class RouteCostSearch extends Owner {
  readonly #rows: number;

  constructor(grid: Grid, from: Places, to: Places) {
    super(c.wayfare_cost_search_destroy);
    this.#rows = countOf(from);
    const create = (at: number): number =>
      c.wayfare_cost_search_create(
        grid.handle,
        putPlaces(from),
        this.#rows,
        putPlaces(to),
        countOf(to),
        at,
      );
    this.own(answer(big, create), 8 * grid.width * grid.height);
  }

  /** Returns whether it is done. */
  advance(work = Infinity): boolean {
    return answer(truth, (done) => c.wayfare_cost_search_advance(this.handle, bigOf(work), done));
  }

  /** A row for each start. Until it is done, a cost of Infinity may be not yet known. */
  result(): Float64Array[] {
    return call(() => {
      const [at, count] = fetchList(real.size, (...to) =>
        c.wayfare_cost_search_result(this.handle, ...to),
      );
      const all = new Float64Array(memory.buffer, at, count).slice();
      const columns = count / this.#rows;
      return Array.from({ length: this.#rows }, (_, row) =>
        all.subarray(row * columns, (row + 1) * columns),
      );
    });
  }
}

/** The cost from each place in `from` to each in `to`, with a row for each start. */
export function routeCosts(grid: Grid, from: Places, to: Places): Float64Array[] {
  const search = new RouteCostSearch(grid, from, to);
  try {
    while (!search.advance());
    return search.result();
  } finally {
    search.dispose();
  }
}

/** The x, y and level of each place in `from` that a new wall would cut off from all of `to`. */
export function placesCutOff(
  grid: Grid,
  wall: Rect | readonly Rect[],
  from: Places,
  to: Places,
): Int32Array {
  const parts = "x" in wall ? [wall] : wall;
  return listTiles((...places) =>
    c.wayfare_places_cut_off(
      grid.handle,
      putAll(rect, parts),
      parts.length,
      putPlaces(from),
      countOf(from),
      putPlaces(to),
      countOf(to),
      ...places,
    ),
  );
}

export interface ReachedTile {
  tile: Point;
  /** The tile before it on a cheapest route; at the start, the start. */
  parent: Point;
  cost: number;
}

const reachedTile = struct({ tile: place, parent: place, cost: real });

/** The tiles that can be reached for at most so much, cheapest first. */
export function tilesWithin(grid: Grid, from: Place, maxCost: number): ReachedTile[] {
  return list(reachedTile, (...to) =>
    c.wayfare_tiles_within(grid.handle, put(place, from), maxCost, ...to),
  );
}

/** The x, y and level of up to 256 stops, in the order that makes a trip cheapest. */
export function bestOrder(grid: Grid, from: Place, stops: Places, to: Place): Int32Array {
  return call(() => {
    const at = putPlaces(stops);
    check(c.wayfare_best_order(grid.handle, put(place, from), put(place, to), at, countOf(stops)));
    return readTiles(at, countOf(stops));
  });
}

/** Roads that join some places. */
export interface Network {
  edges: { from: Point; to: Point }[];
  cost: number;
}

const edge = struct({ from: place, to: place });

/** A cheap network of steps that joins some places. */
export function connect(grid: Grid, places: Places): Network {
  return call(() => {
    const cost = allocate(real.size);
    const edges = list(edge, (...to) =>
      c.wayfare_connect(grid.handle, putPlaces(places), countOf(places), cost, ...to),
    );
    return { edges, cost: real.read(cost) };
  });
}
