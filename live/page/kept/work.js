// One student's work on one page. docs/saved-work.md describes the format.
// Each cell has a key of its own, so two tabs never overwrite each other's other cells.

import { hash } from "../hash.js";
import { caughtUp, digest, isWiped, tick } from "./history.js";

/** @import { About, Added, Clock, Edit, History, Lineage, Place, Shelved, Text } from "../notebook" */
/** @import { Student } from "./student.js" */

const VERSION = 1;
export const MOST_EDITS = 30;
const PAUSE = 2 * 60_000;
const NEWER =
  "Some of your work here was saved by a newer edition of the book. It has been left as it is, and edits to those cells are not saved. Reload the page, or use Download notebook.";

/** What a cell holds before anybody has worked on it. @param {Place} cell */
export const starterOf = ({ own, original }) => (own ? "" : original);

/** A text that no sitting here typed. @param {Text} text @returns {Edit} */
export const found = (text) => ({ text, at: 0, sitting: "" });

/** The last of each sitting outlasts the others, since moving the next sitting needs it. @param {Edit[]} edits */
function thinned(edits) {
  const kept = [...edits];
  while (kept.length > MOST_EDITS) {
    const place = kept.findIndex((each, at) => each.sitting && each.sitting === kept[at + 1]?.sitting);
    kept.splice(place >= 0 && place < MOST_EDITS / 2 ? place : 0, 1);
  }
  return kept;
}

export class Work {
  /** For each cell that is being typed in, its text before any present run of deleting. @type {Map<string, string>} */
  #typing = new Map();

  /** @param {Student} student @param {string} page */
  constructor(student, page) {
    this.student = student;
    this.store = student.store;
    this.page = page;
    this.keys = {
      cells: `${student.prefix("")}${page}#`,
      history: `${student.prefix("-history")}${page}#`,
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

  /** @param {string} id @returns {History | null} */
  #history(id) {
    const record = this.#get(this.keys.history + id);
    return Array.isArray(record?.edits) ? record : null;
  }

  /** The texts that a cell has had, oldest first. Earlier releases kept a few, under another key. @param {string} id @returns {Edit[]} */
  edits(id) {
    const old = () => [this.store.get(this.keys.earlier + id)].flat().filter((each) => typeof each === "string").reverse().map(found);
    return this.#history(id)?.edits ?? old();
  }

  /** @param {Place} cell @param {Text} text what it holds now */
  lineage(cell, text) {
    return caughtUp(this.#history(cell.id), text, starterOf(cell));
  }

  /** Its edits, ending with what it holds now. @param {Place} cell @param {Text} text */
  editsUpTo(cell, text) {
    const edits = this.edits(cell.id);
    const last = edits.length ? edits[edits.length - 1].text : starterOf(cell);
    return digest(last) === digest(text) ? [...edits] : [...edits, found(text)];
  }

  /** @param {string} id @param {Text} text @param {Lineage} lineage @param {Edit[]} edits */
  setHistory(id, text, { clock, made }, edits) {
    this.#set(this.keys.history + id, { clock, made, digest: digest(text), edits: thinned(edits) }, true);
  }

  /**
   * Save a change, and note it in the cell's history. Keys that are pressed one after another make one edit.
   * @param {Place} cell @param {Text} before @param {Text} after null if the cell is deleted
   * @param {boolean} isOver whether most of it was selected and replaced, which the two texts may not show
   */
  edit(cell, before, after, isOver = false) {
    const { id, original } = cell;
    const [{ clock }, edits] = [this.lineage(cell, before), this.editsUpTo(cell, before)];
    const { id: sitting = "", writer: by = "" } = this.student.sitting ?? {};
    const edit = { text: after, at: Date.now(), sitting, by };
    if (after === null) {
      edits.push(edit);
      this.finishEdit(id);
    } else {
      this.write(id, after, original);
      this.#type(cell, edits, before ?? "", { ...edit, text: after }, isOver);
    }
    this.setHistory(id, after, { clock: tick(clock, by) }, edits);
    dispatchEvent(new Event("cardlab-edited"));
  }

  /** @param {Place} cell @param {Edit[]} edits which it changes @param {string} before @param {Edit & {text: string}} edit @param {boolean} isReplaced */
  #type({ id, original }, edits, before, edit, isReplaced) {
    const [last, typed] = [edits[edits.length - 1], this.#typing.get(id)];
    const isGoingOn = typed !== undefined && last?.by === edit.by && last.sitting === edit.sitting && Math.abs(edit.at - last.at) < PAUSE;
    const whole = isGoingOn ? typed : before;
    const isOver = isReplaced || isWiped(whole, edit.text);
    if (isGoingOn) edits[edits.length - 1] = isOver ? { ...last, text: whole } : { ...last, ...edit };
    if (isOver || !isGoingOn) edits.push(isOver && whole !== original ? { ...edit, isOver } : edit);
    this.#typing.set(id, isOver || edit.text.length >= before.length ? edit.text : whole);
  }

  /** The next change to a cell starts another edit. @param {string} id */
  finishEdit(id) {
    this.#typing.delete(id);
  }

  /** The other texts that a cell has had, latest first. @param {Place} cell @param {string} now */
  earlier(cell, now) {
    const seen = new Set([now, starterOf(cell)].map(digest));
    return this.edits(cell.id).toReversed().filter(({ text }) => text?.trim() && !seen.has(digest(text)) && seen.add(digest(text)));
  }

  /** Whether any of it may be by somebody who was here earlier. */
  get isInDoubt() {
    const editsOf = (/** @type {string} */ id) => (this.edits(id).length ? this.edits(id) : [found("")]);
    return this.ids().flatMap(editsOf).some((each) => this.student.sitting?.isInDoubt(each));
  }

  /** The ids of the cells that have a history. */
  remembered() {
    return this.store.keys(this.keys.history).map((key) => key.slice(this.keys.history.length));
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
    this.arrange(cells, this.order);
  }

  /** Counts the times that a cell has been moved. @returns {Clock} */
  get order() {
    return this.#get(this.keys.added)?.order ?? {};
  }

  /** @param {Added[]} cells @param {Clock} order */
  arrange(cells, order) {
    this.#set(this.keys.added, cells.length ? { cells, order } : null);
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

  erase() {
    const { cells, history, earlier, ...single } = this.keys;
    this.store.erase((key) => [cells, history, earlier].some((each) => key.startsWith(each)) || Object.values(single).includes(key));
  }

  /** @param {string} key */
  #get(key) {
    const record = this.store.get(key);
    if (record?.version > VERSION) this.store.warn(NEWER);
    return record?.version === VERSION ? record : null;
  }

  /** @param {string} key @param {object | null} fields @param {boolean} isHistory */
  #set(key, fields, isHistory = false) {
    const record = fields && { ...fields, version: VERSION };
    const stored = this.store.get(key);
    if (stored?.version > VERSION || stored?.isOverNewer) this.store.hold(key, { ...record, isOverNewer: true });
    else if (isHistory) this.store.offer(key, record);
    else this.store.set(key, record);
  }
}
