// Classes with decisions in them, kept in this browser in case the tab is closed.
// Each tab writes records of its own, so that two tabs never overwrite each other's comments.

/** @typedef {{key: string, classId: string, title: string, students: number, saved: number, content: ArrayBuffer}} Kept */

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

/** The latest first. There are none in a browser that refuses storage. @returns {Promise<Kept[]>} */
export async function keptClasses() {
  const all = await using("readonly", (store) => store.getAll()).catch(() => []);
  return all.sort((a, b) => b.saved - a.saved);
}

/** @param {Kept} record @param {Kept | null} successorOf removed, unless another tab has added to it since */
export function keep(record, successorOf) {
  return using("readwrite", (store) => {
    if (successorOf) {
      const finding = store.get(successorOf.key);
      finding.onsuccess = () => finding.result?.saved === successorOf.saved && store.delete(successorOf.key);
    }
    return store.put(record);
  });
}

/** @param {string} key */
export const forget = (key) => using("readwrite", (store) => store.delete(key));
