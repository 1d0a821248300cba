// The last resort: a cell's earlier texts, and the cells that were deleted.

import { ask } from "./dialog.js";
import { button, dateAndTime, make } from "./dom.js";
import { MOST_EDITS } from "./kept/work.js";

/** @import { Edit } from "./notebook" */

/** @param {string} title @param {string} words @param {{label: string, text: string, bringBack: () => unknown}[]} items */
export async function offer(title, words, items) {
  let chosen = () => {};
  const shown = items.map(({ label, text, bringBack }) => {
    const press = button("Bring this back", () => ((chosen = bringBack), press.closest("dialog")?.close()));
    return make("div", { className: "live-version", role: "group", ariaLabel: label }, make("div", { className: "live-toolbar" }, press, label), make("pre", { tabIndex: 0 }, text));
  });
  await ask(title, [words, ...shown], { Close: null });
  chosen();
}

/** @param {Edit[]} edits latest first @param {(text: string) => unknown} bringBack */
export function showHistory(edits, bringBack) {
  const items = edits.map(({ text, at }) => ({ label: at ? dateAndTime(at) : "From a file, or from earlier", text: text ?? "", bringBack: () => bringBack(text ?? "") }));
  return offer("This cell's history", `Up to ${MOST_EDITS} versions are kept. If you bring one back, what is in the cell now is kept here too.`, items);
}
