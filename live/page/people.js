// Whose work is on the screen: saying so, asking who is there, and giving or correcting a name.

import { ask, attempt, textBox } from "./dialog.js";
import { button, make, say } from "./dom.js";
import { isCorrection, isSameName, tidyName } from "./kept/names.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Site } from "./site.js" */

const MOST_OFFERED = 6;

/** @param {Student} student */
export const whose = ({ name }) => (name ? `${name}’s work` : "This work has no name on it.");

/** Loading afresh leaves nothing of the last student to see or to undo. @param {Student} student @param {Student | null} next */
export function show(student, next) {
  if (next && next !== student) location.reload();
  else dispatchEvent(new Event("cardlab-saved"));
}

/** @param {Student} student @param {Site} site @param {{takesWork: boolean, name?: string, next?: Student}} said */
export function change(student, site, said) {
  return attempt("The student was not changed", async () => show(student, await (await site.files()).changeStudent(student, site, said)));
}

/** Whether the work with no name can take this one with no question asked. @param {Student} student @param {string} name */
export function mayTake(student, name) {
  return !student.namesake(name) && !student.works().some((work) => work.isInDoubt);
}

/**
 * The one way in which a name is given or changed. Gives the student who has it, or null if they think again.
 * @param {Student} student @param {string} name @param {Site} site @returns {Promise<Student | null>}
 */
export async function giveName(student, name, site) {
  const old = student.name;
  if (!old && !mayTake(student, name)) return (await site.files()).claim(student, name, site);
  const isTaken = !isSameName(old, name) && student.namesake(name);
  const mayNot = isTaken ? `${name} has their own work on this computer.` : student.isNamedByRoom && name !== old ? "If your name is wrong, ask your teacher to correct it." : "";
  if (old && (mayNot || (!isCorrection(old, name) && !isSameName(old, name)))) {
    const [isOther, isSame] = [`I am not ${old}`, `I am ${old}, and my name is ${name}`];
    const body = [`The work that is here is ${old}’s. If you are somebody else, it stays theirs.`, mayNot];
    const choice = await ask(`Are you ${old}?`, body, { [isOther]: null, ...(!mayNot && { [isSame]: null }), Cancel: null });
    if (choice !== isSame) return choice ? (await site.files()).changeStudent(student, site, { takesWork: true, name }) : null;
  }
  student.name = name;
  student.choose();
  return student;
}

/**
 * Gives the student who has the name, or null if they think again.
 * @param {Student} student @param {Site} site @param {string} why @param {string} yes @param {string} [without] a way to go on with no name
 */
export async function askName(student, site, why, yes, without) {
  const box = textBox("Your full name", student.name);
  const choice = await ask("What is your name?", [why, box.element], { [yes]: () => Boolean(tidyName(box.take())), ...(without && { [without]: null }), Cancel: null });
  return choice === yes ? giveName(student, tidyName(box.take()), site) : choice ? student : null;
}

/**
 * Before work is handed in, somebody who has typed at a shared computer without saying who they are is asked.
 * @param {Student} student @param {Site} site @returns {Promise<Student | null>}
 */
export async function makeSure(student, site) {
  const { name, sitting } = student;
  const hasTyped = () => student.works().some((work) => work.remembered().some((id) => work.edits(id).at(-1)?.sitting === sitting?.id));
  if (!name || sitting?.isConfirmed || !student.others().length || !hasTyped()) return student;
  const [isSame, isOther] = [`I am ${name}`, `I am not ${name}`];
  const choice = await ask(`Are you ${name}?`, [`The file will have ${name}’s name on it.`], { [isSame]: null, [isOther]: null, Cancel: null });
  if (choice === isSame) return student.choose(), student;
  return choice ? (await site.files()).changeStudent(student, site, { takesWork: true }) : null;
}

/** @param {() => void} draw */
function keepDrawn(draw) {
  draw();
  for (const kind of ["cardlab-saved", "storage"]) addEventListener(kind, draw);
}

/** @param {Student} student @param {Site} site */
export function nameLine(student, site) {
  const words = make("b");
  const why = "It goes on the work that is here, and on what you download.";
  const rename = button("", () => attempt("Your name was not saved", async () => show(student, await askName(student, site, why, "Save"))));
  const disown = button("", () => change(student, site, { takesWork: true }));
  keepDrawn(() => {
    const { name } = student;
    say(words, whose(student));
    say(rename, name ? "Correct my name" : "Add my name");
    say(disown, name && `I am not ${name}`);
    disown.hidden = !name;
  });
  return make("div", { className: "live-name" }, words, rename, disown, button("Change student", () => change(student, site, { takesWork: false })));
}

/** In the bar that stays at the top of the window. @param {() => string} words @param {() => unknown} action */
export function keepInSight(words, action) {
  const element = button("", action, "live-whose");
  keepDrawn(() => (say(element, words()), (element.hidden = !words())));
  document.querySelector(".header-article-items__start")?.append(element);
}

/** A new sitting at a computer that holds somebody's work begins with this. It follows the reader only once they type. @param {Student} student @param {Site} site */
export function whoIsThere(student, site) {
  const element = make("div", { className: "live-who", role: "group", ariaLabel: "Who is working?", hidden: true });
  const { sitting } = student;
  if (!sitting) return element;

  function offer() {
    const others = student.others().filter(({ name }) => name);
    if (!student.name && !student.works().length && !others.length) sitting?.confirm();
    if (sitting?.isConfirmed) return;
    const isEmpty = !student.name && !student.works().length;
    const stay = button(student.name ? `I am ${student.name}` : "The work with no name is mine", () => (student.choose(), show(student, null)));
    const named = others.length > MOST_OFFERED ? [] : others.map((next) => button(`I am ${next.name}`, () => change(student, site, { takesWork: true, next })));
    const other = button("I am someone else", () => change(student, site, { takesWork: true }));
    element.replaceChildren(make("b", {}, "Who is working?"), ...(isEmpty ? [] : [stay]), ...named, other);
    element.className = "live-notice live-who";
    element.hidden = false;
  }
  offer();
  addEventListener("cardlab-saved", () => (element.hidden ||= sitting.isConfirmed));
  addEventListener("cardlab-edited", () => element.classList.add("live-following"));
  // A press that brought the question in would land on whatever it had moved under the pointer.
  for (const kind of ["keydown", "click", "pointermove", "focus"]) addEventListener(kind, () => sitting.stir() && offer(), { capture: true, passive: true });
  return element;
}
