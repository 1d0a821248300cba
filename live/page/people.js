// The student's name on the page, and changing to another student.

import { ask, textBox } from "./dialog.js";
import { button, make } from "./dom.js";
import { signature, tidyName } from "./kept/student.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Sheet } from "./sheet.js" */

const NOT_PRIVATE =
  "Each name has its own work in this browser, and changing student deletes nothing. This is tidiness, not privacy: anyone at this computer can choose any name.";
const UNNAMED = "The work that is here now has no name on it. If it is yours, press Cancel and then Add my name.";

/**
 * Resolves to the button that was pressed.
 * @param {Student} student @param {string} why @param {string} yes @param {string[]} [others]
 */
export function askName(student, why, yes, others = []) {
  const box = textBox("Your full name", student.name);
  const taken = (/** @type {string} */ name) =>
    (student.called(tidyName(name)) ?? student) !== student && "Other work here has that name. If it is yours, use Change student. If not, add an initial.";
  function accept() {
    const name = tidyName(box.take(taken));
    if (name) student.name = name;
    dispatchEvent(new Event("cardlab-saved"));
    return Boolean(name);
  }
  return ask("What is your name?", [why, box.element], { [yes]: accept, ...Object.fromEntries(others.map((each) => [each, null])), Cancel: null });
}

/** @param {Student} student */
function changeStudent(student) {
  /** @param {Student} next */
  function become(next) {
    next.choose();
    location.reload();
  }
  const others = student.others().sort((a, b) => a.name.localeCompare(b.name));
  const list = others.map((each) => button(each.name || `No name (${each.works().length} saved)`, () => become(each)));
  const box = textBox(others.length ? "Or add your full name" : "Your full name");
  function start() {
    const name = tidyName(box.take());
    if (!name) return false;
    const next = student.called(name) ?? student.newcomer();
    next.name = next.name || name;
    return become(next);
  }
  const choices = make("div", { className: "live-toolbar", role: "group", ariaLabel: "Students on this computer" }, ...list);
  return ask("Who is working?", [NOT_PRIVATE, ...(!student.name && student.works().length ? [UNNAMED] : []), ...(list.length ? [choices] : []), box.element], { Start: start, Cancel: null });
}

/** @param {Student} student */
export function nameLine(student) {
  const words = make("b");
  const rename = button("", () => askName(student, "It goes on the work that is here, and on what you download.", "Save"));
  function show() {
    const { name } = student;
    words.textContent = name ? `${name}’s work` : "This work has no name on it.";
    rename.textContent = name ? "Correct my name" : "Add my name";
  }
  show();
  for (const kind of ["cardlab-saved", "storage"]) addEventListener(kind, show);
  return make("div", { className: "live-name" }, words, rename, button("Change student", () => changeStudent(student)));
}

/** Says, under a worksheet's cell for the name, how that stands with the name on the page. @param {Sheet} sheet */
export function watchSignature({ session, work: { student } }) {
  const cell = session.cells.find(({ id }) => id === "student-name");
  if (!cell) return;
  // From now on, a second student who types their name over the first's does not take over the work.
  if (student.name) student.name = `${student.name}`;
  const words = make("div", { role: "status" });
  cell.input.after(words);
  const show = () => {
    const [signed, { name }] = [signature(cell.source), student];
    const differs = signed && name && !signed.toLowerCase().includes(name.toLowerCase());
    words.className = differs ? "live-notice" : "live-hint";
    if (differs) words.textContent = `This is ${name}’s work, but the worksheet will be signed “${signed}”. If you are not ${name}, press Reset here, and then Change student at the top.`;
    else words.textContent = name && !signed ? `You can leave this empty: your download will be signed ${name}.` : "";
  };
  show();
  addEventListener("cardlab-saved", show);
}
