// A term: students by weeks, with totals, in one file.

import { ask } from "../page/dialog.js";
import { bar, button, give, make } from "../page/dom.js";
import { faults, field, fields, menuOf, opener, scrollingTable } from "./parts.js";

/** @import { OpenClass } from "./open-class.js" */

export class Term {
  #view = make("div");
  #faults = faults();
  #title = make("input", { type: "text", maxLength: 80 });
  /** The table as it is, and as it is in the teacher's file. */
  #now = "";
  #filed = "";

  /** @param {OpenClass} open */
  constructor(open) {
    this.pythons = open.pythons;
    const add = button("Add the open class to the term", () => this.#change(() => this.pythons.ask("term_add", { title: this.#title.value })));
    const saved = opener(".json", (file) => this.#change(() => this.#open(file)));
    this.element = make("div", {}, fields(field("Saved term", saved), field("Title for this week", this.#title)), bar(add), this.#faults.element, this.#view);
    open.addEventListener("open", () => Object.assign(this.#title, { value: "", placeholder: open.overview?.title ?? "" }));
    // The office keeps the open class's week up to date.
    open.addEventListener("change", () => this.#now && this.#show());
  }

  get isUnsaved() {
    return Boolean(this.#now) && this.#now !== this.#filed;
  }

  /** @param {File} file */
  async #open(file) {
    const warning = "The term that is open has changes that are in no download. The file would take its place.";
    if (this.isUnsaved && !(await ask("Open another term?", [warning], { Cancel: null, "Open the file": null }))) return;
    await this.pythons.ask("term_open", { files: { saved: [{ path: file.name, file }] } });
    this.#filed = JSON.stringify(await this.pythons.ask("term_table", {}));
  }

  /** @param {() => Promise<unknown>} action */
  #change(action) {
    return this.#faults.during(async () => (await action(), this.#show()));
  }

  async #show() {
    const shown = await this.pythons.ask("term_table", {});
    const { weeks, header, lines } = shown;
    const now = weeks.length ? JSON.stringify(shown) : "";
    if (now === this.#now) return;
    this.#now = now;
    if (!now) return this.#view.replaceChildren();
    const rows = lines.map(([name, ...cells]) => [make("th", { scope: "row" }, String(name)), ...cells.map((cell) => make("td", {}, String(cell)))]);
    const save = async () => (give("term.json", await this.pythons.ask("term_file", {})), (this.#filed = now));
    const saveTable = async () => give("term.csv", await this.pythons.ask("term_csv", {}));
    const menu = menuOf(weeks);
    const remove = () => this.#change(() => this.pythons.ask("term_remove", { title: menu.value })).then(() => this.#title.focus());
    this.#view.replaceChildren(
      scrollingTable("The term", header.map((title) => ({ student: "Student", total: "Total", out_of: "Out of", note: "Note" })[title] ?? title), rows),
      bar(button("Download the term", () => this.#faults.during(save)), button("Download it for a spreadsheet", () => this.#faults.during(saveTable))),
      bar(field("Week", menu), button("Remove this week", remove)),
    );
  }
}
