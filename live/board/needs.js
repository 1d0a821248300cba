// Who needs the teacher now: groups with one mistake, and the queue for help.

import { counted, folded } from "../desk/parts.js";
import { attempt } from "../page/dialog.js";
import { bar, keepInStep, make, prose, say } from "../page/dom.js";
import { lookAt } from "./looking.js";
import { listing, named, onTheWall, sendNote } from "./parts.js";

/** @import { Board, Group } from "../page/room/messages" */
/** @import { Room } from "./room.js" */

const MOST_GROUPS = 12;

/** @param {Room} room @param {Group} group */
function project(room, { exercise, students }) {
  return attempt("The mistake was not shown", async () => {
    const specimens = await room.ask("project_mistake", { id: room.assignment?.id ?? "", exercise, students });
    const cards = specimens.map(({ code, message, line, count }) => {
      // The class looks for the fault before it is shown.
      const shown = make("div", {}, listing(code));
      const answer = folded("Show what is wrong", make("p", {}, line ? `Look at line ${line}. ` : "", ...prose(message)));
      answer.ontoggle = () => shown.replaceChildren(listing(code, answer.open ? line : 0));
      return make("div", { className: "desk-answer" }, shown, count > 1 ? make("p", {}, `${count} wrote this.`) : "", answer);
    });
    await onTheWall(`What is wrong with this ${exercise}?`, ...cards);
  });
}

/** @param {Room} room @param {Group} group */
function groupLine(room, group) {
  const { exercise, title, students, message } = group;
  const [about, who] = [`${exercise}: ${title}`, counted(students.length, "student")];
  const names = students.map((id) => room.nameOf(id)).sort().join(", ");
  const tools = [named("Project", `Project ${about}`, () => project(room, group)), named("Send a note", `Send a note about ${about}`, () => sendNote(room, students, who))];
  const lines = [message && make("small", { title: message }, ...prose(message)), make("small", { title: names }, names)];
  const words = make("span", { className: "board-group" }, make("b", {}, `${who} on `, make("code", {}, exercise), `: ${title}`), ...lines);
  return make("li", {}, words, bar(...tools));
}

/** @param {Room} room @param {Board["help"][number]} call */
function helpLine(room, { student, page, title, text, minutes }) {
  const name = room.nameOf(student);
  const where = [title, minutes ? `for ${counted(minutes, "minute")}` : "just now"].filter(Boolean).join(", ");
  const words = make("span", {}, make("b", {}, name), text && `: “${text}”`, make("small", {}, where));
  return make("li", {}, words, bar(named("See their code", `See their code: ${name}`, () => lookAt(room, student, page)), named("Done", `Done helping ${name}`, () => room.do("helped", { student }))));
}

/** Its heading counts them, since some may be out of sight. @param {string} title @param {"ul" | "ol"} kind @param {string} none */
function panel(title, kind, none) {
  const [heading, list] = [make("h2"), make(kind, { className: "board-list" })];
  return {
    element: make("div", { className: "board-panel", role: "group", ariaLabel: title }, heading, list),
    /** @param {[unknown, () => Element][]} items */
    fill(items) {
      say(heading, items.length ? `${title} (${items.length})` : title);
      keepInStep(list, items.length ? items : [[none, () => make("li", { className: "live-hint" }, none)]]);
    },
  };
}

/** @param {Room} room */
export function needs(room) {
  const [groups, queue] = [panel("Mistakes now", "ul", "Nobody is stuck, and no two have the same mistake."), panel("Asking for help", "ol", "Nobody is waiting.")];
  room.follow(() => {
    const shown = room.now.shown?.groups.slice(0, MOST_GROUPS) ?? [];
    groups.fill(shown.map((each) => [[each, each.students.map((id) => room.nameOf(id))], () => groupLine(room, each)]));
    queue.fill(room.now.help.map((each) => [[each, room.nameOf(each.student)], () => helpLine(room, each)]));
  });
  return make("div", { className: "board-needs" }, groups.element, queue.element);
}
