// One code cell: its editor, its buttons, its output and its saved edit.

import { button, make, notice } from "./dom.js";
import { makeEditor } from "./editor.js";
import { Output } from "./output.js";
import { wakeStills } from "./stills.js";

const NEW_EDITION = "The book has changed this cell since you edited it. Your version is shown; Reset gives the new one.";

export class Cell {
  #state = "idle";
  #loading = false;
  #notices = make("div");
  #hint = make("span", { className: "live-hint" });
  #printed = make("pre", { className: "live-printed", ariaHidden: "true" });

  constructor(element, { id, source, tags }, number, session, work) {
    Object.assign(this, { element, id, tags, session, work, original: source, shown: source });
    element.id ||= `cell-${id}`;
    const input = element.querySelector(".cell_input");
    const outputs = element.querySelector(".cell_output") ?? make("div", { className: "cell_output" });
    element.append(this.#notices, outputs);
    this.output = new Output(outputs, () => session.widgets());

    input.replaceChildren();
    this.editor = makeEditor({
      parent: input,
      source,
      label: `Code cell ${number}`,
      onRun: () => this.#state === "idle" && this.run(),
      onChange: () => this.#changed(),
    });
    // The second click of a double click must not stop what the first one started.
    const press = ({ detail }) => (this.#state === "idle" ? this.run() : detail < 2 && session.stop());
    this.runButton = button("Run", press, "live-run");
    this.resetButton = button("Reset", () => this.#reset());
    this.resetButton.title = "Go back to the book's text. Ctrl+Z in the cell brings yours back.";
    const said = make("span", { className: "visually-hidden", role: "status" });
    this.say = (words) => (said.textContent = words);
    input.append(this.#printed, make("div", { className: "live-controls" }, this.runButton, this.resetButton, this.#hint, said));
    wakeStills(this);
    this.load();
  }

  get source() {
    return this.editor.source;
  }

  describe() {
    return { id: this.id, source: this.source, original: this.original, tags: this.tags };
  }

  /** Show what is saved, which another tab may have changed. */
  load() {
    const saved = this.work.read(this.id);
    const source = saved?.source ?? this.original;
    this.#loading = true;
    if (source !== this.source) this.editor.source = source;
    this.#changed();
    this.#loading = false;
    if (saved && saved.original !== this.original) this.tell(NEW_EDITION);
    if (saved) this.element.querySelector("details")?.setAttribute("open", "");
  }

  run() {
    this.#notices.replaceChildren();
    return this.session.run(this);
  }

  beginRun() {
    this.#notices.replaceChildren();
    this.running = this.source;
    this.output.begin();
  }

  async endRun(ran) {
    await this.output.end(ran);
    if (ran) this.shown = this.running;
    if (ran && this.element.contains(document.activeElement)) {
      const widget = this.output.element.querySelector(".live-widget");
      this.say(widget ? "" : `Finished. ${this.output.element.textContent.slice(-300)}`);
    }
    this.element.dataset.runs = Number(this.element.dataset.runs ?? 0) + 1;
  }

  setState(state) {
    this.element.dataset.state = this.#state = state;
    this.runButton.textContent = state === "idle" ? "Run" : "Stop";
    this.#refresh();
  }

  tell(...message) {
    this.#notices.replaceChildren(notice(...message));
  }

  reveal() {
    this.element.querySelector("details")?.setAttribute("open", "");
    this.element.scrollIntoView({ block: "center" });
    this.editor.focus();
  }

  #changed() {
    if (!this.#loading) this.work.write(this.id, this.source, this.original);
    this.#printed.textContent = this.source;
    this.#refresh();
  }

  #refresh() {
    const outdated = this.source !== this.shown && this.output.element.hasChildNodes();
    const hints = { waiting: "Waiting for Python…", running: "Running…" };
    this.#hint.textContent = hints[this.#state] ?? (outdated ? "The result below is from before this edit." : "");
    this.resetButton.hidden = this.source === this.original;
  }

  #reset() {
    this.shown = this.original;
    this.editor.source = this.original;
    this.#notices.replaceChildren();
    this.output.restore();
    this.editor.focus();
  }
}
