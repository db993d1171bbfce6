// The page, in Chromium. What it saves is checked by the native program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { deflateSync } from 'node:zlib';

import { Tab, launch, nativeProgram, root, serve, site } from './browser.mjs';

const address = await serve();
const browser = await launch();
const work = fs.mkdtempSync(join(tmpdir(), 'wayfare-'));
after(async () => {
  await browser.close();
  fs.rmSync(work, { recursive: true });
});

const native = (...words) => execFileSync(nativeProgram, words, { encoding: 'utf8', stdio: 'pipe' });
const field = join(work, 'field.wayfare');
native('generate', field, '--kind', 'open', '--size', '30x20');

const small = ['/share/wayfare/examples/07-textbook-corridor.wayfare'];  // Quicker than the countryside.
const phone = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** A test with a browser profile and a folder of its own. With WAYFARE_SCREENSHOTS, it leaves pictures there. */
function inBrowser(name, options, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 800 }, ...options });
    context.setDefaultTimeout(20_000);
    const tabs = [];
    const open = async (where = address, words = small) => tabs[tabs.push(await Tab.open(context, where, words)) - 1];
    try {
      await body({ open, context, folder: fs.mkdtempSync(join(work, 'test-')) });
      assert.deepEqual(tabs.flatMap((tab) => tab.errors), []);
    } finally {
      const pictures = process.env.WAYFARE_SCREENSHOTS;
      if (pictures) await context.pages().at(-1)?.screenshot({ path: join(pictures, `${name.replace(/\W+/g, '-')}.png`) });
      await context.close();
    }
  });
}

async function opened(tab, name) {
  await tab.until((now, wanted) => now.name === wanted && now.dialog === '', name);
  return tab.settle();
}

async function onField(open) {
  const tab = await open();
  await tab.press('p');
  await tab.drop(field);
  await opened(tab, 'field.wayfare');
  return tab;
}

async function paintWall(tab, column) {
  await tab.click('Terrain wall');
  await tab.drag(await tab.tile(column, 0), await tab.tile(column, 16));
}

/** The walls of the open scene, as "x,y", read from a download. */
async function wallsOf(tab, folder) {
  await tab.press('Control+Shift+S');
  await tab.waitFor('dialog', 'Save');
  const [scene] = await tab.downloads(folder, 1, () => tab.press('Enter'));
  const map = join(fs.mkdtempSync(join(folder, 'walls-')), 'walls.map');
  native('convert', scene, map);
  const rows = fs.readFileSync(map, 'utf8').trim().split('\n').slice(4);
  return rows.flatMap((row, y) => [...row].flatMap((letter, x) => letter === '.' ? [] : `${x},${y}`));
}

const wallAt = (column) => Array.from({ length: 17 }, (_, row) => `${column},${row}`);

async function copyLink(tab, context) {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await tab.click('File', 'Copy a link');
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), tab.page.url());
  return tab.page.url();
}

/** A Tiled level of 4 x 2 with three walls, whose tileset and image are in another folder. */
function writeLevel(folder, name = 'città.tmx') {
  for (const inner of ['maps', 'art']) fs.mkdirSync(join(folder, inner), { recursive: true });
  fs.copyFileSync(join(root, 'tests/released/inn.edits.png'), join(folder, 'art/плитки.png'));
  fs.writeFileSync(join(folder, 'art/tiles.tsx'), `<tileset name="t" tilewidth="2" tileheight="2" tilecount="16"
      columns="16"><image source="плитки.png" width="32" height="2"/></tileset>`);
  const layer = (title, ids) => `<layer name="${title}" width="4" height="2"><data encoding="csv">${ids}</data></layer>`;
  fs.writeFileSync(join(folder, 'maps', name), `<map orientation="orthogonal" width="4" height="2" tilewidth="2"
      tileheight="2"><tileset firstgid="1" source="../art/tiles.tsx"/>
      ${layer('Ground', '2,2,2,2,2,2,2,2')}${layer('Collision', '0,1,1,0,0,0,1,0')}</map>`);
  return folder;
}

inBrowser('the first screen runs, and makes a link that opens', {}, async ({ open, context }) => {
  const tab = await open(address, []);
  const { size } = await tab.until((now) => now.agents.some((agent) => agent.cost_paid > 1));
  assert.deepEqual(size, [1024, 1024]);
  assert.equal(await tab.page.title(), 'countryside - Wayfare');
  assert.equal(await tab.page.isVisible('#cover'), false);
  await tab.press('p');
  const link = await copyLink(tab, context);
  await tab.page.close();
  assert.deepEqual((await (await open(link)).report()).size, size);
});

inBrowser('an agent goes round a painted wall, and the weight moves', {}, async ({ open, folder }) => {
  const tab = await onField(open);
  const stepUntil = async (holds) => {
    let now = await tab.report();
    for (let tick = 0; tick < 30 && !holds(now.agents[0].cost_ahead); ++tick) now = await tab.press('.');
    assert.ok(holds(now.agents[0].cost_ahead), JSON.stringify(now.agents));
  };
  await tab.click('Spawn tool');
  await tab.drag(await tab.tile(2, 10), await tab.tile(26, 10), 'right');
  await stepUntil((cost) => cost > 58 && cost <= 60);
  const [, grassGreen] = await tab.colourAt(await tab.tile(14, 4));
  await paintWall(tab, 14);
  await stepUntil((cost) => cost > 70);
  assert.ok((await tab.colourAt(await tab.tile(14, 4)))[1] < grassGreen - 40, 'the wall is drawn');
  await tab.press('Control+z');
  await stepUntil((cost) => cost < 60);
  await tab.press('Control+y');

  await tab.drag(await tab.control('Weight', 0.25), await tab.control('Weight', 0.99));
  assert.equal((await tab.report()).weight, 5);
  await tab.click('Spawn');
  assert.equal((await tab.report()).agents.length, 100);
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
});

inBrowser('the debugger steps through an example', {}, async ({ open }) => {
  const tab = await open();
  await tab.click('Examples', 'A concave trap');
  await tab.waitFor('name', 'A concave trap');
  await tab.press('p');
  await tab.press('Shift+Digit3');
  await tab.click('Step through', 'Close up');
  await tab.waitFor('idle', true);
  const picture = () => tab.page.screenshot({ clip: { x: 50, y: 100, width: 690, height: 600 } });
  const atFirst = await picture();
  for (let step = 0; step < 3; ++step) await tab.press('PageDown');
  await tab.waitFor('idle', true);
  assert.ok((await tab.report()).controls['Open list']);
  assert.ok(!atFirst.equals(await picture()), 'the steps are drawn');
});

inBrowser('a dropped folder opens as a level, which outlasts a reload and takes edits', {}, async ({ open, folder }) => {
  const tab = await open();
  await tab.drop(writeLevel(join(folder, 'game')));
  const level = await opened(tab, 'città.tmx');
  assert.match(level.walls, /^3 walls/);
  assert.deepEqual(await tab.colourAt(await tab.tile(3, 1)), [0xaa, 0xdd, 0xff], "the level's art is drawn");

  await tab.click('Terrain wall');
  await tab.drag(await tab.tile(1, 0), await tab.tile(1, 1));
  await tab.waitFor('modified', true);
  await tab.reload();
  await tab.click('Recover');
  const recovered = await opened(tab, 'città.tmx');
  assert.deepEqual([recovered.has_art, recovered.level_problem], [true, '']);

  await tab.click('File', 'Write into the level...');
  const written = await tab.downloads(join(folder, 'game/maps'), 2, () => tab.click('Write'));
  assert.deepEqual(written.map((file) => basename(file)).sort(), ['città.edits.png', 'città.tmx']);
  native('convert', join(folder, 'game/maps/città.tmx'), join(folder, 'walls.map'));
  assert.match(fs.readFileSync(join(folder, 'walls.map'), 'utf8'), /\.@@\.\n\.@@\./);
});

inBrowser('files and folders are chosen, and exports are downloaded', {}, async ({ open, folder }) => {
  const tab = await open();
  await tab.choose(() => tab.press('Control+o'), field);
  await opened(tab, 'field.wayfare');
  await tab.click('File', 'Export', 'Map for Tiled...');
  await tab.page.keyboard.type('my map');
  const exported = await tab.downloads(folder, 2, () => tab.click('Download'));
  assert.deepEqual(exported.map((file) => basename(file)).sort(), ['my map.tiles.png', 'my map.tmx']);
  await tab.click('OK');
  await tab.choose(() => tab.click('File', 'Open...'), exported);
  assert.deepEqual((await opened(tab, 'my map.tmx')).size, [30, 20]);

  const game = writeLevel(writeLevel(join(folder, 'game'), 'a.tmx'), 'b.tmx');
  await tab.choose(() => tab.click('File', 'Open a folder...'), game);
  await tab.waitFor('dialog', 'Which file?');
  await tab.click('File', 'maps/b.tmx', 'Open');
  assert.equal((await opened(tab, 'b.tmx')).has_art, true);

  fs.writeFileSync(join(folder, 'broken.tmx'), '<map');
  await tab.drop(join(folder, 'broken.tmx'));
  assert.equal((await tab.waitFor('dialog', 'Could not open broken.tmx')).name, 'b.tmx');
  await tab.click('OK');
  fs.writeFileSync(join(folder, 'vast.map'), `type octile\nheight 4097\nwidth 4097\nmap\n${`${'.'.repeat(4097)}\n`.repeat(4097)}`);
  await tab.drop(join(folder, 'vast.map'));
  await tab.waitFor('dialog', 'Could not open vast.map');
});

inBrowser('a recording is downloaded, and the native program replays it', {}, async ({ open, folder }) => {
  const tab = await onField(open);
  await tab.click('Spawn', 'Tune', 'Record');
  const [scene] = await tab.downloads(folder, 1, () => tab.click('Download'));
  await tab.waitFor('dialog', '');
  await tab.drag(await tab.tile(14, 0), await tab.tile(14, 16));
  await tab.press('p');
  const [script] = await tab.downloads(folder, 1, () => tab.click('Stop recording'));
  const { tick, agents } = await tab.report();
  const replay = JSON.parse(native('simulate', scene, '--script', script, '--ticks', `${tick}`, '--list-agents', '--json'));
  assert.deepEqual(replay.agent_list.map((agent) => agent.at), agents.map((agent) => agent.at));
});

inBrowser('preferences and work outlast a reload that comes at once', {}, async ({ open, folder }) => {
  const tab = await onField(open);
  const buttonHeight = async () => (await tab.report()).controls['Brush tool'][3];
  const usual = await buttonHeight();
  await tab.click('View', 'Interface size', '75%');
  await paintWall(tab, 14);
  await tab.reload();
  assert.ok(await buttonHeight() < usual);
  await tab.click('Recover');
  assert.equal((await opened(tab, 'field.wayfare')).modified, true);
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
  await tab.reload();
  await tab.waitFor('dialog', '');
  await tab.click('File', 'Open recent', 'field.wayfare');
  await opened(tab, 'field.wayfare');
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
});

inBrowser('a link shows the scene and the view, and spares unsaved work', {}, async ({ open, context, folder }) => {
  const sender = await onField(open);
  await paintWall(sender, 14);
  await sender.page.mouse.wheel(0, -300);
  await sender.click('Search');
  const sent = await sender.waitFor('idle', true);
  const link = await copyLink(sender, context);
  assert.ok(link.length < 2000, `${link.length} letters`);

  // Another open tab's work is not this one's to recover.
  const tab = await onField(open);
  await paintWall(tab, 20);
  await tab.page.evaluate((to) => location.assign(to), link);
  const shown = await tab.until((now) => !now.modified && now.idle);
  for (const key of ['name', 'origin', 'zoom', 'paused', 'dialog']) assert.deepEqual(shown[key], sent[key], key);
  assert.ok(shown.controls.Algorithm, 'the Search tab shows');
  await tab.click('Build', 'Fit');
  await paintWall(tab, 12);
  assert.equal(tab.page.url(), address);
  assert.ok((await wallsOf(tab, folder)).includes('14,8'));

  await tab.reload();
  await tab.click('Recover');
  await opened(tab, 'field.wayfare');
  assert.deepEqual(await wallsOf(tab, folder), wallAt(20));
});

inBrowser('a bad link and a scene too large for one are told of', {}, async ({ open, folder }) => {
  const linkTo = (bytes) => {
    const size = Buffer.alloc(4);
    size.writeUInt32LE(bytes.length);
    return `${address}#scene=${Buffer.concat([size, deflateSync(bytes)]).toString('base64url')}`;
  };
  const large = join(folder, 'large.wayfare');
  native('generate', large, '--kind', 'open', '--size', '2100x2100');
  const view = Buffer.from('{"name":"a","x":0,"y":0,"columns":9,"rows":9}\n');
  const good = linkTo(Buffer.concat([view, fs.readFileSync(field)]));
  assert.equal((await (await open(good)).report()).name, 'a');
  let tab;
  for (const bad of [good.slice(0, -9), linkTo(Buffer.alloc(50 << 20)), linkTo(Buffer.concat([view, fs.readFileSync(large)]))]) {
    await tab?.page.close();
    tab = await open(bad);
    await tab.waitFor('dialog', 'Could not open the link');
  }
  await tab.click('OK');
  await opened(tab, basename(small[0]));
  await tab.drop(large);
  await opened(tab, 'large.wayfare');
  await tab.click('File', 'Copy a link');
  await tab.waitFor('dialog', 'No link was made');
});

inBrowser('on a phone, fingers pan, pinch, paint and scroll', phone, async ({ open, folder }) => {
  const tab = await onField(open);
  const before = await tab.report();
  assert.equal(before.controls.Build, undefined, 'the panel leaves the screen to the map');
  await tab.touch([{ x: 150, y: 300 }, { x: 170, y: 340 }], [{ x: 250, y: 300 }, { x: 270, y: 340 }]);
  const panned = await tab.report();
  assert.deepEqual(panned.origin.map((now, axis) => Math.round((now - before.origin[axis]) / 3)), [20, 40]);
  await tab.touch([{ x: 175, y: 400 }, { x: 150, y: 400 }], [{ x: 225, y: 400 }, { x: 250, y: 400 }]);
  const pinched = await tab.report();
  assert.ok(Math.abs(pinched.zoom / before.zoom - 2) < 0.01, `${pinched.zoom} from ${before.zoom}`);
  assert.equal(pinched.modified, false, 'two fingers paint nothing');

  await tab.tap('Fit');
  await tab.touch([await tab.tile(14, 0), await tab.tile(14, 16)]);
  await tab.touch([await tab.tile(20, 19)]);
  assert.deepEqual(await wallsOf(tab, folder), [...wallAt(14), '20,19']);

  await tab.tap('Panel');
  await tab.touch([await tab.control('Weight', 0.25), await tab.control('Weight', 0.99)]);
  assert.equal((await tab.report()).weight, 5);
  await tab.page.setViewportSize({ width: 750, height: 390 });
  await tab.settle();
  const slider = await tab.control('Brush size');
  await tab.touch([slider, { x: slider.x, y: slider.y - 80 }]);
  assert.ok(Math.abs((await tab.control('Brush size')).y - (slider.y - 80)) <= 2, 'the panel scrolled');
});

inBrowser('it follows the size of the page and its pixel ratio', { deviceScaleFactor: 2 }, async ({ open, folder }) => {
  const tab = await onField(open);
  const fills = async (width, height, ratio) => {
    await tab.page.waitForFunction((size) => `${[canvas.width, canvas.height]}` === `${size}`, [width * ratio, height * ratio]);
    const [x, , tabWidth] = (await tab.settle()).controls.Plots;
    assert.ok(Math.abs(x + tabWidth - width * ratio) < 10 * ratio, 'the panel is at the right edge');
    assert.notDeepEqual(await tab.colourAt({ x: width - 2, y: height - 2 }), [0, 0, 0]);
    return tabWidth;
  };
  const dense = await fills(1100, 800, 2);
  await paintWall(tab, 14);
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
  await tab.page.setViewportSize({ width: 900, height: 600 });
  await fills(900, 600, 2);
  await tab.devtools.send('Emulation.setDeviceMetricsOverride', { width: 900, height: 600, deviceScaleFactor: 1, mobile: false });
  assert.ok(Math.abs(dense / await fills(900, 600, 1) - 2) < 0.1);
});

inBrowser("the browser's keys stay the browser's", {}, async ({ open }) => {
  const tab = await onField(open);
  await tab.page.evaluate(() => {
    const prevent = Event.prototype.preventDefault;
    Event.prototype.preventDefault = function() {
      if (this.type === 'keydown') window.taken = this.code;
      prevent.call(this);
    };
  });
  const isTaken = async (keys) => {
    await tab.page.evaluate(() => window.taken = '');
    await tab.page.keyboard.press(keys);
    return keys.endsWith(await tab.page.evaluate(() => window.taken || 'nothing'));
  };
  const before = await tab.settle();
  const withControl = ['KeyL', 'KeyT', 'KeyR', 'KeyN', 'KeyW', 'KeyF', 'KeyP', 'KeyD', 'KeyQ', 'Equal', 'Minus', 'Digit0',
                       'Digit2', 'Tab', 'PageDown', 'Shift+KeyR', 'Shift+KeyI', 'Shift+KeyC'];
  for (const keys of ['F3', 'F5', 'F6', 'F11', 'F12', 'Alt+ArrowRight', 'Alt+KeyD', 'Meta+KeyR',
                      ...withControl.map((key) => `Control+${key}`)])
    assert.equal(await isTaken(keys), false, keys);
  const now = await tab.settle();
  for (const key of ['zoom', 'origin', 'tool', 'dialog', 'paused']) assert.deepEqual(now[key], before[key], key);
  for (const keys of ['Control+KeyZ', 'Meta+KeyZ', 'Control+KeyA', 'F9']) assert.equal(await isTaken(keys), true, keys);
  assert.equal((await tab.press('Shift+KeyN')).dialog, 'New map');
});

inBrowser('it shows progress, and says why it cannot run', {}, async ({ context }) => {
  const saysAfter = async (prepare, words, where = address) => {
    const page = await context.newPage();
    await prepare(page);
    await page.goto(where);
    await page.getByText(words).waitFor();
    return page;
  };
  const slow = await saysAfter(async (page) => (await context.newCDPSession(page)).send(
      'Network.emulateNetworkConditions', { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 }), 'Loading');
  await slow.waitForFunction(() => progress.position > 0.05 && progress.position < 1 && !progress.hidden);
  assert.equal(await slow.evaluate(() => progress.max), fs.statSync(join(site, 'wayfare.wasm')).size);
  await slow.close();
  await saysAfter((page) => page.route('**/*.wasm', (route) => route.fulfill({ status: 404 })), 'could not start');
  await saysAfter((page) => page.addInitScript(() => WebAssembly.validate = () => false), 'lacks exceptions or SIMD');
  await saysAfter(() => {}, 'only from a web server', `file://${site}/index.html`);
  await saysAfter((page) => page.addInitScript(() => delete window.WebAssembly), 'has no WebAssembly');
});

inBrowser('when memory runs out it says so, and a reload brings the work back', {}, async ({ open, folder }) => {
  const tab = await onField(open);
  await paintWall(tab, 14);
  await tab.reload();
  await tab.click('Recover');
  await opened(tab, 'field.wayfare');
  await tab.page.evaluate(() => WebAssembly.Memory.prototype.grow = () => { throw new RangeError('full'); });
  await tab.page.setViewportSize({ width: 5000, height: 4000 });  // Its picture takes 80 MB.
  await tab.page.getByText('There is not enough memory').waitFor();
  await tab.page.setViewportSize({ width: 1100, height: 800 });
  await tab.reload();
  await tab.click('Recover');
  await opened(tab, 'field.wayfare');
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
});

inBrowser('it runs where nothing can be kept', {}, async ({ open, context, folder }) => {
  await context.addInitScript(() => delete window.indexedDB);
  const tab = await onField(open);
  await paintWall(tab, 14);
  assert.deepEqual(await wallsOf(tab, folder), wallAt(14));
});

inBrowser('scenes have the same state hash as in the native program', { viewport: { width: 400, height: 300 } }, async ({ context }) => {
  for (const [example, ...settings] of [['11-a-castle'], ['10-a-town-with-a-bridge', '--solid'], ['14-an-army-crosses-a-bridge', '--steer']]) {
    const page = await context.newPage();
    await page.addInitScript((words) => window.wayfare = { arguments: words },
                             [`/share/wayfare/examples/${example}.wayfare`, '--frames', '200', ...settings]);
    const [line] = await Promise.all([page.waitForEvent('console', (one) => one.text().startsWith('state hash')), page.goto(address)]);
    const answer = native('simulate', join(root, `assets/examples/${example}.wayfare`), '--ticks', '200', '--json', ...settings);
    assert.equal(line.text(), `state hash: ${JSON.parse(answer).state_hash}`, example);
  }
});
