// Whose work it is. The first student's keys have no id in them, and are those of the first release.

import { newId } from "../hash.js";
import { Work } from "./work.js";

/** @import { Store } from "./store.js" */

const CURRENT = "cardlab-student";
const CLEARED = "cardlab-cleared";
const KEY = /^cardlab(?:-[a-z]+)?(?:@(\w+))?:/;
const SIGNATURE = /^[ \t]*student_name[ \t]*=[ \t]*(?:"(.*?)"|'(.*)'|“(.*)”)/m;

/** A name that is safe between quotes in Python. @param {unknown} name */
export function tidyName(name) {
  return String(name ?? "").normalize("NFC").replace(/[\p{Cc}\p{Cs}\\"\s]+/gu, " ").trim().slice(0, 80);
}

/** The name that some code gives to `student_name`. @param {string} code */
export function signature(code) {
  return tidyName(code.match(SIGNATURE)?.slice(1).join(""));
}

export class Student {
  /** @param {Store} store @param {string} id */
  constructor(store, id = String(store.get(CURRENT) ?? "")) {
    this.store = store;
    this.id = id;
  }

  /** Everyone else who has a name or some work in this browser. */
  others() {
    const ids = new Set(this.store.keys("cardlab").flatMap((key) => (KEY.test(key) ? [key.match(KEY)?.[1] ?? ""] : [])));
    ids.delete(this.id);
    return [...ids].map((id) => new Student(this.store, id)).filter((each) => each.name || each.works().length);
  }

  /** The student with this name, who may be this one. @param {string} name */
  called(name) {
    return [this, ...this.others()].find((each) => each.name.toLowerCase() === name.toLowerCase());
  }

  newcomer() {
    return new Student(this.store, newId());
  }

  /** The start of this student's keys of one kind. @param {"" | "-earlier" | "-added" | "-about" | "-notebook" | "-name"} kind */
  prefix(kind) {
    return this.id ? `cardlab${kind}@${this.id}:` : `cardlab${kind}:`;
  }

  /** The one that they gave, or else one that they signed a worksheet with. */
  get name() {
    const signed = this.store.keys(this.prefix("")).filter((key) => key.endsWith("#student-name"));
    const names = [this.store.get(this.prefix("-name")), ...signed.map((key) => signature(String(this.store.get(key)?.source)))];
    return tidyName(names.find(Boolean));
  }

  set name(name) {
    this.store.set(this.prefix("-name"), tidyName(name));
  }

  /** @param {string} page */
  work(page) {
    return new Work(this, page);
  }

  /** The pages that have something of one kind saved. @param {"" | "-notebook"} kind */
  pages(kind) {
    return [...new Set(this.store.keys(this.prefix(kind)).map((key) => key.slice(this.prefix(kind).length).split("#")[0]))];
  }

  /** One for each page that they have done something on. */
  works() {
    const pages = new Set([...this.pages(""), ...this.pages("-notebook")]);
    return [...pages].map((page) => this.work(page)).filter((work) => !work.isEmpty);
  }

  choose() {
    this.store.set(CURRENT, this.id);
  }

  clear() {
    this.store.erase((key) => KEY.test(key) && (key.match(KEY)?.[1] ?? "") === this.id);
    this.store.set(CLEARED, Date.now());
  }

  /**
   * Follow what other tabs do, even while this page is only in the Back button's memory.
   * @param {(key: string | null) => void} changed is given null if anything may have
   */
  watch(changed) {
    const stamp = () => JSON.stringify([this.store.get(CURRENT) ?? "", this.store.get(CLEARED)]);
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
