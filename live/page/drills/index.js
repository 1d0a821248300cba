// The drills page: one question after another.

import { bar, button, give, hint, make, notice, prose, quiet } from "../dom.js";
import { Python } from "../python.js";
import { Refusal } from "../refusal.js";
import { safe } from "../safe.js";
import { studentsToolbar } from "../toolbar.js";
import { Chooser } from "./chooser.js";
import { dayOf, DrillRecord, nextOf } from "./record.js";
import { replyingTo } from "./replying.js";
import "./drills.css";

/** @import { Drill, Skill } from "../../messages" */
/** @import { Student } from "../kept/student.js" */
/** @import { Site } from "../site.js" */

const TASKS = { prints: "What does this print?", gap: "Fill the gap.", order: "Put the lines in order.", mend: "Mend the bug.", write: "Write it." };
const EDITING = "Shift+Enter checks. To leave the editor by keyboard, press Escape and then Tab.";
const KEYS = { prints: "Enter checks.", gap: "Enter checks.", order: "Move a line with its buttons, or with the arrow keys.", mend: EDITING, write: EDITING };
const NO_PYTHON = "Python could not be loaded. Check your connection, and try again. Your record is safe.";
const NO_VERDICT = "That could not be checked, so it does not count. If it has a huge sum or a loop that never ends, change it and check again.";

/** The offline copy waits while Python is loading. @param {string} state */
const tell = (state) => (document.documentElement.dataset.python = state);

class Drills {
  #card = make("div", { className: "drill", role: "group", ariaLabel: "The question" });
  #tally = make("span", { className: "live-hint" });
  #progress = make("progress", { max: 1, ariaLabel: "Loading Python" });
  /** @type {boolean[]} */
  #results = [];
  /** @type {Drill | null} */
  #drill = null;
  /** Counts the questions asked for, so that one which comes late is dropped. */
  #turn = 0;

  /** @param {Skill[]} skills @param {Student} student @param {Site} site */
  constructor(skills, student, site) {
    this.skills = new Map(skills.map((each) => [each.name, each]));
    this.site = site;
    this.record = new DrillRecord(student);
    this.chooser = new Chooser(skills, this.record);
    this.python = new Python(site.folder, { loading: (share) => ((this.#progress.value = share), tell("loading")), ready: () => tell("ready"), failed: () => tell("failed") }, "marker");
    this.chooser.addEventListener("change", () => this.chooser.chosen.includes(this.#drill?.skill ?? "") || this.ask({ takesFocus: false }));
    // The theme's shortcuts, such as / for search, would take these keys.
    this.#card.addEventListener("keydown", (event) => event.stopPropagation());
    const { unknown } = this.chooser;
    this.element = make("div", {}, unknown.length ? notice(`This link names a skill that is not in this book: ${unknown.join(", ").slice(0, 200)}.`) : "", this.chooser.element, this.#card);
  }

  /** @param {{isAgain?: boolean, takesFocus?: boolean}} how @returns {Promise<void>} */
  async ask({ isAgain = false, takesFocus = true } = {}) {
    const [turn, last, { chosen }] = [++this.#turn, this.#drill, this.chooser];
    this.#drill = null;
    if (!chosen.length) return this.#card.replaceChildren(make("p", {}, "Tick at least one skill, under Choose skills."));
    const skill = isAgain && last ? last.skill : nextOf(chosen, this.record.standings, dayOf(Date.now()));
    if (last) this.#card.inert = true;
    else this.#card.replaceChildren(make("p", { role: "status" }, "Starting Python… ", this.#progress));
    const drill = await this.python.request({ type: "drill", skill, last: last?.id ?? null, isAgain, seed: Math.random() });
    if (turn !== this.#turn) return;
    this.#card.inert = false;
    if (typeof drill === "string") return this.#card.replaceChildren(notice(NO_PYTHON, button("Try again", () => this.ask())));
    this.#show((this.#drill = drill), takesFocus);
  }

  /** @param {Drill} drill @param {boolean} takesFocus */
  #show(drill, takesFocus) {
    const { title = "", page = "", section = "", chapter = "" } = this.skills.get(drill.skill) ?? {};
    const said = make("div", { className: "drill-said", role: "status" });
    /** The first reply's, which alone counts. @type {boolean | null} */
    let wasRight = null;
    let isChecking = false;
    const checkButton = button("Check", () => check(), "drill-main");
    const next = quiet("Skip", () => this.ask({ isAgain: wasRight === false }));

    const check = async () => {
      if (isChecking) return;
      isChecking = true;
      said.replaceChildren(hint("Checking…"));
      const outcome = await this.python.request({ type: "reply", id: drill.id, reply: replying.read() });
      isChecking = false;
      if (drill !== this.#drill) return;
      if (typeof outcome === "string") return said.replaceChildren(hint(outcome === "failed" ? NO_PYTHON : NO_VERDICT));
      said.replaceChildren(safe(outcome.html));
      replying.markFault?.(outcome.line ?? 0);
      const isRight = outcome.status === "passed";
      if (!isRight && outcome.status !== "failed") return;
      if (!isRight) said.append(make("p", {}, "To read about it, see ", make("a", { href: `${this.site.address(page)}#${section}` }, chapter), "."));
      if (wasRight === null) this.#count(drill.skill, (wasRight = isRight));
      Object.assign(next, { textContent: wasRight ? "Next question" : "Another like it", className: "live-button drill-main" });
      checkButton.classList.remove("drill-main");
      said.scrollIntoView({ block: "nearest" });
      // Someone whose code is wrong may want to mend it first.
      if (isRight || drill.kind === "prints") next.focus();
    };
    const replying = replyingTo(drill, check);

    this.#card.dataset.kind = drill.kind;
    this.#card.replaceChildren(
      make("p", { className: "drill-about" }, make("span", {}, title), this.#tally),
      make("h2", {}, TASKS[drill.kind]),
      drill.prompt && make("p", {}, ...prose(drill.prompt)),
      drill.example && make("pre", { className: "drill-example", tabIndex: 0 }, drill.example),
      replying.element,
      bar(checkButton, next, make("span", { id: "live-help" }, KEYS[drill.kind])),
      said,
    );
    if (!takesFocus) return;
    replying.focus();
    this.#card.scrollIntoView({ block: this.#card.getBoundingClientRect().top < 60 ? "start" : "nearest", behavior: "instant" });
  }

  /** @param {string} skill @param {boolean} isRight */
  #count(skill, isRight) {
    this.record.add(skill, isRight);
    this.#results.push(isRight);
    this.#tally.textContent = `${this.#results.filter(Boolean).length} of ${this.#results.length} right`;
    this.chooser.draw();
  }

  /** @param {string[]} skills */
  async downloadTest(skills) {
    if (!skills.length) throw new Refusal("Tick at least one skill first.");
    const made = await this.python.request({ type: "drill_test", skills, seed: Math.random() });
    if (typeof made === "string") throw new Refusal(NO_PYTHON);
    give("skills-test.toml", made.text);
  }
}

/** @param {Skill[]} skills @param {Student} student @param {Site} site @param {Element} article */
export function showDrills(skills, student, site, article) {
  const drills = new Drills(skills, student, site);
  const isForTeachers = article.querySelector('a[href*="teachers/"]');
  drills.chooser.offerToShare(isForTeachers && ((chosen) => drills.downloadTest(chosen)));
  article.querySelector("section > section")?.before(drills.element, studentsToolbar(student, site, []));
  student.watch(() => drills.chooser.draw());
  addEventListener("cardlab-merged", () => drills.chooser.draw());
  drills.ask({ takesFocus: false });
}
