// What is particular to JavaScript: loose values, typed arrays and garbage collection.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findPath, Goal, Grid, Navigator, Order, Search, tilesWithin, WayfareError } from "wayfare";

test("any sort of array gives the same grid, with any of the usual marks for a wall", () => {
  for (const wall of [0, -1, NaN, Infinity]) {
    for (const row of [[1, wall, 2.5], new Float32Array([1, wall, 2.5])])
      assert.deepEqual([...Grid.from([row]).read("ground")], [1, Infinity, 2.5]);
  }
});

test("findPath() gives the best route before its guides are built, after, and under edits", () => {
  let seed = 1;
  const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  const grid = new Grid(150, 150, { cost: 3 });
  const plain = new Search(grid);
  const algorithms = new Set();
  for (let trip = 0; trip < 300; ++trip) {
    const area = { x: roll(150), y: roll(150), width: 1 + roll(40), height: 1 + roll(3) };
    if (trip % 4 === 0) grid.fill(area, [1, 6, Infinity][roll(3)]);
    const ends = [0, 1].map(() => [roll(150), roll(150)]);
    const route = findPath(grid, ...ends);
    assert.equal(route.cost, plain.routeVia(ends).cost);
    algorithms.add(route.algorithm);
  }
  assert.deepEqual([...algorithms], ["astar", "blocks"]);
});

test("findPath() follows edits and options", () => {
  const grid = new Grid(70, 70);
  for (const algorithm of ["astar", "blocks", "jps", "dstar-lite", "flow-field"]) {
    for (const cost of [1, 3, Infinity]) {
      grid.fill({ x: 35, y: 0, width: 1, height: 70 }, cost);
      assert.equal(findPath(grid, [0, 9], [69, 9], { algorithm }).cost, 68 + cost);
    }
  }
  assert.equal(findPath(grid, [0, 9], [69, 9], { nearest: true }).status, "partial");
  assert.equal(findPath(grid, [0, 9], [34, 9], { maxExpansions: 3 }).status, "limit_reached");
});

test("a position serves as a place, and a batch fills the array that it is given", () => {
  const navigator = new Navigator(new Grid(9, 5));
  const [chaser, prey] = [navigator.add([0, 0]), navigator.add([0, 0], 0)];
  navigator.report(prey, [6.5, 3.25]);
  navigator.send(chaser, navigator.position(prey));
  assert.deepEqual(navigator.status(chaser).goal, [7, 3, 0]);
  const room = new Float64Array(30);
  const filled = navigator.positions([prey, chaser], room);
  assert.deepEqual([filled.buffer === room.buffer, ...filled], [true, 6.5, 3.25, 0, 0, 0, 0]);
  navigator.sendEach(navigator.agents(), filled);
  assert.deepEqual(navigator.status(prey).goal, [0, 0, 0]);
});

test("every setting is changed and read back", () => {
  const navigator = new Navigator(new Grid(4, 4), { weight: 2 });
  const usual = navigator.settings();
  assert.deepEqual([usual.weight, usual.neighbours, usual.guideMemory], [2, 8, null]);
  const changes = { algorithm: "astar", neighbours: 4, turnCost: 1, guideMemory: 9, solid: true };
  navigator.set(changes);
  assert.deepEqual(navigator.settings(), { ...usual, ...changes });
  navigator.set(usual);
  assert.deepEqual(navigator.settings(), usual);
});

test("what is read can be given back", () => {
  const grid = new Grid(9, 9);
  grid.setLink({ name: "slide", from: [0, 0], to: [8, 8], oneWay: true });
  const timetable = { openFor: 1, shutFor: 2 };
  grid.setDoor({ name: "gate", area: { x: 4, y: 0, width: 1, height: 2 }, timetable });
  const navigator = new Navigator(grid);
  const [wolf, deer] = [navigator.add([1, 1]), navigator.add([5, 5])];
  navigator.give(deer, Order.flee([wolf], 4, [[8, 8]]));
  const orders = [Order.goTogether([2, 2], { facing: [0, 1], offset: [1, 0] })];
  navigator.setSpawners([{ area: grid.bounds(), to: [7, 7], orders }]);

  const before = navigator.stateHash();
  grid.setLink(grid.links()[0]);
  grid.setDoor(grid.doors()[0]);
  grid.setOptions(grid.options());
  navigator.setSpawners(navigator.spawners());
  navigator.give(deer, navigator.orders(deer)[0]);
  assert.equal(navigator.stateHash(), before);
});

test("misuse throws, names its cause and changes nothing", () => {
  const grid = new Grid(4, 4);
  const navigator = new Navigator(grid, { threads: undefined });
  const [agent] = navigator.spawn(2);
  const before = navigator.stateHash();
  const misuses = [
    [() => new Grid(9000, 1), /8192/],
    [() => new Grid(2.5, 1), /2.5 is not a whole number/],
    [() => new Grid(2, 1, { neighbors: 4 }), /"neighbors": use one of .*neighbours/],
    [() => Grid.from([[1, 1], [1]]), /one value for each/],
    [() => grid.fill({ x: 0, y: 0, w: 1, h: 1 }, 2), /undefined is not a whole number/],
    [() => grid.set([0, 0], "2"), /not a number/],
    [() => grid.set([0, 0], 1000), /0.01 to 600/],
    [() => grid.setLink({ from: [1, 1] }), /a place is/],
    [() => grid.setDoor({ area: grid.bounds(), opened: false }), /"opened"/],
    [() => findPath(grid, [0, NaN], [1, 1]), /NaN/],
    [() => findPath(grid, { x: 0, y: 0 }, [1, 1]), /a place is/],
    [() => findPath(grid, [0, 0], { x: 1, y: 1 }), /a place is/],
    [() => findPath(grid, [0, 0], [1, 1], { algorithm: "a*" }), /astar/],
    [() => navigator.set({ wieght: 2 }), /weight/],
    [() => navigator.set({ solid: "no" }), /boolean/],
    [() => navigator.send(agent, [4, 0]), /off the map/],
    [() => navigator.send(agent, Goal.anyOf([])), /at least one tile/],
    [() => navigator.give(agent, [1, 1]), /not an order/],
    [() => navigator.stop(undefined), /not an agent/],
    [() => navigator.stop([agent, 12345]), /no such agent/],
    [() => navigator.advance(), /seconds|time/],
    [() => navigator.spawn(-1), /count/],
    [() => navigator.sendEach([agent], []), /one value for each/],
    [() => navigator.positions([agent], new Float64Array(2)), /room for 3/],
    [() => navigator.restore(new Uint8Array(0)), /not a Wayfare snapshot/],
    [() => Navigator.load(new ArrayBuffer(9)), /not a Wayfare pack/],
  ];
  for (const [misuse, message] of misuses)
    assert.throws(misuse, (error) => error instanceof WayfareError && message.test(error.message));
  assert.equal(navigator.stateHash(), before);
});

test("refusals use up neither the stack nor the memory", () => {
  const grid = new Grid(4, 4);
  for (let i = 0; i < 20_000; ++i) assert.throws(() => grid.set([0, 0], 1000), WayfareError);
  assert.equal(findPath(grid, [0, 0], [3, 0]).cost, 3);
});

test("a navigator keeps a grid that has been disposed", () => {
  const grid = new Grid(9, 1);
  const navigator = new Navigator(grid);
  findPath(grid, [0, 0], [1, 0]);
  grid.dispose();
  assert.throws(() => findPath(grid, [0, 0], [1, 0]), { code: "stale_handle" });
  navigator.send(navigator.add([0, 0], 100), [8, 0]);
  for (let frame = 0; frame < 3; ++frame) navigator.advance(1);
  assert.deepEqual([...navigator.positions()], [8, 0, 0]);
});

test("a kind's grid is the one that it walks on, whatever kinds come and go", () => {
  const grids = [1, 2, 3].map((cost) => new Grid(2, 2, { cost }));
  const navigator = new Navigator(grids[0]);
  const costs = () => navigator.kinds().map((_, kind) => navigator.grid(kind).ground([0, 0]));
  grids.slice(1).forEach((grid) => navigator.addKind(grid));
  const start = navigator.checkpoint();
  navigator.removeKind(1);
  assert.equal(navigator.grid(1), grids[2]);
  navigator.rewind(start);
  assert.deepEqual(costs(), [1, 2, 3]);
  assert.equal(navigator.grid(), grids[0]);
  grids[0].dispose();
  assert.deepEqual(costs(), [1, 2, 3]);
});

test("lists and arguments may be larger than the scratch memory", () => {
  const grid = new Grid(400, 400);
  grid.assign(grid.bounds(), new Float32Array(160_000).fill(2));
  assert.equal(tilesWithin(grid, [0, 0], 1e6).length, 160_000);
  const navigator = new Navigator(grid);
  navigator.spawn(50_000, { at: [5, 6], to: [5, 6] });
  assert.deepEqual([...navigator.positions().subarray(-3)], [5, 6, 0]);
  const other = new Navigator(new Grid(1, 1));
  other.restore(navigator.snapshot());
  assert.equal(other.stateHash(), navigator.stateHash());
});

test("what is dropped is freed, though it adds up to more than WebAssembly can hold", async () => {
  for (let level = 0; level < 400; ++level) {
    const grid = new Grid(1024, 1024);
    assert.equal(findPath(grid, [0, 0], [9, 0]).cost, 9);
    await sleep(0);
  }
  assert.ok(process.memoryUsage().rss < 2 ** 30);
});
