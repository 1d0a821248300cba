// The reader's edits, kept in this browser. docs/live.md describes the format.
// Each cell has a key of its own, so two tabs never overwrite each other's other cells.

const PREFIX = "cardlab:";
const EARLIER = "cardlab-earlier:";
const CLEARED = "cardlab-cleared";
const VERSION = 1;
const MOST_EARLIER = 5;
const BLOCKED =
  "This browser is not letting the page save your edits, so they will be lost when you leave it. Use Download notebook to keep them.";
const NEWER =
  "Some of your work here was saved by a newer edition of the book. It has been left as it is, and edits to those cells are not saved. Reload the page, or use Download notebook.";

export class Work {
  #cleared;

  /** @param {string} page @param {(words: string) => void} warn */
  constructor(page, warn) {
    this.earlierPrefix = `${EARLIER}${page}#`;
    this.prefix = `${PREFIX}${page}#`;
    this.warn = warn;
    this.#attempt(() => {
      localStorage.setItem("cardlab-probe", "kept");
      if (localStorage.getItem("cardlab-probe") !== "kept") warn(BLOCKED);
      localStorage.removeItem("cardlab-probe");
    });
    this.#cleared = this.#get(CLEARED);
  }

  /**
   * A cell's saved edit, if there is one that this edition can read.
   * @param {string} id @returns {{source: string, original: string} | null}
   */
  read(id) {
    const record = this.#record(id);
    return record?.version === VERSION && typeof record.source === "string" ? record : null;
  }

  /** @param {string} id @param {string} source @param {string} original */
  write(id, source, original) {
    if (this.#record(id)?.version > VERSION) return;
    if (source === original) this.#attempt(() => localStorage.removeItem(this.prefix + id));
    else this.#set(this.prefix + id, { version: VERSION, source, original });
  }

  /** What Reset or a slip has taken out of a cell, latest first. @param {string} id @returns {string[]} */
  earlier(id) {
    const versions = this.#get(this.earlierPrefix + id);
    return Array.isArray(versions) ? versions.filter((each) => typeof each === "string") : [];
  }

  /** @param {string} id @param {string} source */
  setAside(id, source) {
    const versions = this.earlier(id);
    if (!versions.includes(source)) this.#set(this.earlierPrefix + id, [source, ...versions].slice(0, MOST_EARLIER));
  }

  /** The ids of this page's cells that have something saved. */
  ids() {
    return this.#keys(this.prefix).map((key) => key.slice(this.prefix.length)).sort();
  }

  clearWholeBook() {
    for (const key of [PREFIX, EARLIER].flatMap((prefix) => this.#keys(prefix))) localStorage.removeItem(key);
    this.#set(CLEARED, Date.now());
  }

  /**
   * Follow what other tabs do, even while this page is only in the Back button's memory.
   * @param {(id: string | null) => void} changed is given a cell's id, or null for any
   * @param {() => void} cleared
   */
  watch(changed, cleared) {
    const hear = (/** @type {string | null} */ key) => {
      const prefix = [this.prefix, this.earlierPrefix].find((each) => key?.startsWith(each));
      if (this.#cleared !== (this.#cleared = this.#get(CLEARED))) cleared();
      else if (key === null || prefix) changed(key?.slice(prefix?.length) ?? null);
    };
    addEventListener("storage", ({ key }) => hear(key));
    addEventListener("pageshow", ({ persisted }) => persisted && hear(null));
  }

  /** @param {string} id */
  #record(id) {
    const record = this.#get(this.prefix + id);
    if (record?.version > VERSION) this.warn(NEWER);
    return record;
  }

  /** @param {string} key */
  #get(key) {
    const text = this.#attempt(() => localStorage.getItem(key));
    try {
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  #set(key, value) {
    this.#attempt(() => localStorage.setItem(key, JSON.stringify(value)));
  }

  /** @param {string} prefix */
  #keys(prefix) {
    return (this.#attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
  }

  /** @template T @param {() => T} step */
  #attempt(step) {
    try {
      return step();
    } catch {
      this.warn(BLOCKED);
      return null;
    }
  }
}
