// Taking something into the desk's record: its jobs are run, with a progress bar and a way to cancel.

import { bar, button, hint, make } from "../page/dom.js";
import { runJobs } from "./marking.js";
import { faults } from "./parts.js";
import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Begun, Requests } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

/** Sends "change" when it starts and when it ends, and "opening" likewise for what was kept. */
export class Running extends EventTarget {
  /** @type {AbortController | null} */
  #running = null;
  #cancel = button("Cancel", () => this.#running?.abort());
  #progress = make("progress", { className: "desk-progress", ariaLabel: "Progress" });
  /** @type {Promise<unknown>} */
  #catching = Promise.resolve();
  count = make("span", { className: "live-hint" });
  said = make("div", { role: "status", className: "desk-said" });
  offers = bar();
  faults = faults();
  opening = Object.assign(hint("Opening the marks that have been kept…"), { hidden: true });
  controls = [this.#cancel, this.#progress, this.count];
  notes = [this.faults.element, this.said, this.offers];

  /** @param {OpenClass} open @param {HTMLElement} starter the button that begins it */
  constructor(open, starter) {
    super();
    this.open = open;
    this.pythons = open.pythons;
    this.starter = starter;
    open.addEventListener("decide", () => this.offers.replaceChildren());
    this.#show();
  }

  get isBusy() {
    return Boolean(this.#running);
  }

  /** @param {string} id */
  async reopen(id) {
    await this.run(() => this.pythons.ask("reopen", { id }));
  }

  /** Take in what earlier visits and other tabs have kept. */
  catchUp() {
    return (this.#catching = this.#catching.then(async () => {
      if (this.isBusy || document.querySelector("dialog[open]") || !(await this.open.keeper.news().catch(() => [])).length) return;
      const id = this.open.overview?.id;
      if (id) return this.reopen(id);
      this.#showOpening(true);
      await this.faults.during(async () => (await this.#takeNews(), this.open.refresh()));
      this.#showOpening(false);
    }));
  }

  /** @param {boolean} isOpening */
  #showOpening(isOpening) {
    this.opening.hidden = !isOpening;
    this.dispatchEvent(new Event("opening"));
  }

  async #takeNews() {
    const faults = await this.open.keeper.take(await this.open.keeper.news());
    this.said.append(...faults.map((words) => make("p", {}, words)));
  }

  /** Gives how it ended, or null if it did not. @param {(signal: AbortSignal) => Promise<Begun>} begin */
  async run(begin) {
    if (this.#running) return null;
    const { signal } = (this.#running = new AbortController());
    /** @type {Promise<never>} */
    const cancelled = new Promise((_, reject) => signal.addEventListener("abort", () => reject(CANCELLED)));
    this.#progress.removeAttribute("value");
    this.count.textContent = "Starting Python, and reading the files…";
    for (const each of [this.said, this.offers]) each.replaceChildren();
    this.#show();
    let done = /** @type {Requests["finish"][1] | null} */ (null);
    await this.faults.during(async () => {
      await this.#takeNews();
      const { jobs, said } = await Promise.race([begin(signal), cancelled]);
      const progress = (/** @type {number} */ value) => {
        Object.assign(this.#progress, { max: jobs || 1, value });
        this.count.textContent = `${value} of ${jobs} done`;
      };
      progress(0);
      await Promise.race([runJobs(this.pythons, jobs, progress, signal), cancelled]);
      const before = this.open.overview?.classTitle;
      done = await this.pythons.ask("finish", {});
      await this.open.opened();
      if (done.isNewClass) said.push(`These students are a new class, ${this.open.overview?.classTitle}${done.isSlip ? `, and are not in ${before}` : ""}.`);
      this.said.append(...[...said, ...done.changes].map((words) => make("p", {}, words)));
    });
    this.#running = null;
    this.#show();
    return done;
  }

  #show() {
    const hadFocus = document.activeElement === this.#cancel;
    // A disabled button would drop the keyboard's place.
    this.starter.ariaDisabled = String(this.isBusy);
    for (const each of this.controls) each.hidden = !this.isBusy;
    if (hadFocus && !this.isBusy) this.starter.focus();
    this.dispatchEvent(new Event("change"));
  }
}
