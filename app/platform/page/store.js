// Keeps files in the browser's IndexedDB, under their paths, so that they outlast a reload: the
// preferences, the autosaves, and the user's latest files, which an autosave may stand on.
//
// Each tab has its own file system, so the program's locks tell it nothing of other tabs. Instead,
// a tab autosaves in a folder of its own, and holds one of the browser's locks on that. A folder
// whose lock is free was left by a closed tab, and the next tab takes it over.

const mostKeptBytes = 64 << 20;  // Of the user's files, which every start must read.

/** As "/files/town" for all that is in that folder, or for a file of that name. */
const groupOf = (path) => path.split('/', 3).join('/');

function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Returns whether it got the lock, which it then holds until the tab closes. */
function lock(name) {
  // Without HTTPS there are no locks. Another open tab's work is then offered too.
  if (!navigator.locks) return true;
  return new Promise((resolve) => navigator.locks.request(name, { ifAvailable: true }, (held) => {
    resolve(held !== null);
    return held && new Promise(() => {});
  }).catch(() => resolve(true)));
}

/** The records under a folder, by their groups, with the newest group first. */
function groupsIn(folder, records) {
  const groups = new Map();
  for (const record of [...records].sort((a, b) => b.time - a.time)) {
    if (!record.path.startsWith(folder)) continue;
    const name = groupOf(record.path);
    groups.has(name) ? groups.get(name).push(record) : groups.set(name, [record]);
  }
  return groups;
}

const bytesIn = (records) => records.reduce((sum, record) => sum + record.bytes.length, 0);

export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  FS.writeFile(path, bytes, { canOwn: true });
}

export class Store {
  settingsFolder = '';  // Empty if the browser lets nothing be kept.
  #program;
  #database;
  #kept = new Set();
  #lastPreferences;
  #hasWarned = false;

  /** Puts what was kept back in the program's file system. */
  static async open(program) {
    const store = new Store();
    store.#program = program;
    try {
      const opening = indexedDB.open('wayfare');
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: 'path' });
      store.#database = await outcomeOf(opening);
      await store.#restore(await outcomeOf(store.#database.transaction('files').objectStore('files').getAll()));
      store.settingsFolder = '/settings';
    } catch (error) {
      console.warn('Nothing can be kept:', error);
      store.#database = null;
    }
    return store;
  }

  /** Keeps these pairs of a path and its bytes. */
  keep(files) {
    const time = Date.now();
    const records = files.map(([path, bytes]) => ({ path, bytes, time })).filter((one) => this.#isNews(one));
    if (records.length === 0 || (records[0].path.startsWith('/files/') && bytesIn(records) > mostKeptBytes)) return;
    for (const { path } of records) this.#kept.add(path);
    this.#change((table) => records.forEach((record) => table.put(record)));
  }

  forget(path) {
    if (this.#kept.delete(path)) this.#change((table) => table.delete(path));
  }

  // A tab whose preferences have not changed must not undo another's changes.
  #isNews({ path, bytes }) {
    if (!path.startsWith('/settings/')) return true;
    const before = this.#lastPreferences;
    this.#lastPreferences = bytes.join();
    return this.#lastPreferences !== before;
  }

  #change(make) {
    if (!this.#database) return;
    const warn = () => {
      if (!this.#hasWarned) this.#program.warn('The browser has no room for the autosave. Save your work.');
      this.#hasWarned = true;
    };
    try {
      const transaction = this.#database.transaction('files', 'readwrite');
      transaction.onabort = warn;
      make(transaction.objectStore('files'));
      transaction.commit();  // Or a closing page would drop it.
    } catch {
      queueMicrotask(warn);  // The program is in the middle of a save.
    }
  }

  async #restore(records) {
    const { FS } = this.#program;
    const wanted = records.filter(({ path }) => path.startsWith('/settings/'));
    this.#lastPreferences = wanted[0]?.bytes.join();
    const unwanted = [];
    let bytes = 0;
    for (const group of groupsIn('/files/', records).values()) {
      const fits = bytes + bytesIn(group) <= mostKeptBytes;
      if (fits) bytes += bytesIn(group);
      (fits ? wanted : unwanted).push(...group);
    }
    let autosaves;
    for (const [folder, group] of groupsIn('/autosaves/', records)) {
      const holdsWork = group.some(({ path }) => path.endsWith('.wayfare'));
      // A copy's name is written a moment before the copy is.
      if (!holdsWork && Date.now() - group[0].time > 60_000) unwanted.push(...group);
      if (!holdsWork || autosaves || !await lock(folder)) continue;
      autosaves = folder;
      wanted.push(...group);
    }
    if (!autosaves) await lock(autosaves = `/autosaves/${crypto.getRandomValues(new Uint32Array(2)).join('-')}`);

    for (const { path, bytes, time } of wanted) {
      try {
        writeFile(FS, path, bytes);
        FS.utime(path, time, time);
        this.#kept.add(path);
      } catch {
        unwanted.push({ path });  // A newer file or folder has its name.
      }
    }
    FS.mkdirTree('/settings');
    FS.mkdirTree(autosaves);
    FS.symlink(autosaves, '/settings/autosave');
    if (unwanted.length > 0) this.#change((table) => unwanted.forEach(({ path }) => table.delete(path)));
  }
}
