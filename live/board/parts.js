// Small pieces that the board's views share. Every string in them stays text.

import { field } from "../desk/parts.js";
import { ask, showUntilClosed } from "../page/dialog.js";
import { button, keepInStep, make, say } from "../page/dom.js";
import { wordsFor } from "../page/refusal.js";

/** @import { Room } from "./room.js" */

/** Several buttons have the same words. @param {string} text @param {string} label @param {() => unknown} action */
export const named = (text, label, action, style = "") => Object.assign(button(text, action, style), { ariaLabel: label });

/** Code with numbered lines. @param {string} code @param {number} atFault 0 for none */
export function listing(code, atFault = 0) {
  const lines = code.split("\n").map((text, place) => make(place + 1 === atFault ? "mark" : "span", {}, `${text}\n`));
  return make("pre", { className: "desk-code board-listing" }, ...lines);
}

/** Covers the whole page, where the names are. @param {string} title @param {...(Node | string)} body */
export function onTheWall(title, ...body) {
  const dialog = make("dialog", { className: "live-dialog desk desk-wall", ariaLabel: title });
  dialog.append(make("div", { className: "desk-top" }, make("h2", {}, title), button("Close", () => dialog.close())), ...body);
  return showUntilClosed(dialog);
}

/**
 * A question whose boxes keep what was typed until the room has taken it.
 * @param {Room} room @param {string} title @param {(Node | string)[]} body @param {string} yes @param {() => Promise<unknown>} send
 */
export async function askAndSend(room, title, body, yes, send) {
  const fault = make("div", { role: "alert", className: "desk-fault" });
  const form = make("form", { className: "desk", onsubmit: (event) => event.preventDefault() }, ...body.map((each) => (typeof each === "string" ? make("p", {}, each) : each)), fault);
  const attempt = () => form.reportValidity() && send().then(() => true, (error) => (say(fault, wordsFor(error)), false));
  const choice = await ask(title, [form], { [yes]: attempt, Cancel: null });
  await room.look();
  return Boolean(choice);
}

/** @param {Room} room @param {string[]} students @param {string} whom */
export function sendNote(room, students, whom) {
  const box = make("textarea", { rows: 3, maxLength: 2000, required: true, autofocus: true });
  return askAndSend(room, `A note to ${whom}`, [field("Your note", box), "It stays at the top of their page until they press OK."], "Send", () => room.ask("send_note", { students, text: box.value }));
}

/** Which assignment is on the board. @param {Room} room */
export function assignmentMenu(room) {
  const menu = make("select", { onchange: () => room.choose(menu.value) });
  let shown = "";
  room.follow(() => {
    const titles = room.now.assignments.map(({ id, title, set_at }) => [id, set_at ? title : `${title} (not set)`]);
    keepInStep(menu, titles.map(([id, title]) => [[id, title], () => new Option(title, id)]));
    if (shown !== (shown = JSON.stringify([room.assignment?.id, titles]))) menu.value = room.assignment?.id ?? "";
  });
  return field("Assignment", menu);
}
