// Measures the page's size, its start, and its frames beside the native program's, in turns.
// Usage: ./dev bench web [ROUNDS]

import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { launch, nativeProgram, serve, site } from './browser.mjs';

const frames = 600;
const rounds = Number(process.argv[2] ?? 5);
const address = await serve();

function frameTimesIn(output) {
  const [, p50, p99] = output.match(/frames: p50 ([\d.]+) ms.* p99 ([\d.]+) ms/).map(Number);
  return { p50, p99 };
}

function runNative(count) {
  const { stdout, stderr } = spawnSync('xvfb-run', ['-a', '-s', '-screen 0 1500x900x24', 'bash', '-c',
      'TIMEFORMAT="used %U %S"; time "$0" --frames $1', nativeProgram, count], { encoding: 'utf8' });
  const [, user, system] = (stdout + stderr).match(/used ([\d.]+) ([\d.]+)/).map(Number);
  return { ...frameTimesIn(stdout), processorMs: 1000 * (user + system) };
}

/** In a new browser, so that nothing is cached. */
async function runPage(count) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  await page.addInitScript((words) => window.wayfare = { arguments: words }, ['--frames', `${count}`]);
  const printed = page.waitForEvent('console', { predicate: (line) => line.text().includes('frames:'), timeout: 0 });
  await page.goto(address);
  const times = frameTimesIn((await printed).text());
  const { metrics } = await devtools.send('Performance.getMetrics');
  const firstPicture = await page.evaluate(() => performance.getEntriesByName('first picture')[0].startTime);
  await browser.close();
  return { ...times, firstPicture, processorMs: 1000 * metrics.find(({ name }) => name === 'ThreadTime').value };
}

/** A run of one frame tells how much of the processor's time went on starting and ending. */
async function measure(run) {
  const [start, whole] = [await run(1), await run(frames)];
  return { ...whole, processor: (whole.processorMs - start.processorMs) / (frames - 1) };
}

const runs = { native: [], page: [] };
for (let round = 0; round < rounds; ++round) {
  runs.native.push(await measure(runNative));
  runs.page.push(await measure(runPage));
}
const median = (where, key) => runs[where].map((run) => run[key]).sort((a, b) => a - b)[rounds >> 1];

const bytes = readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
console.log(`Compressed by gzip: ${(bytes / 1e6).toFixed(2)} MB`);
console.log(`First picture: ${(median('page', 'firstPicture') / 1000).toFixed(2)} s`);
for (const [key, what] of Object.entries({ p50: 'Frame p50', p99: 'Frame p99', processor: 'Processor time a frame' })) {
  const [page, native] = [median('page', key), median('native', key)];
  console.log(`${what}: ${page.toFixed(1)} ms in the page, ${native.toFixed(1)} ms native, ${(page / native).toFixed(2)} times`);
}
