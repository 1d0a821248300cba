// How the open class did, and what is waiting for the teacher.

import { bar, button, give, hint, list, make, say } from "../page/dom.js";
import { Answers } from "./answers.js";
import { showStudent, STATUSES } from "./deciding.js";
import { counted, faults, fileName, scrollingTable, tick } from "./parts.js";

/** @import { Overview, Row } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

const KEY = "✓ right, ✗ wrong, ○ not started, – not in their copy, ? for you to mark, ✎ your mark. Press a name to read the work, change a mark or add a comment.";
const unsaved = (/** @type {string} */ place) => `Your latest decisions are in no download yet. ${place} is keeping a copy.`;
const atRisk = (/** @type {string} */ place) => `${place} cannot keep a copy of your decisions. Download the marks before you leave.`;

export class Results {
  #title = make("h3", { tabIndex: -1 });
  #summary = make("p", { role: "status" });
  #safety = make("span", { className: "live-hint", role: "status" });
  #noGradebook = hint("The download has no filled gradebook. For one, choose your export under Gradebook, and press Mark.");
  #faults = faults();
  #overwrite = make("input", { type: "checkbox" });
  #clashes = make("div");
  #question = make("div", { className: "live-notice desk-question" }, this.#clashes, tick("Replace them with these", this.#overwrite));
  #students = make("div");
  #tabs = { students: button("By student", () => this.#turnTo("students")), answers: button("By exercise", () => this.#turnTo("answers")) };
  #answers;
  #drawn = "";

  /** @param {OpenClass} open @param {() => string} address of the book @param {() => Promise<unknown>} catchUp with other tabs */
  constructor(open, address, catchUp) {
    this.open = open;
    this.#answers = new Answers(open);
    async function save() {
      await catchUp();
      give(`${fileName("marks", open.overview?.classTitle, open.overview?.title)}.zip`, await open.download(address()));
    }
    const download = button("Download marks", () => this.#faults.during(save), "desk-main");
    this.#overwrite.onchange = () => this.#faults.during(() => open.overwrite(this.#overwrite.checked));
    const parts = [this.#title, this.#summary, this.#question, bar(download, this.#safety), this.#noGradebook, this.#faults.element, bar(...Object.values(this.#tabs))];
    this.element = make("div", { hidden: true, className: "desk-results" }, ...parts, this.#students, this.#answers.element);
    open.addEventListener("open", () => ((this.#overwrite.checked = Boolean(open.overview?.overwrites)), this.#turnTo("students")));
    open.addEventListener("change", () => this.#show());
  }

  reveal() {
    this.#title.focus();
  }

  /** @param {"students" | "answers"} tab @param {string} [exercise] */
  #turnTo(tab, exercise) {
    for (const [name, each] of Object.entries(this.#tabs)) each.ariaPressed = String(name === tab);
    this.#students.hidden = tab !== "students";
    this.#answers.element.hidden = tab !== "answers";
    if (tab === "answers") this.#faults.during(() => this.#answers.show(exercise));
    else this.#answers.clear();
    this.#show();
  }

  #show() {
    const { overview, isUnsaved, isKept, keeper } = this.open;
    const overwrites = Boolean(overview?.overwrites);
    this.element.hidden = !overview;
    say(this.#title, overview ? `${overview.classTitle}: ${overview.title}` : "");
    say(this.#summary, overview?.summary ?? "");
    say(this.#safety, isKept ? (isUnsaved ? unsaved(keeper.place.name) : "") : atRisk(keeper.place.name));
    this.#safety.className = isKept ? "live-hint" : "desk-fault";
    this.#noGradebook.hidden = Boolean(overview?.hasGradebook);
    const clashes = overview?.clashes ?? [];
    this.#question.hidden = !clashes.length;
    this.#clashes.replaceChildren(make("p", {}, `The gradebook already has something else for these. ${overwrites ? "It will be replaced." : "It is kept, unless you say otherwise."}`), list(clashes));
    this.#drawStudents(overview);
  }

  /** @param {Overview | null} overview */
  #drawStudents(overview) {
    if (!overview) return void (this.#students.replaceChildren(), (this.#drawn = ""));
    // Drawing waits until it can be seen, and a button that is being pressed is not swapped for its twin.
    const wanted = JSON.stringify(overview);
    if (this.#students.hidden || document.querySelector("dialog[open]") || wanted === this.#drawn) return;
    this.#drawn = wanted;
    const focused = /** @type {HTMLElement | null} */ (this.#students.querySelector(":focus"))?.dataset.label;
    this.#students.replaceChildren(...this.#waiting(overview), ...this.#lists(overview), make("h4", {}, "Everybody"), hint(KEY), this.#table(overview));
    if (focused) /** @type {HTMLElement | null} */ (this.#students.querySelector(`[data-label="${CSS.escape(focused)}"]`))?.focus({ preventScroll: true });
  }

  /** @param {Row} row */
  #name({ name, label }) {
    const element = button(name, () => this.#faults.during(async () => (await showStudent(this.open, label), this.#show())));
    element.className = "desk-name";
    element.dataset.label = label;
    return element;
  }

  /** @param {Overview} overview */
  #waiting({ rows, exercises }) {
    const items = rows.filter((row) => row.hasDoubts).map((row) => make("span", {}, this.#name(row), `: ${row.note}`));
    for (const exercise of exercises) {
      const count = rows.filter((row) => row.unmarked.includes(exercise)).length;
      const read = () => (this.#turnTo("answers", exercise), this.#tabs.answers.focus());
      if (count) items.push(make("span", {}, make("code", {}, exercise), ` has ${counted(count, "written answer")} for you. `, button(`Read ${exercise}`, read)));
    }
    return items.length ? [make("h4", {}, "Needs attention"), list(items)] : [];
  }

  /** @param {Overview} overview */
  #lists({ lists }) {
    return Object.entries(lists).flatMap(([heading, items]) => [make("h4", {}, heading), list(items)]);
  }

  /** @param {Overview} overview */
  #table({ rows, exercises }) {
    /** @param {Row["cells"][number]} cell */
    function cellFor({ status, points }) {
      const [sign, words] = STATUSES[status];
      return make("td", { dataset: { status } }, make("span", { role: "img", ariaLabel: words }, sign), ` ${points ?? ""}`);
    }
    const lines = rows.map((row) => [
      make("th", { scope: "row" }, this.#name(row)),
      make("td", {}, row.isLeftOut ? "left out" : row.score === null ? "none yet" : `${row.score} of ${row.outOf}`),
      ...row.cells.map(cellFor),
      make("td", { className: "desk-note" }, row.hasDoubts ? "Needs attention." : row.isLeftOut ? "" : row.note),
    ]);
    return scrollingTable("Everybody's scores", ["Student", "Score", ...exercises, "Note"], lines);
  }
}
