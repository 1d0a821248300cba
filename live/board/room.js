// The room as the board last saw it. It asks again several times a second.

import { attempt } from "../page/dialog.js";
import { wordsFor } from "../page/refusal.js";
import { pause, queue } from "../page/waiting.js";

/** @import { Actions, Ask, Board } from "../page/room/messages" */

// In milliseconds.
const BETWEEN_LOOKS = 400;
const CHOSEN = "cardlab-board-assignment";

/** Sends "change" after each look. */
export class Room extends EventTarget {
  /** Why the last look failed, if it did. */
  trouble = "";
  #inTurn = queue();

  /** @param {Ask} ask @param {Board} first @param {import("../page/kept/store.js").Store} store the tab's own */
  constructor(ask, first, store) {
    super();
    this.ask = ask;
    this.now = first;
    this.store = store;
    /** A page of the board is for one class, as it was when the page opened. */
    this.class_id = first.class.id;
    this.removals = first.class.removals;
  }

  /** The assignment that is on the board. */
  get assignment() {
    return this.now.assignments.find(({ id }) => id === this.now.shown?.id);
  }

  /** The names of those who have changed their work since they handed it in. */
  get behind() {
    return this.now.students.filter(({ id }) => this.now.shown?.handins[id]?.is_behind).map(({ name }) => name);
  }

  /** @param {string} id */
  nameOf(id) {
    return this.now.students.find((each) => each.id === id)?.name ?? "";
  }

  /** @param {string} id of an assignment */
  choose(id) {
    this.store.set(CHOSEN, id);
    return this.look();
  }

  /** Draw now, and after each look. @param {() => void} draw */
  follow(draw) {
    this.addEventListener("change", draw);
    draw();
  }

  async watch() {
    for (;;) await Promise.all([this.look(), pause(BETWEEN_LOOKS)]);
  }

  look() {
    return this.#inTurn(async () => {
      try {
        const now = await this.ask("board", { chosen: this.store.get(CHOSEN) ?? "" });
        if (now.class.id !== this.class_id || now.class.removals !== this.removals) return this.#startAgain();
        [this.now, this.trouble] = [now, ""];
      } catch (error) {
        this.trouble = wordsFor(error);
      }
      this.dispatchEvent(new Event("change"));
    });
  }

  /** The browser may ask first, and the teacher may say no. */
  async #startAgain() {
    this.trouble = "Another class has been opened, or a student has been deleted. Reload this page.";
    this.dispatchEvent(new Event("change"));
    location.reload();
    await new Promise(() => {});
  }

  /** Change something, and show the result or say why not. @template {keyof Actions} Name @param {Name} name @param {Actions[Name][0]} fields */
  do(name, fields) {
    return attempt("That was not done", async () => (await this.ask(name, fields), this.look()));
  }
}
