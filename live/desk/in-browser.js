// Where the desk keeps its record: in IndexedDB.

import { COPY } from "../page/kept/copy.js";

/** @import { Kept as Listed, Place } from "./messages" */

/**
 * One from an earlier release has no `kind` and no `copy`. Every copy of the book reads it, but for those that it is `replacedIn`.
 * @typedef {Listed & {content: ArrayBuffer, copy?: string, replacedIn?: string[]}} Kept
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

/** Remove all but what other copies of the book have made. */
export function forgetAll() {
  return using("readwrite", (store) => {
    /** @type {IDBRequest<Kept[]>} */
    const finding = store.getAll();
    finding.onsuccess = () => finding.result.filter(isOurs).forEach(({ key }) => store.delete(key));
    return finding;
  });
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

/** @type {Place} */
export const IN_THIS_BROWSER = {
  name: "This browser",
  /** There are none in a browser that refuses storage. */
  async list() {
    const all = await using("readonly", (store) => store.getAll()).catch(() => []);
    return all.filter((each) => isOurs(each) && !isReplaced(each)).sort((a, b) => a.saved - b.saved);
  },
  read: async (kept) => /** @type {Kept} */ (kept).content,
  write: (kept, content, merged) =>
    using("readwrite", (store) => {
      for (const [key, saved] of Object.entries(merged)) retire(store, key, saved);
      return /** @type {IDBRequest} */ (content.byteLength ? store.put({ ...kept, content, copy: COPY }) : store.delete(kept.key));
    }),
};
