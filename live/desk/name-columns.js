// Asks which columns of a class list hold the names.

import { ask } from "../page/dialog.js";
import { make } from "../page/dom.js";
import { field, fields, scrollingTable, tick } from "./parts.js";

/** Their titles, or their numbers if there is no header. Null if the teacher cancels. @param {string[][]} lines the first few */
export async function askForColumns(lines) {
  const numbers = lines[0].map((_, place) => String(place + 1));
  const options = () => numbers.map((number, place) => new Option(`${number}: ${lines.slice(0, 2).map((line) => line[place])}`.replaceAll(",", ", "), number));
  const first = make("select", {}, ...options());
  const last = make("select", {}, new Option("None: that is the whole name", ""), ...options());
  const header = make("input", { type: "checkbox", checked: true });
  const body = make(
    "div",
    { className: "desk" },
    scrollingTable("The start of the class list", numbers, lines.map((line) => line.map((cell) => make("td", {}, cell)))),
    fields(field("First name, or whole name", first), field("Last name", last)),
    tick("The first row has titles, and is not a student", header),
  );
  if (!(await ask("Which columns hold the names?", [body], { "Use these": null, Cancel: null }))) return null;
  const chosen = [...new Set([first.value, last.value])].filter(Boolean);
  return header.checked ? chosen.map((number) => lines[0][Number(number) - 1]) : chosen;
}
