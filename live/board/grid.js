// Students by exercises.

import { clockTime, hint, keepInStep, make } from "../page/dom.js";
import { lookAt } from "./looking.js";
import { named } from "./parts.js";

/** @import { Handin, Pupil, State } from "../page/room/messages" */
/** @import { Room } from "./room.js" */

/** @type {Record<State, string>} */
const SIGNS = { "not started": "·", trying: "…", stuck: "!", passed: "✓" };
const KEY = "Stuck is three failed tries, or five minutes since the first. Press a square to see the code. This is what each page reports, and not a mark.";

/** All that one row shows. @param {Room} room @param {Pupil} student */
function rowData({ now: { shown, help }, assignment }, { id, name, has_joined, is_here, on }) {
  const handin = shown?.handins[id];
  const where = !has_joined ? "has not joined" : !is_here ? "away" : on && on !== assignment?.title ? `in ${on}` : "";
  return {
    id,
    name,
    assignment: assignment?.id ?? "",
    page: assignment?.page ?? "",
    note: help.some((each) => each.student === id) ? "wants help" : where,
    states: (assignment?.exercises ?? []).map((each) => /** @type {[string, State]} */ ([each, stateIn(shown?.states[id], each)])),
    handin: handin ? aboutHandin(handin, shown.returned.includes(id)) : "",
    mayBeLate: assignment?.is_closed ? Boolean(shown?.may_be_late.includes(id)) : null,
  };
}

/** @param {Handin} handin @param {boolean} isReturned */
const aboutHandin = ({ at, how, is_behind }, isReturned) => [clockTime(at), how, is_behind && "changed since", isReturned && "has feedback"].filter(Boolean).join(", ");

/** @param {Record<string, State> | undefined} states @param {string} exercise */
const stateIn = (states, exercise) => (states && Object.hasOwn(states, exercise) ? states[exercise] : "not started");

/** @param {Room} room @param {ReturnType<typeof rowData>} data */
function row(room, { id, name, assignment, page, note, states, handin, mayBeLate }) {
  const squares = states.map(([exercise, state]) => make("td", { dataset: { state } }, named(SIGNS[state], `${name}, ${exercise}: ${state}`, () => lookAt(room, id, page, exercise), "board-square")));
  const words = mayBeLate ? "Close it again" : "Let in late";
  const late = mayBeLate === null ? "" : named(words, `${words}: ${name}`, () => room.do("allow_late", { id: assignment, student: id, is_allowed: !mayBeLate }), "live-quiet");
  const who = make("th", { scope: "row" }, named(name, name, () => lookAt(room, id, page), "board-name"), make("small", { dataset: { note } }, note));
  return make("tr", {}, who, ...squares, make("td", { className: "board-handin" }, handin, late));
}

/** @param {Room} room */
export function grid(room) {
  const [head, body] = [make("tr"), make("tbody")];
  const key = Object.entries(SIGNS).map(([state, sign]) => make("span", { dataset: { state } }, make("span", { className: "board-square", ariaHidden: "true" }, sign), ` ${state}`));
  const table = make("div", { className: "desk-table board-grid", tabIndex: 0, role: "region", ariaLabel: "Students by exercises" }, make("table", {}, make("thead", {}, head), body));
  const element = make("div", {}, make("p", { className: "board-key" }, ...key), table, hint(KEY));
  room.follow(() => {
    const { students, shown } = room.now;
    element.hidden = !students.length;
    const passing = (/** @type {string} */ name) => students.filter(({ id }) => stateIn(shown?.states[id], name) === "passed").length;
    const titles = [
      ["Student", `${students.filter(({ is_here }) => is_here).length} of ${students.length} here`],
      ...(room.assignment?.exercises ?? []).map((name, place) => [`${place + 1}.\u00a0${name.replaceAll("_", "_\u200b")}`, `${passing(name)} ✓`]),
      ["Handed in", `${Object.keys(shown?.handins ?? {}).length} of ${students.length}`],
    ];
    keepInStep(head, titles.map((each) => [each, () => make("th", { scope: "col" }, each[0], make("small", {}, each[1]))]));
    keepInStep(body, students.map((student) => rowData(room, student)).map((data) => [data, () => row(room, data)]));
  });
  return element;
}
