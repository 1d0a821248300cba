// Tells the board how each exercise on this worksheet is going.

import { STAMP } from "../origin.js";

/** @import { Cell } from "../cell.js" */
/** @import { Sheet } from "../sheet.js" */
/** @import { Ask, Failure, Report } from "./messages" */

/** As Python wrote it, with code between backticks. @param {Iterable<Node>} nodes */
const wordsIn = (nodes) => [...nodes].map((node) => (node.nodeName === "CODE" ? `\`${node.textContent}\`` : node.nodeName === "B" ? "" : node.textContent)).join("").trim();

/** @param {string} stamp which, in a stranger's notebook, may be anything */
function questionsIn(stamp) {
  try {
    return Object.keys(JSON.parse(stamp.match(/^# cardlab stamp \w+ (.*)/m)?.[1] ?? "").questions);
  } catch {
    return [];
  }
}

export class Reporting {
  /** By exercise, how its last Run ended, until that is sent. @type {Map<string, {code: string, failure: Failure | null}>} */
  #runs = new Map();
  /** @type {Map<string, string>} */
  #sent = new Map();
  /** The id of each exercise's answer cell. @type {Map<string, string>} */
  #cells;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    const { cells } = sheet.base;
    const answers = cells.filter(({ id }) => id.startsWith("answer-"));
    this.#cells = new Map(questionsIn(cells.find(({ id }) => id === STAMP)?.source ?? "").map((name, place) => [name, answers[place]?.id]));
  }

  /** The cell that holds an answer, which may be one that they added. @param {string} name @param {ReturnType<Sheet["pieces"]>} all */
  #holder(name, all) {
    return all.findLast(({ id, own, source }) => id === this.#cells.get(name) || (own && source.includes(`def ${name}(`)));
  }

  /** A cell has been run. @param {Cell} cell */
  hear(cell) {
    if (!cell.isUpToDate) return;
    const output = cell.output.element;
    const all = this.sheet.pieces();
    for (const name of this.#cells.keys()) {
      const holder = this.#holder(name, all);
      if (!holder || holder.source === holder.original || ![holder.id, holder.id.replace("answer-", "check-")].includes(cell.id)) continue;
      const code = holder.source;
      const verdict = [...output.querySelectorAll("div")].findLast(({ dataset }) => dataset.exercise === name);
      const { status, mistake = "", line = 0 } = verdict?.dataset ?? {};
      if (status === "passed") this.#runs.set(name, { code, failure: null });
      else if (status === "failed") this.#runs.set(name, { code, failure: { code, mistake, message: wordsIn(verdict?.children[0].childNodes ?? []), line: Number(line) || 0 } });
      else if (!verdict && holder.id === cell.id) this.#hearError(name, code, output);
    }
  }

  /** @param {string} name @param {string} code @param {Element} output */
  #hearError(name, code, output) {
    const [said, mistake] = [...(output.querySelector(".traceback")?.textContent ?? "").matchAll(/^(\w+)(?:: .*)?$/gm)].at(-1) ?? [];
    /** @type {HTMLElement | null} */
    const explained = output.querySelector(".live-explanation");
    const message = wordsIn(explained?.childNodes ?? []) || String(said);
    if (mistake) this.#runs.set(name, { code, failure: { code, mistake, message, line: Number(explained?.dataset.line) || 0 } });
  }

  /** @param {Ask} ask */
  async send(ask) {
    const { page, marks } = this.sheet.work;
    const runs = new Map(this.#runs);
    const all = this.sheet.pieces();
    /** @type {Record<string, Report>} */
    const exercises = {};
    const standing = (/** @type {Report} */ each) => JSON.stringify([each.code, each.is_passed]);
    for (const name of this.#cells.keys()) {
      const [{ source: code = "", original = "" } = {}, run] = [this.#holder(name, all), runs.get(name)];
      // The progress box runs the page from the top, as the marking does, so it has the last word.
      const is_passed = marks ? marks[name] === "passed" : run?.code === code ? !run.failure : null;
      const report = { code, is_started: code !== original || Boolean(is_passed), is_passed, failure: run?.failure ?? null };
      const isNews = this.#sent.has(name) ? this.#sent.get(name) !== standing(report) : report.is_started;
      if (run || isNews) exercises[name] = report;
    }
    if (!Object.keys(exercises).length) return;
    await ask("report", { page, exercises }).catch((error) => error.status === 404 || Promise.reject(error));
    for (const [name, report] of Object.entries(exercises)) this.#sent.set(name, standing(report));
    for (const [name, run] of runs) if (this.#runs.get(name) === run) this.#runs.delete(name);
  }
}
