// tests/bindings/cpp/tour.cpp in TypeScript. It must print the same lines.

import { readFileSync } from "node:fs";
import * as wayfare from "wayfare";
import { type Agent, Goal, Grid, Navigator, Order, type Rect, type Route } from "wayfare";

const west = [2, 14];
const east = [38, 3];

function rect(x: number, y: number, width: number, height: number, level = 0): Rect {
  return { x, y, width, height, level };
}

function say(label: string, ...values: (number | boolean | bigint | undefined)[]): void {
  const word = (value: number) => (value === Infinity ? "none" : Math.floor(value * 1000 + 0.5));
  console.log([label, ...values.map(Number).map(word)].join(" "));
}

function sayRoute(label: string, { status, cost, path, expanded, algorithm }: Route): void {
  say(label, status === "found", cost, path.length / 3, expanded, algorithm === "astar");
}

function build(): Grid {
  const grid = new Grid(40, 30, { cost: 2.5, levels: 2, rubble: 2 });
  grid.fill(rect(20, 0, 1, 30), Infinity);
  grid.fill(rect(0, 14, 40, 2), 1);
  grid.assign(rect(0, 0, 3, 1, 1), new Float32Array([1.5, 4, 0]));
  grid.fillTolls(rect(5, 12, 3, 6), 4);
  grid.setTolls(rect(30, 2, 2, 1), [3, 7.25]);
  grid.setBreakCost(rect(20, 4, 1, 1), 6);
  grid.setBreakCosts(rect(20, 5, 1, 2), [9, 0]);
  grid.setSight(rect(10, 20, 2, 2), "blocked");
  grid.setOneWay(rect(25, 14, 3, 1), "east");
  grid.setLink({ name: "stairs", from: [2, 2], to: [0, 0, 1], cost: 3 });
  grid.setLink({ name: "tünnel", from: [18, 28], to: [22, 28], cost: 9, oneWay: true });
  grid.setDoor({ name: "gate", area: rect(20, 14, 1, 2), openingCost: 40 });
  const timetable = { openFor: 1, shutFor: 0.5, offset: 0.25 };
  grid.setDoor({ name: "hatch", area: rect(30, 20, 1, 3), timetable });

  // prettier-ignore
  say("tiles", grid.ground([6, 14]), grid.cost([6, 14]), grid.toll([31, 2]),
    grid.breakCost([20, 5]), grid.sight([10, 20]) === "blocked", grid.blocksSight([9, 20]),
    grid.oneWay([26, 14]) === "east", grid.ground([1, 0, 1]));
  const link = grid.links()[1];
  say("link", link.to[0], link.cost, link.oneWay, link.name === "tünnel");
  const [gate, { area, open, timetable: times, name }] = grid.doors();
  say("door", area.height, open, times?.shutFor, times?.offset, gate.openingCost, name === "hatch");
  return grid;
}

function findRoutes(grid: Grid): void {
  const first = wayfare.findPath(grid, west, east, { algorithm: "astar", weight: 1.5 });
  sayRoute("route", first);
  say("middle", ...first.path.subarray(27, 30));
  say("promise", wayfare.promiseOf(grid, { weight: 1.5 }));
  const { cost, points } = wayfare.smooth(grid, first.path, "bezier");
  say("curve", cost, points.length / 3, points[6], points[7]);

  const search = new wayfare.Search(grid, { algorithm: "blocks" });
  search.prepare();
  search.start(west, [east, [1, 0, 1]]);
  while (!search.advance(50));
  sayRoute("cheapest", search.result());
  sayRoute("via", search.routeVia([west, [9, 27], east]));

  const version = grid.version;
  grid.fill(rect(12, 13, 1, 4), Infinity);
  const [{ area, cheaper, dearer }] = grid.changesSince(version);
  say("edit", area.x, area.height, cheaper, dearer, wayfare.priceSteps(grid, first.path));
  search.mend(west, east, first.path);
  while (!search.advance());
  sayRoute("mended", search.result());

  const scheduler = new wayfare.Scheduler(grid);
  scheduler.cancel(scheduler.request(west, east));
  const ticket = scheduler.request(west, [20, 1], { nearest: true }, "urgent");
  let frames = 1;
  while (scheduler.advance(100) > 0) ++frames;
  say("frames", frames, scheduler.answered()[0] === ticket);
  sayRoute("nearest", scheduler.take(ticket)!);

  const field = new wayfare.FlowField(grid, Goal.area(rect(30, 25, 2, 2)).within(1.5));
  const ready = field.advance();
  say("next", ...field.next(west));
  say("field", ready, field.costFrom(west), field.costFrom([20, 1]));
}

function ask(grid: Grid): void {
  const places = [west, [1, 0, 1], [9, 27]];
  const others = [east, [20, 1]];
  const costs = wayfare.routeCosts(grid, places, others);
  say("costs", costs[0][0], costs[1][1], costs[2][0]);
  const search = new wayfare.RouteCostSearch(grid, others, places);
  let frames = 1;
  while (!search.advance(200)) ++frames;
  say("sliced", frames, search.result()[0][2]);
  say("cut off", ...wayfare.placesCutOff(grid, rect(2, 2, 1, 1), places, others));
  const reach = wayfare.tilesWithin(grid, west, 6);
  const last = reach[reach.length - 1];
  say("reach", reach.length, last.tile[0], last.parent[1], last.cost);
  say("first stop", ...wayfare.bestOrder(grid, east, places, [2, 3]).subarray(0, 3));
  const { cost, edges } = wayfare.connect(grid, places);
  say("roads", cost, edges.length, edges[3].from[0], edges[3].to[1]);
  say("connected", grid.connected(west, east), grid.connected(west, [20, 1]));

  const scale = new wayfare.WorldScale(32, -16, [8, 100]);
  say("scale", scale.toMap(50, 20)[0], scale.toWorld([3, 2])[1], scale.tileAt(50, 21)[1]);
}

type Cast = Record<"guard" | "archer" | "player", Agent>;

function populate(navigator: Navigator): Cast {
  const cartGrid = navigator.grid().copy();
  cartGrid.setOptions({ bodyWidth: 2, wallClearance: 0.5 });
  // prettier-ignore
  say("removed", cartGrid.removeLink("stairs"), cartGrid.removeDoor("hatch"),
    cartGrid.removeDoor("hatch"), cartGrid.setDoorOpen("gate", true));
  navigator.addKind(cartGrid);
  navigator.removeKind(navigator.addKind(cartGrid));
  navigator.setKindSpeed(0, 14);
  navigator.setBody(1, { radius: 0.75, weight: 3 });
  navigator.set({ weight: 1.25, steer: true, budget: 3000 });
  const kinds = navigator.kinds();
  const { weight, steer } = navigator.settings();
  say("set up", kinds.length, kinds[0].speed, navigator.body(1).radius!, weight, steer);

  const guard = navigator.add([18, 4], 9);
  const archer = navigator.add([3, 20], 12);
  const player = navigator.add([4, 25], 0);
  // prettier-ignore
  navigator.send(guard, Goal.anyOf([[39, 29], [23, 4]]));
  navigator.give(archer, Order.follow(guard, 6, true));
  navigator.setTag(archer, 41);
  navigator.setDriven(player, true);
  navigator.sendEach([player], [[15, 25]]);
  const squad = [8, 9, 10, 11].map((x) => navigator.add([x, 8], 10));
  navigator.give(squad, Order.goTogether([14, 22], { shape: "box", facing: [1, 0], abreast: 2 }));
  // prettier-ignore
  navigator.queue(squad, Order.patrol([[3, 3], [3, 9]], 1));
  const graze = { ...Order.wander(Goal.tile([12, 26]).within(3)), agents: [player], distance: 4 };
  navigator.give(navigator.add([12, 26], 8), graze);
  navigator.give(navigator.add([30, 10], 8), Order.flee([], 5, [[31, 10]]));
  const cart = navigator.add([24, 20], 16, 1);
  navigator.setAfterwards(cart, "leaves");
  navigator.send(cart, Goal.tile([34, 26]).inSight(3));
  navigator.hold(navigator.add([16, 16]));
  navigator.remove(navigator.add([17, 17]));
  navigator.setTowns(new Int32Array([5, 5, 0, 35, 25, 0]));
  navigator.spawn(3, { afterwards: "roams_towns", seed: 5 });
  navigator.spawn(24, { at: [16, 14], scatter: 3, to: east, speed: 20 });
  const waves = { every: 20, count: 2, total: 9, speedSpread: 0.25, seed: 7 };
  const orders = [Order.go([28, 3])];
  navigator.setSpawners([{ area: rect(24, 8, 2, 3), to: [28, 8], orders, ...waves }]);
  navigator.recordTraffic();

  const [march, patrol, ...rest] = navigator.orders(squad[0]);
  // prettier-ignore
  say("orders", 2 + rest.length, march.goal?.parts[0].y, march.group?.abreast,
    march.group?.facing?.[0], patrol.places?.[1][1], patrol.nextStop,
    navigator.orders(archer)[0].agents?.[0] === guard, navigator.orders(cart)[0].goal?.range);
  return { guard, archer, player };
}

function play(navigator: Navigator, { player }: Cast, frames: number): void {
  let [planned, ended, cameAndWent, delays] = [0, 0, 0, 0];
  for (let frame = 0; frame < frames; ++frame) {
    const at = navigator.position(player);
    const next = navigator.nextWaypoint(player);
    const [x, y] = navigator.safeVelocity(player, [next[0] - at[0], next[1] - at[1]]);
    navigator.report(player, [at[0] + x / 8, at[1] + y / 8]);
    navigator.advance(1 / 60);
    for (const { type, plan, waited, tile, outcome, goalIndex } of navigator.events()) {
      if (type === "planned" && plan.reason === "new_goal") planned += plan.cost + plan.expanded;
      if (type === "set_off") planned += waited;
      if (type === "broke") ended += 100 * tile[1];
      if (outcome === "reached") ended += 1 + goalIndex;
    }
    for (const one of navigator.newcomers()) cameAndWent += 1000 * (one.spawner + 1);
    for (const one of navigator.leavers()) cameAndWent += one.costPaid;
    for (const one of navigator.holdups()) delays += one.lasted + one.lost + one.place[0];
    for (const one of navigator.queues())
      delays += one.waiting.length + one.lost + one.passed + one.place[1];
  }
  const counts = navigator.counts();
  say("played", planned, ended, cameAndWent, delays);
  say("counts", counts.seconds, counts.work, counts.total, counts.moving, counts.arrived);
  console.log(`hash ${navigator.stateHash()}`);
}

function look(navigator: Navigator, cast: Cast): void {
  const [archer, guard] = navigator.statuses([cast.archer, cast.guard]);
  // prettier-ignore
  say("archer", archer.location[0], navigator.velocities([cast.archer])[1], archer.tile[1],
    archer.speed, archer.costPaid, archer.tag, archer.order === "follow",
    navigator.states([cast.archer])[0] === "moving", archer.outcome !== undefined);
  say("guard", guard.paused, guard.driven, guard.goal[0], guard.breaks?.[1] ?? 0);
  const { cost, points, tiles } = navigator.route(cast.player);
  say("its route", cost, points.length / 3, points.at(-3), tiles.length / 3);
  say("drawn", ...navigator.positions().subarray(15, 17));
  const isTagged = (one: Agent) => navigator.status(one).tag === 41n;
  // prettier-ignore
  say("found", navigator.agentsIn(rect(0, 0, 20, 30)).length,
    navigator.agentsNear([19, 14], 4.5).length, navigator.nearestAgent([5, 25]) === cast.player,
    navigator.nearestAgent([5, 25], isTagged) === cast.archer, navigator.contains(cast.guard),
    navigator.hasRoom([16, 16]), navigator.traffic([19, 14]));
  const [{ area, every, total, sent, seed, orders }] = navigator.spawners();
  say("spawner", area.height, every, total, sent, seed, orders[0].goal?.parts[0].y);
}

const grid = build();
findRoutes(grid.copy());
ask(grid);

const navigator = new Navigator(grid);
const cast = populate(navigator);
play(navigator, cast, 40);
look(navigator, cast);
const checkpoint = navigator.checkpoint();
navigator.setDoorOpen("gate", false);
navigator.setPaused(cast.guard, true);
navigator.setSpeed(cast.archer, 5);
navigator.replan(cast.archer);
grid.clearTolls();
play(navigator, cast, 20);
look(navigator, cast);
navigator.rewind(checkpoint);
play(navigator, cast, 100);

const other = new Navigator(new Grid(1, 1));
other.restore(navigator.snapshot());
play(other, cast, 20);

for (const name of process.argv.slice(2)) {
  const level = Navigator.load(readFileSync(name));
  for (let frame = 0; frame < 120; ++frame) level.advance(1 / 60);
  console.log(`${level.kinds()[1].name} ${level.stateHash()}`);
}
