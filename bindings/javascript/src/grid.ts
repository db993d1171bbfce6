import {
  amount,
  answer,
  big,
  bigOf,
  choice,
  converted,
  indexAmong,
  int,
  list,
  options,
  put,
  putText,
  readAll,
  real,
  run,
  struct,
  text,
  truth,
  whole,
} from "./layout.js";
import { allocate, c, call, check, memory, WayfareError } from "./module.js";
import { Owner } from "./owner.js";
import { place, type Place, type Point, rect, type Rect, tileArea, tileOf } from "./places.js";

export const diagonalRules = ["never", "strict", "loose", "always"] as const;
export const diagonalLengths = ["sqrt2", "1.4"] as const;
const sights = ["usual", "clear", "blocked"] as const;
const arrows = ["none", "north", "east", "south", "west"] as const;
const layers = ["ground", "toll", "breakCost", "sight", "oneWay", "cost", "blocksSight"] as const;

/** Usually walls block sight, and open tiles do not. */
export type Sight = (typeof sights)[number];
/** No step into, out of or across a tile may go against its arrow. North is up. */
export type Arrow = (typeof arrows)[number];
/** A number that each tile has. The method of the same name reads it for one tile. */
export type Layer = (typeof layers)[number];

/** The rules for each step. */
export interface Movement {
  /** A diagonal step needs both tiles beside it open (strict, the default), one or neither. */
  diagonals: (typeof diagonalRules)[number];
  diagonalLength: (typeof diagonalLengths)[number];
  /** 8 by default. */
  neighbours: 4 | 8 | 16;
  /** The cost of turning by 45 degrees, from 0 to 1000. */
  turnCost: number;
  /** How strongly routes avoid walls, from 0 to 10. */
  wallClearance: number;
}

export interface GridOptions extends Movement {
  /** From 1 to 16. New levels are all wall. */
  levels: number;
  /** The width of the square of tiles that an agent covers. */
  bodyWidth: number;
  /** The cost of the ground that a broken wall leaves. */
  rubble: number;
}

/** A connection between any two tiles, such as stairs. */
export interface Link<End = Place> {
  name?: string;
  from: End;
  to: End;
  /** 1 by default. */
  cost?: number;
  oneWay?: boolean;
}

/** Tiles that are walls while the door is shut. */
export interface Door {
  name?: string;
  area: Rect;
  /** True by default. */
  open?: boolean;
  /** Makes an open door open and shut by itself. The times are in seconds. */
  timetable?: { openFor: number; shutFor: number; offset?: number };
  /** Lets agents open the shut door, as they would break a wall at this cost. */
  openingCost?: number;
}

/** One edit of a grid. */
export interface Change {
  area: Required<Rect>;
  cheaper: boolean;
  dearer: boolean;
}

/** C has 0 for a wall. */
function groundOf(cost: number): number {
  if (typeof cost !== "number") throw new WayfareError(`the cost ${cost} is not a number`);
  return cost > 0 && cost < Infinity ? cost : 0;
}

const ground = converted(real, (cost) => cost || Infinity, groundOf);

const gridOptions = options({
  levels: int,
  cost: ground,
  diagonals: choice(diagonalRules),
  neighbours: int,
  turnCost: real,
  wallClearance: real,
  bodyWidth: int,
  rubble: ground,
  diagonalLength: choice(diagonalLengths),
});

const link = struct({
  link: struct({ from: place, to: place, cost: real, oneWay: truth }),
  name: text,
});

const door = struct({
  door: struct({ area: rect, open: truth, openFor: real, shutFor: real, offset: real }),
  openingCost: real,
  name: text,
});

const change = struct({ area: rect, cheaper: truth, dearer: truth });

/**
 * A map of weighted tiles, as one kind of agent sees it. A tile costs from 0.01 to 600. Infinity,
 * NaN, 0 or less is a wall, and reads back as Infinity. You may edit a grid at any time.
 */
export class Grid extends Owner {
  /** The scheduler that findPath() keeps, with its guides. @internal */
  finder: Owner | undefined;

  /** Every tile of level 0 costs `cost`, which is 1 by default. */
  constructor(width: number, height: number, given?: Partial<GridOptions> & { cost?: number });
  /** @internal */
  constructor(handle: bigint);
  constructor(width: number | bigint, height = 0, given = {}) {
    super(c.wayfare_grid_destroy);
    const create = (grid: number): number =>
      c.wayfare_grid_create(
        whole(Number(width)),
        whole(height),
        gridOptions.put(c.wayfare_grid_defaults, given),
        grid,
      );
    const handle = typeof width === "bigint" ? width : answer(big, create);
    this.own(handle, 4 * sizeOf(handle).reduce((a, b) => a * b));
  }

  /** A grid with a row of costs for each y. */
  static from(rows: readonly ArrayLike<number>[], given?: Partial<GridOptions>): Grid {
    const grid = new Grid(rows[0]?.length ?? 0, rows.length, given);
    const area = { ...grid.bounds(), height: 1 };
    rows.forEach((row, y) => grid.assign({ ...area, y }, row));
    return grid;
  }

  copy(): Grid {
    return new Grid(answer(big, (copy) => c.wayfare_grid_copy(this.handle, copy)));
  }

  override dispose(): void {
    this.finder?.dispose();
    this.finder = undefined;
    super.dispose();
  }

  get width(): number {
    return sizeOf(this.handle)[0];
  }

  get height(): number {
    return sizeOf(this.handle)[1];
  }

  /** All of one level. */
  bounds(level = 0): Required<Rect> {
    const [width, height] = sizeOf(this.handle);
    return { x: 0, y: 0, width, height, level };
  }

  options(): GridOptions {
    const { cost: _, ...rest } = gridOptions.get((at, size) =>
      c.wayfare_grid_get_options(this.handle, at, size),
    );
    return rest as GridOptions;
  }

  setOptions(changes: Partial<GridOptions>): void {
    const present = (at: number, size: number): number =>
      c.wayfare_grid_get_options(this.handle, at, size);
    run(() => c.wayfare_grid_set_options(this.handle, gridOptions.put(present, changes)));
  }

  /** Changes one tile. */
  set(tile: Place, cost: number): void {
    this.fill(tileArea(tile), cost);
  }

  /** Gives one cost to the part of an area that lies on the map. */
  fill(area: Rect, cost: number): void {
    this.#fill("ground", area, groundOf(cost));
  }

  /** Gives each tile of an area its own cost, row by row. */
  assign(area: Rect, costs: ArrayLike<number>): void {
    this.#assign("ground", area, costs, groundOf);
  }

  /** A toll is from 0 to 600. It turns routes away from a tile, and slows nobody. */
  fillTolls(area: Rect, toll: number): void {
    this.#fill("toll", area, toll);
  }

  setTolls(area: Rect, tolls: ArrayLike<number>): void {
    this.#assign("toll", area, tolls, Number);
  }

  clearTolls(): void {
    for (let level = this.options().levels; level-- > 0;) this.fillTolls(this.bounds(level), 0);
  }

  /** Lets agents break through the walls that now stand in an area. 0 takes that back. */
  setBreakCost(area: Rect, cost: number): void {
    this.#fill("breakCost", area, cost);
  }

  setBreakCosts(area: Rect, costs: ArrayLike<number>): void {
    this.#assign("breakCost", area, costs, Number);
  }

  setSight(area: Rect, sight: Sight): void {
    this.#fill("sight", area, indexAmong(sights, sight));
  }

  setOneWay(area: Rect, arrow: Arrow): void {
    this.#fill("oneWay", area, indexAmong(arrows, arrow));
  }

  /** The cost that you gave a tile. */
  ground(tile: Place): number {
    return this.read("ground", tileArea(tile))[0];
  }

  /** The cost that searches use, with tolls and doors. It is Infinity where no body can be. */
  cost(tile: Place): number {
    return this.read("cost", tileArea(tile))[0];
  }

  toll(tile: Place): number {
    return this.read("toll", tileArea(tile))[0];
  }

  breakCost(tile: Place): number {
    return this.read("breakCost", tileArea(tile))[0];
  }

  sight(tile: Place): Sight {
    return sights[this.read("sight", tileArea(tile))[0]];
  }

  blocksSight(tile: Place): boolean {
    return this.read("blocksSight", tileArea(tile))[0] !== 0;
  }

  oneWay(tile: Place): Arrow {
    return arrows[this.read("oneWay", tileArea(tile))[0]];
  }

  /** A number for each tile of an area on the map, row by row. A name is given by its index. */
  read(layer: Layer, area: Rect = this.bounds()): Float64Array {
    const values = call(() => {
      const where = put(rect, area);
      const count = Math.max(area.width * area.height, 0);
      const at = allocate(count * real.size);
      check(c.wayfare_grid_read_layer(this.handle, indexAmong(layers, layer), where, at, count));
      return new Float64Array(memory.buffer, at, count).slice();
    });
    return layer === "ground" || layer === "cost" ? values.map((cost) => cost || Infinity) : values;
  }

  links(): Required<Link<Point>>[] {
    return list(link, (...to) => c.wayfare_grid_links(this.handle, ...to)).map((one) => ({
      name: one.name,
      ...one.link,
    }));
  }

  /** Adds a link, or replaces the one that has its name. */
  setLink({ name, from, to, cost = 1, ...rest }: Link): void {
    const named = { link: { from: tileOf(from), to: tileOf(to), cost, ...rest }, name };
    run(() => c.wayfare_grid_set_link(this.handle, put(link, named)));
  }

  /** Returns whether there was one of this name. */
  removeLink(name: string): boolean {
    return answer(truth, (found) => c.wayfare_grid_remove_link(this.handle, putText(name), found));
  }

  clearLinks(): void {
    check(c.wayfare_grid_set_links(this.handle, 0, 0));
  }

  doors(): Door[] {
    return list(door, (...to) => c.wayfare_grid_doors(this.handle, ...to)).map(
      ({ door: { area, open, ...timetable }, ...rest }) => ({
        ...rest,
        area,
        open,
        ...(timetable.openFor > 0 && { timetable }),
      }),
    );
  }

  /** Adds a door, or replaces the one that has its name. */
  setDoor({ area, open = true, timetable, ...rest }: Door): void {
    const named = { door: { area, open, ...timetable }, ...rest };
    run(() => c.wayfare_grid_set_door(this.handle, put(door, named)));
  }

  /** Returns whether there is one of this name. */
  setDoorOpen(name: string, open: boolean): boolean {
    return answer(truth, (found) =>
      c.wayfare_grid_set_door_open(this.handle, putText(name), Number(open), found),
    );
  }

  /** Returns whether there was one of this name. */
  removeDoor(name: string): boolean {
    return answer(truth, (found) => c.wayfare_grid_remove_door(this.handle, putText(name), found));
  }

  clearDoors(): void {
    check(c.wayfare_grid_set_doors(this.handle, 0, 0));
  }

  /** Whether a route leads from one tile to the other. It takes no search. */
  connected(from: Place, to: Place): boolean {
    return answer(truth, (at) =>
      c.wayfare_grid_connected(this.handle, put(place, from), put(place, to), at),
    );
  }

  /** The number of edits so far. */
  get version(): number {
    return answer(amount, (at) => c.wayfare_grid_version(this.handle, at));
  }

  /** The edits after a version, oldest first. */
  changesSince(version: number): Change[] {
    return list(change, (...to) =>
      c.wayfare_grid_changes_since(this.handle, bigOf(version), ...to),
    );
  }

  #fill(layer: Layer, area: Rect, value: number): void {
    run(() =>
      c.wayfare_grid_fill_layer(this.handle, layers.indexOf(layer), put(rect, area), value),
    );
  }

  #assign(layer: Layer, area: Rect, values: ArrayLike<number>, convert: typeof groundOf): void {
    run(() => {
      const count = values.length;
      const at = allocate(count * real.size);
      const copy = new Float64Array(memory.buffer, at, count);
      for (let i = 0; i < count; ++i) copy[i] = convert(values[i]);
      const index = layers.indexOf(layer);
      return c.wayfare_grid_assign_layer(this.handle, index, put(rect, area), at, count);
    });
  }
}

/** The width, the height and the number of levels. */
function sizeOf(grid: bigint): number[] {
  return call(() => {
    const at = allocate(3 * int.size);
    check(c.wayfare_grid_size(grid, at, at + int.size, at + 2 * int.size));
    return readAll(int, at, 3);
  });
}
