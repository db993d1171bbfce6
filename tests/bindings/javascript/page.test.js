// The package in Chromium: its example page as it is, and the manual's example through a bundler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

test("the example's agents arrive, and a drag builds a wall", async () => {
  const page = await browser.newPage();
  await page.route("**/*", async (route) => {
    const path = `node_modules/wayfare${new URL(route.request().url()).pathname}`;
    const contentType = path.endsWith(".js") ? "text/javascript" : "text/html";
    await route.fulfill({ body: await readFile(path), contentType });
  });
  await page.goto("http://localhost/example/index.html");
  const { x, y } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 200, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 400, { steps: 20 });
  await page.mouse.up();
  await page.waitForFunction(() => /\d\d/.test(document.querySelector("output").value));
  const pixel = await page.evaluate(() => [
    ...document.querySelector("canvas").getContext("2d").getImageData(205, 300, 1, 1).data,
  ]);
  assert.deepEqual(pixel, [51, 51, 51, 255]);
  await page.screenshot({ path: "example.png" });
});

test("a bundler needs no setting for it", async () => {
  const { outputFiles } = buildSync({ entryPoints: ["game.js"], bundle: true, write: false });
  const page = await browser.newPage();
  const arrival = page.waitForEvent("console", (line) => line.text().startsWith("Arrived"));
  await page.addScriptTag({ content: outputFiles[0].text });
  assert.match((await arrival).text(), /240, 140, 0/);
});
