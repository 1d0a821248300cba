// One exercise's table in the file.

/** @import { ExerciseFile } from "./file.js" */

/** A file may have a setting under another name. @type {Record<string, string[]>} */
const OTHER_NAMES = { inputs: ["typed", "input"], points: ["marks"], choices: ["options"] };

export class Entry {
  /** @param {ExerciseFile} file @param {number} place */
  constructor(file, place) {
    this.file = file;
    this.place = place;
    this.table = file.table.exercise[place];
  }

  /** @param {string} key */
  #named(key) {
    return OTHER_NAMES[key]?.find((name) => name in this.table) ?? key;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    return this.table[this.#named(key)];
  }

  /** Null removes it. @param {string} key @param {unknown} value @param {number} [place] in its list */
  set(key, value, place) {
    this.file.set(["exercise", this.place, this.#named(key), ...(place === undefined ? [] : [place])], value);
  }

  /** @param {string[]} shown */
  others(shown) {
    const known = shown.map((key) => this.#named(key));
    return Object.keys(this.table).filter((key) => !known.includes(key));
  }
}
