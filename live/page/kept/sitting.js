// One spell at one tab. Every edit knows its sitting, so that one done under the wrong name can be moved.

import { newId } from "../hash.js";

/** @import { Store } from "./store.js" */

const KEY = "cardlab-sitting";
const LONGEST_PAUSE = 15 * 60_000;
/** Time enough for one student to leave and another to sit down. */
const HANDOVER = 2 * 60_000;
const BETWEEN_NOTES = 10_000;

export class Sitting {
  /** Stands for this load of this page in a cell's clock. It is never used again, so its count never restarts. */
  writer = newId(4);
  /** @type {{id: string, student: string, last: number, isConfirmed: boolean, doubted?: number, resumed?: number}} */
  #state;

  /** @param {Store} store the tab's own @param {string} student the id of whoever is chosen on this computer */
  constructor(store, student) {
    this.store = store;
    this.#state = store.get(KEY);
    if (this.#state?.student !== student || this.#isOver()) this.begin(student, false);
  }

  get id() {
    return this.#state.id;
  }

  /** Whether somebody has said, in this sitting, that they are its student. */
  get isConfirmed() {
    return this.#state.isConfirmed;
  }

  /** When another name was first typed in it. */
  get doubted() {
    return this.#state.doubted ?? Infinity;
  }

  /** When somebody last came to the keys after a pause, and has not said who they are since. */
  get resumed() {
    return this.#state.resumed ?? 0;
  }

  /** Whether whoever is here now may not have made that edit. @param {import("../notebook").Edit} edit */
  isInDoubt({ sitting, at }) {
    return sitting === this.id ? at < this.resumed : !this.isConfirmed || this.resumed > 0;
  }

  /** @param {string} student @param {boolean} isConfirmed */
  begin(student, isConfirmed) {
    this.store.set(KEY, (this.#state = { id: newId(4), student, last: Date.now(), isConfirmed }));
  }

  confirm() {
    this.#note({ isConfirmed: true, doubted: undefined, resumed: undefined });
  }

  doubt() {
    this.#note({ doubted: this.#state.doubted ?? Date.now() });
  }

  /** Somebody is at the keys. Says whether that is after so long that it begins another sitting. */
  stir() {
    if (this.#isOver()) return this.begin(this.#state.student, false), true;
    if (Date.now() - this.#state.last > HANDOVER) this.#note({ resumed: Date.now() });
    if (Date.now() - this.#state.last > BETWEEN_NOTES) this.#note({ last: Date.now() });
    return false;
  }

  #isOver() {
    return Math.abs(Date.now() - this.#state.last) > LONGEST_PAUSE;
  }

  /** @param {object} changes */
  #note(changes) {
    this.store.set(KEY, Object.assign(this.#state, changes));
  }
}
