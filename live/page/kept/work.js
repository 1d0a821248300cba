// One student's work on one page. docs/saved-work.md describes the format.
// Each cell has a key of its own, so two tabs never overwrite each other's other cells.

import { hash } from "../hash.js";

/** @import { About, Added, Shelved } from "../notebook" */
/** @import { Student } from "./student.js" */

const VERSION = 1;
const MOST_EARLIER = 5;
const WORTH_KEEPING = 20; // characters
const NEWER =
  "Some of your work here was saved by a newer edition of the book. It has been left as it is, and edits to those cells are not saved. Reload the page, or use Download notebook.";

export class Work {
  /** @param {Student} student @param {string} page */
  constructor(student, page) {
    this.student = student;
    this.store = student.store;
    this.page = page;
    this.keys = {
      cells: `${student.prefix("")}${page}#`,
      earlier: `${student.prefix("-earlier")}${page}#`,
      added: student.prefix("-added") + page,
      about: student.prefix("-about") + page,
      notebook: student.prefix("-notebook") + page,
    };
  }

  /**
   * A cell's saved edit, if there is one that this edition can read.
   * @param {string} id @returns {{source: string, original: string} | null}
   */
  read(id) {
    const record = this.#get(this.keys.cells + id);
    return typeof record?.source === "string" ? record : null;
  }

  /** @param {string} id @param {string} source @param {string} original */
  write(id, source, original) {
    this.#set(this.keys.cells + id, source === original ? null : { source, original });
    this.note({ edited: Date.now() });
  }

  /**
   * Save a change. Undo does not outlast the page, so whatever one slip wipes out is kept as well.
   * @param {string} id @param {string} before @param {string} source @param {string} original
   */
  edit(id, before, source, original) {
    const wiped = before.length - source.length > Math.max(before.length / 2, WORTH_KEEPING);
    if (wiped && before !== original) this.setAside(id, before);
    this.write(id, source, original);
    dispatchEvent(new Event("cardlab-edited"));
  }

  /**
   * Each call goes one version further back, and round again, so none is lost.
   * @param {string} id @param {string} source @param {string} original
   */
  swapForEarlier(id, source, original) {
    const versions = this.earlier(id);
    if (source !== original) this.setAside(id, source);
    return versions[(versions.indexOf(source) + 1) % versions.length];
  }

  /** What Reset or a slip has taken out of a cell, latest first. @param {string} id @returns {string[]} */
  earlier(id) {
    const versions = this.store.get(this.keys.earlier + id);
    return Array.isArray(versions) ? versions.filter((each) => typeof each === "string") : [];
  }

  /** @param {string} id @param {string} source */
  setAside(id, source) {
    const versions = this.earlier(id);
    if (source.trim() && !versions.includes(source)) this.store.set(this.keys.earlier + id, [source, ...versions].slice(0, MOST_EARLIER));
  }

  /** The ids of the cells that have something saved. */
  ids() {
    return this.store.keys(this.keys.cells).map((key) => key.slice(this.keys.cells.length));
  }

  /** The student's own cells, in order. @returns {Added[]} */
  get added() {
    const cells = this.#get(this.keys.added)?.cells;
    return Array.isArray(cells) ? cells.filter((each) => typeof each?.id === "string") : [];
  }

  set added(cells) {
    this.#set(this.keys.added, cells.length ? { cells } : null);
  }

  /** The notebook itself, if it is on the workbench and not in the book. @returns {Shelved | null} */
  get shelved() {
    const record = this.#get(this.keys.notebook);
    return Array.isArray(record?.notebook?.cells) ? record : null;
  }

  set shelved(record) {
    this.#set(this.keys.notebook, record);
  }

  /** @returns {About} */
  get about() {
    return this.#get(this.keys.about) ?? {};
  }

  /** @param {About} changes */
  note(changes) {
    this.#set(this.keys.about, { ...this.about, ...changes });
  }

  get isEmpty() {
    const deleted = new Set(this.added.flatMap((each) => (each.deleted ? [each.id] : [])));
    return this.ids().every((id) => deleted.has(id)) && !this.shelved?.notebook.cells.length;
  }

  /** Changes whenever the work does. */
  get fingerprint() {
    const texts = this.ids().map((id) => [id, this.read(id)?.source]);
    return hash(JSON.stringify([texts, this.added, this.shelved?.notebook.cells.map((cell) => cell.source)]));
  }

  /** Whether it is in a file, just as it is now. */
  get isDownloaded() {
    return this.about.filed?.fingerprint === this.fingerprint;
  }

  /** @param {number} at when the file was made */
  noteFiled(at) {
    this.note({ filed: { fingerprint: this.fingerprint, at } });
  }

  /** Each exercise's status, if the work has been marked as it now is. */
  get marks() {
    const { marks } = this.about;
    return marks?.fingerprint === this.fingerprint ? marks.statuses : null;
  }

  /** Take out every edit and added cell. What the cells held can still be brought back. */
  empty() {
    for (const id of this.ids()) {
      const saved = this.read(id);
      if (saved) this.setAside(id, saved.source);
      this.#set(this.keys.cells + id, null);
    }
    this.added = [];
  }

  erase() {
    const { cells, earlier, ...single } = this.keys;
    this.store.erase((key) => key.startsWith(cells) || key.startsWith(earlier) || Object.values(single).includes(key));
  }

  /** @param {string} key */
  #get(key) {
    const record = this.store.get(key);
    if (record?.version > VERSION) this.store.warn(NEWER);
    return record?.version === VERSION ? record : null;
  }

  /** @param {string} key @param {object | null} fields */
  #set(key, fields) {
    const record = fields && { ...fields, version: VERSION };
    const stored = this.store.get(key);
    if (stored?.version > VERSION || stored?.isOverNewer) this.store.hold(key, { ...record, isOverNewer: true });
    else this.store.set(key, record);
  }
}
