// Agents, goals and orders.

import {
  choice,
  converted,
  int,
  type Layout,
  pointer,
  real,
  slice,
  struct,
  truth,
} from "./layout.js";
import { WayfareError } from "./module.js";
import { place, type Place, rect, type Rect, tileArea } from "./places.js";

/** Stands for one agent of one navigator, until the agent is removed. It is never 0. */
export type Agent = number;

/** One agent, or any number of them. */
export type Agents = Agent | ArrayLike<Agent>;

/** A handle has an index and a generation of 32 bits each, and a number has only 53. */
const mostAgents = 2 ** 21;

export const agent: Layout<Agent> = {
  size: 8,
  align: 8,
  read(at) {
    const index = pointer.read(at);
    if (index >= mostAgents) throw new WayfareError(`there can be at most ${mostAgents} agents`);
    return pointer.read(at + 4) * mostAgents + index;
  },
  write(at, value) {
    if (!Number.isSafeInteger(value)) throw new WayfareError(`${value} is not an agent`);
    pointer.write(at, value % mostAgents);
    pointer.write(at + 4, Math.floor(value / mostAgents));
  },
};

/** The tiles on which a trip may end. An agent goes to whichever is cheapest to reach. */
export class Goal {
  /** @internal */
  constructor(
    readonly parts: readonly Readonly<Rect>[],
    readonly range: number = 0,
    readonly needsSight: boolean = false,
  ) {}

  static tile(tile: Place): Goal {
    return new Goal([tileArea(tile)]);
  }

  static anyOf(tiles: readonly Place[]): Goal {
    return new Goal(tiles.map(tileArea));
  }

  static area(area: Rect): Goal {
    return new Goal([{ level: 0, ...area }]);
  }

  /** All tiles up to so far from this goal in a straight line. 1.5 is next to it. */
  within(range: number): Goal {
    return new Goal(this.parts, range);
  }

  /** The same, but they need a clear line to it. The range is at most 100. */
  inSight(range = 100): Goal {
    return new Goal(this.parts, range, true);
  }
}

function goalOf(given: Goal | Place): Goal {
  return given instanceof Goal ? given : Goal.tile(given);
}

export const goal: Layout<Goal, Goal | Place> = converted(
  struct({ parts: slice(rect), range: real, needsSight: truth }),
  ({ parts, range, needsSight }) => new Goal(parts, range, needsSight),
  goalOf,
);

export const orderTypes = ["stop", "go", "follow", "patrol", "hold", "flee", "wander"] as const;
const shapes = ["keep", "line", "column", "box"] as const;

/** How a group stands on its way, and at its goal. */
export interface Formation {
  /** By default it keeps the shape that it has. */
  shape?: (typeof shapes)[number];
  /** A direction in whole numbers, such as [1, 0] for east. By default it faces its goal. */
  facing?: readonly [x: number, y: number];
  /** How many stand in each row of a box. */
  abreast?: number;
  /** This agent's own place, from the middle of the group. */
  offset?: readonly [x: number, y: number];
}

/** What an agent is told to do. The functions of `Order` make one. */
export interface Order {
  type: (typeof orderTypes)[number];
  /** Where to go or wander. */
  goal?: Goal;
  /** Whether to go as near as it can to a goal that is cut off. */
  nearest?: boolean;
  /** With this, all that begin the same order in one frame go as a group. */
  group?: Formation;
  /** The one to follow, or those to flee. */
  agents?: readonly Agent[];
  /** The stops of a patrol, or the places to flee. */
  places?: readonly Place[];
  nextStop?: number;
  /** In tiles: how near to follow, or how far to flee. */
  distance?: number;
  /** Whether a follower needs only to see its leader. */
  sight?: boolean;
}

export const Order = {
  go(to: Goal | Place, nearest = false): Order {
    return { type: "go", goal: goalOf(to), nearest };
  },
  goTogether(to: Goal | Place, formation: Formation = {}, nearest = false): Order {
    return { type: "go", goal: goalOf(to), nearest, group: formation };
  },
  /** Stay near a leader with no wall between; or with `sight`, with nothing that blocks sight. */
  follow(leader: Agent, within = 1, sight = false): Order {
    return { type: "follow", agents: [leader], distance: within, sight };
  },
  patrol(stops: readonly Place[], firstStop = 0): Order {
    return { type: "patrol", places: stops, nextStop: firstStop };
  },
  /** Run from these agents and places whenever one is nearer than `distance`. */
  flee(agents: readonly Agent[], distance: number, places: readonly Place[] = []): Order {
    return { type: "flee", agents, distance, places };
  },
  /** Stroll about a goal's tiles. Add `agents` and `distance` to have it flee meanwhile. */
  wander(home: Goal | Place): Order {
    return { type: "wander", goal: goalOf(home) };
  },
  stop(): Order {
    return { type: "stop" };
  },
  /** Stand still, and never be pushed. */
  hold(): Order {
    return { type: "hold" };
  },
};

const formation: Layout<Formation> = converted(
  struct({
    shape: choice(shapes),
    facingX: int,
    facingY: int,
    abreast: int,
    hasOffset: truth,
    offsetX: int,
    offsetY: int,
  }),
  ({ shape, facingX, facingY, abreast, hasOffset, offsetX, offsetY }): Formation => ({
    shape,
    abreast,
    ...((facingX !== 0 || facingY !== 0) && { facing: [facingX, facingY] }),
    ...(hasOffset && { offset: [offsetX, offsetY] }),
  }),
  ({ shape, facing, abreast, offset }: Formation) => ({
    shape,
    facingX: facing?.[0],
    facingY: facing?.[1],
    abreast,
    hasOffset: offset !== undefined,
    offsetX: offset?.[0],
    offsetY: offset?.[1],
  }),
);

export const order: Layout<Order> = converted(
  struct({
    type: choice(orderTypes),
    nearest: truth,
    goal,
    agents: slice(agent),
    places: slice(place),
    distance: real,
    sight: truth,
    nextStop: int,
    together: truth,
    group: formation,
  }),
  ({ goal: to, together, group, ...rest }): Order => ({
    ...rest,
    ...(to.parts.length > 0 && { goal: to }),
    ...(together && { group }),
  }),
  (given: Order) => {
    if (!given.type) throw new WayfareError("that is not an order: make one with Order.go()");
    return { ...given, together: given.group !== undefined };
  },
);
