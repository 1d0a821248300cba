// Everybody's answer to one exercise, in groups: to mark, or to project without names.

import { showUntilClosed } from "../page/dialog.js";
import { bar, button, hint, make, prose, quiet } from "../page/dom.js";
import { pause } from "../page/waiting.js";
import { answerCard } from "./deciding.js";
import { code, field, folded, menuOf } from "./parts.js";
import { Rubric } from "./rubric.js";

/** @import { Item } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

const AT_A_TIME = 25;
const KEYS = "Answers that behave alike, or say the same, are shown once and marked together. On an answer, press 1 to 9 for an item, M for the mark, C for a comment, Escape to leave a box, and J or K for the next or the one before.";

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
    this.#menu.onchange = () => (this.clear(), this.#fill());
    this.element.replaceChildren(bar(field("Exercise", this.#menu), button("Project without names", () => project(this.open, this.#menu.value))), this.#body);
    await this.#fill();
  }

  clear() {
    this.#shown++;
    this.#body.replaceChildren();
  }

  /** @param {string} [focused] the label of the student whose card is to have the keyboard */
  async #fill(focused) {
    const turn = ++this.#shown;
    const exercise = this.#menu.value;
    if (!exercise) return;
    const { prompt, model, rubric: items, groups } = await this.open.pythons.ask("answers", { exercise });
    if (turn !== this.#shown) return;
    const rubric = new Rubric(this.open, exercise, items);
    this.#body.replaceChildren(folded("The question, and your answer or notes", make("p", {}, ...prose(prompt)), code(model)), rubric.editor(), hint(KEYS));
    for (const { title, alike } of groups) {
      this.#body.append(make("h4", {}, `${title} (${alike.flat().length})`));
      for (const [place, group] of alike.entries()) {
        // A few at a time, so that a big class does not freeze the page.
        if (place % AT_A_TIME === AT_A_TIME - 1) await pause(0);
        if (turn !== this.#shown) return;
        const card = this.#body.appendChild(this.#card(group, rubric));
        if (group.some(({ label }) => label === focused)) card.focus();
      }
    }
  }

  /** @param {Item[]} group @param {Rubric} rubric */
  #card(group, rubric) {
    /** @param {Item} item @param {boolean} apart */
    const move = ({ label, exercise }, apart) => async () => (await this.open.change("set_apart", { label, exercise, apart }), this.#fill(label));
    const member = (/** @type {Item} */ item) =>
      make("div", {}, bar(make("b", {}, item.name), Object.assign(quiet("Take out of the group", move(item, true)), { ariaLabel: `Take ${item.name} out of the group` })), item.answer ? code(item.answer) : "");
    const names = group.map(({ name }) => name).join(", ");
    const more = group.length > 1 ? folded(`Read all ${group.length}, or take one out`, ...group.map(member)) : group[0].isApart ? bar(quiet("Put back in its group, with the group's mark", move(group[0], false))) : "";
    const card = answerCard(this.open, group, group.length > 1 ? `${group.length} alike: ${names}` : names, rubric, more);
    card.tabIndex = 0;
    card.onkeydown = (event) => onKey(card, event);
    return card;
  }
}

/** @param {HTMLElement} card @param {KeyboardEvent} event */
function onKey(card, event) {
  const { key, target } = event;
  const isTyping = target instanceof Element && target.matches('textarea, input[type="text"]');
  if (event.ctrlKey || event.metaKey || event.altKey || (isTyping && key !== "Escape")) return;
  const cards = /** @type {HTMLElement[]} */ ([...(card.parentElement?.querySelectorAll(":scope > .desk-answer") ?? [])]);
  const step = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1, Escape: 0 }[key];
  const box = { m: 'input[type="text"]', c: "textarea" }[key];
  if (step !== undefined) cards[cards.indexOf(card) + step]?.focus();
  else if (box) /** @type {HTMLElement | null} */ (card.querySelector(box))?.focus();
  else if (/^[1-9]$/.test(key)) /** @type {HTMLElement | undefined} */ (card.querySelectorAll(".desk-ticks input")[Number(key) - 1])?.click();
  else return;
  event.preventDefault();
}
