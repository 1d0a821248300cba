// The files of the desk's record, kept in this browser.
// Each tab writes copies of its own, so that two tabs never overwrite each other. Python merges them.

import { COPY } from "../page/kept/copy.js";
import { newId } from "../page/hash.js";

/** @import { Kind } from "./messages" */
/** @import { Pythons } from "./pythons.js" */

/**
 * One from an earlier release has no `kind` and no `copy`. Every copy of the book reads it, but for those that it is `replacedIn`.
 * @typedef {{key: string, kind?: Kind, classId: string, saved: number, content: ArrayBuffer, copy?: string, replacedIn?: string[]}} Kept
 */

const NAME = "cardlab-desk";
const STORE = "classes";

/** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
function using(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(STORE, mode);
        const request = use(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      } finally {
        opening.result.close();
      }
    };
  });
}

/** @param {Kept} record */
const isOurs = ({ copy = COPY }) => copy === COPY;
/** @param {Kept} record */
const isReplaced = ({ replacedIn = [] }) => replacedIn.includes(COPY);

/** @param {Kept} record */
const about = ({ kind = "class", classId }) => `${kind} ${classId}`;

/** There are none in a browser that refuses storage. @returns {Promise<Kept[]>} */
async function keptFiles() {
  const all = await using("readonly", (store) => store.getAll()).catch(() => []);
  return all.filter((each) => isOurs(each) && !isReplaced(each)).sort((a, b) => a.saved - b.saved);
}

/** Remove all but what other copies of the book have made. */
export function forgetAll() {
  return using("readwrite", (store) => {
    /** @type {IDBRequest<Kept[]>} */
    const finding = store.getAll();
    finding.onsuccess = () => finding.result.filter(isOurs).forEach(({ key }) => store.delete(key));
    return finding;
  });
}

export class Keeper {
  #tab = newId();
  /** The copies that Python has, by key. @type {Map<string, {about: string, saved: number}>} */
  #seen = new Map();
  /** What has changed, and has not been written yet. @type {Map<string, [Kind, string]>} */
  #waiting = new Map();

  /** @param {Pythons} pythons */
  constructor(pythons) {
    this.pythons = pythons;
  }

  /** What other tabs, or earlier visits, have kept. */
  async news() {
    return (await keptFiles()).filter(({ key, saved }) => this.#seen.get(key)?.saved !== saved);
  }

  /** Gives what is wrong with any that will not open. @param {Kept[]} files */
  async take(files) {
    if (!files.length) return [];
    const kept = files.map((each) => ({ path: about(each), file: new Blob([each.content]) }));
    const faults = await this.pythons.ask("take_kept", { files: { kept } });
    // A copy that could not be read is never taken for one that has been merged, and so never removed.
    for (const each of files) this.#seen.set(each.key, { about: faults.length ? "" : about(each), saved: each.saved });
    return faults;
  }

  /** Write what has changed. After a failure, the next call tries again. */
  async keep() {
    for (const each of await this.pythons.ask("unkept", {})) this.#waiting.set(each.join(" "), each);
    for (const [name, [kind, id]] of this.#waiting) {
      const { buffer } = await this.pythons.ask("kept_file", { kind, id });
      const record = { key: `${name} ${this.#tab}`, kind, classId: id, saved: Date.now(), content: buffer, copy: COPY };
      await using("readwrite", (store) => {
        for (const [key, seen] of this.#seen) if (seen.about === name && key !== record.key) retire(store, key, seen.saved);
        return /** @type {IDBRequest} */ (buffer.byteLength ? store.put(record) : store.delete(record.key));
      });
      this.#seen.set(record.key, { about: name, saved: record.saved });
      this.#waiting.delete(name);
    }
  }
}

/** Take out a copy that has been merged, unless its tab has added to it since. @param {IDBObjectStore} store @param {string} key @param {number} saved */
function retire(store, key, saved) {
  const finding = store.get(key);
  finding.onsuccess = () => {
    const found = finding.result;
    if (found?.saved !== saved || isReplaced(found)) return;
    if (found.copy) store.delete(key);
    else store.put({ ...found, replacedIn: [...(found.replacedIn ?? []), COPY] });
  };
}
