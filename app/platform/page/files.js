// Brings the user's files into the program's file system, which is in memory, and takes those that
// it saves out as downloads. Page in ../platform.hpp names the two folders.

import { writeFile } from './store.js';

const mostBytes = 256 << 20;
const mostFiles = 20_000;
// Most of a game's folder is of no use to a map.
const useless = /(^|\/)(\.|node_modules\/)|\.(ogg|ogv|wav|mp3|mp4|webm|flac|glb|fbx|blend|psd|zip|pck|exe|dll|so)$/i;

/** The files of one drop or one choice. Past the limits it throws, before any is read. */
class Arrival {
  files = new Map();  // By path.
  #bytes = 0;

  add(path, file) {
    if (path.includes('/') && useless.test(path)) return;
    this.files.set(path, file);
    this.#bytes += file.size;
    if (this.#bytes > mostBytes || this.files.size > mostFiles) {
      throw new Error(`A page takes up to ${mostBytes >> 20} MiB and ${mostFiles.toLocaleString('en')} ` +
                      'files at once. Give it only the level and the files that the level uses.');
    }
  }

  async addEntry(entry) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) return this.add(path, await new Promise((...ends) => entry.file(...ends)));
    if (useless.test(`${path}/`)) return;
    const reader = entry.createReader();
    for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0;)
      await Promise.all(some.map((inner) => this.addEntry(inner)));
  }
}

function download(name, bytes) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Files {
  #program;
  #store;
  #picker;  // Safari forgets one that nothing refers to.

  constructor(program, store) {
    this.#program = program;
    this.#store = store;
    program.FS.mkdirTree('/files');
    program.FS.mkdirTree('/downloads');
    this.#watchSaves();
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.#drop(event.dataTransfer);
    });
  }

  choose(wantsFolder) {
    const picker = this.#picker = document.createElement('input');
    Object.assign(picker, { type: 'file', multiple: true, webkitdirectory: wantsFolder });
    picker.onchange = () => this.#bringIn('page_choose_files', (arrival) => {
      for (const file of picker.files) arrival.add(file.webkitRelativePath || file.name, file);
    });
    picker.click();
  }

  #drop(transfer) {
    // The items can be read only during the event.
    const items = [...transfer.items].filter((item) => item.kind === 'file')
        .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    if (items.length === 0) return;
    this.#bringIn('page_drop_files', (arrival) => Promise.all(items.map(
        ({ entry, file }) => entry?.isDirectory ? arrival.addEntry(entry) : arrival.add(file.name, file))));
  }

  async #bringIn(tellProgram, gather) {
    const program = this.#program;
    try {
      const arrival = new Arrival();
      await gather(arrival);
      if (arrival.files.size === 0) throw new Error('There is no map in that folder.');
      // All are read before any is written, as the program reloads a level whose files change.
      const contents = await Promise.all([...arrival.files].map(
          async ([path, file]) => [`/files/${path}`, new Uint8Array(await file.arrayBuffer())]));
      for (const [path, bytes] of contents) writeFile(program.FS, path, bytes);
      this.#store.keep(contents);
      for (const top of new Set([...arrival.files.keys()].map((path) => path.split('/')[0])))
        program.ccall('page_add_file', null, ['string'], [`/files/${top}`]);
      program.ccall(tellProgram);
    } catch (error) {
      program.warn(`Nothing was opened. ${error.message ?? 'A file and a folder have the same name.'}`);
    }
  }

  // Every save is written aside and then renamed, so that is the moment when a file is whole. This
  // way no format, and no command that saves, needs to know of downloads.
  #watchSaves() {
    const { FS } = this.#program;
    const { rename, unlink } = FS;
    FS.rename = (from, to) => {
      rename(from, to);
      const { path, node } = FS.lookupPath(to);
      if (/^\/(files|downloads)\//.test(path)) download(node.name, FS.readFile(path));
      if (/^\/(files|settings|autosaves)\//.test(path)) this.#store.keep([[path, FS.readFile(path)]]);
      if (path.startsWith('/downloads/')) queueMicrotask(() => unlink(path));
    };
    FS.unlink = (name) => {
      const { path } = FS.lookupPath(name);
      unlink(name);
      this.#store.forget(path);
    };
  }
}
