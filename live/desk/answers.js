// Everybody's answer to one exercise, grouped by mistake: to mark, or to project without names.

import { showUntilClosed } from "../page/dialog.js";
import { bar, button, make, prose } from "../page/dom.js";
import { pause } from "../page/waiting.js";
import { answerCard } from "./deciding.js";
import { code, field, folded, menuOf } from "./parts.js";

/** @import { OpenClass } from "./open-class.js" */

const AT_A_TIME = 25;

/** Covers the whole page, where the names are. @param {OpenClass} open @param {string} first */
function project(open, first) {
  const menu = menuOf(open.overview?.exercises ?? [], first);
  const body = make("div");
  async function show() {
    const groups = await open.pythons.ask("nameless", { exercise: menu.value });
    body.replaceChildren(
      ...groups.flatMap(({ title, count, specimens }) => [
        make("h3", {}, `${title} (${count})`),
        ...specimens.map(({ text, verdict, count }) =>
          make("div", { className: "desk-answer" }, code(text), count > 1 ? make("p", {}, `${count} wrote this.`) : "", verdict ? folded("What is wrong?", make("p", {}, ...prose(verdict))) : ""),
        ),
      ]),
    );
  }
  menu.onchange = show;
  show();
  const dialog = make("dialog", { className: "live-dialog desk desk-wall", ariaLabel: "Our answers" });
  dialog.append(make("div", { className: "desk-top" }, field("Our answers to", menu), button("Close", () => dialog.close())), body);
  return showUntilClosed(dialog);
}

export class Answers {
  element = make("div");
  #menu = menuOf([]);
  #body = make("div");
  #shown = 0;

  /** @param {OpenClass} open */
  constructor(open) {
    this.open = open;
  }

  async show(exercise = this.#menu.value) {
    this.#menu = menuOf(this.open.overview?.exercises ?? [], exercise);
    this.#menu.onchange = () => this.#fill();
    this.element.replaceChildren(bar(field("Exercise", this.#menu), button("Project without names", () => project(this.open, this.#menu.value))), this.#body);
    await this.#fill();
  }

  clear() {
    this.#shown++;
    this.#body.replaceChildren();
  }

  async #fill() {
    this.clear();
    const turn = this.#shown;
    if (!this.#menu.value) return;
    const { prompt, model, groups } = await this.open.pythons.ask("answers", { exercise: this.#menu.value });
    if (turn !== this.#shown) return;
    this.#body.append(folded("The question, and your answer or notes", make("p", {}, ...prose(prompt)), code(model)));
    for (const { title, items } of groups) {
      this.#body.append(make("h4", {}, `${title} (${items.length})`));
      for (const [place, item] of items.entries()) {
        // A few at a time, so that a big class does not freeze the page.
        if (place % AT_A_TIME === AT_A_TIME - 1) await pause(0);
        if (turn !== this.#shown) return;
        this.#body.append(answerCard(this.open, item, item.name));
      }
    }
  }
}
