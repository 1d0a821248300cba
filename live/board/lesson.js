// The part of the board that a lesson is taught from.

import { tick } from "../desk/parts.js";
import { bar, button, make, say } from "../page/dom.js";
import { grid } from "./grid.js";
import { needs } from "./needs.js";
import { askAndSend, assignmentMenu, sendNote } from "./parts.js";
import { askTheClass, questionPanel } from "./question.js";
import { bookChooser } from "./setting.js";

/** @import { Room } from "./room.js" */

const NOBODY = "Nobody has joined yet. Press Show the students' link, and put it on the projector.";
const ENDING = [
  "Students at shared computers leave the room. Their work is sent first, and then taken off those computers. They join again with their codes.",
  "The queue for help, unread notes and the prediction are cleared. Nothing is closed.",
];

/** @param {Room} room @param {string} id */
function close(room, id) {
  const [rest, newer] = [true, false].map((checked) => make("input", { type: "checkbox", checked }));
  const body = ["Nobody can then hand it in, unless you let them in late. Their work is still kept.", tick("Collect the work of those who have not handed it in", rest)];
  if (room.behind.length) body.push(tick(`Collect the newer work of those who have changed it since: ${room.behind.join(", ")}`, newer));
  return askAndSend(room, `Close ${room.assignment?.title}?`, body, "Close it", async () => {
    await room.ask("close", { id, is_closed: true });
    await room.ask("collect", { id, rest: rest.checked, newer: newer.checked });
  });
}

/** @param {Room} room @param {() => unknown} mark */
export function lesson(room, mark) {
  const id = () => room.assignment?.id ?? "";
  const set = button("Set it", () => room.do("show", { id: id(), is_set: true }));
  const closer = button("", () => (room.assignment?.is_closed ? room.do("close", { id: id(), is_closed: false }) : close(room, id())));
  const ofAssignment = make("div", { className: "board-assignment" }, assignmentMenu(room), button("Mark", mark, "desk-main"), set, closer);
  const ofClass = make(
    "div",
    {},
    button("Ask for a prediction", () => askTheClass(room)),
    button("Note to everybody", () => sendNote(room, room.now.students.filter(({ has_joined }) => has_joined).map((each) => each.id), "everybody")),
    button("End the lesson", () => askAndSend(room, "End the lesson?", ENDING, "End it", () => room.ask("end_lesson", { class_id: room.class_id }))),
  );
  const [first, nobody, panels] = [bookChooser(room), make("p", { className: "live-notice" }, NOBODY), needs(room)];
  room.follow(() => {
    const { assignment, now } = room;
    [ofAssignment.hidden, set.hidden, first.hidden] = [!assignment, Boolean(assignment?.set_at), Boolean(assignment)];
    [nobody.hidden, panels.hidden] = [now.students.some(({ has_joined }) => has_joined), !now.students.length];
    say(closer, assignment?.is_closed ? "Open it again" : "Close it");
  });
  return make("div", {}, Object.assign(bar(first, ofAssignment, ofClass), { className: "live-toolbar board-tools" }), nobody, questionPanel(room), panels, grid(room));
}
