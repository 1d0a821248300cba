// The form for an exercise file, which needs no TOML.

import { ask } from "../../page/dialog.js";
import { bar, button, hint, make } from "../../page/dom.js";
import { Entry } from "./entry.js";
import { KINDS, Question } from "./question.js";

/** @import { Gap } from "../messages" */
/** @import { ExerciseFile } from "./file.js" */

export class Form {
  element = make("div");
  /** @type {Question[]} */
  #questions = [];
  /** @type {[Record<string, string[]>, string]} */
  #verdict = [{}, ""];
  #adders = Object.entries(KINDS).map(([kind, words]) => button(`Add ${words}`, () => this.#add(kind)));

  /** @param {ExerciseFile} file */
  constructor(file) {
    this.file = file;
    file.addEventListener("outdated", () => (this.element.inert = true));
    file.addEventListener("read", () => this.#draw());
    this.#draw();
  }

  #draw() {
    const { table, fault } = this.file;
    const entries = Array.isArray(table?.exercise) ? table.exercise : [];
    /** @param {number} place */
    const question = (place) => new Question(new Entry(this.file, place), () => this.#remove(place), () => this.#draw());
    this.#questions = entries.every((/** @type {unknown} */ each) => typeof each === "object") ? [...entries.keys()].map(question) : [];
    const used = table?.use ? hint(`From the book, it also has: ${[table.use].flat().join(", ")}.`) : "";
    this.element.replaceChildren(fault ? make("div", { className: "desk-fault" }, fault) : "", ...this.#questions.map((each) => each.element), used, table ? bar(...this.#adders) : "");
    this.element.inert = false;
    this.show(...this.#verdict);
  }

  /** @param {string} kind */
  #add(kind) {
    const taken = this.#questions.map((each) => each.name);
    let number = taken.length + 1;
    while (taken.includes(`q${number}`)) number++;
    const start = { name: `q${number}`, ...(kind !== "write" && { kind }), ...(kind === "choice" && { choices: ["", ""] }) };
    this.file.set(["exercise", taken.length], start);
    this.#draw();
    this.#questions.at(-1)?.element.querySelector("textarea")?.focus();
  }

  /** @param {number} place */
  async #remove(place) {
    const { name, entry } = this.#questions[place];
    if (entry.get("prompt") && !(await ask(`Remove ${name}?`, ["Its prompt, its answer and its runs go from the file."], { Cancel: null, "Remove it": null }))) return;
    this.file.set(["exercise", place], null);
    this.#draw();
    this.#adders[0].focus();
  }

  checking() {
    this.#verdict = [{}, ""];
    for (const each of this.#questions) each.checking();
  }

  /** @param {Record<string, string[]>} expected by exercise @param {string} fault in the whole file */
  show(expected, fault) {
    this.#verdict = [expected, fault];
    const [, name, words = ""] = fault.match(/in exercise (.+?), (.*?)(?: See line \d+\.)?$/s) ?? [];
    for (const each of this.#questions) each.show(Object.hasOwn(expected, each.name) ? expected[each.name] : undefined, each.name === name ? words[0].toUpperCase() + words.slice(1) : "");
  }

  /** @param {Gap[]} gaps @param {string[]} searched the exercises in which they were looked for */
  showGaps(gaps, searched) {
    for (const each of this.#questions) if (searched.includes(each.name)) each.showGaps(gaps.filter(({ exercise }) => exercise === each.name));
  }
}
