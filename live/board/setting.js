// Setting work in the room: a worksheet of the book's, or whatever the desk's form makes.

import { field } from "../desk/parts.js";
import { Setting } from "../desk/setting.js";
import { ask, attempt } from "../page/dialog.js";
import { bar, button, dateAndTime, hint, keepInStep, make } from "../page/dom.js";
import { named } from "./parts.js";

/** @import { Pythons } from "../desk/pythons.js" */
/** @import { Board } from "../page/room/messages" */
/** @import { Site } from "../page/site.js" */
/** @import { Room } from "./room.js" */

/** Forms are made for this many more than are in the class, since some join later. */
const SPARE_FORMS = 10;
const FEWEST_FORMS = 40;
const ABOUT_OWN = "Write questions in the form, pick exercises from any chapters, or do both. If a question varies, each student is dealt their own form. An exam has no checks or hints. The room keeps the exercise file, and shows it to no student.";

/** @param {Room} room @param {() => unknown} [then] */
export function bookChooser(room, then) {
  const menu = make("select");
  const fill = () => room.ask("get_worksheets", {}).then((all) => menu.replaceChildren(...all.map(([page, title]) => new Option(title, page))), () => setTimeout(fill, 2000));
  fill();
  const set = () => attempt("That was not set", async () => (await room.choose(await room.ask("set_page", { class_id: room.class_id, page: menu.value })), then?.()));
  return make("div", { className: "board-assignment" }, field("A worksheet from the book", menu), button("Set this worksheet", set, "desk-main"));
}

/** The id of the assignment that this corrects, or none, or null if the teacher thinks again. @param {Room} room @param {string} name */
async function corrected(room, name) {
  const same = room.now.assignments.filter((each) => each.edition && each.worksheet === name);
  const earlier = same.find(({ id }) => id === room.assignment?.id) ?? same[0];
  if (!earlier) return "";
  const [correct, apart] = [`Correct ${earlier.title}`, "Set it as separate work"];
  const body = [`You set ${earlier.title} from a file of this name. If you correct it, students keep their answers and their forms, and their hand-ins are marked against this file.`];
  const choice = await ask("Is this a correction?", body, { [correct]: null, [apart]: null, Cancel: null });
  return choice && (choice === apart ? "" : earlier.id);
}

/** @param {Room} room @param {Setting} setting @param {boolean} isExam @returns {Promise<string | null>} its id */
async function setOwn(room, setting, isExam) {
  const { class_id } = room;
  const students = Math.max(FEWEST_FORMS, room.now.students.length + SPARE_FORMS);
  let made = await setting.make("for_room", { isExam, students, earlier: [] });
  if (!made.copies.length) return room.ask("set_page", { class_id, page: `exercises/${made.name}` });
  const id = await corrected(room, made.name);
  if (id === null) return null;
  if (id) made = await setting.make("for_room", { isExam, students, earlier: (await room.ask("get_source", { id })).forms });
  const { title, source, copies } = made;
  return room.ask("set_copies", { class_id, id, title, source, copies });
}

/** @param {Room} room @param {Setting} setting @param {Board["assignments"][number]} assignment */
function line(room, setting, { id, title, set_at, is_closed, edition }) {
  async function edit() {
    const { name, text } = await room.ask("get_source", { id });
    if (!text) return ask("There is nothing to edit", ["This is one of the book's worksheets, as it stands."], { OK: null });
    await room.choose(id);
    await setting.edit(name, text);
  }
  const state = set_at ? `Set ${dateAndTime(1000 * set_at)}${is_closed ? ", and closed" : ""}` : "Not on the students' list";
  const words = set_at ? "Take it off their list" : "Set it";
  const tools = [edition ? named("Edit", `Edit ${title}`, () => attempt("That was not opened", edit)) : "", named(words, `${words}: ${title}`, () => room.do("show", { id, is_set: !set_at }), "live-quiet")];
  return make("li", {}, make("span", {}, make("b", {}, title), make("small", {}, state)), bar(...tools));
}

/** @param {Room} room @param {Pythons} pythons @param {Site} site @param {() => unknown} then once something is set */
export function settingTab(room, pythons, site, then) {
  let isSetting = false;
  /** @param {boolean} isExam */
  const set = (isExam) => async () => {
    if (isSetting) return;
    isSetting = true;
    const id = await setOwn(room, setting, isExam).finally(() => (isSetting = false));
    if (!id) return;
    setting.noteFiled();
    await room.choose(id);
    then();
  };
  /** @type {Setting} */
  const setting = new Setting(pythons, site, { "Set it as a worksheet": set(false), "Set it as an exam": set(true) });
  const lines = make("ul", { className: "board-list" });
  const earlier = make("div", {}, make("h2", {}, "This class's assignments"), lines);
  room.follow(() => {
    earlier.hidden = !room.now.assignments.length;
    keepInStep(lines, room.now.assignments.map((each) => [each, () => line(room, setting, each)]));
  });
  const element = make("div", { className: "board-narrow" }, bar(bookChooser(room, then)), earlier, make("h2", {}, "Your own worksheet, or an exam"), hint(ABOUT_OWN), setting.element);
  return { element, setting };
}
