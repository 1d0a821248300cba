// The class itself: who is in it, who may join, and taking it all away.

import { askForColumns } from "../desk/name-columns.js";
import { counted, field, fields, opener, scrollingTable, TABLES, tick } from "../desk/parts.js";
import { attempt } from "../page/dialog.js";
import { bar, button, give, hint, keepInStep, make, say } from "../page/dom.js";
import { Refusal } from "../page/refusal.js";
import { nextEvent } from "../page/waiting.js";
import { askAndSend, named } from "./parts.js";

/** @import { Listed } from "../page/room/messages" */
/** @import { Room } from "./room.js" */

const MOST_MEGABYTES = 20;
const FOR_GOOD = "It cannot be undone. To keep a copy, export first.";

/** @param {string} value */
const nameBox = (value) => make("input", { type: "text", value, maxLength: 80, required: true, autofocus: true, autocomplete: "off" });

/** @param {Room} room */
export function addClass(room) {
  const box = nameBox("");
  return askAndSend(room, "A new class", [field("Name of the class", box), "Newcomers join whichever class is open on the board."], "Add it", () => room.ask("add_class", { title: box.value }));
}

/** @param {Room} room @param {{title?: string, admits_anyone?: boolean, shows_names?: boolean}} changes */
function settings({ class_id, now: { class: home } }, changes) {
  return { class_id, title: home.title, admits_anyone: Boolean(home.admits_anyone), shows_names: Boolean(home.shows_names), ...changes };
}

/** @param {Room} room @param {File} file */
async function addList(room, file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal(`${file.name} is too big: the limit is ${MOST_MEGABYTES} MB.`);
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await nextEvent(reader, "loadend");
  if (reader.error) throw new Refusal(`${file.name} could not be read.`);
  const content = String(reader.result).split(",")[1] ?? "";
  let found = await room.ask("read_class_list", { name: file.name, content, columns: [] });
  while ("columns" in found) {
    const columns = await askForColumns(found.columns);
    if (!columns) return;
    found = await room.ask("read_class_list", { name: file.name, content, columns });
  }
  const { people, said } = found;
  const body = [...said, "Those who are in the class already keep their work. From then on, any other name waits for you to let it in."];
  await askAndSend(room, `Add ${counted(people.length, "student")}?`, body, "Add them", () => room.ask("add_class_list", { class_id: room.class_id, people }));
}

/** @param {Room} room @param {Listed} student */
function change(room, { id, name }) {
  const [box, menu] = [nameBox(name), make("select", {}, ...room.now.classes.map((each) => new Option(each.title, each.id, false, each.id === room.class_id)))];
  const body = [field("Name", box), field("Class", menu), "Their work goes with them."];
  return askAndSend(room, name, body, "Save", () => room.ask("change_student", { student: id, name: box.value, class_id: menu.value }));
}

/** @param {Room} room @param {Listed} student */
function showCode(room, { id, name, code }) {
  const body = [make("p", { className: "room-code" }, code?.replace(/.../, "$& ") ?? ""), "If somebody else knows it, change it. They then leave the room at every computer, and join again with the new one."];
  return askAndSend(room, `${name}’s code`, body, "Change the code", () => room.ask("change_code", { student: id }));
}

/** @param {Room} room @param {Listed[]} students */
function remove(room, students) {
  const whom = students.length === 1 ? students[0].name : counted(students.length, "student");
  const body = [`This deletes ${students.map(({ name }) => name).join(", ")}, with their work, hand-ins, feedback and marks. A computer at which they are still joined keeps its own copy.`, FOR_GOOD];
  return askAndSend(room, `Delete ${whom}?`, body, "Delete", () => room.ask("delete_students", { students: students.map(({ id }) => id) }));
}

/** @param {Room} room */
function removeClass(room) {
  const { title } = room.now.class;
  const box = nameBox("");
  const body = [`This deletes ${counted(room.now.students.length, "student")}, and all that was set, handed in and marked. ${FOR_GOOD}`, field(`Type ${title} to go on`, box)];
  const send = async () => (box.value.trim() === title ? room.ask("delete_class", { class_id: room.class_id }) : Promise.reject(new Refusal("That is not its name.")));
  return askAndSend(room, `Delete ${title}?`, body, "Delete the class", send);
}

/** @param {Room} room @param {Listed} student */
function row(room, student) {
  const { name, code, list_ids, listed_id } = student;
  const tool = (/** @type {string} */ text, /** @type {() => unknown} */ action) => named(text, `${text}: ${name}`, action, "live-quiet");
  const tools = [code ? tool("Show the code", () => showCode(room, student)) : "", tool("Rename or move", () => change(room, student)), tool("Delete", () => remove(room, [student]))];
  return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, [code ? "has joined" : "has not joined", list_ids && "on the list", listed_id].filter(Boolean).join(", ")), make("td", {}, ...tools));
}

/** @param {Room} room */
export function classTab(room) {
  const anyone = make("input", { type: "checkbox", onchange: () => room.do("change_class", settings(room, { admits_anyone: anyone.checked })) });
  const listed = make("input", { type: "checkbox", onchange: () => room.do("change_class", settings(room, { shows_names: listed.checked })) });
  function rename() {
    const box = nameBox(room.now.class.title);
    return askAndSend(room, "Rename the class", [field("Name of the class", box)], "Rename", () => room.ask("change_class", settings(room, { title: box.value })));
  }
  /** @type {Listed[]} */
  let idle = [];
  const tidy = button("", () => remove(room, idle));
  const table = scrollingTable("The students", ["Student", "Standing", "Change"], []);
  const exportAll = () => attempt("Nothing was exported", async () => give(`cardlab-room-${new Date().toISOString().slice(0, 10)}.zip`, await room.ask("export", {}), "application/zip"));
  const element = make(
    "div",
    { className: "board-narrow", hidden: true },
    bar(button("Rename the class", rename), button("Export everything", exportAll), button("Delete the class", () => removeClass(room))),
    make("h2", {}, "Who may join"),
    fields(field("Class list", opener(TABLES, (file) => attempt("That list was not used", () => addList(room, file))))),
    hint("A CSV or Excel file, with a name on each row. A platform's export will do. You need none: students can type their names."),
    tick("Anyone with the link may join under a new name", anyone),
    tick("Students pick their name from the list. Anyone with the link then sees the names that have not been taken", listed),
    make("h2", {}, "Students"),
    table,
    bar(tidy),
  );
  let drawn = "";
  room.follow(async () => {
    const { admits_anyone, shows_names } = room.now.class;
    if (drawn !== (drawn = [admits_anyone, shows_names].join())) [anyone.checked, listed.checked] = [Boolean(admits_anyone), Boolean(shows_names)];
    const students = element.hidden ? null : await room.ask("get_students", { class_id: room.class_id }).catch(() => null);
    if (!students) return;
    keepInStep(/** @type {Element} */ (table.querySelector("tbody")), students.map((each) => [each, () => row(room, each)]));
    idle = students.filter(({ list_ids, has_work }) => !list_ids && !has_work);
    tidy.hidden = idle.length < 2;
    say(tidy, `Delete the ${idle.length} who have no work, and are on no list`);
  });
  return element;
}
