// Setting work: an exercise file and picked exercises become a worksheet or an exam.

import { ask } from "../page/dialog.js";
import { bar, button, give, list, make } from "../page/dom.js";
import { makeEditor } from "../page/editor.js";
import { Store } from "../page/kept/store.js";
import { Student } from "../page/kept/student.js";
import { Refusal } from "../page/refusal.js";
import { once, pause } from "../page/waiting.js";
import { shelveAsNew } from "../page/workbench/shelf.js";
import { ExerciseFile } from "./form/file.js";
import { Form } from "./form/index.js";
import { askForColumns } from "./name-columns.js";
import { faults, field, fields, folded, opener, TABLES, tick } from "./parts.js";
import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Site } from "../page/site.js" */
/** @import { Draft, Handout, Made, SettingRequests } from "./messages" */
/** @import { Pythons } from "./pythons.js" */

// Each tab has a draft of its own. It outlasts a reload, and is not left behind on a shared computer.
const DRAFT = "cardlab-desk-draft";
const TRIAL = "desk-trial";
const PAUSE = 600;
const HELP = "In the editor, Tab indents. To leave it, press Escape and then Tab.";

export class Setting {
  // If the browser will not keep the draft, leaving the page is still asked about.
  #store = new Store(() => {}, "sessionStorage");
  /** @type {{name: string, text: string, picks: string[], filed: string}} */
  #draft = { name: "my-worksheet", text: "", picks: [], filed: "", ...this.#store.get(DRAFT) };
  #name = make("input", { type: "text", value: this.#draft.name, maxLength: 60 });
  #examples = bar();
  #picks = fields();
  #verdict = make("div", { role: "status", className: "desk-verdict" });
  #faults = faults();
  #making = make("p", { hidden: true }, "Making it. This can take some seconds…");
  #checking = new AbortController();
  /** @type {Promise<Made> | null} */
  #made = null;
  /** A file that is still being read. @type {Promise<void> | null} */
  #opening = null;
  #timer = 0;
  #editor;
  #file;
  #form;
  /** Those who each get a copy of their own. @type {string[]} */
  #students = [];
  #listed = make("div", { role: "status", className: "desk-said" });

  /** @param {Pythons} pythons @param {Site} site @param {Record<string, () => Promise<unknown>>} [inRoom] buttons, in place of those that hand out files */
  constructor(pythons, site, inRoom) {
    this.pythons = pythons;
    this.site = site;
    const parent = make("div", { className: "cell_input desk-editor" });
    this.#editor = makeEditor({ parent, source: this.#draft.text, label: "Your exercises, in TOML", isNumbered: true, onRun: () => this.#check(), onChange: () => this.#changed() });
    this.#file = new ExerciseFile(pythons, this.#editor);
    this.#form = new Form(this.#file);
    this.#file.addEventListener("set", () => (this.#checking.abort(), (this.#made = null), this.#form.checking()));
    this.#file.addEventListener("written", () => this.#changed());
    this.#name.oninput = () => this.#changed();
    const offers = [folded("Start from an example", this.#examples), folded("Pick from the book", this.#picks)];
    for (const each of offers) each.ontoggle = () => this.#faults.during(this.#offer);
    /** @param {string} text @param {Handout} kind */
    const download = (text, kind) => button(text, () => this.#faults.during(() => this.#download(kind)));
    this.element = make(
      "div",
      {},
      fields(field("Name of the worksheet", this.#name), field("Open a file to edit", opener(".toml,.txt", (file) => this.#faults.during(() => (this.#opening = this.#open(file).finally(() => (this.#opening = null))))))),
      ...offers,
      this.#form.element,
      make("p", { className: "desk-caption" }, "The same exercises as a file. You can edit either."),
      parent,
      make("p", { id: "live-help" }, HELP),
      this.#verdict,
      inRoom ? "" : fields(field("Students, for a copy each", opener(TABLES, (file) => this.#faults.during(() => this.#readList(file))))),
      this.#listed,
      bar(
        button("Try it as a student", () => this.#faults.during(() => this.#try())),
        ...(inRoom ? Object.entries(inRoom).map(([text, set]) => button(text, () => this.#faults.during(set), "desk-main")) : [download("Download the worksheet", "worksheet"), download("Download the exam", "exam")]),
        download("Download the solutions", "solutions"),
        button("Download the exercise file", () => this.#faults.during(() => this.#save())),
      ),
      this.#making,
      this.#faults.element,
    );
    if (this.#draft.text || this.#draft.picks.length) this.#changed();
  }

  get isUnsaved() {
    return this.#file.isBehind || (Boolean(this.#draft.text.trim()) && this.#draft.text !== this.#draft.filed);
  }

  /** Take the draft, and the worksheet that was tried, out of this browser. */
  erase() {
    this.#draft.text = "";
    this.#store.erase((key) => key === DRAFT);
    const student = new Student(new Store(() => {}));
    for (const each of [student, ...student.others()]) each.work(`workbench/${TRIAL}`).erase();
  }

  #offer = once(async () => {
    this.#examples.textContent = this.#picks.textContent = "Starting Python…";
    const { examples, worksheets } = await this.pythons.set("offer", {}, new AbortController().signal);
    this.#examples.replaceChildren(...Object.entries(examples).map(([name, text]) => button(name, () => this.#replace(name, text))));
    const box = (/** @type {string} */ value) => make("input", { type: "checkbox", value, checked: this.#draft.picks.includes(value), onchange: () => this.#picked() });
    this.#picks.replaceChildren(
      ...worksheets.map(({ title, exercises }) => make("fieldset", {}, make("legend", {}, title), ...exercises.map(([name, about]) => tick(`${name}: ${about}`, box(name))))),
    );
  });

  #picked() {
    this.#draft.picks = [...this.#picks.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    this.#changed();
  }

  /** @param {File} file */
  async #open(file) {
    const { text } = await this.pythons.set("text", { filename: file.name }, new AbortController().signal, [file]);
    await this.#replace(file.name.replace(/(\.toml|\.txt)+$/i, ""), text);
  }

  /** Says whether it was done. @param {string} name @param {string} text */
  async #replace(name, text) {
    const warning = "What you have written is in no download. This would take its place.";
    if (this.isUnsaved && !(await ask("Replace your exercises?", [warning], { Cancel: null, "Replace them": null }))) return false;
    this.#name.value = name;
    this.#editor.replace(text);
    this.#draft.filed = this.#editor.source;
    this.#changed();
    return true;
  }

  #changed() {
    Object.assign(this.#draft, { name: this.#name.value.trim(), text: this.#editor.source });
    this.#store.set(DRAFT, this.#draft);
    this.#checking.abort();
    this.#made = null;
    this.#file.read();
    this.#form.checking();
    this.#verdict.ariaBusy = "true";
    // An error stays to be read while it is mended, but nothing may say that unchecked text is ready.
    if (this.#verdict.dataset.status === "failed") this.#verdict.prepend("Checking your change… Before it: ");
    else if (this.#verdict.dataset.status !== "checking") this.#verdict.replaceChildren("Checking…");
    this.#verdict.dataset.status = "checking";
    this.#faults.element.textContent = "";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE);
  }

  #check() {
    clearTimeout(this.#timer);
    if (this.#made) return this.#made;
    const { signal } = (this.#checking = new AbortController());
    const { name, text, picks } = this.#draft;
    /** @param {string} status @param {...(Node | string)} words */
    const say = (status, ...words) => {
      if (signal.aborted) return;
      this.#verdict.replaceChildren(...words);
      this.#verdict.ariaBusy = "false";
      this.#verdict.dataset.status = status;
    };
    this.#made = this.pythons.set("make", { name, text, picks }, signal);
    this.#made.then(
      ({ summary, warnings, expected }) => {
        say("passed", `✓ ${summary}`, warnings.length ? list(warnings) : "");
        if (!signal.aborted) this.#form.show(expected, "");
        this.#lookForGaps(signal);
      },
      (error) => {
        if (error !== CANCELLED && !signal.aborted) this.#made = null;
        say("failed", `✗ ${error.message}`);
        if (!signal.aborted) this.#form.show({}, error.message);
      },
    );
    return this.#made;
  }

  /** This takes seconds, so the downloads do not wait for it. @param {AbortSignal} signal */
  async #lookForGaps(signal) {
    const { name, text, picks } = this.#draft;
    await pause(PAUSE);
    if (signal.aborted || !text.trim()) return;
    const found = await this.pythons.set("gaps", { name, text, picks }, signal).catch(() => null);
    if (found && !signal.aborted) this.#form.showGaps(found.gaps, found.searched);
  }

  /**
   * Make something from the text once it has stopped changing, so that an early press is not lost.
   * @template {"hand_out" | "for_room"} Type @param {Type} type @param {Omit<SettingRequests[Type][0], keyof Draft>} how
   */
  async make(type, how) {
    [this.element.ariaBusy, this.#making.hidden] = ["true", false];
    try {
      await this.#opening;
      await this.#file.written;
      const { name, text, picks } = this.#draft;
      return await this.pythons.set(type, /** @type {SettingRequests[Type][0]} */ ({ name, text, picks, ...how }), new AbortController().signal);
    } finally {
      [this.element.ariaBusy, this.#making.hidden] = ["false", true];
    }
  }

  /** The text is safe somewhere else. */
  noteFiled(text = this.#draft.text) {
    this.#draft.filed = text;
    this.#store.set(DRAFT, this.#draft);
  }

  /** Take up a whole assignment again, picks and all. @param {string} name @param {string} text */
  async edit(name, text) {
    if (!(await this.#replace(name, text))) return;
    for (const box of this.#picks.querySelectorAll("input")) box.checked = false;
    this.#picked();
    this.#name.focus();
  }

  /** @param {Handout} kind */
  async #download(kind) {
    const { name, content, said } = await this.make("hand_out", { kind, students: this.#students });
    give(name, said ? Uint8Array.from(atob(content), (each) => each.charCodeAt(0)) : content);
    if (said) this.#listed.append(make("p", {}, said));
  }

  /** @param {File} file */
  async #readList(file) {
    const read = (/** @type {string[]} */ columns) => this.pythons.ask("people", { columns, files: { saved: [{ path: file.name, file }] } });
    let found = await read([]);
    while ("columns" in found) found = await read((await askForColumns(found.columns)) ?? (await Promise.reject(CANCELLED)));
    this.#students = found.students;
    const forget = () => ((this.#students = []), this.#listed.replaceChildren());
    this.#listed.replaceChildren(...[...found.said, "Each download is now a zip, with a copy for each of them."].map((words) => make("p", {}, words)), button("Do without the students", forget));
  }

  /** The book's exercises that are picked go in too, so that the file is the whole assignment. */
  async #save() {
    await this.#opening;
    await this.#file.written;
    const { name, text, picks } = this.#draft;
    if (!text.trim()) throw new Refusal("You have written no exercises. Those that you pick from the book need no file.");
    // Text that is not yet TOML must still be saved.
    const whole = picks.length ? await this.pythons.ask("edit", { text, changes: [], picks }).catch(() => text) : text;
    give(`${name || "exercises"}.toml`, whole);
    this.noteFiled(text);
  }

  async #try() {
    const { title, content } = await this.make("hand_out", { kind: "worksheet", students: [] });
    const student = new Student(new Store(() => {}));
    const href = this.site.address(student.store.wholly(() => shelveAsNew(student, title, JSON.parse(content), TRIAL)));
    // A browser may refuse a new tab that is not opened at once.
    if (!window.open(href, TRIAL)) this.#verdict.append(make("p", {}, make("a", { href, target: TRIAL }, "Open it on the workbench")));
  }
}
