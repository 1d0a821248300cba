// Classes with decisions in them, kept in this browser in case the tab is closed.
// Each tab writes records of its own, so that two tabs never overwrite each other's comments.

import { COPY } from "../page/kept/copy.js";

/**
 * A record of an earlier release has no `copy`. Every copy of the book shows it, but for those that it is `replacedIn`.
 * @typedef {{key: string, classId: string, title: string, students: number, saved: number, content: ArrayBuffer, copy?: string, replacedIn?: string[]}} Kept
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

/** The latest first. There are none in a browser that refuses storage. @returns {Promise<Kept[]>} */
export async function keptClasses() {
  const all = await using("readonly", (store) => store.getAll()).catch(() => []);
  return all.filter((each) => isOurs(each) && !isReplaced(each)).sort((a, b) => b.saved - a.saved);
}

/** @param {Kept} record @param {Kept | null} successorOf taken out of this copy, unless another tab has added to it since */
export function keep(record, successorOf) {
  return using("readwrite", (store) => {
    if (successorOf) {
      const finding = store.get(successorOf.key);
      finding.onsuccess = () => {
        const found = finding.result;
        if (found?.saved !== successorOf.saved) return;
        if (found.copy) store.delete(found.key);
        else store.put({ ...found, replacedIn: [...(found.replacedIn ?? []), COPY] });
      };
    }
    return store.put({ ...record, copy: COPY });
  });
}

/** Remove one record, and the shared one that it replaced. With no key, remove all but other copies' own. @param {string} [key] */
export function forget(key) {
  return using("readwrite", (store) => {
    /** @type {IDBRequest<Kept[]>} */
    const finding = store.getAll();
    finding.onsuccess = () => {
      const ours = finding.result.filter(isOurs);
      const classId = ours.find((each) => each.key === key)?.classId;
      for (const each of ours) if (!key || each.key === key || (isReplaced(each) && each.classId === classId)) store.delete(each.key);
    };
    return finding;
  });
}
