// Small pieces that the desk's views share. Every string in them stays text.

import { button, make, table } from "../page/dom.js";
import { wordsFor } from "../page/refusal.js";

export const TABLES = ".csv,.tsv,.txt,.xlsx";
let ids = 0;

/** A control under its label. @param {string} label @param {HTMLElement} control @param {...Node} after */
export function field(label, control, ...after) {
  control.id ||= `desk-${++ids}`;
  return make("div", { className: "desk-field" }, make("label", { htmlFor: control.id }, label), control, ...after);
}

/** @param {string} label @param {HTMLInputElement} box */
export const tick = (label, box) => make("label", { className: "desk-tick" }, box, label);

/** @param {...Node} fields */
export const fields = (...fields) => make("div", { className: "desk-fields" }, ...fields);

/** @param {string} text */
export const code = (text) => make("pre", { className: "desk-code" }, text);

/** @param {string} summary @param {...Node} children */
export const folded = (summary, ...children) => make("details", {}, make("summary", {}, summary), ...children);

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {...(string | undefined)} parts */
export const fileName = (...parts) => parts.join("-").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 70).replace(/-$/, "");

/** @param {string} label @param {string[]} header @param {HTMLElement[][]} rows */
export const scrollingTable = (label, header, rows) => make("div", { className: "desk-table", tabIndex: 0, role: "region", ariaLabel: label }, table(header, rows));

/** @param {string[]} names @param {string} [chosen] */
export const menuOf = (names, chosen) => make("select", {}, ...names.map((name) => new Option(name, name, false, name === chosen)));

/** A place to say what went wrong. `during` clears it, and fills it if the action is refused. */
export function faults() {
  const element = make("div", { role: "alert", className: "desk-fault" });
  return {
    element,
    /** @param {() => unknown} action */
    async during(action) {
      element.textContent = "";
      try {
        await action();
      } catch (error) {
        element.textContent = wordsFor(error);
      }
    },
  };
}

/** A file input that hands over each choice, even of the same file again. @param {string} accept @param {(file: File) => unknown} take */
export function opener(accept, take) {
  const input = make("input", { type: "file", accept });
  input.onchange = async () => {
    if (input.files?.length) await take(input.files[0]);
    input.value = "";
  };
  return input;
}

/** A file that can be chosen, and then done without. @param {string} label @param {string} accept */
export function optional(label, accept) {
  const input = make("input", { type: "file", accept });
  const clear = button("Do without", () => ((input.value = ""), show(), input.focus()));
  clear.ariaLabel = `Do without the ${label.toLowerCase()}`;
  const show = () => (clear.hidden = !input.files?.length);
  input.onchange = show;
  show();
  return { element: field(label, input, clear), empty: () => ((input.value = ""), show()), files: () => [...(input.files ?? [])].map((file) => ({ path: file.name, file })) };
}
