// Whose work it is. The first student's keys have no id in them, and are those of the first release.

import { newId } from "../hash.js";
import { isSameName, NAME_CELL, signature, tidyName } from "./names.js";
import { Work } from "./work.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Store } from "./store.js" */

const CURRENT = "cardlab-student";
const CLEARED = "cardlab-cleared";
const KEY = /^cardlab(?:-[a-z]+)?(?:@(\w+))?:/;

/** The id of whoever is chosen on this computer. @param {Store} store */
export const chosenIn = (store) => String(store.get(CURRENT) ?? "");

export class Student {
  /** Whether they have joined a room, where only the teacher changes a name. */
  isNamedByRoom = false;

  /** @param {Store} store @param {Sitting | null} sitting null where nobody edits @param {string} id on this computer */
  constructor(store, sitting = null, id = chosenIn(store)) {
    this.store = store;
    this.sitting = sitting;
    this.id = id;
  }

  /** Everyone else who has a name or some work in this browser. */
  others() {
    const ids = new Set(this.store.keys("cardlab").flatMap((key) => (KEY.test(key) ? [key.match(KEY)?.[1] ?? ""] : [])));
    ids.delete(this.id);
    return [...ids].map((id) => new Student(this.store, this.sitting, id)).filter((each) => each.name || each.works().length);
  }

  /** Another who has this name. @param {string} name */
  namesake(name) {
    return this.others().find((each) => isSameName(name, each.name));
  }

  newcomer() {
    return new Student(this.store, this.sitting, newId());
  }

  /** The start of this student's keys of one kind. @param {"" | "-history" | "-earlier" | "-added" | "-about" | "-notebook" | "-name" | "-ids" | "-room"} kind */
  prefix(kind) {
    return this.id ? `cardlab${kind}@${this.id}:` : `cardlab${kind}:`;
  }

  /** A label, which moves no work when it changes. An earlier release may have it only in a worksheet's cell. */
  get name() {
    const given = this.store.get(this.prefix("-name"));
    if (given) return tidyName(given);
    const signed = this.store.keys(this.prefix("")).filter((key) => key.endsWith(`#${NAME_CELL}`));
    return signed.map((key) => signature(String(this.store.get(key)?.source))).find(Boolean) ?? "";
  }

  set name(name) {
    this.store.set(this.prefix("-name"), tidyName(name) || null);
  }

  /** What their files know them by: one for each computer whose work they have said is theirs. @returns {string[]} */
  get ids() {
    const ids = this.store.get(this.prefix("-ids"));
    return Array.isArray(ids) ? ids : [];
  }

  /** Gives them all. @param {string[]} more */
  addIds(more = []) {
    const ids = [...new Set([...(this.ids.length ? this.ids : [newId(6)]), ...more])].slice(0, 100);
    this.store.set(this.prefix("-ids"), ids);
    return ids;
  }

  /** @param {string} page */
  work(page) {
    return new Work(this, page);
  }

  /** The pages that have something of one kind saved. @param {"" | "-notebook" | "-history"} kind */
  pages(kind) {
    return [...new Set(this.store.keys(this.prefix(kind)).map((key) => key.slice(this.prefix(kind).length).split("#")[0]))];
  }

  /** One for each page that they have done something on. */
  works() {
    const pages = new Set([...this.pages(""), ...this.pages("-notebook")]);
    return [...pages].map((page) => this.work(page)).filter((work) => !work.isEmpty);
  }

  /** With the pages where all that is left is history. @param {(work: Work) => boolean} isWanted */
  everything(isWanted = () => true) {
    const pages = new Set([...this.pages(""), ...this.pages("-notebook"), ...this.pages("-history")]);
    return [...pages].map((page) => this.work(page)).filter(isWanted).filter((work) => !work.isEmpty || work.ids().length || work.remembered().length);
  }

  /** They are at the keys. */
  choose() {
    if (chosenIn(this.store) === this.id) return this.sitting?.confirm();
    this.store.set(CURRENT, this.id);
    this.sitting?.begin(this.id, true);
  }

  erase() {
    this.store.erase((key) => KEY.test(key) && (key.match(KEY)?.[1] ?? "") === this.id);
  }

  clear() {
    this.erase();
    this.store.set(CLEARED, Date.now());
  }

  /**
   * Follow what other tabs do, even while this page is only in the Back button's memory.
   * @param {(key: string | null) => void} changed is given null if anything may have
   */
  watch(changed) {
    const stamp = () => JSON.stringify([chosenIn(this.store), this.store.get(CLEARED)]);
    const first = stamp();
    // Loading afresh leaves nothing of the last student, or of cleared work, to see or to undo.
    let leaving = false;
    const hear = (/** @type {string | null} */ key) => {
      if (stamp() === first) changed(key);
      else if (!leaving) location.reload();
      leaving = stamp() !== first;
    };
    this.store.watch(hear);
    addEventListener("pageshow", ({ persisted }) => persisted && hear(null));
  }
}
