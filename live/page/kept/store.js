// The browser's storage. What it will not take is held for as long as the page is open.
// Each copy of the book writes under its own path. Earlier releases wrote under none, and every copy reads through to that.

import { Refusal } from "../refusal.js";
import { COPY } from "./copy.js";

const BLOCKED =
  "This browser is not letting the page save your edits, so they will be lost when you leave it. Its storage may be full or switched off. Use Download notebook to keep them.";
const FULL =
  "There is no room for that in this browser's storage, or it is switched off. Nothing has been changed. To make room, press Save all my work, and then delete some notebooks from the workbench.";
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

  /** @param {(words: string) => void} warn @param {"localStorage" | "sessionStorage"} area */
  constructor(warn, area = "localStorage") {
    this.warn = warn;
    this.#area = area;
    if (!this.#write("cardlab-probe", "1")) warn(BLOCKED);
    this.#write("cardlab-probe", null);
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
    const [name, text] = [OWN + key, JSON.stringify(value)];
    if (this.#before && !this.#before.has(name)) this.#before.set(name, this.#read(name));
    // Only a difference from the shared record takes up room. So "null" is written only to hide one.
    if (this.#write(name, text === (this.#read(key) ?? "null") ? null : text)) return void this.#held.delete(key);
    if (this.#before) throw new Refusal(FULL);
    this.hold(key, value);
    this.warn(BLOCKED);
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

  #names() {
    try {
      return Object.keys(self[this.#area]);
    } catch {
      return [];
    }
  }

  /** @param {string} name */
  #read(name) {
    try {
      return self[this.#area].getItem(name);
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {string | null} text */
  #write(name, text) {
    try {
      if (text === null) self[this.#area].removeItem(name);
      else self[this.#area].setItem(name, text);
      return this.#read(name) === text;
    } catch {
      return false;
    }
  }
}
