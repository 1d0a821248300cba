// One page's Python: runs cells in order, after the ones that they need, and hosts its widgets.

import { button, make } from "./dom.js";
import { download } from "./downloads.js";
import { renderOutput } from "./output.js";
import { Python } from "./python.js";
import * as safety from "./safe.js";
import { StatusBar } from "./status.js";

/** @import { Changes, Ending, Notebook, Silence, Tool, ToWidget } from "../messages" */
/** @import { Cell } from "./cell.js" */

const KEPT = "Your variables are still there.";
const RESTARTED = "Your code is safe, but its variables are gone. Run any cell to carry on.";
/** @type {(python: Python) => Partial<Record<Ending | Silence, string>>} */
const endings = ({ secondsAllowed, lastWords }) => ({
  time: `This was still running after ${secondsAllowed} seconds, so it was stopped. Is there a loop that never ends? ${KEPT}`,
  flood: `This printed more than the page can show, so it was stopped. Is there a print inside a loop that never ends? ${KEPT}`,
  asked: `Stopped. ${KEPT}`,
  stuck: `Python could only be stopped by restarting it. ${RESTARTED}`,
  crashed: `Python crashed, and was restarted. ${RESTARTED} Its last message was “${lastWords}”.`,
  failed: "Python did not load, so this cell has not run.",
});

/** Its events are "edited", when a cell's text changes, "asked", when Run is pressed, and "ran", with the cell. */
export class Session extends EventTarget {
  /** @type {Cell[]} */
  cells = [];
  /** What this Python knows of each cell, and of their order. @type {Map<string | null, string>} */
  #told = new Map();
  #turn = Promise.resolve(true);
  /** The runs that have been asked for. One that is taken out has been called off. @type {Set<{cell: Cell}>} */
  #wanted = new Set();
  /** @type {Promise<typeof import("./widgets.js")> | null} */
  #library = null;
  /** @type {Promise<import("./widgets.js").Manager> | null} */
  #widgets = null;

  /** @param {URL} folder @param {() => Notebook} notebook gives every cell as it now reads */
  constructor(folder, notebook) {
    super();
    this.notebook = notebook;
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

  /** Resolves to whether the cell ran to its end. @param {Cell} cell @param {{patient?: boolean, alone?: boolean, tool?: Tool}} [how] */
  run(cell, { patient = false, alone = false, tool } = {}) {
    const ticket = { cell };
    const wanted = () => this.#wanted.has(ticket);
    this.#wanted.add(ticket);
    cell.setState("waiting");
    if (cell.element.querySelector(".still")) this.widgets().catch(() => {});
    this.dispatchEvent(new Event("asked"));
    cell.element.dispatchEvent(new Event("cardlab-run"));
    this.#turn = this.#turn.then(async () => {
      if (!wanted()) return false;
      if (cell.instead && cell.source === cell.original) return this.#runInstead(ticket, cell.instead);
      // Even a cell that runs alone asks first, so that Stop can still call it off while Python loads.
      const plan = await this.python.request({ type: "plan", ...this.#changes(cell) });
      const ready = Array.isArray(plan) ? await this.#runFirst(alone ? [] : plan, cell, wanted, patient) : this.#explain(cell, plan);
      const finished = ready && (await this.#runOne(cell, patient, tool));
      if (this.#wanted.delete(ticket)) cell.setState("idle");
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

  /** Stop one cell, and leave the others to run. @param {Cell} cell */
  withdraw(cell) {
    this.#callOff(cell);
    this.python.stop(cell);
  }

  restart() {
    this.python.discard("cancelled");
    this.python.start();
  }

  /** @param {Cell} cell which may just have been deleted @returns {Changes} */
  #changes(cell) {
    const code = new Map([...this.cells, cell].map((each) => [each.id, each.describe()]));
    const pieces = this.notebook();
    const order = pieces.map(({ id }) => id);
    if (!order.includes(cell.id)) pieces.push({ id: cell.id, kind: "code", source: cell.source });
    const changed = pieces.map((piece) => ({ ...piece, code: code.get(piece.id) ?? null })).filter((each) => this.#isNews(each.id, each));
    return { cellId: cell.id, changed, order: this.#isNews(null, order) ? order : null };
  }

  /** @param {string | null} key @param {unknown} value */
  #isNews(key, value) {
    const [before, now] = [this.#told.get(key), JSON.stringify(value)];
    this.#told.set(key, now);
    return before !== now;
  }

  /** The cell's work is done elsewhere, so others need not wait. @param {{cell: Cell}} ticket @param {() => Promise<boolean>} work */
  #runInstead(ticket, work) {
    ticket.cell.setState("running");
    work().then(() => {
      ticket.cell.countRun();
      if (this.#wanted.delete(ticket)) ticket.cell.setState("idle");
    });
    return true;
  }

  /** @param {string[]} ids @param {Cell} cell @param {() => boolean} wanted @param {boolean} patient */
  async #runFirst(ids, cell, wanted, patient) {
    for (const needed of this.cells.filter((each) => ids.includes(each.id))) {
      if (!wanted()) return false;
      if (await this.#runOne(needed, patient)) continue;
      cell.tell("This cell needs one above it, which did not finish.", button("Show me", () => needed.reveal()));
      return false;
    }
    return wanted();
  }

  /** @param {Cell} cell @param {boolean} patient @param {Tool} [tool] */
  async #runOne(cell, patient, tool) {
    cell.setState("running");
    cell.beginRun();
    const outcome = await this.python.request({ type: "run", ...this.#changes(cell), patient, tool: tool ?? null }, cell);
    const stillWanted = await cell.endRun(outcome !== "failed" && outcome !== "cancelled");
    this.dispatchEvent(new CustomEvent("ran", { detail: cell }));
    // A cell that another needed may be waiting for its own turn too.
    cell.setState([...this.#wanted].some((ticket) => ticket.cell === cell) ? "waiting" : "idle");
    if (!stillWanted && outcome !== "stuck") return false;
    const again = button("Run with no limit", () => this.run(cell, { patient: true, tool }));
    this.#explain(cell, outcome, ...(outcome === "time" || outcome === "flood" ? [again] : []));
    return outcome === "ok" || (outcome === "error" && cell.tags.includes("raises-exception"));
  }

  /** @param {Cell} cell @param {Ending | Silence} outcome @param {...Node} buttons */
  #explain(cell, outcome, ...buttons) {
    const words = endings(this.python)[outcome];
    if (words) cell.tell(words, ...buttons);
    return false;
  }

  /** @param {Cell} [only] */
  #callOff(only) {
    for (const ticket of this.#wanted) {
      if (only && ticket.cell !== only) continue;
      this.#wanted.delete(ticket);
      ticket.cell.setState("idle");
    }
  }

  /** @param {StatusBar} status */
  #lose(status) {
    this.#told.clear();
    this.#callOff();
    status.busy(null);
    for (const cell of this.cells) cell.freeze();
    this.#widgets?.then((manager) => manager.close(), () => {});
    this.#widgets = null;
  }

  /** The widget manager, which is loaded only by pages that come to need it. */
  widgets() {
    this.#library ??= this.#loadWidgets();
    this.#widgets ??= this.#library.then(({ Manager }) => new Manager(this.#sendToWidget, renderOutput, safety));
    this.#widgets.catch(() => (this.#library = this.#widgets = null));
    return this.#widgets;
  }

  async #loadWidgets() {
    const [script, styles] = await download(["widgets", "styles"]);
    document.head.prepend(make("style", {}, new TextDecoder().decode(styles)));
    return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  }

  /** @param {ToWidget} message @param {Cell | null} cell */
  #sendToWidget = async (message, cell) => {
    const outcome = await this.python.request({ ...message, type: "comm", cellId: cell?.id ?? "" }, cell);
    if (cell) this.#explain(cell, outcome);
    return outcome;
  };
}
