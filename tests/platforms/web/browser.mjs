// A static host for build/web, and Chromium tabs that use the page as a person would.

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const { chromium } = createRequire(import.meta.url)('playwright-core');

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const site = join(root, 'build/web');
export const nativeProgram = join(root, 'build/release/wayfare');

/** It sends no header but the type, and does not even know that of WebAssembly. */
export async function serve() {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
  const server = createServer((request, response) => {
    const name = request.url === '/' ? 'index.html' : basename(request.url);
    readFile(join(site, name)).then(
        (bytes) => response.setHeader('Content-Type', types[extname(name)] ?? 'application/octet-stream').end(bytes),
        () => response.writeHead(404).end());
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

export function launch() {
  const found = execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], { encoding: 'utf8' });
  return chromium.launch({ executablePath: found.trim(), args: ['--disable-gpu', '--disable-quic'] });
}

/** Nothing here sleeps for a set time. Each action waits until the program has run later frames. */
export class Tab {
  static async open(context, address, words = []) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.errors = [];
    tab.page.on('pageerror', (error) => tab.errors.push(error));
    tab.page.on('filechooser', () => {});  // Playwright takes a moment to start catching pickers.
    await tab.page.addInitScript((all) => {
      window.wayfare = { arguments: all };
      window.report = () => {
        try {
          return JSON.parse(wayfare.readFile('/report.json'));
        } catch {
          return null;
        }
      };
    }, ['--report', '/report.json', ...words]);
    tab.devtools = await context.newCDPSession(tab.page);
    await tab.page.goto(address);
    await tab.#started();
    return tab;
  }

  report() {
    return this.page.evaluate(() => report());
  }

  /** Returns the first report of which `holds`. That runs in the page, and is also given `value`. */
  async until(holds, value) {
    try {
      const found = await this.page.waitForFunction(
          `(now => now && (${holds})(now, ${JSON.stringify(value)}) && now)(report())`);
      return await found.jsonValue();
    } catch (cause) {
      const { agents, controls = {}, ...rest } = await this.report() ?? {};
      const status = await this.page.textContent('#status');
      throw new Error(`never ${holds} for ${value}: ${JSON.stringify(rest)}, with the controls ` +
                      `${Object.keys(controls)}. The page says "${status}". ${this.errors}`, { cause });
    }
  }

  waitFor(key, value) {
    return this.until((now, [name, wanted]) => now[name] === wanted, [key, value]);
  }

  async settle() {
    const { frame } = await this.until(() => true);
    return this.until((now, then) => now.frame >= then + 3, frame);
  }

  async reload() {
    await this.page.reload();
    await this.#started();
  }

  async #started() {
    await this.settle();
    await this.until((now) => !now.dialog.startsWith('Opening'));
    await this.settle();
  }

  async #inCssPixels([x, y]) {
    const ratio = await this.page.evaluate(() => devicePixelRatio);
    return { x: Math.round(x / ratio), y: Math.round(y / ratio) };
  }

  async tile(column, row) {
    const { origin: [x, y], zoom } = await this.report();
    return this.#inCssPixels([x + (column + 0.5) * zoom, y + (row + 0.5) * zoom]);
  }

  /** A spot on a control, `along` its width from 0 to 1. */
  async control(name, along = 0.5) {
    await this.until((now, wanted) => now.controls[wanted], name);
    const [x, y, width, height] = (await this.settle()).controls[name];  // A new box takes two frames to find its place.
    return this.#inCssPixels([x + Math.min(width * along, width - 1), y + height / 2]);
  }

  async drag(from, to, button = 'left') {
    const { mouse } = this.page;
    for (const act of [() => mouse.move(from.x, from.y), () => mouse.down({ button }),
                       () => mouse.move(to.x, to.y, { steps: 3 }), () => mouse.up({ button })]) {
      await act();
      await this.settle();
    }
  }

  /** Clicks these controls in turn. */
  async click(...names) {
    for (const name of names) {
      const spot = await this.control(name);
      await this.drag(spot, spot);
    }
  }

  async press(keys) {
    await this.page.keyboard.press(keys);
    return this.settle();
  }

  /** Puts a finger down at the start of each line, moves them all to the ends, and lifts them. */
  async touch(...lines) {
    const send = async (type, touchPoints) => {
      await this.devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
      await this.settle();
    };
    const at = (share) => lines.map(([from, to = from], id) =>
        ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
    for (let down = 1; down <= lines.length; ++down) await send('touchStart', at(0).slice(0, down));
    for (const share of lines[0].length > 1 ? [0.25, 0.5, 0.75, 1] : []) await send('touchMove', at(share));
    await send('touchEnd', []);
  }

  async tap(...names) {
    for (const name of names) await this.touch([await this.control(name)]);
  }

  /** Drops files or folders, as from a file manager. */
  async drop(...files) {
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await this.devtools.send('Input.dispatchDragEvent',
                               { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  /** Gives files to the picker that `act` brings up. */
  async choose(act, files) {
    const [picker] = await Promise.all([this.page.waitForEvent('filechooser'), act()]);
    await picker.setFiles(files);
  }

  /** Saves in `folder` so many downloads that `act` starts, and returns their paths. */
  async downloads(folder, count, act) {
    const started = [];
    await Promise.all([this.page.waitForEvent('download', (one) => started.push(one) === count), act()]);
    const paths = started.map((one) => join(folder, one.suggestedFilename()));
    await Promise.all(started.map((one, index) => one.saveAs(paths[index])));
    return paths;
  }

  /** The red, green and blue on the canvas at a spot. */
  colourAt(spot) {
    return this.page.evaluate(({ x, y }) => [...canvas.getContext('2d')
        .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data.slice(0, 3)], spot);
  }
}
