// A worksheet's progress box. It marks the cells as they now read, whenever they change.

import { make } from "./dom.js";
import { Marker, progressIn } from "./marker.js";
import { safe } from "./safe.js";

/** @import { Marks } from "../messages" */
/** @import { Cell } from "./cell.js" */
/** @import { Sheet } from "./sheet.js" */

const PAUSE = 1500; // milliseconds without typing
const WORDS = {
  marking: "Marking your latest work…",
  unrun: "This came from a file, and nothing in it has been run. Press Run to have it marked.",
  failed: "Python did not load, so your work has not been marked. Press Run to try again.",
  crashed: "Your code keeps crashing Python, so it cannot be marked. Run the cells one at a time to find which does it.",
  "no-checks": "This worksheet's checks are not in it, or have been changed, so it cannot be marked here. Ask your teacher for a new copy.",
};

/** @param {Cell} cell @returns {NodeListOf<HTMLElement>} */
const scoresIn = (cell) => cell.output.element.querySelectorAll("[data-score]");

export class ProgressBox {
  #timer = 0;
  /** The cells' text, as last seen. */
  #text = "";
  /** The marking of that text, once it has been asked for. @type {Promise<boolean> | null} */
  #marking = null;
  /** @type {Marks | null} */
  #marks = null;
  #marker;
  #title;

  /** @param {Sheet} sheet */
  static attachTo(sheet) {
    const id = progressIn(sheet.base)?.id;
    const cell = sheet.session.cells.find((each) => each.id === id);
    return cell && new ProgressBox(cell, sheet);
  }

  /** @param {Cell} cell @param {Sheet} sheet */
  constructor(cell, sheet) {
    const { session } = (this.sheet = sheet);
    this.cell = cell;
    this.#title = scoresIn(cell)[0]?.dataset.score ?? "";
    this.#marker = new Marker(sheet.site);
    // The book has stored the score of its own text.
    if (sheet.printed) this.#text = JSON.stringify(sheet.base.cells.map(({ source }) => source));
    cell.instead = () => this.#mark();
    session.addEventListener("edited", () => this.#notice(PAUSE));
    session.addEventListener("ran", () => (this.#notice(0), this.#correct()));
    this.#notice(0);
  }

  /** @param {number} delay */
  #notice(delay) {
    const text = JSON.stringify(this.sheet.pieces().map(({ source }) => source));
    if (text === this.#text) return;
    this.#marking = this.#marks = null;
    clearTimeout(this.#timer);
    this.#text = this.sheet.work.about.unrun ? "" : text;
    if (!this.#text) return this.#say(WORDS.unrun);
    this.#say(WORDS.marking);
    this.#marker.getReady();
    this.#timer = setTimeout(() => this.#mark(), delay);
  }

  /** Resolves to whether the box shows a score. @returns {Promise<boolean>} */
  #mark() {
    this.#notice(0);
    clearTimeout(this.#timer);
    const marking = (this.#marking ??= this.#marker.mark(this.sheet.base, this.sheet.work).then((marks) => {
      if (marking !== this.#marking) return false; // the cells have changed again
      if (typeof marks === "string") {
        this.#marking = null;
        this.#say(WORDS[marks === "cancelled" ? "failed" : marks]);
        return false;
      }
      this.#marks = marks;
      this.#title = marks.title;
      this.#show(marks.html);
      this.#correct();
      return true;
    }));
    return marking;
  }

  #correct() {
    const marks = this.#marks;
    if (marks) for (const cell of this.sheet.session.cells) cell.hearMarks(marks);
  }

  /** @param {string} words */
  #say(words) {
    // As tall as the score was, so that the page does not jump.
    const waiting = make("div", { className: "live-marking" }, words);
    waiting.style.minHeight = `${scoresIn(this.cell)[0]?.clientHeight ?? 0}px`;
    waiting.dataset.score = this.#title;
    this.#show(waiting.outerHTML);
  }

  /** @param {string} html */
  #show(html) {
    // The reader may have called `progress` for themselves, too.
    for (const score of this.sheet.session.cells.flatMap((cell) => [...scoresIn(cell)])) {
      if (score.dataset.score === this.#title) score.replaceWith(safe(html));
    }
    if (this.cell.source === this.cell.original) this.cell.showInstead(html);
  }
}
