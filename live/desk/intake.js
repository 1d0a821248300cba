// Choosing the files, and marking them.

import { bar, button, hint, make } from "../page/dom.js";
import { Refusal } from "../page/refusal.js";
import { fromDrop, fromInput } from "./dropped.js";
import { askForColumns } from "./name-columns.js";
import { counted, field, fields, folded, opener, optional, TABLES, tick } from "./parts.js";
import { Running } from "./running.js";
import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Handins } from "./dropped.js" */
/** @import { Begun, Mode } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

const DROP = "Or drop a zip, a folder or loose files anywhere on this page.";

export class Intake {
  /** @type {Handins | null} */
  #handins = null;
  #sheet = optional("Exercise file", ".toml,.txt");
  #classList = optional("Class list", TABLES);
  #gradebook = optional("Gradebook", TABLES);
  #only = make("input", { type: "text", placeholder: "cut, 05-dealing" });
  #column = make("input", { type: "text" });
  #scale = make("input", { type: "checkbox" });
  #anyway = make("input", { type: "checkbox" });
  #class = make("input", { type: "text", maxLength: 80, placeholder: "known by its students", autocomplete: "off" });
  #classes = make("datalist", { id: "desk-classes" });
  #title = make("input", { type: "text", maxLength: 80, placeholder: "known by its worksheet", autocomplete: "off" });
  address = make("input", { type: "url" });
  #files = make("input", { type: "file", multiple: true });
  #folder = make("input", { type: "file", webkitdirectory: true });
  #chosen = make("p", { className: "live-hint", role: "status" }, DROP);
  #mark = button("Mark", () => this.#gather("mark"), "desk-main");
  #add = button("Add to the open class", () => this.#gather("add"));
  #more;

  /** @param {OpenClass} open */
  constructor(open) {
    this.open = open;
    this.pythons = open.pythons;
    this.running = new Running(open, this.#mark);
    this.#files.onchange = () => this.#choose(() => fromInput(this.#files), this.#folder);
    this.#folder.onchange = () => this.#choose(() => fromInput(this.#folder), this.#files);
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      const { dataTransfer, target } = event;
      const isForAnother = target instanceof HTMLInputElement && target.type === "file" && target !== this.#files && target !== this.#folder;
      if (!dataTransfer?.types.includes("Files") || isForAnother) return;
      event.preventDefault();
      this.#choose(() => fromDrop(dataTransfer), this.#files, this.#folder);
      this.#mark.focus();
    });
    this.#more = folded(
      "More choices",
      fields(field("Only these exercises", this.#only), field("Gradebook column", this.#column), field("The book's address, for links in the feedback", this.address)),
      tick("Scale to the gradebook's maximum", this.#scale),
      tick("Mark copies that read differently", this.#anyway),
    );
    this.#class.setAttribute("list", this.#classes.id);
    this.element = make(
      "div",
      {},
      this.running.opening,
      make("div", { className: "desk-drop" }, fields(field("Hand-ins", this.#files), field("Or a folder", this.#folder)), this.#chosen),
      hint("A worksheet that you wrote needs its exercise file, the first time. The rest are optional. A saved class is the zip that you downloaded, and it opens at once."),
      fields(this.#sheet.element, this.#classList.element, this.#gradebook.element, field("Saved class", opener(".zip,.json", (file) => this.#openFile(file)))),
      fields(field("Class", this.#class, this.#classes), field("Assignment", this.#title)),
      this.#more,
      bar(this.#mark, this.#add, ...this.running.controls),
      ...this.running.notes,
    );
    open.addEventListener("change", () => (this.#showButtons(), this.#classes.replaceChildren(...open.classes.map(({ title }) => new Option(title)))));
    this.running.addEventListener("change", () => this.#showButtons());
    this.#showButtons();
  }

  /** @param {File} file */
  async #openFile(file) {
    if (!(await this.running.run(() => this.pythons.ask("open_file", { files: { saved: [{ path: file.name, file }] } })))) return;
    this.running.said.prepend(make("p", {}, `Opened: ${file.name}.`));
    this.running.offers.append(button("Undo", () => this.#undo()));
  }

  async #undo() {
    this.running.offers.replaceChildren();
    this.running.said.replaceChildren("Undone.");
    await this.running.faults.during(async () => (await this.pythons.ask("undo", {}), this.open.opened()));
    this.#mark.focus();
  }

  /** @param {() => Handins | Promise<Handins>} get @param {...HTMLInputElement} others */
  #choose(get, ...others) {
    this.pythons.warmUp();
    this.#handins = null;
    return this.running.faults.during(async () => {
      const getting = get();
      for (const input of others) input.value = "";
      const handins = await getting;
      this.#handins = handins.files.length ? handins : null;
      const { source, isFolder, files } = handins;
      const what = isFolder ? `the folder ${source}, with ${counted(files.length, "file")}` : files.length === 1 ? source : counted(files.length, "file");
      this.#chosen.textContent = `Chosen: ${what}.`;
    });
  }

  /** @param {Mode} mode */
  async #gather(mode) {
    const { source = "", isFolder = false, files = [] } = this.#handins ?? {};
    const [sheets, classList, gradebook] = [this.#sheet.files(), this.#classList.files(), this.#gradebook.files()];
    const others = [...sheets, ...classList, ...gradebook].map(({ file }) => file);
    const handins = files.filter(({ path, file }) => !others.some(({ name, size }) => size === file.size && name === path.split("/").pop()));
    const titles = { title: this.#title.value.trim(), classTitle: this.#class.value.trim() };
    const choices = { only: this.#only.value, column: this.#column.value, scale: this.#scale.checked, anyway: this.#anyway.checked };
    const form = { source, isFolder, ...titles, ...choices, columns: /** @type {string[]} */ ([]) };
    /** @param {Mode} mode @returns {(signal: AbortSignal) => Promise<Begun>} */
    const begin = (mode) => async (signal) => {
      if (!handins.length && !this.open.overview) throw new Refusal("Choose the hand-ins first: a zip, a folder, or the files themselves.");
      const read = await Promise.all(sheets.map(({ path, file }) => this.pythons.set("read", { filename: path }, signal, [file])));
      for (;;) {
        if (signal.aborted) throw CANCELLED;
        const begun = await this.pythons.ask("begin", { mode, form: { ...form, sheets: read.map(({ name, text }) => [name, text]) }, files: { handins, classList, gradebook } });
        if ("jobs" in begun) return { ...begun, said: [...read.flatMap(({ warnings }) => warnings), ...begun.said] };
        this.running.count.textContent = "";
        form.columns = (await askForColumns(begun.columns)) ?? (await Promise.reject(CANCELLED));
      }
    };
    const done = await this.running.run(begin(mode));
    if (!done) return;
    this.#emptyBoxes();
    const instead = async () => (await this.#undo(), this.running.run(begin("add")));
    if (done.isSlip) this.running.offers.append(button("Add them to that class instead", instead));
    this.running.offers.append(button("Undo", () => this.#undo()));
  }

  /** What was chosen now belongs to the assignment, and must not be taken for the next one's. */
  #emptyBoxes() {
    for (const each of [this.#sheet, this.#classList, this.#gradebook]) each.empty();
    for (const each of [this.#files, this.#folder, this.#only, this.#column, this.#class, this.#title]) each.value = "";
    this.#anyway.checked = false;
    this.#handins = null;
    this.#chosen.textContent = DROP;
  }

  #showButtons() {
    this.#add.ariaDisabled = String(this.running.isBusy);
    this.#add.hidden = !this.open.overview;
    if (/Gradebook column|Scale to|More choices/.test(this.running.faults.element.textContent)) this.#more.open = true;
  }
}
