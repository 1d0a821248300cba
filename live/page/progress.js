// A worksheet's progress box. It marks the cells as they now read, whenever they change.

import { make } from "./dom.js";
import { Marker } from "./marker.js";
import { correctVerdicts } from "./verdicts.js";

/** @import { Marks } from "../messages" */
/** @import { Cell } from "./cell.js" */
/** @import { Session } from "./session.js" */

const PAUSE = 1500; // milliseconds without typing
const WORDS = {
  marking: "Marking your latest work…",
  failed: "Python did not load, so your work has not been marked. Press Run to try again.",
  crashed: "Your code keeps crashing Python, so it cannot be marked. Run the cells one at a time to find which does it.",
};

/** @param {Cell} cell @returns {NodeListOf<HTMLElement>} */
const scoresIn = (cell) => cell.output.element.querySelectorAll("[data-score]");

export class ProgressBox {
  #timer = 0;
  /** The cells' text, as last seen. */
  #text;
  /** The marking of that text, once it has been asked for. @type {Promise<boolean> | null} */
  #marking = null;
  /** @type {Marks | null} */
  #marks = null;
  #marker;
  #title;

  /** @param {Cell} cell @param {string} worksheet @param {Session} session */
  constructor(cell, worksheet, session) {
    this.cell = cell;
    this.worksheet = worksheet;
    this.session = session;
    this.#title = scoresIn(cell)[0]?.dataset.score ?? "";
    this.#marker = new Marker(session.folder);
    this.#text = JSON.stringify(session.cells.map((each) => each.original));
    cell.instead = () => this.#mark();
    session.addEventListener("edited", () => this.#notice(PAUSE));
    session.addEventListener("ran", () => this.#correct());
    this.#notice(0);
  }

  /** @param {number} delay */
  #notice(delay) {
    const text = JSON.stringify(this.session.cells.map((each) => each.source));
    if (text === this.#text) return;
    this.#text = text;
    this.#marking = this.#marks = null;
    this.#say(WORDS.marking);
    this.#marker.getReady();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#mark(), delay);
  }

  /** Resolves to whether the box shows a score. @returns {Promise<boolean>} */
  #mark() {
    clearTimeout(this.#timer);
    const marking = (this.#marking ??= this.#marker.mark({ worksheet: this.worksheet, cells: this.session.notebook() }).then((marks) => {
      if (marking !== this.#marking) return false; // the cells have changed again
      if (typeof marks === "string") {
        this.#marking = null;
        this.#say(WORDS[marks === "crashed" ? "crashed" : "failed"]);
        return false;
      }
      this.#marks = marks;
      this.#show(marks.html);
      this.#correct();
      return true;
    }));
    return marking;
  }

  #correct() {
    for (const cell of this.session.cells) {
      if (this.#marks && cell.isUpToDate) correctVerdicts(cell.output.element, this.#marks);
    }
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
    for (const score of this.session.cells.flatMap((cell) => [...scoresIn(cell)])) {
      if (score.dataset.score === this.#title) score.outerHTML = html;
    }
    if (this.cell.source === this.cell.original) this.cell.showInstead(html);
  }
}
