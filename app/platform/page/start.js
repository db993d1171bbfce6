// Loads the program and joins it to the page. ../browser.cpp is the other side of `host`.

import { Files } from './files.js';
import { shareKeys } from './keys.js';
import { Store } from './store.js';
import { followTouches } from './touch.js';
import createProgram from './wayfare.js';

const canvas = document.getElementById('canvas');
const cover = document.getElementById('cover');
let hasFailed = false;

function fail(text) {
  hasFailed = true;
  say(text);
}

function stop(cause) {
  fail(`Wayfare has stopped. ${cause} Reload the page, and it offers your work as it was last kept.`);
}

/** Compiles the program while it arrives, whatever type the host gives its file. */
async function compile() {
  const response = await fetch('wayfare.wasm');
  if (!response.ok) throw new Error(`wayfare.wasm: ${response.status} ${response.statusText}`);
  const progress = document.getElementById('progress');
  const counted = response.body.pipeThrough(new TransformStream({
    transform(piece, output) {
      progress.value += piece.length;
      output.enqueue(piece);
    },
  }));
  return WebAssembly.compileStreaming(
      new Response(counted, { headers: { 'Content-Type': 'application/wasm' } }));
}

function copy(text) {
  // Only a page that came by HTTPS has the newer way.
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  document.addEventListener('copy', (event) => {
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  }, { once: true });
  return document.execCommand('copy') ? Promise.resolve() : Promise.reject();
}

function hostFor(program, files, store) {
  const context = canvas.getContext('2d', { alpha: false });
  return {
    settingsFolder: store.settingsFolder,
    show(rgba, x, y, width) {
      context.putImageData(new ImageData(rgba, width), x, y);
      if (cover.hidden) return;
      cover.hidden = true;
      performance.mark('first picture');
    },
    copy: (text) => copy(text).catch(() => program.warn('The browser did not let that be copied.')),
    choose: (wantsFolder) => files.choose(wantsFolder),
    fragment: () => location.hash.slice(1),
    setFragment(text) {
      history.replaceState(null, '', location.pathname + location.search + (text && `#${text}`));
      return location.href;
    },
    fail: stop,
  };
}

function followPage(program) {
  const keepPreferences = () => hasFailed || program._page_keep_preferences();
  const keepAll = () => {
    keepPreferences();
    if (!hasFailed) program._page_keep_work();
  };
  setInterval(keepPreferences, 2000);
  // A phone gives only the first of these, and a reload gives it too late.
  document.addEventListener('visibilitychange', () => document.hidden && keepAll());
  addEventListener('beforeunload', keepAll);
  // A link that is pasted over the address is followed like any other, and so keeps unsaved work.
  addEventListener('hashchange', () => {
    keepAll();
    location.reload();
  });

  // SDL clears the canvas at every resize, and the browser may take it away to save memory.
  addEventListener('resize', () => program._page_wake());
  canvas.addEventListener('contextrestored', () => program._page_wake());
  // Moving to another screen changes the pixel ratio, but perhaps not the size.
  let ratio = devicePixelRatio;
  setInterval(() => {
    if (ratio !== devicePixelRatio) dispatchEvent(new UIEvent('resize'));
    ratio = devicePixelRatio;
  }, 250);

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);  // So a drag may leave the page.
    focus();                                    // So a page within another gets the keys.
  });
  addEventListener('error', ({ error }) => {
    const faults = [WebAssembly.RuntimeError, WebAssembly.Exception, RangeError];
    if (faults.some((fault) => error instanceof fault)) stop(`The cause was: ${error}.`);
  });
}

async function start() {
  const compiled = await compile();
  say('Starting\u2026', true);
  let complaint = '';
  const program = await new Promise((resolve, reject) => createProgram({
    canvas,
    instantiateWasm(imports, receive) {
      WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
    },
    printErr: (line) => console.error(complaint = line),
  }).then(resolve, reject));
  program.warn = (text) => program.ccall('page_warn', null, ['string'], [text]);

  const store = await Store.open(program);
  program.host = hostFor(program, new Files(program, store), store);
  shareKeys();
  followTouches(canvas, program);
  followPage(program);

  // A host's own page may set `wayfare` to { arguments }, as on the command line.
  const options = globalThis.wayfare ??= {};
  options.readFile = (path) => program.FS.readFile(path, { encoding: 'utf8' });
  if (program.callMain([...options.arguments ?? []]) !== 0) fail(complaint);
}

start().catch((error) => fail(`Wayfare could not start: ${error.message ?? error}. Try reloading the page.`));
