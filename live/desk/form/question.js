// One exercise in the form, with what will be expected of an answer.

import { bar, button, hint, make, prose, quiet } from "../../page/dom.js";
import { code, field, fields, folded } from "../parts.js";
import { Runs } from "./runs.js";

/** @import { Gap } from "../messages" */
/** @import { Entry } from "./entry.js" */

/** @type {Record<string, string>} */
export const KINDS = { program: "a whole program", write: "a function or a class", written: "a written answer", choice: "multiple choice" };
const MATCHES = { "": "Any prompts; a program may add blank lines or spaces", exact: "Exactly", spacing: "Ignore blank lines and extra spaces", words: "Ignore capitals and punctuation too" };
const RULES = "recursion, for, while, max, .sort";
const SHOWN = ["name", "kind", "points", "prompt", "answer", "choices", "hints", "starter", "require", "forbid", "raises", "variables", "match", "cases", "inputs", "argv", "given", "draws"];

/** How a setting is shown in a box, and read back. Null leaves it out of the file. @typedef {{show: (value: any) => string, read: (text: string) => unknown}} Shape */
/** @type {Shape} */
const TEXT = { show: (value) => String(value).replace(/\n$/, ""), read: (text) => (text.trim() ? text : null) };
/** @param {string} between @param {RegExp} split @returns {Shape} */
const listShape = (between, split) => ({
  show: (value) => [value].flat().join(between),
  read: (text) => (text.trim() ? text.split(split).map((each) => each.trim()).filter(Boolean) : null),
});
const NAMES = listShape(", ", /[\s,]+/);
/** @type {Shape} */
const NUMBER = { show: String, read: (text) => (text.trim() ? Number(text.replace(",", ".")) || text : null) };
/** @type {Shape} */
const LETTERS = { show: NAMES.show, read: (text) => (/^\s*[a-z]([\s,]+[a-z])+\s*$/i.test(text) ? NAMES.read(text) : TEXT.read(text.trim())) };

export class Question {
  #legend = make("legend");
  #result = make("div", { className: "desk-expected" });
  #gaps = make("div");
  /** @type {Runs | null} */
  #runs = null;
  #name;

  /** @param {Entry} entry @param {() => unknown} remove @param {() => unknown} redraw */
  constructor(entry, remove, redraw) {
    this.entry = entry;
    this.kind = entry.get("kind") ?? (entry.get("choices") ? "choice" : "write");
    this.#legend.textContent = `Question ${entry.place + 1}: ${KINDS[this.kind] ?? this.kind}`;
    this.#name = this.#box("name", TEXT);
    const points = entry.get("part") ? [] : [field("Points", this.#box("points", NUMBER, "1"))];
    const others = entry.others(SHOWN);
    this.element = make(
      "fieldset",
      { className: "desk-question-form" },
      this.#legend,
      field("Prompt", this.#area("prompt", "What the student is asked to do")),
      ...(this.kind === "written" ? [field("Your marking notes", this.#area("answer", "Students never see these"))] : /choice/.test(this.kind) ? this.#forAChoice() : this.#forCode(redraw)),
      fields(field("Name", this.#name), ...points),
      others.length ? hint(`The text below has more for this one, which is kept: ${others.join(", ")}.`) : "",
      bar(quiet("Remove this question", remove)),
    );
  }

  get name() {
    return String(this.entry.get("name") ?? "").trim();
  }

  /** What has still to be filled in, in the form's own words. */
  get lacking() {
    const has = (/** @type {string} */ key) => Boolean(this.entry.get(key)?.length ?? this.entry.get(key));
    const isUntried = this.#runs && !this.#runs.count && !has("part") && !has("scripts") && /^def \w+\([^)]|\binput\(/m.test(this.entry.get("answer") ?? "");
    const lacks = { "the prompt": !has("prompt"), "the choices": this.kind === "choice" && !has("choices"), "your answer": this.kind !== "written" && !has("answer"), "a run": isUntried, "a name": !this.name };
    return Object.entries(lacks).flatMap(([what, isSo]) => (isSo ? [what] : []));
  }

  /** @param {string} key @param {Shape} shape @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} box */
  #bound(key, shape, box) {
    box.value = this.entry.get(key) === undefined ? "" : shape.show(this.entry.get(key));
    box.addEventListener("input", () => (this.entry.set(key, shape.read(box.value)), this.#runs?.draw()));
    return box;
  }

  /** @param {string} key @param {Shape} shape */
  #box(key, shape, placeholder = "") {
    return this.#bound(key, shape, make("input", { type: "text", placeholder, autocomplete: "off", spellcheck: false }));
  }

  /** @param {string} key */
  #area(key, placeholder = "", className = "") {
    return this.#bound(key, TEXT, make("textarea", { rows: 2, placeholder, className, spellcheck: !className }));
  }

  /** A box for each, since one may have several lines. @param {string} key @param {string} noun @param {(place: number) => string} called */
  #list(key, noun, called) {
    const element = make("div");
    const row = (/** @type {unknown} */ value, /** @type {number} */ place) => {
      const box = make("textarea", { rows: 1, value: String(value), oninput: () => this.entry.set(key, box.value, place) });
      const away = Object.assign(quiet("Remove", () => (this.entry.set(key, null, place), draw(), add.focus())), { ariaLabel: `Remove ${called(place)}` });
      return make("section", { className: "desk-run" }, field(called(place), box), away);
    };
    const values = () => [this.entry.get(key) ?? []].flat();
    const add = button(`Add a ${noun}`, () => (this.entry.set(key, "", values().length), draw(), [...element.querySelectorAll("textarea")].at(-1)?.focus()));
    /** @type {() => void} */
    const draw = () => element.replaceChildren(...values().map(row), bar(add));
    draw();
    return element;
  }

  #forAChoice() {
    return [this.#list("choices", "choice", (place) => `Choice ${String.fromCharCode(65 + place)}`), fields(field("The right choice", this.#box("answer", LETTERS, "B, or for several: A, C"))), this.#result];
  }

  /** @param {() => unknown} redraw */
  #forCode(redraw) {
    const isProgram = this.kind === "program";
    const answer = this.#area("answer", "Paste Python that is right. What is expected comes from running it", "desk-typed");
    const mismatch = make("div");
    answer.addEventListener("input", () => !isProgram && this.#follow(answer.value, mismatch, redraw));
    this.#runs = this.kind === "test" ? null : new Runs(this.entry);
    const match = this.#bound("match", TEXT, make("select", {}, ...Object.entries(MATCHES).map(([value, text]) => new Option(text, value))));
    const more = folded(
      "Rules, hints and a starter",
      fields(
        field("It must use", this.#box("require", NAMES, RULES)),
        field("It may not use", this.#box("forbid", NAMES, RULES)),
        field("How printing is compared", match),
        field("Errors that it is meant to raise", this.#box("raises", NAMES, "ValueError")),
        ...(isProgram ? [field("Variables to compare at its end", this.#box("variables", NAMES, "total"))] : []),
      ),
      field("Starter", this.#area("starter", "The code that a student begins with", "desk-typed")),
      this.#list("hints", "hint", (place) => `Hint ${place + 1}`),
    );
    more.open = ["require", "forbid", "match", "raises", "variables"].some((key) => this.entry.get(key));
    return [field("Your answer", answer), mismatch, this.#runs?.element ?? "", this.#result, this.#gaps, more];
  }

  /** The exercise takes its function's name. @param {string} answer @param {Element} mismatch @param {() => unknown} redraw */
  #follow(answer, mismatch, redraw) {
    const defined = [...answer.matchAll(/^(?:def|class) +([\p{L}\w]+) *[(:]/gmu)].map(([, name]) => name);
    const asked = defined.find((name) => String(this.entry.get("prompt")).includes(name)) ?? defined.at(-1);
    if (asked && !defined.includes(this.name)) this.entry.set("name", (this.#name.value = asked));
    const asProgram = () => (this.entry.set("kind", "program"), this.entry.set("cases", null), redraw());
    const isScript = !defined.length && /\b(print|input)\(/.test(answer) && this.kind === "write";
    mismatch.replaceChildren(isScript ? make("div", { className: "live-notice" }, "This has no def, so it is not a function.", button("Set it as a whole program", asProgram)) : "");
  }

  checking() {
    this.#result.ariaBusy = "true";
    this.#gaps.replaceChildren();
  }

  /** @param {string[] | undefined} expected @param {string} fault */
  show(expected, fault) {
    const { lacking } = this;
    const said = lacking.length ? hint(`Still to fill in: ${lacking.join(", ")}.`) : fault ? make("div", { className: "desk-fault" }, fault) : "";
    const shown = expected?.length ? [make("b", {}, "What will be expected"), make("div", { className: "desk-runs" }, ...expected.map(code))] : [said];
    this.#result.replaceChildren(...shown);
    this.#result.ariaBusy = "false";
  }

  /** @param {Gap[]} gaps */
  showGaps(gaps) {
    const row = (/** @type {Gap} */ { how, run, words }) =>
      make("div", { className: "live-notice" }, make("span", {}, "This wrong answer would pass: yours ", ...prose(how), ". A run with ", make("code", {}, words), " would catch it."), this.entry.get("part") ? "" : button("Add that run", () => this.#runs?.add(run)));
    if (this.#runs) this.#gaps.replaceChildren(...(gaps.length ? gaps.map(row) : [hint("No small change to your answer was found that is wrong and would pass.")]));
  }
}
