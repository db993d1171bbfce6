import { Crowd, handleOf } from "./crowd.js";
import { Grid } from "./grid.js";
import {
  answer,
  big,
  converted,
  indexAmong,
  int,
  list,
  options,
  pointer,
  put,
  putAll,
  putBytes,
  putText,
  readAll,
  real,
  run,
  struct,
  text,
  truth,
  whole,
} from "./layout.js";
import { allocate, c, call, check, fetchList, memory } from "./module.js";
import { agent, type Agent } from "./orders.js";
import { Owner } from "./owner.js";
import { countOf, place, type Place, type Places, putPlaces } from "./places.js";
import {
  type AgentEvent,
  counts,
  type Counts,
  event,
  holdup,
  type Holdup,
  queue,
  type Queue,
} from "./reports.js";
import { changeSettings, readSettings, type Settings } from "./settings.js";
import {
  type Afterwards,
  afterwardsNames,
  leaver,
  newcomer,
  spawner,
  type Spawner,
  spawnOptions,
  type SpawnOptions,
} from "./spawning.js";

/** The bodies of one kind of solid agent. All but `passesThrough` matter only when they steer. */
export interface Body {
  passesThrough: boolean;
  /** In tiles, from 0.05. With null, it follows the grid's body width. */
  radius: number | null;
  /** In tiles a second squared, from 0.1. With null, it follows the speed. */
  acceleration: number | null;
  /** From 0.01 to 100. The lighter of two gives way more. */
  weight: number;
}

const zeroForNull = converted(
  real,
  (value) => value || null,
  (value: number | null) => value ?? 0,
);
const bodyOptions = options({
  passesThrough: truth,
  radius: zeroForNull,
  acceleration: zeroForNull,
  weight: real,
});
const kind = struct({ speed: real, name: text });

/** A navigator at one moment, in memory. Navigator.checkpoint() makes one. */
export class Checkpoint extends Owner {
  /** @internal */
  constructor() {
    super(c.wayfare_checkpoint_destroy);
  }
}

function gridOf(navigator: bigint, number: number): Grid {
  return new Grid(answer(big, (at) => c.wayfare_navigator_grid(navigator, whole(number), at)));
}

function bytesOf(given: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(given) ? given : new Uint8Array(given);
}

/** Plans agents' routes within a budget, re-plans when tiles change, and moves the agents. */
export class Navigator extends Crowd {
  /** By kind. Each is made once, so that findPath() keeps its guides. */
  readonly #grids: (Grid | undefined)[] = [];

  /** Its first kind of agent, number 0, walks on `grid`. */
  constructor(grid: Grid, settings?: Partial<Settings>);
  /** @internal */
  constructor(handle: bigint);
  constructor(grid: Grid | bigint, settings: Partial<Settings> = {}) {
    super(c.wayfare_navigator_destroy);
    const handle =
      typeof grid === "bigint"
        ? grid
        : answer(big, (at) => c.wayfare_navigator_create(grid.handle, 0, at));
    const first = typeof grid === "bigint" ? gridOf(handle, 0) : grid;
    this.#grids.push(first);
    this.own(handle, 64 * first.width * first.height);
    this.set(settings);
  }

  /** Runs a `.pack` file from the simulator, with its grids, settings, agents and spawners. */
  static load(pack: Uint8Array | ArrayBuffer): Navigator {
    const bytes = bytesOf(pack);
    return new Navigator(
      answer(big, (at) => c.wayfare_navigator_load(putBytes(bytes), bytes.length, 1, at)),
    );
  }

  /** Runs one frame: reads the grids' edits, plans within the budget, and walks the agents. */
  advance(seconds: number): void {
    check(c.wayfare_navigator_advance(this.handle, seconds));
  }

  /** What happened in the last frame. */
  events(): AgentEvent[] {
    return list(event, (...to) =>
      c.wayfare_navigator_event_details(this.handle, event.size, ...to),
    );
  }

  counts(): Counts {
    return answer(counts, (at) => c.wayfare_navigator_counts(this.handle, counts.size, at));
  }

  settings(): Settings {
    return readSettings(this.handle);
  }

  /** Changes some settings together, while agents walk. */
  set(changes: Partial<Settings>): void {
    changeSettings(this.handle, changes);
  }

  /** Adds a kind of agent with its own grid, of the same size, and returns its number. */
  addKind(grid: Grid): number {
    const number = answer(int, (at) => c.wayfare_navigator_add_kind(this.handle, grid.handle, at));
    this.#grids[number] = grid;
    return number;
  }

  /** Also removes its agents and spawners. The numbers of later kinds fall by one. */
  removeKind(number: number): void {
    check(c.wayfare_navigator_remove_kind(this.handle, whole(number)));
    this.#grids.splice(number, 1);
  }

  /** Each kind's name in its pack, and the speed of its agents that are spawned. */
  kinds(): { name: string; speed: number }[] {
    return list(kind, (...to) => c.wayfare_navigator_kinds(this.handle, ...to));
  }

  setKindSpeed(number: number, speed: number): void {
    check(c.wayfare_navigator_set_kind_speed(this.handle, whole(number), speed));
  }

  /** The grid that a kind walks on, to edit. */
  grid(number = 0): Grid {
    const known = this.#grids[number];
    if (known && !known.isDisposed) return known;
    return (this.#grids[number] = gridOf(this.handle, number));
  }

  body(number = 0): Body {
    return bodyOptions.get((...to) => c.wayfare_navigator_body(this.handle, whole(number), ...to));
  }

  /** What you leave out goes back to its default. */
  setBody(number: number, body: Partial<Body>): void {
    run(() => {
      const given = bodyOptions.put(c.wayfare_body_defaults, body);
      return c.wayfare_navigator_set_body(this.handle, whole(number), given);
    });
  }

  /** Opens or shuts a door for every kind. It throws if no door has this name. */
  setDoorOpen(name: string, open: boolean): void {
    run(() => c.wayfare_navigator_set_door_open(this.handle, putText(name), Number(open)));
  }

  /** Adds agents with goals. Solid agents that find no room are left out. */
  spawn(count: number, given: SpawnOptions = {}): Agent[] {
    return call(() => {
      const at = allocate(Math.max(whole(count), 0) * agent.size);
      const how = spawnOptions.put(c.wayfare_spawn_defaults, given);
      const ask = (added: number): number =>
        c.wayfare_navigator_spawn(this.handle, how, at, count, added);
      return readAll(agent, at, answer(pointer, ask));
    });
  }

  /** For an agent that is to leave, give its order after this. */
  setAfterwards(one: Agent, afterwards: Afterwards): void {
    const number = indexAmong(afterwardsNames, afterwards);
    check(c.wayfare_agent_set_afterwards(this.handle, handleOf(one), number));
  }

  setTowns(towns: Places): void {
    run(() => c.wayfare_navigator_set_towns(this.handle, putPlaces(towns), countOf(towns)));
  }

  spawners(): ReturnType<typeof spawner.read>[] {
    return list(spawner, (...to) => c.wayfare_navigator_spawners(this.handle, ...to));
  }

  setSpawners(all: readonly Spawner[]): void {
    run(() => c.wayfare_navigator_set_spawners(this.handle, putAll(spawner, all), all.length));
  }

  /** The agents that spawners added in the last frame. */
  newcomers(): { agent: Agent; spawner: number }[] {
    return list(newcomer, (...to) => c.wayfare_navigator_newcomers(this.handle, ...to));
  }

  /** The agents that left at their goals in the last frame. */
  leavers(): { agent: Agent; costPaid: number }[] {
    return list(leaver, (...to) => c.wayfare_navigator_leavers(this.handle, ...to));
  }

  /** What solid agents are waiting for. It is counted four times a second. */
  queues(): Queue[] {
    return list(queue, (...to) => c.wayfare_navigator_queues(this.handle, ...to));
  }

  /** The waits that the last frame found to have ended. */
  holdups(): Holdup[] {
    return list(holdup, (...to) => c.wayfare_navigator_holdups(this.handle, ...to));
  }

  /** From now on, records where agents walk even while congestion is off. */
  recordTraffic(): void {
    check(c.wayfare_navigator_record_traffic(this.handle));
  }

  /** How busy a tile has been recently, from 0 to 1. */
  traffic(tile: Place): number {
    return answer(real, (at) => c.wayfare_navigator_traffic(this.handle, put(place, tile), at));
  }

  /** Its whole state, with its grids. Without plans it is far smaller, and agents plan again. */
  snapshot({ plans = true } = {}): Uint8Array {
    return call(() => {
      const [at, size] = fetchList(1, (...to) =>
        c.wayfare_navigator_snapshot(this.handle, Number(plans), ...to),
      );
      return new Uint8Array(memory.buffer, at, size).slice();
    });
  }

  /** Overwrites this navigator and its grids. The bytes may come from a stranger. */
  restore(snapshot: Uint8Array | ArrayBuffer, { plans = true } = {}): void {
    const bytes = bytesOf(snapshot);
    run(() =>
      c.wayfare_navigator_restore(this.handle, Number(plans), putBytes(bytes), bytes.length),
    );
    this.#forgetKinds();
  }

  /** The same state in memory, quick enough for every frame. Pass an old one to overwrite it. */
  checkpoint(into: Checkpoint = new Checkpoint()): Checkpoint {
    const handle = answer(big, (at) => c.wayfare_navigator_checkpoint(this.handle, at));
    into.own(handle, 2 ** 18 + 256 * this.counts().total);
    return into;
  }

  /** Goes back to a checkpoint, and from there goes on exactly as it did before. */
  rewind(checkpoint: Checkpoint): void {
    check(c.wayfare_navigator_rewind(this.handle, checkpoint.handle));
    this.#forgetKinds();
  }

  /** A number for lockstep games to compare. It is the same on any machine, in any language. */
  stateHash(): bigint {
    return answer(big, (at) => c.wayfare_navigator_state_hash(this.handle, at));
  }

  /** The first kind always keeps its grid, but the others may have been others then. */
  #forgetKinds(): void {
    this.#grids.length = 1;
  }
}
