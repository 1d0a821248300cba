// Each class that the desk keeps: its assignments, and its term as a table of students by weeks.

import { ask, textBox } from "../page/dialog.js";
import { bar, button, give, hint, list, make, quiet } from "../page/dom.js";
import { counted, faults, field, fields, fileName, folded, opener, scrollingTable } from "./parts.js";

/** @import { Class, Week } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

/** @type {Record<string, string>} */
const TITLES = { student: "Student", total: "Total", out_of: "Out of", note: "Note" };
const NONE = "Each class appears here once it has been marked, or opened.";

export class Terms {
  #none = hint(NONE);
  #view = make("div", {}, this.#none);
  #faults = faults();
  #said = make("div", { role: "status", className: "desk-said", tabIndex: -1 });
  #drawn = "[]";

  /** @param {OpenClass} open @param {(id: string) => unknown} reopen @param {() => Promise<unknown>} catchUp with other tabs */
  constructor(open, reopen, catchUp) {
    this.open = open;
    this.pythons = open.pythons;
    this.reopen = reopen;
    const saved = opener(".json", (file) => this.#change(async () => (await catchUp(), this.#openFile(file))));
    this.element = make("div", {}, fields(field("Saved term", saved)), this.#faults.element, this.#said, this.#view);
    open.addEventListener("change", () => this.#show());
    for (const type of ["open", "decide"]) open.addEventListener(type, () => this.#said.replaceChildren());
  }

  /** So that kept classes do not seem to be lost, while Python starts. @param {boolean} isOpening */
  showOpening(isOpening) {
    this.#none.textContent = isOpening ? "Opening the classes that this browser has kept…" : NONE;
  }

  /** @param {File} file */
  async #openFile(file) {
    const said = await this.pythons.ask("open_term", { files: { saved: [{ path: file.name, file }] } });
    this.#say(said, () => this.pythons.ask("undo", {}));
  }

  /** @param {string[]} sentences @param {() => Promise<unknown>} undo */
  #say(sentences, undo) {
    this.#said.replaceChildren(...sentences.map((each) => make("p", {}, each)), button("Undo", () => this.#change(undo)));
    this.#said.focus();
  }

  /** @param {() => Promise<unknown>} action */
  #change(action) {
    this.#said.replaceChildren();
    return this.#faults.during(async () => (await action(), this.open.refresh()));
  }

  #show() {
    const wanted = JSON.stringify([this.open.classes, this.open.overview?.id]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#view.replaceChildren(...this.open.classes.map((each) => this.#section(each)));
  }

  /** @param {Class} home */
  #section(home) {
    const { id, title, weeks, header, lines } = home;
    const rows = lines.map(([name, ...cells]) => [make("th", { scope: "row" }, String(name)), ...cells.map((cell) => make("td", {}, String(cell)))]);
    const [shown, removed] = [weeks.filter((week) => !week.isRemoved), weeks.filter((week) => week.isRemoved)];
    /** @param {string} text @param {string} ending @param {() => Promise<BlobPart>} get */
    const download = (text, ending, get) => button(text, () => this.#faults.during(async () => give(`${fileName("term", title)}.${ending}`, await get())));
    const downloads = bar(
      download("Download the term", "json", () => this.pythons.ask("kept_file", { kind: "term", id })),
      download("Download it for a spreadsheet", "csv", () => this.pythons.ask("term_csv", { id })),
    );
    return make(
      "div",
      { className: "desk-class", role: "group", ariaLabel: title },
      make("div", { className: "desk-heading" }, make("h3", {}, title), named(quiet("Rename", () => this.#rename(home)), title)),
      list(shown.map((week) => this.#week(week))),
      removed.length ? folded(`Removed (${removed.length})`, list(removed.map((week) => this.#week(week)))) : "",
      ...(shown.length ? [scrollingTable(`The term of ${title}`, header.map((each) => TITLES[each] ?? each), rows), downloads] : []),
    );
  }

  /** @param {Week} week */
  #week({ id, title, students, isRemoved, hasWork }) {
    const move = (/** @type {boolean} */ removed) => this.pythons.ask("move", { id, removed });
    const remove = () => this.#change(async () => (await move(true), this.#say([`${title} is removed.`], () => move(false))));
    const state = !hasWork ? ", scores only" : id === this.open.overview?.id ? ", open above" : "";
    const buttons = isRemoved ? [quiet("Bring back", () => this.#change(() => move(false)))] : [...(hasWork ? [quiet("Reopen", () => this.reopen(id))] : []), quiet("Remove", remove)];
    return make("span", {}, make("b", {}, title), ` (${counted(students, "student")}${state}) `, ...buttons.map((each) => named(each, title)));
  }

  /** @param {Class} home */
  async #rename({ id, title }) {
    const box = textBox("Name of the class", title);
    if (await ask("Rename the class", [box.element], { Rename: () => Boolean(box.take()), Cancel: null })) await this.#change(() => this.pythons.ask("rename", { id, title: box.take() }));
  }
}

/** Several buttons have the same words. @param {HTMLElement} element @param {string} title */
function named(element, title) {
  element.ariaLabel = `${element.textContent} ${title}`;
  return element;
}
