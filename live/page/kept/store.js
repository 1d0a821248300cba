// The browser's storage. What it will not take is held for as long as the page is open.

import { Refusal } from "../refusal.js";

const BLOCKED =
  "This browser is not letting the page save your edits, so they will be lost when you leave it. Its storage may be full or switched off. Use Download notebook to keep them.";
const FULL =
  "There is no room for that in this browser's storage, or it is switched off. Nothing has been changed. To make room, press Save all my work, and then delete some notebooks from the workbench.";

export class Store {
  /** @type {Map<string, string>} */
  #held = new Map();
  /** While `wholly` is at work, what each key held before. @type {Map<string, string | null> | null} */
  #before = null;
  #works = false;

  /** @param {(words: string) => void} warn */
  constructor(warn) {
    this.warn = warn;
    if (!this.#write("cardlab-probe", "1")) warn(BLOCKED);
    this.#write("cardlab-probe", null);
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.#held.get(key) ?? localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value null removes it */
  set(key, value) {
    const text = value === null ? null : JSON.stringify(value);
    if (this.#before && !this.#before.has(key)) this.#before.set(key, localStorage.getItem(key));
    if (this.#write(key, text)) return void this.#held.delete(key);
    if (this.#before) throw new Refusal(FULL);
    this.hold(key, value);
    this.warn(BLOCKED);
  }

  /** Keep a value in this page only. @param {string} key @param {unknown} value */
  hold(key, value) {
    this.#held.set(key, JSON.stringify(value));
  }

  /** @param {string} prefix */
  keys(prefix) {
    const all = new Set([...(this.#works ? Object.keys(localStorage) : []), ...this.#held.keys()]);
    return [...all].filter((key) => key.startsWith(prefix) && this.#held.get(key) !== "null").sort();
  }

  /** Make all of some changes, or none. @template T @param {() => T} change */
  wholly(change) {
    const before = (this.#before = new Map());
    try {
      return change();
    } catch (error) {
      for (const key of before.keys()) this.#write(key, null); // which makes room for what was there
      for (const [key, text] of before) this.#write(key, text);
      throw error;
    } finally {
      this.#before = null;
    }
  }

  /** @param {string} key @param {string | null} text */
  #write(key, text) {
    try {
      this.#works = localStorage.length >= 0;
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return localStorage.getItem(key) === text;
    } catch {
      return false;
    }
  }
}
