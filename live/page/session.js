// One page's Python: runs cells in order, after the ones that they need, and hosts its widgets.

import { button, make } from "./dom.js";
import { renderOutput } from "./output.js";
import { Python } from "./python.js";
import { StatusBar } from "./status.js";

const KEPT = "Your variables are still there.";
const RESTARTED = "Your code is safe, but its variables are gone. Run any cell to carry on.";
const ENDINGS = {
  time: `This was still running after 10 seconds, so it was stopped. Is there a loop that never ends? ${KEPT}`,
  flood: `This printed more than the page can show, so it was stopped. Is there a print inside a loop that never ends? ${KEPT}`,
  asked: `Stopped. ${KEPT}`,
  stuck: `Python could only be stopped by restarting it. ${RESTARTED}`,
  crashed: `Python crashed, perhaps because it ran out of memory, and was restarted. ${RESTARTED}`,
  failed: "Python did not load, so this cell has not run.",
};

export class Session {
  cells = [];
  #turn = Promise.resolve();
  #era = 0; // a run that was asked for in an earlier era has been called off
  #queued = new Set();
  #library = null;
  #widgets = null;

  constructor(folder) {
    this.folder = folder;
    const status = new StatusBar(this);
    this.python = new Python(folder, {
      loading: (share) => status.loading(share),
      ready: () => status.ready(),
      failed: (reason) => status.failed(reason),
      busy: (request) => status.busy(request),
      lost: () => this.#lose(status),
      comm: (message, cell) => this.widgets().then((manager) => manager.receive(message, cell), () => {}),
    });
  }

  /** Begin loading whatever this page is going to need. */
  warmUp() {
    this.python.start();
    if (document.querySelector(".still")) this.widgets().catch(() => {});
  }

  /** Resolves to whether the cell ran to its end. */
  run(cell, { patient = false, alone = false } = {}) {
    const era = this.#era;
    this.#queued.add(cell);
    cell.setState("waiting");
    this.#turn = this.#turn.then(async () => {
      if (era !== this.#era) return false;
      const ready = alone || (await this.#runNeeded(cell, era, patient));
      const finished = ready && (await this.#runOne(cell, patient));
      if (era === this.#era) {
        this.#queued.delete(cell);
        cell.setState("idle");
      }
      return finished;
    });
    return this.#turn;
  }

  async runAll() {
    for (const cell of this.cells) {
      if (!(await this.run(cell, { alone: true }))) return cell.reveal();
    }
  }

  stop() {
    this.#callOff();
    this.python.stop();
  }

  restart() {
    this.python.discard("cancelled");
    this.python.start();
  }

  async #runNeeded(cell, era, patient) {
    const cells = this.cells.slice(0, this.cells.indexOf(cell) + 1);
    const plan = await this.python.request({ type: "plan", cells: cells.map((each) => each.describe()) });
    if (!Array.isArray(plan)) return this.#explain(cell, plan);
    for (const needed of cells.filter((each) => plan.includes(each.id))) {
      if (era !== this.#era) return false;
      // A summary of the whole page has something to say even if some cells fail.
      if ((await this.#runOne(needed, patient)) || cell.tags.includes("needs-all-above")) continue;
      cell.tell("This cell needs one above it, which did not finish.", button("Show me", () => needed.reveal()));
      return false;
    }
    return era === this.#era;
  }

  async #runOne(cell, patient) {
    cell.setState("running");
    cell.beginRun();
    const outcome = await this.python.request({ type: "run", cell: cell.describe(), patient }, cell);
    await cell.endRun(outcome !== "failed" && outcome !== "cancelled");
    cell.setState("idle");
    const again = button("Run with no limit", () => this.run(cell, { patient: true }));
    this.#explain(cell, outcome, ...(outcome === "time" || outcome === "flood" ? [again] : []));
    return outcome === "ok" || (outcome === "error" && cell.tags.includes("raises-exception"));
  }

  #explain(cell, outcome, ...buttons) {
    if (outcome in ENDINGS) cell.tell(ENDINGS[outcome], ...buttons);
    return false;
  }

  #callOff() {
    this.#era++;
    for (const cell of this.#queued) cell.setState("idle");
    this.#queued.clear();
  }

  #lose(status) {
    this.#callOff();
    status.busy(null);
    for (const cell of this.cells) cell.output.freeze();
    this.#widgets?.then((manager) => manager.close(), () => {});
    this.#widgets = null;
  }

  /** The widget manager, which is loaded only by pages that come to need it. */
  widgets() {
    this.#library ??= this.#loadWidgets();
    this.#widgets ??= this.#library.then(({ Manager }) => new Manager(this.#sendToWidget, renderOutput));
    this.#widgets.catch(() => (this.#library = this.#widgets = null));
    return this.#widgets;
  }

  async #loadWidgets() {
    const styles = make("link", { rel: "stylesheet", href: new URL("widgets.css", this.folder) });
    const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
    document.head.prepend(styles);
    // A browser remembers a failed import, so another attempt needs another address.
    const attempt = document.querySelectorAll(`link[href="${styles.href}"]`).length;
    const [library] = await Promise.all([import(new URL(`widgets.js?${attempt}`, this.folder)), styled]);
    return library;
  }

  #sendToWidget = async (message, cell) => {
    const outcome = await this.python.request({ ...message, type: "comm", cellId: cell?.id ?? "" }, cell);
    if (cell) this.#explain(cell, outcome);
    return outcome;
  };
}
