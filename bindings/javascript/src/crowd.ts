// The part of a Navigator that is about its agents.

import {
  answer,
  big,
  bigOf,
  list,
  put,
  putAll,
  readAll,
  real,
  run,
  truth,
  whole,
} from "./layout.js";
import { allocate, type AskForList, c, call, check, fetchList, WayfareError } from "./module.js";
import { agent, type Agent, type Agents, type Goal, order, Order } from "./orders.js";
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
  position,
  putPlaces,
  readPositions,
  rect,
  type Rect,
  roomFor,
  vector,
} from "./places.js";
import { agentPosition, type AgentState, type AgentStatus, status } from "./reports.js";

/** An agent as an argument of C. */
export function handleOf(one: Agent): bigint {
  return call(() => big.read(put(agent, one)));
}

function listAgents(ask: AskForList): Float64Array {
  return call(() => {
    const [at, count] = fetchList(agent.size, ask);
    return new Float64Array(count).map((_, i) => agent.read(at + i * agent.size));
  });
}

function checkOneEach(agents: ArrayLike<Agent>, count: number): void {
  if (count !== agents.length) throw new WayfareError("there must be one value for each agent");
}

function pointOf(numbers: Float64Array): Point {
  return [numbers[0], numbers[1], numbers[2]];
}

/**
 * A navigator's agents. A call that reads many takes all of agents() by default. It can write
 * `into` an array of yours, and then returns the part that it has filled.
 */
export abstract class Crowd extends Owner {
  /** Adds an agent with no order. Its speed is in cost units a second. At 0, it is driven. */
  add(at: Place, speed = 1, kind = 0): Agent {
    return answer(agent, (added) =>
      c.wayfare_agent_add(this.handle, whole(kind), put(place, at), speed, added),
    );
  }

  remove(one: Agent): void {
    check(c.wayfare_agent_remove(this.handle, handleOf(one)));
  }

  contains(one: Agent): boolean {
    return answer(truth, (at) => c.wayfare_navigator_contains(this.handle, handleOf(one), at));
  }

  /** Whether an agent could be added on exactly this tile now. */
  hasRoom(tile: Place, kind = 0): boolean {
    return answer(truth, (at) =>
      c.wayfare_navigator_has_room(this.handle, whole(kind), put(place, tile), at),
    );
  }

  /** Keeps a number of your own with an agent, which its status gives back. */
  setTag(one: Agent, tag: number | bigint): void {
    const number = typeof tag === "bigint" ? tag : bigOf(tag);
    check(c.wayfare_agent_set_tag(this.handle, handleOf(one), number));
  }

  /** All of them, oldest first. */
  agents(): Float64Array {
    return listAgents((...to) => c.wayfare_navigator_agents(this.handle, ...to));
  }

  agentsIn(area: Rect): Float64Array {
    return listAgents((...to) =>
      c.wayfare_navigator_agents_in(this.handle, put(rect, area), ...to),
    );
  }

  /** Those within a straight distance on the same level, nearest first. */
  agentsNear(at: Place, distance: number): Float64Array {
    return listAgents((...to) =>
      c.wayfare_navigator_agents_near(this.handle, put(position, at), distance, ...to),
    );
  }

  /** The nearest on the same level, of those that suit. */
  nearestAgent(at: Place, suits?: (other: Agent) => boolean): Agent | undefined {
    if (suits) return this.agentsNear(at, Infinity).find((other) => suits(other));
    const ask = (found: number): number =>
      c.wayfare_navigator_nearest_agent(this.handle, put(position, at), 0, 0, found);
    return answer(agent, ask) || undefined;
  }

  /** Gives an order, in place of all that the agents had. */
  give(agents: Agents, given: Order): void {
    this.#with(agents, (...all) => c.wayfare_navigator_give(...all, put(order, given)));
  }

  /** Gives an order to begin when they have finished those that they have. */
  queue(agents: Agents, given: Order): void {
    this.#with(agents, (...all) => c.wayfare_navigator_queue(...all, put(order, given)));
  }

  /** With `nearest`, they go as near as they can to a goal that is cut off. */
  send(agents: Agents, to: Goal | Place, nearest = false): void {
    this.give(agents, Order.go(to, nearest));
  }

  /** Sends each agent to a tile of its own. */
  sendEach(agents: ArrayLike<Agent>, goals: Places, nearest = false): void {
    checkOneEach(agents, countOf(goals));
    this.#with(agents, (...all) =>
      c.wayfare_navigator_send(...all, putPlaces(goals), Number(nearest)),
    );
  }

  follow(agents: Agents, leader: Agent, within = 1): void {
    this.give(agents, Order.follow(leader, within));
  }

  patrol(agents: Agents, stops: readonly Place[]): void {
    this.give(agents, Order.patrol(stops));
  }

  stop(agents: Agents): void {
    this.give(agents, Order.stop());
  }

  /** Like stop(), but they are never pushed until their next order. */
  hold(agents: Agents): void {
    this.give(agents, Order.hold());
  }

  /** The present order, and then the queue. */
  orders(one: Agent): Order[] {
    return list(order, (...to) => c.wayfare_agent_orders(this.handle, handleOf(one), ...to));
  }

  /** Has an agent plan its route again, ahead of other agents. */
  replan(one: Agent): void {
    check(c.wayfare_agent_replan(this.handle, handleOf(one)));
  }

  setSpeed(one: Agent, speed: number): void {
    this.setSpeeds([one], [speed]);
  }

  setSpeeds(agents: ArrayLike<Agent>, speeds: ArrayLike<number>): void {
    checkOneEach(agents, speeds.length);
    this.#with(agents, (...all) => c.wayfare_navigator_set_speeds(...all, putAll(real, speeds)));
  }

  /** A paused agent keeps its room, its order and its progress. */
  setPaused(one: Agent, paused: boolean): void {
    check(c.wayfare_agent_set_paused(this.handle, handleOf(one), Number(paused)));
  }

  /** Your game moves a driven agent, and says where it is with report(). */
  setDriven(one: Agent, driven: boolean): void {
    check(c.wayfare_agent_set_driven(this.handle, handleOf(one), Number(driven)));
  }

  /** Where to draw an agent. */
  position(one: Agent): Point {
    return pointOf(this.positions([one]));
  }

  /** The x, y and level at which to draw each agent. */
  positions(agents: ArrayLike<Agent> = this.agents(), into?: Float64Array): Float64Array {
    return this.#positions(agents, c.wayfare_navigator_positions, into);
  }

  /** The x and y of each agent's velocity, in tiles a second. */
  velocities(agents: ArrayLike<Agent> = this.agents(), into?: Float64Array): Float64Array {
    return this.#vectors(agents, 2 * vector.size, 0, c.wayfare_navigator_motions, into);
  }

  /** The x and y of the way that each agent faces: of length 1, or zeros. */
  facings(agents: ArrayLike<Agent> = this.agents(), into?: Float64Array): Float64Array {
    return this.#vectors(agents, 2 * vector.size, vector.size, c.wayfare_navigator_motions, into);
  }

  states(agents: ArrayLike<Agent> = this.agents()): AgentState[] {
    return call(() => {
      const at = this.#read(agents, position.size, c.wayfare_navigator_positions);
      return readAll(agentPosition, at, agents.length).map(({ state }) => state);
    });
  }

  status(one: Agent): AgentStatus {
    return this.statuses([one])[0];
  }

  statuses(agents: ArrayLike<Agent> = this.agents()): AgentStatus[] {
    const ask: Batch = (navigator, first, count, out) =>
      c.wayfare_navigator_statuses(navigator, first, count, status.size, out);
    return call(() => readAll(status, this.#read(agents, status.size, ask), agents.length));
  }

  /** The line that an agent will walk from where it is, and the tiles of that route. */
  route(one: Agent): Line & { tiles: Int32Array } {
    const handle = handleOf(one);
    return {
      ...listLine((...to) => c.wayfare_agent_route(this.handle, handle, ...to)),
      tiles: listTiles((...to) => c.wayfare_agent_route_tiles(this.handle, handle, ...to)),
    };
  }

  /** Moves an agent, and returns where it has landed. A position in a wall is ignored. */
  report(one: Agent, at: Place): Point {
    return pointOf(this.reportEach([one], [at]));
  }

  reportEach(agents: ArrayLike<Agent>, positions: Places, into?: Float64Array): Float64Array {
    checkOneEach(agents, countOf(positions));
    const ask: Batch = (navigator, first, count, landed) =>
      c.wayfare_navigator_report(navigator, first, count, putPlaces(positions, position), landed);
    return this.#positions(agents, ask, into);
  }

  /** The position to steer an agent towards. With no route, it is the agent's own. */
  nextWaypoint(one: Agent): Point {
    return pointOf(this.nextWaypoints([one]));
  }

  nextWaypoints(agents: ArrayLike<Agent> = this.agents(), into?: Float64Array): Float64Array {
    return this.#positions(agents, c.wayfare_navigator_next_waypoints, into);
  }

  /** The nearest velocity with which a driven agent touches nothing for a tenth of a second. */
  safeVelocity(one: Agent, wanted: ArrayLike<number>): [x: number, y: number] {
    const [x, y] = this.safeVelocities([one], wanted);
    return [x, y];
  }

  /** `wanted` has an x and a y for each agent. */
  safeVelocities(
    agents: ArrayLike<Agent>,
    wanted: ArrayLike<number>,
    into?: Float64Array,
  ): Float64Array {
    checkOneEach(agents, wanted.length / 2);
    const ask: Batch = (navigator, first, count, safe) =>
      c.wayfare_navigator_safe_velocities(navigator, first, count, putAll(real, wanted), safe);
    return this.#vectors(agents, vector.size, 0, ask, into);
  }

  #with(agents: Agents, ask: (navigator: bigint, first: number, count: number) => number): void {
    const all = typeof agents === "object" ? agents : [agents];
    run(() => ask(this.handle, putAll(agent, all), all.length));
  }

  /** Returns the address of what was written for each agent. */
  #read(agents: ArrayLike<Agent>, size: number, ask: Batch): number {
    const out = allocate(agents.length * size);
    this.#with(agents, (...all) => ask(...all, out));
    return out;
  }

  #positions(agents: ArrayLike<Agent>, ask: Batch, into?: Float64Array): Float64Array {
    const numbers = roomFor(3 * agents.length, into);
    return call(() =>
      readPositions(this.#read(agents, position.size, ask), agents.length, numbers),
    );
  }

  #vectors(
    agents: ArrayLike<Agent>,
    size: number,
    offset: number,
    ask: Batch,
    into?: Float64Array,
  ): Float64Array {
    const numbers = roomFor(2 * agents.length, into);
    return call(() => {
      const at = this.#read(agents, size, ask) + offset;
      for (let i = 0; i < numbers.length; ++i)
        numbers[i] = real.read(at + (i >> 1) * size + (i % 2) * real.size);
      return numbers;
    });
  }
}

/** A function of C that writes one item for each of some agents. */
type Batch = (navigator: bigint, first: number, count: number, out: number) => number;
