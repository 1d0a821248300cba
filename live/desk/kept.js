// The files of the desk's record, kept in this browser or in a room.
// Each tab writes copies of its own, so that two tabs never overwrite each other. Python merges them.

import { newId } from "../page/hash.js";

/** @import { Kept, Kind, Place } from "./messages" */
/** @import { Pythons } from "./pythons.js" */

/** @param {Kept} record */
const about = ({ kind = "class", classId }) => `${kind} ${classId}`;

export class Keeper {
  #tab = newId();
  /** The copies that Python has, by key. @type {Map<string, {about: string, saved: number}>} */
  #seen = new Map();
  /** What has changed, and has not been written yet. @type {Map<string, [Kind, string]>} */
  #waiting = new Map();

  /** @param {Pythons} pythons @param {Place} place */
  constructor(pythons, place) {
    this.pythons = pythons;
    this.place = place;
  }

  /** What other tabs, or earlier visits, have kept. */
  async news() {
    return (await this.place.list()).filter(({ key, saved }) => this.#seen.get(key)?.saved !== saved);
  }

  /** Gives what is wrong with any that will not open. @param {Kept[]} files */
  async take(files) {
    if (!files.length) return [];
    const kept = await Promise.all(files.map(async (each) => ({ path: about(each), file: new Blob([await this.place.read(each)]) })));
    const faults = await this.pythons.ask("take_kept", { files: { kept } });
    // A copy that could not be read is never taken for one that has been merged, and so never removed.
    for (const each of files) this.#seen.set(each.key, { about: faults.length ? "" : about(each), saved: each.saved });
    return faults;
  }

  /** Write what has changed. After a failure, the next call tries again. */
  async keep() {
    for (const each of await this.pythons.ask("unkept", {})) this.#waiting.set(each.join(" "), each);
    for (const [name, [kind, id]] of this.#waiting) {
      const { buffer } = await this.pythons.ask("kept_file", { kind, id });
      const record = { key: `${name} ${this.#tab}`, kind, classId: id, saved: Date.now() };
      const merged = [...this.#seen].filter(([key, seen]) => seen.about === name && key !== record.key);
      await this.place.write(record, buffer, Object.fromEntries(merged.map(([key, { saved }]) => [key, saved])));
      this.#seen.set(record.key, { about: name, saved: record.saved });
      this.#waiting.delete(name);
    }
  }
}
