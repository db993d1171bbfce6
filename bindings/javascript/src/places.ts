// Tiles, positions and areas, alone and in typed arrays.

import { converted, int, type Layout, putAll, real, struct, whole } from "./layout.js";
import { allocate, type AskForList, call, fetchList, memory, WayfareError } from "./module.js";

/** `[x, y]` or `[x, y, level]`. Where a tile is wanted, it is the one that holds this position. */
export type Place = ArrayLike<number>;

/** A tile or a position that the library gives you. Tiles' centres are at whole numbers. */
export type Point = [x: number, y: number, level: number];

/** A list of places, or a typed array that holds x, y and level for each. */
export type Places = readonly Place[] | Int32Array | Float32Array | Float64Array;

/** A rectangle of tiles. The level is 0 by default. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
  level?: number;
}

function checked(at: Place): Place {
  if (at?.length === 2 || at?.length === 3) return at;
  throw new WayfareError("a place is [x, y] or [x, y, level]");
}

export function tileOf(at: Place): Point {
  return [Math.floor(checked(at)[0] + 0.5), Math.floor(at[1] + 0.5), at[2] ?? 0];
}

export function tileArea(at: Place): Required<Rect> {
  const [x, y, level] = tileOf(at);
  return { x, y, width: 1, height: 1, level };
}

export const place: Layout<Point, Place> = {
  size: 12,
  align: 4,
  read: (at) => [int.read(at), int.read(at + 4), int.read(at + 8)],
  write: (at, value) => tileOf(value).forEach((number, i) => int.write(at + 4 * i, number)),
};

/** The four bytes after the level hold an agent's state. */
export const position: Layout<Point, Place> = {
  size: 24,
  align: 8,
  read: (at) => [real.read(at), real.read(at + 8), int.read(at + 16)],
  write(at, value) {
    real.write(at, checked(value)[0]);
    real.write(at + 8, value[1]);
    int.write(at + 16, value[2] ?? 0);
  },
};

export const vector: Layout<[x: number, y: number], ArrayLike<number>> = converted(
  struct({ x: real, y: real }),
  ({ x, y }) => [x, y],
  (value: ArrayLike<number>) => ({ x: value[0] ?? NaN, y: value[1] ?? NaN }),
);

export const rect: Layout<Required<Rect>, Rect> = converted(
  struct({ x: int, y: int, width: int, height: int, level: int }),
  (area) => area,
  ({ x, y, width, height, level = 0 }: Rect) => ({
    x: whole(x),
    y: whole(y),
    width: whole(width),
    height: whole(height),
    level,
  }),
);

export function countOf(places: Places): number {
  if (!ArrayBuffer.isView(places)) return places.length;
  if (places.length % 3 === 0) return places.length / 3;
  throw new WayfareError("a typed array of places needs x, y and level for each");
}

/** Writes them as tiles or as positions, and returns their address. */
export function putPlaces(places: Places, layout = place): number {
  if (!ArrayBuffer.isView(places)) return putAll(layout, places);
  const count = countOf(places);
  const at = allocate(count * layout.size);
  const one = [0, 0, 0];
  for (let i = 0; i < count; ++i) {
    for (let axis = 0; axis < 3; ++axis) one[axis] = places[3 * i + axis];
    layout.write(at + i * layout.size, one);
  }
  return at;
}

/** Makes a call that writes a list of tiles. */
export function listTiles(ask: AskForList): Int32Array {
  return call(() => {
    const [at, count] = fetchList(place.size, ask);
    return readTiles(at, count);
  });
}

export function readTiles(at: number, count: number): Int32Array {
  return new Int32Array(memory.buffer, at, 3 * count).slice();
}

/** The first part of `into` if it is given, and otherwise a new array. */
export function roomFor(length: number, into?: Float64Array): Float64Array {
  if (!into) return new Float64Array(length);
  if (into.length < length) throw new WayfareError(`the array needs room for ${length} numbers`);
  return into.length === length ? into : into.subarray(0, length);
}

export function readPositions(at: number, count: number, into?: Float64Array): Float64Array {
  const numbers = roomFor(3 * count, into);
  for (let i = 0; i < numbers.length; i += 3, at += position.size) {
    numbers[i] = real.read(at);
    numbers[i + 1] = real.read(at + 8);
    numbers[i + 2] = int.read(at + 16);
  }
  return numbers;
}

/** A line to walk. */
export interface Line {
  /** The x, y and level of each corner. */
  points: Float64Array;
  cost: number;
}

/** Makes a call that writes a cost and a list of positions. */
export function listLine(ask: (cost: number, ...list: Parameters<AskForList>) => number): Line {
  return call(() => {
    const cost = allocate(real.size);
    const points = readPositions(...fetchList(position.size, (...list) => ask(cost, ...list)));
    return { points, cost: real.read(cost) };
  });
}

/** Converts between your world's units and tiles. */
export class WorldScale {
  /**
   * @param tileHeight is negative if your y points up the map.
   * @param origin is the world position of the outer corner of tile 0,0.
   */
  constructor(
    readonly tileWidth: number,
    readonly tileHeight: number = tileWidth,
    readonly origin: readonly [x: number, y: number] = [0, 0],
  ) {}

  toMap(x: number, y: number, level = 0): Point {
    const [left, top] = this.origin;
    return [(x - left) / this.tileWidth - 0.5, (y - top) / this.tileHeight - 0.5, level];
  }

  toWorld(at: Place): [x: number, y: number] {
    const [left, top] = this.origin;
    return [left + (at[0] + 0.5) * this.tileWidth, top + (at[1] + 0.5) * this.tileHeight];
  }

  /** The tile that holds a world position. It may lie off the map. */
  tileAt(x: number, y: number, level = 0): Point {
    return tileOf(this.toMap(x, y, level));
  }
}
