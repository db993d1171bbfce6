// What a navigator reports.

import { amount, big, choice, converted, int, type Layout, real, slice, struct } from "./layout.js";
import { agent, type Agent, type Order, orderTypes } from "./orders.js";
import { place, type Point, vector } from "./places.js";
import { type Algorithm, algorithms } from "./routes.js";

const states = ["moving", "waiting", "stranded", "arrived"] as const;
const outcomes = ["reached", "nearest", "gathered", "stopped"] as const;
const causes = ["gap", "link", "door", "goal", "crowd"] as const;
const eventTypes = [
  "planned",
  "replanned",
  "set_off",
  "unblocked",
  "arrived",
  "stranded",
  "woken",
  "displaced",
  "jammed",
  "lost_leader",
  "breaking",
  "broke",
] as const;
const reasons = [
  "new_goal",
  "blocked",
  "dearer",
  "shortcut",
  "settings",
  "woken",
  "displaced",
  "asked",
  "timetable",
] as const;

export type AgentState = (typeof states)[number];
/** How a trip has ended. */
export type Outcome = (typeof outcomes)[number];

/** An agent at one moment. */
export interface AgentStatus {
  state: AgentState;
  /** Without the offset that keeps agents apart. */
  location: Point;
  tile: Point;
  /** In tiles a second. */
  velocity: [x: number, y: number];
  /** Of length 1, or zeros if it faces no way yet. */
  facing: [x: number, y: number];
  speed: number;
  /** For all that it has walked. */
  costPaid: number;
  tag: bigint;
  kind: number;
  /** Of several, the first, or the one that it has reached. */
  goal: Point;
  order: Order["type"];
  ordersQueued: number;
  /** The stop that a patrol is heading for. */
  stop: number;
  /** Undefined unless it has arrived. */
  outcome: Outcome | undefined;
  /** The part of the goal that it has arrived at, or nearest to. */
  goalIndex: number;
  /** The wall that it is breaking, or the door that it is opening. */
  breaks: Point | undefined;
  paused: boolean;
  holds: boolean;
  driven: boolean;
  /** Whether it had a route to this goal, and waits for another. */
  replanning: boolean;
  sharesField: boolean;
  /** Whether it stands until a timed door lets it through. */
  atDoor: boolean;
  walledIn: boolean;
  /** Whether it stands because solid agents are in its way. */
  queues: boolean;
  stepsAside: boolean;
  jammed: boolean;
}

/** Something that happened to an agent, which may have been removed since. */
export interface AgentEvent {
  agent: Agent;
  type: (typeof eventTypes)[number];
  /** For "breaking" and "broke". */
  tile: Point;
  /** For "arrived", like `goalIndex`. */
  outcome: Outcome | undefined;
  goalIndex: number;
  /** For "set_off" and "unblocked", in seconds. */
  waited: number;
  /** For "planned" and "replanned". */
  plan: { cost: number; expanded: number; reason: (typeof reasons)[number]; algorithm: Algorithm };
}

/** The clock, and how many agents are in each state. */
export interface Counts {
  seconds: number;
  /** What the last frame spent on planning. */
  work: number;
  total: number;
  moving: number;
  waiting: number;
  stranded: number;
  arrived: number;
  /** Agents whose search has not finished. */
  queued: number;
  /** Agents that follow a shared flow field. */
  sharing: number;
  jammed: number;
}

/** The solid agents that wait for one place. */
export interface Queue {
  place: Point;
  cause: (typeof causes)[number];
  waiting: Agent[];
  /** The seconds lost, and the agents that got through, since the count before. */
  lost: number;
  passed: number;
}

/** A period in which a solid agent was held up. The times are in seconds. */
export interface Holdup {
  agent: Agent;
  place: Point;
  lasted: number;
  lost: number;
}

export const agentPosition = struct({ x: real, y: real, level: int, state: choice(states) });

export const status: Layout<AgentStatus, never> = converted(
  struct({
    at: agentPosition,
    velocity: vector,
    facing: vector,
    speed: real,
    costPaid: real,
    tag: big,
    tile: place,
    goal: place,
    breaks: place,
    kind: int,
    flags: int,
    order: choice(orderTypes),
    ordersQueued: int,
    stop: int,
    outcome: choice(outcomes),
    goalIndex: int,
  }),
  ({ at, flags, breaks, ...rest }): AgentStatus => {
    const has = (bit: number): boolean => (flags >> bit) % 2 === 1;
    return {
      state: at.state,
      location: [at.x, at.y, at.level],
      ...rest,
      paused: has(0),
      holds: has(1),
      driven: has(2),
      replanning: has(3),
      sharesField: has(4),
      atDoor: has(5),
      walledIn: has(6),
      queues: has(7),
      stepsAside: has(8),
      jammed: has(9),
      breaks: has(10) ? breaks : undefined,
    };
  },
  (none: never) => none,
);

export const event: Layout<AgentEvent, never> = struct({
  agent,
  type: choice(eventTypes),
  tile: place,
  outcome: choice(outcomes),
  goalIndex: int,
  waited: real,
  plan: struct({
    cost: real,
    expanded: amount,
    reason: choice(reasons),
    algorithm: choice(algorithms),
  }),
});

export const counts: Layout<Counts, never> = struct({
  seconds: real,
  work: amount,
  total: int,
  moving: int,
  waiting: int,
  stranded: int,
  arrived: int,
  queued: int,
  sharing: int,
  jammed: int,
});

export const queue: Layout<Queue, never> = struct({
  place,
  cause: choice(causes),
  waiting: slice(agent),
  lost: real,
  passed: int,
});

export const holdup: Layout<Holdup, never> = struct({ agent, place, lasted: real, lost: real });
