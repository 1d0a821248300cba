// One student's code as it now is, which follows them as they type.

import { folded } from "../desk/parts.js";
import { showUntilClosed } from "../page/dialog.js";
import { bar, button, hint, keepInStep, make, prose } from "../page/dom.js";
import { pause } from "../page/waiting.js";
import { listing, sendNote } from "./parts.js";

/** @import { Actions } from "../page/room/messages" */
/** @import { Room } from "./room.js" */

const BETWEEN_LOOKS = 1000;

/** @param {string} name @param {Actions["look"][1]["exercises"][string]} answer */
function card(name, { code, tried, line, message, tries, state }) {
  const told = [line ? `Line ${line} is marked.` : "No line is known to be at fault.", ...prose(` They were told: ${message || "that it is not right yet."}`)];
  const title = make("p", { className: "desk-whose" }, `${name}: ${state}${tries ? `, after ${tries} failed ${tries === 1 ? "try" : "tries"}` : ""}`);
  const last = !tries ? [] : tried === code ? [make("p", {}, ...told)] : [hint("They have changed it since their last Run, which was this:"), listing(tried, line), make("p", {}, ...told)];
  return make("div", { className: "desk-answer", dataset: { state } }, title, listing(code, tried === code ? line : 0), ...last);
}

/** @param {Room} room @param {string} student @param {string} page @param {string} [exercise] by default, all that they have begun */
export async function lookAt(room, student, page, exercise) {
  const name = room.nameOf(student);
  const [cards, cells] = [make("div"), make("div")];
  const everything = folded("Every cell that they have typed in on this page", cells);
  const dialog = make("dialog", { className: "live-dialog desk desk-student", ariaLabel: name });
  const isWaiting = room.now.help.some((each) => each.student === student);
  const helped = button("I have helped them", () => (dialog.close(), room.do("helped", { student })));
  dialog.append(make("div", { className: "desk-top" }, make("h2", {}, name), button("Close", () => dialog.close())), cards, everything, bar(button("Send a note", () => sendNote(room, [student], name)), isWaiting ? helped : ""));
  showUntilClosed(dialog);
  const order = room.now.assignments.find((each) => each.page === page)?.exercises ?? [];
  for (; dialog.open; await pause(BETWEEN_LOOKS)) {
    const seen = await room.ask("look", { student, page }).catch(() => null);
    if (!seen) continue;
    const names = order.filter((each) => Object.hasOwn(seen.exercises, each) && each === (exercise ?? each));
    const nothing = exercise ? `They have not started ${exercise}.` : seen.cells.length ? "" : "They have typed nothing on this page.";
    keepInStep(cards, names.length ? names.map((each) => [[each, seen.exercises[each]], () => card(each, seen.exercises[each])]) : [[nothing, () => make("p", {}, nothing)]]);
    keepInStep(cells, seen.cells.map((code) => [code, () => listing(code)]));
    everything.hidden = !seen.cells.length;
    everything.open ||= !order.length;
  }
}
