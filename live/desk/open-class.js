// The record as the page last saw it: the classes, the assignment that is open, and whether it is all safe.

import { Store } from "../page/kept/store.js";
import { Keeper } from "./kept.js";

/** @import { Class, Overview, Place, Requests } from "./messages" */
/** @import { Pythons } from "./pythons.js" */

const UNSAVED = "cardlab-desk-unsaved";

/** Sends "open" for another assignment or none, "decide" as the teacher types, and "change" once anything has changed. */
export class OpenClass extends EventTarget {
  /** @type {Overview | null} */
  overview = null;
  /** @type {Class[]} */
  classes = [];
  isKept = true;
  #store = new Store(() => {});
  #underWay = 0;
  #isWanted = false;
  /** @type {Promise<void>} */
  #refreshing = Promise.resolve();

  /** @param {Pythons} pythons @param {Place} place */
  constructor(pythons, place) {
    super();
    this.pythons = pythons;
    this.keeper = new Keeper(pythons, place);
  }

  /** For each assignment with decisions that no download has, how many were made. @returns {Map<string, number>} */
  get unsaved() {
    return new Map(Object.entries(this.#store.get(UNSAVED) ?? {}));
  }

  set unsaved(counts) {
    this.#store.set(UNSAVED, counts.size ? Object.fromEntries(counts) : null);
  }

  get isUnsaved() {
    return this.unsaved.has(this.overview?.id ?? "");
  }

  /** Whether closing the tab now would lose a decision. */
  get isAtRisk() {
    return this.#underWay > 0 || (!this.isKept && this.unsaved.size > 0);
  }

  /** The office has opened another assignment, or changed this one. */
  async opened() {
    await this.refresh();
    this.dispatchEvent(new Event("open"));
  }

  /**
   * Make one of the teacher's decisions.
   * @template {"decide" | "set_apart" | "put_in_rubric"} Type @param {Type} type @param {Requests[Type][0]} fields
   */
  async change(type, fields) {
    const id = this.overview?.id ?? "";
    this.dispatchEvent(new Event("decide"));
    this.unsaved = this.unsaved.set(id, (this.unsaved.get(id) ?? 0) + 1);
    this.#underWay++;
    return this.pythons.ask(type, fields).finally(() => void this.refresh().then(() => this.#underWay--));
  }

  /** @param {boolean} wanted */
  async overwrite(wanted) {
    await this.pythons.ask("overwrite", { wanted });
    await this.refresh();
  }

  /** @param {string} address of the book */
  async download(address) {
    const id = this.overview?.id ?? "";
    const made = this.unsaved.get(id);
    const zip = await this.pythons.ask("report_zip", { address });
    this.unsaved = new Map([...this.unsaved].filter(([each, count]) => each !== id || count !== made));
    this.dispatchEvent(new Event("change"));
    return zip;
  }

  /** However fast the keys come, one refresh is under way and at most one is waiting. */
  refresh() {
    if (this.#isWanted) return this.#refreshing;
    this.#isWanted = true;
    return (this.#refreshing = this.#refreshing.then(async () => {
      this.#isWanted = false;
      this.isKept = await this.keeper.keep().then(() => true, () => false);
      this.overview = await this.pythons.ask("overview", {}).catch(() => null);
      this.classes = await this.pythons.ask("classes", {}).catch(() => this.classes);
      this.dispatchEvent(new Event("change"));
    }));
  }
}
