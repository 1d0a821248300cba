// Choosing the files, and marking them.

import { ask } from "../page/dialog.js";
import { bar, button, hint, make } from "../page/dom.js";
import { Refusal } from "../page/refusal.js";
import { fromDrop, fromInput } from "./dropped.js";
import { keptClasses } from "./kept.js";
import { runJobs } from "./marking.js";
import { counted, faults, field, fields, folded, opener, tick } from "./parts.js";
import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Handins } from "./dropped.js" */
/** @import { Kept } from "./kept.js" */
/** @import { Begun, Mode } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

const NOT_KEPT = "This browser could not keep your marks and comments on the open class, and you have not downloaded them. Going on may lose them.";

/** A file that can be chosen, and then done without. @param {string} label @param {string} accept */
function optional(label, accept) {
  const input = make("input", { type: "file", accept });
  const clear = button("Do without", () => ((input.value = ""), show(), input.focus()));
  clear.ariaLabel = `Do without the ${label.toLowerCase()}`;
  const show = () => (clear.hidden = !input.files?.length);
  input.onchange = show;
  show();
  return { element: field(label, input, clear), files: () => [...(input.files ?? [])].map((file) => ({ path: file.name, file })) };
}

export class Intake {
  /** @type {Handins | null} */
  #handins = null;
  /** @type {AbortController | null} */
  #running = null;
  #sheet = optional("Exercise file", ".toml,.txt");
  #classList = optional("Class list", ".csv,.tsv,.txt");
  #gradebook = optional("Gradebook", ".csv,.tsv,.txt");
  #only = make("input", { type: "text", placeholder: "cut, 05-dealing" });
  #column = make("input", { type: "text" });
  #scale = make("input", { type: "checkbox" });
  address = make("input", { type: "url" });
  #files = make("input", { type: "file", multiple: true });
  #folder = make("input", { type: "file", webkitdirectory: true });
  #chosen = make("p", { className: "live-hint", role: "status" }, "Or drop a zip, a folder or loose files anywhere on this page.");
  #mark = button("Mark", () => this.#gather("mark"), "desk-main");
  #add = button("Add to the open class", () => this.#gather("add"));
  #cancel = button("Cancel", () => this.#running?.abort());
  #progress = make("progress", { ariaLabel: "Progress" });
  #count = make("span", { className: "live-hint" });
  #said = make("div", { role: "status", className: "desk-said" });
  #faults = faults();
  #more;

  /** @param {OpenClass} open @param {(isBusy: boolean) => void} onBusy */
  constructor(open, onBusy) {
    this.open = open;
    this.pythons = open.pythons;
    this.onBusy = onBusy;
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
    );
    this.element = make(
      "div",
      {},
      make("div", { className: "desk-drop" }, fields(field("Hand-ins", this.#files), field("Or a folder", this.#folder)), this.#chosen),
      hint("A worksheet that you wrote needs its exercise file. The rest are optional. A saved class is the zip that you downloaded, and it opens at once."),
      fields(this.#sheet.element, this.#classList.element, this.#gradebook.element, field("Saved class", opener(".zip,.json", (file) => this.reopen(file, file.name)))),
      this.#more,
      bar(this.#mark, this.#add, this.#cancel, this.#progress, this.#count),
      this.#faults.element,
      this.#said,
    );
    open.addEventListener("open", () => (this.#showButtons(), open.overview || this.#said.replaceChildren()));
    this.#showButtons();
  }

  get isBusy() {
    return Boolean(this.#running);
  }

  /** @param {Blob} file @param {string} path @param {Kept | null} kept */
  reopen(file, path, kept = null) {
    return this.#run(() => this.pythons.ask("reopen", { files: { saved: [{ path, file }] } }), "reopen", kept);
  }

  /** @param {() => Handins | Promise<Handins>} get @param {...HTMLInputElement} others */
  #choose(get, ...others) {
    this.pythons.warmUp();
    this.#handins = null;
    return this.#faults.during(async () => {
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
  #gather(mode) {
    const { source = "", isFolder = false, files = [] } = this.#handins ?? {};
    const [sheets, classList, gradebook] = [this.#sheet.files(), this.#classList.files(), this.#gradebook.files()];
    const others = [...sheets, ...classList, ...gradebook].map(({ file }) => file);
    const handins = files.filter(({ path, file }) => !others.some(({ name, size }) => size === file.size && name === path.split("/").pop()));
    const form = { source, isFolder, only: this.#only.value, column: this.#column.value, scale: this.#scale.checked };
    const begin = async (/** @type {AbortSignal} */ signal) => {
      if (!handins.length && !this.open.overview) throw new Refusal("Choose the hand-ins first: a zip, a folder, or the files themselves.");
      const read = await Promise.all(sheets.map(({ path, file }) => this.pythons.set("read", { filename: path }, signal, [file])));
      if (signal.aborted) throw CANCELLED;
      const begun = await this.pythons.ask("begin", { mode, form: { ...form, sheets: read.map(({ name, text }) => [name, text]) }, files: { handins, classList, gradebook } });
      return { ...begun, said: [...read.flatMap(({ warnings }) => warnings), ...begun.said] };
    };
    return this.#run(begin, mode, null);
  }

  /** @param {(signal: AbortSignal) => Promise<Begun>} begin @param {Mode | "reopen"} mode @param {Kept | null} kept */
  async #run(begin, mode, kept) {
    if (this.#running) return;
    const mayLose = mode !== "add" && this.open.isUnsaved && !this.open.isKept;
    if (mayLose && !(await ask("Download the marks first?", [NOT_KEPT], { Cancel: null, "Go on without them": null }))) return;
    const { signal } = (this.#running = new AbortController());
    /** @type {Promise<never>} */
    const cancelled = new Promise((_, reject) => signal.addEventListener("abort", () => reject(CANCELLED)));
    this.#progress.removeAttribute("value");
    this.#count.textContent = "Starting Python, and reading the files…";
    this.#said.replaceChildren();
    this.#showButtons();
    await this.#faults.during(async () => {
      this.pythons.warmUp();
      await this.open.refresh();
      const { jobs, said } = await Promise.race([begin(signal), cancelled]);
      const progress = (/** @type {number} */ value) => {
        Object.assign(this.#progress, { max: jobs || 1, value });
        this.#count.textContent = `${value} of ${jobs} done`;
      };
      progress(0);
      await Promise.race([runJobs(this.pythons, jobs, progress, signal), cancelled]);
      await this.#finish(said, mode, kept);
    });
    if (/Gradebook column|Scale to/.test(this.#faults.element.textContent)) this.#more.open = true;
    this.#running = null;
    this.#showButtons();
  }

  /** @param {string[]} said @param {Mode | "reopen"} mode @param {Kept | null} kept */
  async #finish(said, mode, kept) {
    const { replaced } = await this.pythons.ask("finish", {});
    const { id, hasDecisions } = await this.pythons.ask("overview", {});
    const isSame = mode !== "reopen" && id === this.open.overview?.id;
    // The same hand-ins again, after a reload.
    const earlier = mode === "mark" && !hasDecisions && !isSame ? (await keptClasses()).find(({ classId }) => classId === id) : null;
    if (earlier) said.push(...(await this.pythons.ask("recall", { files: { saved: [{ path: "The kept class", file: new Blob([earlier.content]) }] } }).catch(() => [])));
    await this.open.opened(isSame, kept ?? earlier ?? null);
    this.#said.replaceChildren(...said.map((words) => make("p", {}, words)));
    if (!replaced) return;
    const instead = make("p", {}, `These took the place of a class of ${replaced}. `, button("Add them to that class instead", () => this.#gather("add-instead")));
    this.#said.append(instead);
    this.open.addEventListener("decide", () => instead.remove(), { once: true });
  }

  #showButtons() {
    const hadFocus = document.activeElement === this.#cancel;
    // A disabled button would drop the keyboard's place.
    for (const each of [this.#mark, this.#add]) each.ariaDisabled = String(this.isBusy);
    this.#add.hidden = !this.open.overview;
    this.#cancel.hidden = this.#progress.hidden = this.#count.hidden = !this.isBusy;
    if (hadFocus && !this.isBusy) this.#mark.focus();
    this.onBusy(this.isBusy);
  }
}
