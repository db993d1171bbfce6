import { diagonalLengths, diagonalRules, type Movement } from "./grid.js";
import { answer, indexAmong, putAll, putText, real, run, text } from "./layout.js";
import { c, WayfareError } from "./module.js";
import {
  algorithms,
  heuristics,
  type SearchOptions,
  type Smoothing,
  smoothings,
  weightings,
} from "./routes.js";

/** All that can be tuned on a navigator. A changed rule of movement applies to every kind. */
export interface Settings extends SearchOptions, Movement {
  smoothing: Smoothing;
  /** The work for planning in each frame. One unit is about one expansion of A*. */
  budget: number;
  /** MiB for each kind's guides. With null, it follows the map's size. */
  guideMemory: number | null;
  /** Whether agents that are not solid are drawn apart. */
  crowds: boolean;
  /** From 0 to 4: how much more the busiest tiles cost. */
  congestion: number;
  /** Whether agents take up room, and move from tile to tile. */
  solid: boolean;
  /** Whether agents take up room, and steer freely. It wins over `solid`. */
  steer: boolean;
}

/** In C, every value is a number. */
const forms: Record<keyof Settings, "number" | "boolean" | readonly unknown[]> = {
  algorithm: algorithms,
  heuristic: heuristics,
  weight: "number",
  weighting: weightings,
  strictOrder: "boolean",
  diagonals: diagonalRules,
  diagonalLength: diagonalLengths,
  neighbours: [4, 8, 16],
  turnCost: "number",
  wallClearance: "number",
  smoothing: smoothings,
  budget: "number",
  guideMemory: "number",
  crowds: "boolean",
  congestion: "number",
  solid: "boolean",
  steer: "boolean",
};

const followsMap = -1;

function nameInC(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function numberFor([name, value]: [string, unknown]): number {
  const form = Object.values(forms)[indexAmong(Object.keys(forms), name)];
  if (typeof form !== "string") return indexAmong(form, value);
  if (value === null) return followsMap;
  if (typeof value !== form) throw new WayfareError(`${name} needs a ${form}`);
  return Number(value);
}

export function changeSettings(navigator: bigint, changes: Partial<Settings>): void {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const values = given.map(numberFor);
  const names = given.map(([name]) => nameInC(name));
  run(() =>
    c.wayfare_navigator_set_several(
      navigator,
      putAll(text, names),
      putAll(real, values),
      given.length,
    ),
  );
}

export function readSettings(navigator: bigint): Settings {
  const all = Object.entries(forms).map(([name, form]) => {
    const value = answer(real, (at) =>
      c.wayfare_navigator_get(navigator, putText(nameInC(name)), at),
    );
    if (typeof form !== "string") return [name, form[value]];
    return [name, form === "boolean" ? value !== 0 : value === followsMap ? null : value];
  });
  return Object.fromEntries(all) as Settings;
}
