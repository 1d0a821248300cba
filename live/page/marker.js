// Marks a notebook in a Python of its own, which is new each time, as the teacher's grader does.

import { Python } from "./python.js";

/** @import { Marks, Work } from "../messages" */

const MOST_RESTARTS = 4;
/** What the marking is told about a step that ended the last Python. */
const ENDINGS = { stuck: "waits", crashed: "crashes-python", "runaway-memory": "runaway-memory" };

export class Marker {
  #step = "";
  #python;

  /** @param {URL} folder */
  constructor(folder) {
    this.#python = new Python(folder, { step: (name) => (this.#step = name) }, "marker");
  }

  /** Call off any marking that is under way, and have a Python ready for the next. */
  getReady() {
    if (this.#python.isBusy) this.#python.discard("cancelled");
    this.#python.start();
  }

  /** @param {Work} work @returns {Promise<Marks | "cancelled" | "failed" | "crashed">} */
  async mark(work) {
    this.getReady();
    /** @type {Record<string, string>} */
    const ended = {};
    for (let restarts = 0; restarts <= MOST_RESTARTS; restarts++) {
      this.#step = "";
      const result = await this.#python.request({ type: "mark", ...work, ended });
      if (result === "cancelled" || result === "failed") return result;
      this.#python.discard("cancelled");
      if (typeof result !== "string") return result;
      if (!this.#step || this.#step in ended) break;
      ended[this.#step] = ENDINGS[result];
    }
    return "crashed";
  }
}
