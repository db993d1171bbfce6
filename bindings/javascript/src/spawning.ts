import {
  amount,
  big,
  choice,
  converted,
  int,
  type Layout,
  options,
  pointer,
  put,
  real,
  slice,
  struct,
  truth,
} from "./layout.js";
import { agent, goal, type Goal, order, type Order } from "./orders.js";
import { place, type Place, rect, type Rect } from "./places.js";

export const afterwardsNames = ["stays", "leaves", "roams", "roams_towns"] as const;

/** What an agent does when it arrives. */
export type Afterwards = (typeof afterwardsNames)[number];

/** Agents to add at once. The same calls give the same tiles on any machine. */
export interface SpawnOptions {
  kind?: number;
  /** By default they get their kind's speed. */
  speed?: number;
  /** Varies the random choices. */
  seed?: number;
  /** By default each gets a random tile that it can reach. */
  to?: Goal | Place;
  nearest?: boolean;
  afterwards?: Afterwards;
  /** By default each starts on a random open tile. */
  at?: Place;
  /** They start up to so many tiles from `at`. */
  scatter?: number;
}

/** Sends agents from an area to a goal, in waves. There are 60 ticks to a second. */
export interface Spawner {
  area: Rect;
  to: Goal | Place;
  kind?: number;
  /** What they do after going to `to`. These can name no agent. */
  orders?: readonly Order[];
  /** The ticks from one wave to the next; 60 by default. */
  every?: number;
  /** The agents in each wave; 1 by default. */
  count?: number;
  /** The ticks since its last wave, at time 0. */
  offset?: number;
  /** Whether they leave at their last goal, as they do by default. */
  leave?: boolean;
  /** How many it sends in all; Infinity by default. */
  total?: number;
  /** How many of that total it has sent. */
  sent?: number;
  /** From 0 to 0.5: the share by which their speeds differ from their kind's. */
  speedSpread?: number;
  seed?: bigint | number;
}

export const spawnOptions = options({
  kind: int,
  speed: real,
  seed: amount,
  to: goal,
  nearest: truth,
  afterwards: choice(afterwardsNames),
  scatter: int,
  reserved: int,
  at: converted(pointer, place.read, (at: Place) => put(place, at)),
});

const endless = -1;

export const spawner: Layout<Required<Spawner> & { to: Goal }, Spawner> = converted(
  struct({
    area: rect,
    kind: int,
    to: goal,
    orders: slice(order),
    every: int,
    count: int,
    offset: int,
    leave: truth,
    total: int,
    sent: int,
    speedSpread: real,
    seed: big,
  }),
  (one) => ({ ...one, total: one.total === endless ? Infinity : one.total }),
  ({ every = 60, count = 1, leave = true, total = Infinity, seed = 0, ...rest }: Spawner) => ({
    ...rest,
    every,
    count,
    leave,
    total: total === Infinity ? endless : total,
    seed: BigInt(seed),
  }),
);

export const newcomer = struct({ agent, spawner: int });
export const leaver = struct({ agent, costPaid: real });
