// The class that is open: how it stands, and whether the teacher's decisions are safe.

import { newId } from "../page/hash.js";
import { forget, keep } from "./kept.js";

/** @import { Kept } from "./kept.js" */
/** @import { Decision, Overview } from "./messages" */
/** @import { Pythons } from "./pythons.js" */

/** Sends "open" for another class or none, "decide" as the teacher types, and "change" once anything has changed. */
export class OpenClass extends EventTarget {
  /** @type {Overview | null} */
  overview = null;
  /** The key of its record in this browser. */
  key = "";
  isKept = true;
  overwrites = false;
  /** @type {Kept | null} */
  #successorOf = null;
  #changes = 0;
  #downloaded = 0;
  #hasRecord = false;
  #isWanted = false;
  /** @type {Promise<void>} */
  #refreshing = Promise.resolve();

  /** @param {Pythons} pythons */
  constructor(pythons) {
    super();
    this.pythons = pythons;
  }

  /** Whether there are decisions that no download has. */
  get isUnsaved() {
    return this.#changes > this.#downloaded;
  }

  /** The office has a newly marked class. @param {boolean} isSame whether it carries on from the last @param {Kept | null} from */
  async opened(isSame, from) {
    await this.#refreshing;
    const overview = await this.pythons.ask("overview", {});
    if (!isSame || from) [this.key, this.#hasRecord, this.#successorOf, this.#downloaded] = [newId(), false, from, this.#changes];
    if (overview.hasDecisions && (isSame || from)) this.#changes++;
    [this.overview, this.overwrites] = [overview, false];
    this.dispatchEvent(new Event("open"));
    await this.refresh();
  }

  /** Gives what is wrong with the mark, if anything. @param {Decision} decision */
  async decide(decision) {
    this.dispatchEvent(new Event("decide"));
    this.#changes++;
    const fault = await this.pythons.ask("decide", decision);
    this.refresh();
    return fault;
  }

  /** @param {boolean} wanted */
  async overwrite(wanted) {
    await this.pythons.ask("overwrite", { wanted: (this.overwrites = wanted) });
    await this.refresh();
  }

  /** @param {string} address of the book */
  async download(address) {
    const changes = this.#changes;
    const zip = await this.pythons.ask("report_zip", { address });
    this.#downloaded = changes;
    this.dispatchEvent(new Event("change"));
    return zip;
  }

  /** Close it, and take it out of this browser. */
  async close() {
    await this.#refreshing;
    [this.overview, this.#downloaded] = [null, this.#changes];
    await this.pythons.ask("close", {});
    if (this.#hasRecord) await forget(this.key);
    this.#hasRecord = false;
    for (const type of ["open", "change"]) this.dispatchEvent(new Event(type));
  }

  /** However fast the keys come, one refresh is under way and at most one is waiting. */
  refresh() {
    if (this.#isWanted) return this.#refreshing;
    this.#isWanted = true;
    return (this.#refreshing = this.#refreshing.then(async () => {
      this.#isWanted = false;
      if (!this.overview) return;
      try {
        this.overview = await this.pythons.ask("overview", {});
        await this.#keep(this.overview);
        this.isKept = true;
      } catch {
        this.isKept = false;
      }
      this.dispatchEvent(new Event("change"));
    }));
  }

  /** Nobody's work is put in the browser until there is something of the teacher's to lose. @param {Overview} overview */
  async #keep({ id, title, rows }) {
    if (!this.isUnsaved && !this.#hasRecord) return;
    const { buffer } = await this.pythons.ask("class_file", {});
    await keep({ key: this.key, classId: id, title, students: rows.length, saved: Date.now(), content: buffer }, this.#successorOf);
    [this.#hasRecord, this.#successorOf] = [true, null];
  }
}
