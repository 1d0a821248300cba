// Getting students in: the link on the wall, and those who are waiting to be let in.

import { field } from "../desk/parts.js";
import { attempt } from "../page/dialog.js";
import { bar, button, keepInStep, make } from "../page/dom.js";
import { askAndSend, named, onTheWall } from "./parts.js";

/** @import { Board } from "../page/room/messages" */
/** @import { Room } from "./room.js" */
/** @typedef {Board["knocks"][number]} Knock */

const NEW = "new";

/** @param {Room} room */
export function showLink(room) {
  return attempt("The link was not shown", async () => {
    const links = await room.ask("get_links", {});
    const [words, picture] = [make("p", { className: "board-link" }), make("img", { className: "board-qr", alt: "The same link as a QR code" })];
    const menu = make("select", { onchange: () => show() }, ...links.map(({ link }) => new Option(link)));
    function show() {
      ({ link: words.textContent, picture: picture.src } = links[menu.selectedIndex]);
    }
    show();
    await onTheWall(`Join ${room.now.class.title}`, words, picture, links.length > 1 ? field("If it does not open, try this computer's other address", menu) : "");
  });
}

/** @param {Room} room @param {Knock} knock */
async function askWho(room, { id, name, fitting, others }) {
  const students = await room.ask("get_students", { class_id: room.class_id });
  students.sort((a, b) => Number(fitting.includes(b.id)) - Number(fitting.includes(a.id)));
  const options = students.map((each) => new Option(each.listed_id ? `${each.name} (${each.listed_id})` : each.name, each.id));
  const menu = make("select", { required: true }, new Option("Choose…", ""), new Option("A new student", NEW), ...others.map(([each, about]) => new Option(about, each)), ...options);
  const body = [field("Let them in as", menu), "They will have that student's work and feedback."];
  return askAndSend(room, `Who is “${name}”?`, body, "Let in", () => room.ask("let_in", { knock: id, student: menu.value === NEW ? "" : menu.value }));
}

/** Why this one needs a look, if it does. @param {Room} room @param {Knock} knock */
function doubtAbout(room, knock) {
  const [student, ...others] = knock.fitting;
  if (!student) return knock.others.length ? `This may be ${knock.others.map(([, about]) => about).join(" or ")}.` : "Nobody in the class has this name.";
  if (others.length) return "More than one student has this name.";
  if (room.now.knocks.some((each) => each !== knock && each.fitting.includes(student))) return "Two are asking under this name: check the number on their screen.";
  return room.now.students.find(({ id }) => id === student)?.is_here ? "A page is open under this name already." : "";
}

/** @param {Room} room @param {Knock} knock @param {string} doubt */
function line(room, knock, doubt) {
  const { id, name, number, fitting } = knock;
  const who = `${name}, number ${number}`;
  const isOne = fitting.length === 1;
  const other = isOne ? "It is someone else" : "Let in as…";
  return make(
    "li",
    {},
    make("span", {}, make("b", {}, name), `, number ${number}. ${doubt}`),
    isOne ? named("Let in", `Let in ${who}`, () => room.do("let_in", { knock: id, student: fitting[0] })) : "",
    named(other, `${other}: ${who}`, () => attempt("They were not let in", () => askWho(room, knock)), isOne ? "live-quiet" : ""),
    named("Turn away", `Turn away ${who}`, () => room.do("turn_away", { knocks: [id] }), "live-quiet"),
  );
}

/** @param {Room} room */
export function waitingList(room) {
  const lines = make("ul", { className: "board-list" });
  const plain = () => room.now.knocks.filter((knock) => !doubtAbout(room, knock));
  const letIn = () => attempt("They were not all let in", () => Promise.all(plain().map(({ id, fitting }) => room.ask("let_in", { knock: id, student: fitting[0] }))));
  const all = button("Let in all with no warning", letIn);
  const forMany = bar(all, button("Turn them all away", () => room.do("turn_away", { knocks: room.now.knocks.map(({ id }) => id) })));
  const element = make("div", { className: "board-panel board-urgent", role: "group", ariaLabel: "Waiting to be let in" }, make("h2", {}, "Waiting to be let in"), lines, forMany);
  room.follow(() => {
    const { knocks } = room.now;
    [element.hidden, forMany.hidden, all.hidden] = [!knocks.length, knocks.length < 2, !plain().length];
    keepInStep(lines, knocks.map((knock) => [[knock, doubtAbout(room, knock)], () => line(room, knock, doubtAbout(room, knock))]));
  });
  return element;
}
