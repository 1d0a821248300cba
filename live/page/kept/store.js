// The browser's storage. What it will not take is held for as long as the page is open.
// Each copy of the book writes under its own path. Earlier releases wrote under none, and every copy reads through to that.

import { Refusal } from "../refusal.js";
import { COPY } from "./copy.js";

const BLOCKED =
  "This browser is not letting the page save your edits, so they will be lost when you leave it. Its storage may be full or switched off. Use Download notebook to keep them.";
const FULL =
  "There is no room for that in this browser's storage, or it is switched off. Nothing has been changed. To make room, press Save all my work, and then delete some notebooks from the workbench.";
const NEARLY_FULL =
  "This browser's storage is nearly full. When it fills, your cells' earlier versions go, to make room for your work. Press Save all my work now: its file has them too.";
const SHED =
  "This browser's storage is full, so the earlier versions of cells have gone to make room. Your work is all here. Press Save all my work, and delete some notebooks from the workbench.";
const SPARE_CHARACTERS = 200_000;
const HISTORY = /^cardlab-(history|earlier)\b/;
const OWN = `${COPY} `;
/** The records that a page's edits cannot be shown without. */
const FOUNDATION = /^cardlab-(notebook|added|name)\b/;

/** The key that a name in the storage stands for. Another copy's keeps its path, and so matches none of ours. @param {string} name */
const keyOf = (name) => (name.startsWith(OWN) ? name.slice(OWN.length) : name);

export class Store {
  /** @type {Map<string, string>} */
  #held = new Map();
  /** While `wholly` is at work, what each name held before. @type {Map<string, string | null> | null} */
  #before = null;
  #area;

  /** @param {(words: string) => void} warn @param {"localStorage" | "sessionStorage" | null} area null keeps nothing beyond this page */
  constructor(warn, area = "localStorage") {
    this.warn = warn;
    this.#area = area;
    if (!this.#hasRoomFor(1) && !this.keys("cardlab").length) warn(BLOCKED);
  }

  /** Warn while there is still time to lose nothing. */
  checkRoom() {
    if (this.#area && this.keys("cardlab").length && !this.#hasRoomFor(SPARE_CHARACTERS)) this.warn(NEARLY_FULL);
  }

  /** @param {number} characters */
  #hasRoomFor(characters) {
    const fits = this.#write("cardlab-probe", "1".repeat(characters));
    this.#write("cardlab-probe", null);
    return fits;
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.#text(key));
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value null removes it from this copy */
  set(key, value) {
    if (this.#put(key, value)) return;
    // A file that does not fit is refused, and so costs nobody their history.
    if (this.#before) throw new Refusal(FULL);
    if (this.#shed(() => this.#put(key, value))) return;
    this.hold(key, value);
    this.warn(BLOCKED);
  }

  /** Keep a cell's history if there is room, perhaps in place of older history. @param {string} key @param {unknown} value */
  offer(key, value) {
    if (this.#before) return this.set(key, value);
    if (!this.#put(key, value) && !this.#shed(() => this.#put(key, value))) this.hold(key, value);
  }

  /** @param {string} key @param {unknown} value */
  #put(key, value) {
    if (!this.#area) return this.hold(key, value), true;
    const [name, text] = [OWN + key, JSON.stringify(value)];
    if (this.#before && !this.#before.has(name)) this.#before.set(name, this.#read(name));
    // Only a difference from the shared record takes up room. So "null" is written only to hide one.
    const isWritten = this.#write(name, text === (this.#read(key) ?? "null") ? null : text);
    if (isWritten) this.#held.delete(key);
    return isWritten;
  }

  /** Drop cells' earlier texts, the bulkiest first, until something fits. Their clocks stay. @param {() => boolean} fits */
  #shed(fits) {
    const size = (/** @type {string} */ name) => this.#read(name)?.length ?? 0;
    const sized = this.#names().filter((name) => name.startsWith(OWN) && HISTORY.test(keyOf(name))).map((name) => ({ name, size: size(name) }));
    for (const { name } of sized.sort((a, b) => b.size - a.size)) {
      const record = this.get(keyOf(name));
      if (record?.edits?.length === 0) continue;
      this.#write(name, record?.edits ? JSON.stringify({ ...record, edits: [] }) : null);
      this.warn(SHED);
      if (fits()) return true;
    }
    return false;
  }

  /** Remove records for good, the shared ones too. @param {(key: string) => boolean} isDoomed */
  erase(isDoomed) {
    const doomed = this.#allKeys().filter(isDoomed).map((key) => ({ key, shared: this.#read(key) }));
    for (const { key } of doomed) {
      this.#held.delete(key);
      for (const name of [key, OWN + key]) this.#write(name, null);
    }
    for (const { key, shared } of doomed) if (shared && FOUNDATION.test(key)) this.#handOver(key, shared);
  }

  /** Another copy keeps a shared record on which it has built work of its own. @param {string} key @param {string} text */
  #handOver(key, text) {
    const edits = key.replace(FOUNDATION, "cardlab") + (key.endsWith(":") ? "" : "#");
    for (const name of this.#names()) {
      const [copy, edited = ""] = name.split(" ");
      const isHeir = !name.startsWith(OWN) && edited.startsWith(edits) && this.#read(name) !== "null";
      if (isHeir && !this.#read(`${copy} ${key}`)) this.#write(`${copy} ${key}`, text);
    }
  }

  /** Hear of each key that another tab changes. @param {(key: string | null) => void} changed is given null if any may have */
  watch(changed) {
    addEventListener("storage", ({ key }) => changed(key && keyOf(key)));
  }

  /** Keep a value in this page only. @param {string} key @param {unknown} value */
  hold(key, value) {
    this.#held.set(key, JSON.stringify(value));
  }

  /** @param {string} prefix */
  keys(prefix) {
    return this.#allKeys().filter((key) => key.startsWith(prefix) && this.#text(key) !== "null").sort();
  }

  /** Make all of some changes, or none. @template T @param {() => T} change */
  wholly(change) {
    const before = (this.#before = new Map());
    try {
      return change();
    } catch (error) {
      for (const name of before.keys()) this.#write(name, null); // which makes room for what was there
      for (const [name, text] of before) this.#write(name, text);
      throw error;
    } finally {
      this.#before = null;
    }
  }

  #allKeys() {
    return [...new Set([...this.#names().map(keyOf), ...this.#held.keys()])];
  }

  /** @param {string} key */
  #text(key) {
    return this.#held.get(key) ?? this.#read(OWN + key) ?? this.#read(key) ?? "null";
  }

  /** It throws where the browser refuses storage, and the callers allow for that. */
  #storage() {
    if (!this.#area) throw new TypeError("This store has no storage");
    return self[this.#area];
  }

  #names() {
    try {
      return Object.keys(this.#storage());
    } catch {
      return [];
    }
  }

  /** @param {string} name */
  #read(name) {
    try {
      return this.#storage().getItem(name);
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {string | null} text */
  #write(name, text) {
    try {
      if (text === null) this.#storage().removeItem(name);
      else this.#storage().setItem(name, text);
      return this.#read(name) === text;
    } catch {
      return false;
    }
  }
}
