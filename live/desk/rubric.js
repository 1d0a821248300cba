// One exercise's reusable comments: the list that is edited, and the ticks that give them out.

import { newId } from "../page/hash.js";
import { bar, button, hint, make, quiet, say } from "../page/dom.js";
import { field, tick } from "./parts.js";

/** @import { RubricItem } from "./messages" */
/** @import { OpenClass } from "./open-class.js" */

const ABOUT = "An item's points are added to what the marking found, or to 0 for a written answer. Write -1 to take one away. Changing an item changes everyone who has it.";

/** Sends "change" when an item does. */
export class Rubric extends EventTarget {
  /** @param {OpenClass} open @param {string} exercise @param {RubricItem[]} items */
  constructor(open, exercise, items) {
    super();
    this.open = open;
    this.exercise = exercise;
    this.items = items;
  }

  /** A tick for each item. `chosen` is kept up to date. @param {Set<string>} chosen @param {() => unknown} onTick */
  ticks(chosen, onTick) {
    const element = make("div", { className: "desk-ticks" });
    const box = (/** @type {RubricItem} */ { id, text, points }, /** @type {number} */ place) => {
      const input = make("input", { type: "checkbox", checked: chosen.has(id), onchange: () => (input.checked ? chosen.add(id) : chosen.delete(id), onTick()) });
      return tick(`${place + 1}. ${text}${points.trim() ? ` (${/^\s*[\d.,]/.test(points) ? "+" : ""}${points.trim()})` : ""}`, input);
    };
    const draw = () => element.replaceChildren(...this.items.map(box));
    this.addEventListener("change", draw);
    draw();
    return element;
  }

  editor() {
    const rows = make("div");
    const fault = make("div", { role: "alert", className: "desk-fault" });
    const undo = bar();
    /** @param {RubricItem} item @param {boolean} removed */
    const save = async (item, removed = false) => {
      this.dispatchEvent(new Event("change"));
      say(fault, await this.open.change("put_in_rubric", { exercise: this.exercise, ...item, removed }).catch((error) => error.message));
    };
    /** @param {RubricItem} item */
    const remove = (item) => {
      const place = this.items.indexOf(item);
      const bringBack = () => (this.items.splice(place, 0, item), undo.replaceChildren(), draw(), add.focus(), save(item));
      this.items.splice(place, 1);
      undo.replaceChildren(`“${item.text}” is taken from everyone who had it.`, button("Bring it back", bringBack));
      draw();
      add.focus();
      return save(item, true);
    };
    const row = (/** @type {RubricItem} */ item, /** @type {number} */ place) => {
      const text = make("input", { type: "text", value: item.text, maxLength: 1000, oninput: () => ((item.text = text.value), save(item)) });
      const points = make("input", { type: "text", value: item.points, autocomplete: "off", oninput: () => ((item.points = points.value), save(item)) });
      const away = Object.assign(quiet("Remove", () => remove(item)), { ariaLabel: `Remove item ${place + 1}` });
      return make("div", { className: "desk-item" }, field(`Item ${place + 1}`, text), field(`Points for item ${place + 1}`, points), away);
    };
    const draw = () => rows.replaceChildren(...this.items.map(row));
    const add = button("Add an item", () => {
      const item = { id: newId(), text: "", points: "" };
      this.items.push(item);
      draw();
      rows.lastElementChild?.querySelector("input")?.focus();
      return save(item);
    });
    draw();
    return make("fieldset", { className: "desk-rubric" }, make("legend", {}, "Rubric"), hint(ABOUT), rows, fault, undo, bar(add));
  }
}
