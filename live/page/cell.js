// One code cell: its editor, its buttons, its output and its saved edit.

import { button, find, make, notice, quiet } from "./dom.js";
import { makeEditor } from "./editor.js";
import { showHistory } from "./history.js";
import { NAME_CELL, signedAs, unsigned } from "./kept/names.js";
import { Output } from "./output.js";
import { wakeStills } from "./stills.js";
import { correctVerdicts, fillInVerdicts, withdrawVerdicts } from "./verdicts.js";

/** @import { CellText, Marks, Tool } from "../messages" */
/** @import { Piece } from "./notebook" */
/** @import { Sheet } from "./sheet.js" */

const NEW_EDITION = "The book has changed this cell since you edited it. Your version is shown; Reset gives the new one.";
const ENDED = "Python was restarted, so this has ended.";
const BEFORE = "The result below is from before this edit.";
const TO_TRY = '<div class="live-hint">Press Run to try what you have built so far.</div>';
const HINTS = { waiting: "Waiting for Python…", running: "Running…", idle: "" };
const UNRUN = "This page holds code from a file that you opened. Press Run to run it.";

/** A worksheet's set-up, unless it is a teacher's, and makes something that the questions may speak of. @param {string} id @param {string} source */
const needsNoReading = (id, source) => /^(checks|files)(-|$)/.test(id) || (id === "setup" && source.split("\n").every((line) => /^(import |from |$)/.test(line)));

export class Cell {
  /** @type {keyof typeof HINTS} */
  #state = "idle";
  /** The text whose result is on show. */
  #shown;
  /** The text that is running, unless Reset has disowned it. @type {string | null} */
  #running = null;
  /** The program's text when it was last checked. @type {string | undefined} */
  #checked;
  /** What Run does while the cell is unedited, if not to run it. @type {(() => Promise<boolean>) | null} */
  instead = null;
  /** Called before an edit is saved. */
  onEdit = () => {};
  #isTouched = false;
  #startsUnseen;
  #outputs;
  #controls;
  #notices = make("div");
  #hint = make("span", { className: "live-hint" });
  #said = make("span", { className: "visually-hidden", role: "status" });
  #printed = make("pre", { className: "live-printed", ariaHidden: "true" });
  #runButton = make("button", {
    type: "button",
    className: "live-button live-run",
    textContent: "Run",
    // Every click may run, but the second of a double click must not stop what the first started.
    onclick: ({ detail }) => void (this.#state === "idle" ? this.run() : detail < 2 && this.session.stop()),
  });
  #stepButton = quiet("Step through", () => this.#step());
  #help = make("div", { className: "live-controls live-help" });
  #resetButton = button("Reset", () => this.#reset());
  #backButton = button("Bring back my version", () => this.#bringBack(this.#earlier()[0].text ?? ""));
  #historyButton = quiet("History", () => showHistory(this.#earlier(), (text) => this.#bringBack(text)));

  /** The page is left as it is until `show`. @param {HTMLElement} element @param {Piece} piece @param {number} number @param {Sheet} sheet @param {Node[]} more controls */
  constructor(element, { id, original: source, own, stored }, number, { session, work, isFixed, printed }, more) {
    this.element = element;
    this.id = id;
    this.own = own;
    /** @type {string[]} */
    this.tags = stored?.metadata.tags ?? [];
    this.session = session;
    this.work = work;
    this.original = this.#shown = source;
    this.#startsUnseen = !own && !isFixed && needsNoReading(id, printed ? "" : source);
    // The theme has shortcuts of its own, such as / for search, which would take a cell's keys.
    element.addEventListener("keydown", (event) => event.stopPropagation());

    this.#outputs = element.querySelector(".cell_output") ?? make("div", { className: "cell_output" });
    this.#outputs.addEventListener("toggle", () => this.#offerHelp(), { capture: true });
    this.output = new Output(this.#outputs, () => session.widgets());

    this.input = find(element, ".cell_input");
    this.editor = makeEditor({
      source,
      label: `Code cell ${number}`,
      pagesCode: () => session.cells.map((cell) => cell.source).join("\n"),
      isFixed,
      onRun: () => this.#state === "idle" && this.run(),
      onChange: (before, isOver) => this.#save(before, isOver),
    });
    this.input.addEventListener("focusout", () => work.finishEdit(id));
    this.#resetButton.title = "Go back to the original text. Yours is kept, and you can bring it back.";
    const controls = [this.#runButton, this.#stepButton, this.#resetButton, this.#backButton, this.#historyButton, ...more, this.#hint, this.#said];
    this.#controls = make("div", { className: "live-controls" }, ...controls);
  }

  /** Put the editor and the buttons in place of the printed code. */
  show() {
    const { element, work } = this;
    element.dataset.state = this.#state;
    element.classList.toggle("live-unseen", this.#startsUnseen);
    element.id ||= `cell-${this.id}`;
    element.append(this.#notices, this.#outputs, this.#help);
    this.input.replaceChildren(this.editor.element, this.#printed, this.#controls);
    wakeStills({ output: this.output, run: async () => (work.about.unrun ? (this.#unfold(), this.tell(UNRUN)) : this.run()) });
    this.load();
  }

  get source() {
    return this.editor.source;
  }

  get isUnseen() {
    return this.element.classList.contains("live-unseen");
  }

  /** Whether its result is that of its present text. */
  get isUpToDate() {
    return this.source === this.#shown && this.#checked === this.#program?.source;
  }

  /** The cell whose program this one checks, if it is such a cell. @returns {Cell | undefined} */
  get #program() {
    return this.id.startsWith("check-") ? this.session.cells.find(({ id }) => id === this.id.replace("check-", "answer-")) : undefined;
  }

  /** @returns {CellText} */
  describe() {
    return { id: this.id, source: this.source, original: this.own ? "" : this.original, tags: this.tags };
  }

  /** Show what is saved, which another tab may have changed. */
  load() {
    const saved = this.work.read(this.id);
    const source = this.#asShown(saved?.source ?? this.original);
    const changed = source !== this.source;
    if (changed) this.editor.open(source);
    if (changed && !saved) this.#showBooksResult();
    if (this.id === NAME_CELL) this.#shown = source;
    if (saved && saved.original !== this.original && !this.own) this.tell(NEW_EDITION);
    if (saved) this.#unfold();
    if (changed && this.session.cells.includes(this)) this.#edited();
    else this.#refresh();
  }

  /** It is leaving the page. */
  close() {
    this.session.withdraw(this);
    this.output.restore();
  }

  run() {
    this.work.finishEdit(this.id);
    this.#notices.replaceChildren();
    return this.session.run(this);
  }

  beginRun() {
    this.#notices.replaceChildren();
    this.#running = this.source;
    this.#checked = this.#program?.source;
    this.output.begin();
  }

  /** Resolves to whether the run was still wanted. @param {boolean} ran whether Python took it up */
  async endRun(ran) {
    await this.output.end(ran);
    this.countRun();
    if (this.#running === null) return false;
    if (ran) this.#shown = this.#running;
    if (ran && this.isUpToDate) (this.#program ?? this).editor.markFault(this.#lineAtFault());
    if (ran && this.element.contains(document.activeElement)) {
      // A verdict is read out without what is folded away under it.
      const { element } = this.output;
      const words = element.querySelector(".cardlab-report[data-status] > div")?.textContent ?? element.textContent.slice(-300);
      this.#said.textContent = element.querySelector(".live-widget") ? "" : `Finished. ${words}`;
    }
    return true;
  }

  /** @param {Tool} tool */
  async #use(tool) {
    if (this.#state !== "idle") return;
    this.#notices.replaceChildren();
    const folds = () => [...this.output.element.querySelectorAll("details")];
    const wereOpen = folds().map((each) => each.open);
    await this.session.run(this, { tool });
    for (const [place, each] of folds().entries()) each.open = wereOpen[place] ?? false;
    this.output.element.querySelector(".live-widget")?.scrollIntoView({ block: "nearest" });
  }

  /** The verdict on a function that does not pass yet, if one is shown. @returns {HTMLElement | null} */
  get #unfinished() {
    return this.output.element.querySelector('.cardlab-report:is([data-kind="write"], [data-kind="mend"], [data-kind="program"]):not([data-status="passed"])');
  }

  /** Stepping through a `def` and a `check` would show nothing of the function. */
  #step() {
    const { exercise = "", status } = this.#unfinished?.dataset ?? {};
    const isDefinedHere = status === "failed" && this.isUpToDate && this.source.includes(`def ${exercise}(`);
    const [, program] = (this.#program && this.source.match(/^check\("(.+)"\)/)) || [];
    return this.#use(program || isDefinedHere ? { name: "step_through", exercise: program || exercise } : { name: "step_through_code" });
  }

  /** A failed check can be stepped through. The shuffled lines come once the hints have all been opened. */
  #offerHelp() {
    const verdict = this.#unfinished;
    const { exercise = "", status } = verdict?.dataset ?? {};
    const hints = [...(verdict?.querySelectorAll("details") ?? [])].filter((each) => each.textContent.startsWith("Hint"));
    // The last hint offers the model answer, if this edition has it.
    const hasAnswer = hints.some((each) => each.textContent.includes(`answer("${exercise}")`));
    const offers = {
      "Step through this example": status === "failed" && /** @type {const} */ ("step_through"),
      "Put the lines of an answer in order": hasAnswer && hints.every((each) => each.open) && /** @type {const} */ ("put_in_order"),
    };
    const buttons = Object.entries(offers).flatMap(([text, name]) => (name ? [button(text, () => this.#use({ name, exercise }))] : []));
    const isSame = this.#help.textContent === buttons.map((each) => each.textContent).join("") && this.#help.dataset.exercise === exercise;
    if (!isSame) this.#help.replaceChildren(...buttons);
    this.#help.dataset.exercise = exercise;
  }

  /** A verdict's line is in the cell that defines the function, which may be another. */
  #lineAtFault() {
    /** @type {HTMLElement | null} */
    const blaming = this.output.element.querySelector("[data-line]");
    const { line, exercise } = blaming?.dataset ?? {};
    return (!exercise || this.#program || this.source.includes(`def ${exercise}(`)) && Number.isInteger(Number(line)) ? Number(line) : 0;
  }

  /** While it is being typed in, a verdict at each pause would only nag. @param {Marks} marks */
  hearMarks(marks) {
    if (this.isUpToDate) correctVerdicts(this.output.element, marks);
    else if (!this.#isTouched && !this.#program && fillInVerdicts(this.output.element, marks)) this.#shown = this.source;
    // The book's result for a project's last cell is that of a worksheet with no answers.
    const isBooks = this.id === "closing-code" && this.#state === "idle" && !this.element.dataset.runs;
    if (isBooks && Object.values(marks.reports).some(({ status }) => status === "passed")) this.showInstead(TO_TRY);
    this.#refresh();
  }

  countRun() {
    this.element.dataset.runs = String(Number(this.element.dataset.runs ?? 0) + 1);
  }

  /** @param {string} html */
  showInstead(html) {
    this.#shown = this.source;
    this.output.show(html);
    this.#refresh();
  }

  /** @param {keyof typeof HINTS} state */
  setState(state) {
    this.element.dataset.state = this.#state = state;
    this.#runButton.textContent = state === "idle" ? "Run" : "Stop";
    this.#refresh();
  }

  /** @param {string} words @param {...Node} buttons */
  tell(words, ...buttons) {
    this.element.classList.remove("live-unseen");
    this.#notices.replaceChildren(notice(words, ...buttons));
  }

  /** Python has gone, and its widgets with it. */
  freeze() {
    this.output.freeze(() => notice(ENDED, button("Start again", () => this.run())));
  }

  reveal() {
    this.#unfold();
    this.element.scrollIntoView({ block: "center", behavior: "instant" });
    this.editor.focus();
  }

  #unfold() {
    this.element.classList.remove("live-unseen");
    this.input.closest("details")?.setAttribute("open", "");
  }

  /** @param {string} before @param {boolean} isOver */
  #save(before, isOver) {
    this.#isTouched = true;
    this.onEdit();
    if (this.id !== NAME_CELL) this.work.edit(this, before, this.source, isOver);
    else this.#saveWithoutName();
    this.#edited();
  }

  #saveWithoutName() {
    const [before, after] = [this.work.read(this.id)?.source ?? this.original, unsigned(this.source, this.work.student.name)];
    if (before !== after) this.work.edit(this, before, after);
  }

  /** @param {string} source */
  #asShown(source) {
    return this.id === NAME_CELL ? signedAs(source, this.work.student.name) : source;
  }

  #earlier() {
    return this.id === NAME_CELL ? [] : this.work.earlier(this, this.source);
  }

  #edited() {
    for (const cell of this.session.cells) if (cell.#program === this) cell.#refresh();
    this.#refresh();
    this.session.dispatchEvent(new Event("edited"));
  }

  #refresh() {
    const outdated = !this.isUpToDate && this.output.element.hasChildNodes();
    withdrawVerdicts(this.output.element, outdated);
    const invites = this.tags.includes("run-again") ? "Each run carries on from the last." : "";
    this.#hint.textContent = HINTS[this.#state] || (outdated && !this.output.element.querySelector(".live-withdrawn") ? BEFORE : invites);
    const isAsGiven = this.source === this.#asShown(this.original);
    this.#resetButton.hidden = isAsGiven || (this.own && !this.original);
    this.#historyButton.hidden = !this.#earlier().length;
    this.#backButton.hidden = this.#historyButton.hidden || !(isAsGiven || !this.source.trim());
    // On paper, an exercise's room to write comes straight after its starter.
    const [check] = (this.source === this.original && this.id.startsWith("answer-") && this.source.match(/\s+check\(.*\)$/)) || [""];
    this.#printed.replaceChildren(this.source.slice(0, this.source.length - check.length), make("span", { hidden: true }, check));
    this.#stepButton.hidden = Boolean(this.instead);
    this.#offerHelp();
  }

  #reset() {
    this.#showBooksResult();
    this.#bringBack(this.#asShown(this.original));
  }

  /** @param {string} text */
  #bringBack(text) {
    this.work.finishEdit(this.id);
    this.editor.replace(text);
    this.work.finishEdit(this.id);
    this.editor.focus();
  }

  #showBooksResult() {
    this.#running = null;
    this.#shown = this.original;
    this.session.withdraw(this);
    this.#notices.replaceChildren();
    this.output.restore();
    this.#refresh();
  }
}
