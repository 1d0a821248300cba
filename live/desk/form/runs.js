// The runs that an exercise is tried on: a row for each, and a box for each thing that it is given.

import { bar, button, make, quiet } from "../../page/dom.js";
import { field } from "../parts.js";

/** @import { Entry } from "./entry.js" */
/** @typedef {{label: string, example: string, show: (value: any) => string, read: (text: string) => unknown}} Column */

const listed = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : [value]);
const lines = (/** @type {string} */ text) => (text ? text.split("\n") : []);
const asCode = { show: (/** @type {unknown} */ value) => listed(value).join("\n").replace(/\n$/, ""), read: String };
const asLines = { show: (/** @type {unknown} */ value) => listed(value).join("\n"), read: lines };

/** A drawn value is a number, a list or else a text. @param {string} text */
function drawn(text) {
  try {
    return JSON.parse(text) ?? text;
  } catch {
    return text;
  }
}

/** @type {Record<string, Column>} */
const COLUMNS = {
  cases: { label: "Arguments", example: "as in a call: 3, 'cat'", ...asCode },
  inputs: { label: "What is typed", example: "one reply to a line", ...asLines },
  argv: { label: "Command-line arguments", example: "one to a line", ...asLines },
  given: { label: "Starting values", example: "ranks = [2, 3]", ...asCode },
  draws: {
    label: "What chance gives",
    example: "one to a line; or leave them all empty",
    show: (value) => listed(value).map((each) => (typeof each === "string" && drawn(each) === each ? each : JSON.stringify(each))).join("\n"),
    read: (text) => lines(text.trim()).map(drawn),
  },
};

export class Runs {
  element = make("div");
  #shown = "";

  /** @param {Entry} entry */
  constructor(entry) {
    this.entry = entry;
    this.draw();
  }

  /** Those that it has, and those that its answer seems to call for. */
  get #keys() {
    const { entry } = this;
    const [answer, isProgram] = [String(entry.get("answer") ?? ""), entry.get("kind") === "program"];
    /** @type {Record<string, unknown>} */
    const wanted = {
      cases: !isProgram,
      inputs: /\binput\(|\bstdin\b/.test(answer) || (isProgram && !answer),
      argv: isProgram && /\bargv\b|\bargparse\b/.test(answer),
      given: isProgram && entry.get("variables"),
      draws: /\b(randint|randrange|choice)\(/.test(answer),
    };
    return Object.keys(COLUMNS).filter((key) => wanted[key] || this.#list(key).length);
  }

  /** @param {string} key @returns {unknown[]} */
  #list(key) {
    return listed(this.entry.get(key) ?? []);
  }

  get count() {
    return Math.max(0, ...this.#keys.map((key) => this.#list(key).length));
  }

  /** The boxes are left alone unless there should be others. */
  draw(isForced = false) {
    const keys = this.#keys;
    if (!isForced && this.#shown === String(keys) && this.element.hasChildNodes()) return;
    this.#shown = String(keys);
    const rows = Array.from({ length: keys.length && Math.max(this.count, this.entry.get("part") || this.entry.get("scripts") ? 0 : 1) }, (_, run) => this.#row(keys, run));
    this.element.replaceChildren(...rows, keys.length ? bar(button("Add a run", () => this.add({}))) : "");
  }

  /** @param {Record<string, unknown>} values by column */
  add(values) {
    const [run, given] = [Math.max(this.count, this.element.querySelectorAll(".desk-run").length), Object.keys(values)];
    const used = this.#keys.filter((key) => this.#list(key).length || given.includes(key));
    for (const key of used.length ? used : this.#keys.slice(0, 1)) this.#set(key, run, values[key] ?? COLUMNS[key].read(""));
    if (given.includes("scripts")) this.#set("scripts", this.#list("scripts").length, values.scripts);
    this.draw(true);
    /** @type {HTMLElement | null} */ (this.element.querySelector(".desk-run:last-of-type textarea"))?.focus();
  }

  /** A list of one holds for every run, so it is written out before one of them differs. @param {string} key @param {number} run @param {unknown} value */
  #set(key, run, value) {
    const [list, count] = [this.#list(key), Math.max(this.count, run)];
    if (!Array.isArray(this.entry.get(key) ?? [])) this.entry.set(key, list);
    const filler = list.length === 1 ? list[0] : COLUMNS[key]?.read("");
    for (let place = list.length; place < count && key !== "scripts"; place++) this.entry.set(key, filler, place);
    this.entry.set(key, value, run);
    if (key === "draws" && this.#list(key).every((each) => !listed(each).length)) this.entry.set(key, null);
  }

  /** @param {number} run */
  #remove(run) {
    const count = this.count;
    for (const key of this.#keys.filter((each) => this.#list(each).length === count)) this.entry.set(key, null, count > 1 ? run : undefined);
    this.draw(true);
    /** @type {HTMLElement | null} */ (this.element.querySelector(".live-toolbar button"))?.focus();
  }

  /** @param {string[]} keys @param {number} run */
  #row(keys, run) {
    const boxes = keys.map((key) => {
      const [{ label, example, show, read }, list] = [COLUMNS[key], this.#list(key)];
      const value = list.length ? show(list[list.length === 1 ? 0 : run] ?? "") : "";
      const box = make("textarea", { value, rows: 1, placeholder: example, spellcheck: false, className: "desk-typed", oninput: () => this.#set(key, run, read(box.value)) });
      return field(`${label}, in run ${run + 1}`, box);
    });
    return make("section", { className: "desk-run" }, ...boxes, Object.assign(quiet("Remove", () => this.#remove(run)), { ariaLabel: `Remove run ${run + 1}` }));
  }
}
