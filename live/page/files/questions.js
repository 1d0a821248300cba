// What the student is asked when work is merged or moved.

import { ask, textBox } from "../dialog.js";
import { button, dateAndTime, make } from "../dom.js";
import { isSameName, tidyName } from "../kept/names.js";
import { changesOf, Move, titleOf } from "./moving.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Book } from "../notebook" */
/** @import { Site } from "../site.js" */
/** @import { Choices, Clash } from "./merging.js" */
/** @import { Change } from "./moving.js" */

const NOT_PRIVATE = "Each student has their own work in this browser, and changing student deletes nothing. This is tidiness, not privacy: anyone at this computer can choose any name.";

/** @param {string} id @param {string | null} text */
const cellName = (id, text) => id.match(/^answer-(.*)/)?.[1] ?? (text === null ? "a deleted cell" : `“${text.trim().split("\n")[0].slice(0, 40)}”`);

/** Null if the student thinks again. @param {Clash[]} clashes @param {[string, string]} sides what to call the two @returns {Promise<Choices | null>} */
export async function askWhich(clashes, [here, there]) {
  /** @type {Choices} */
  const choices = new Map(clashes.map(({ key, texts }) => [key, texts[0]]));
  if (!clashes.length) return choices;
  const pairs = clashes.map(({ title, key, id, texts, here: mine }) => {
    const sides = texts.map((text, place) => {
      const input = make("input", { type: "radio", name: key, checked: !place, onchange: () => choices.set(key, text) });
      return make("div", {}, make("label", { className: "live-tick" }, input, text === mine ? here : there), make("pre", { tabIndex: 0, onclick: () => input.click() }, text));
    });
    return make("fieldset", {}, make("legend", {}, `${title}: ${cellName(id, texts[0])}`), make("div", { className: "live-sides" }, ...sides));
  });
  const count = clashes.length === 1 ? "This cell was" : `These ${clashes.length} cells were`;
  const body = [`${count} changed in both places. The version that you do not choose stays under the cell's History. Everything else is put together for you.`, ...pairs];
  return (await ask("Which version do you want?", body, { "Use what I chose": null, Cancel: null })) ? choices : null;
}

/** Says whether it was done. @param {Student} from @param {Student} to @param {Book} book @param {Change[] | "all"} what @param {string} [name] for a newcomer */
async function move(from, to, book, what, name) {
  const moving = new Move(from, to, book, what);
  const choices = await askWhich(moving.clashes, [`Saved as ${to.name}`, what === "all" ? "From the work with no name" : "What you have just typed"]);
  if (!choices) return false;
  if (name) to.name = name;
  if (what === "all" || what.length) from.store.wholly(() => moving.apply(choices));
  if (what === "all") from.erase();
  to.choose();
  return true;
}

/** @param {Student[]} students */
function labelled(students) {
  const sorted = students.toSorted((a, b) => a.name.localeCompare(b.name));
  return sorted.map((student) => {
    const { name } = student;
    const last = Math.max(0, ...student.works().map(({ about }) => about.edited ?? 0));
    const isPlain = name && !sorted.some((other) => other !== student && isSameName(name, other.name));
    return { student, label: isPlain ? name : `${name || "No name"} (${last ? `last worked ${dateAndTime(last)}` : "no work"})` };
  });
}

/** The first line that a change brought in. @param {Change} change */
function whatWasTyped({ before, last: { text } }) {
  const old = new Set((before ?? "").split("\n"));
  const line = text?.split("\n").find((each) => each.trim() && !old.has(each));
  return line ? make("code", {}, line.trim().slice(0, 60)) : "something deleted";
}

/** @param {Change[]} changes @param {boolean} areTicked @param {string} whose */
function checklist(changes, areTicked, whose) {
  const boxes = changes.map(({ isLikely }) => make("input", { type: "checkbox", checked: areTicked && isLikely }));
  const lines = changes.map((change, place) => {
    const { work, title, id, from, last } = change;
    // A cell can go back only to how it once was, so a change takes the later ones with it.
    boxes[place].onchange = () => {
      const { checked } = boxes[place];
      for (const [at, other] of changes.entries()) if (other.work === work && other.id === id && other.from > from === checked) boxes[at].checked = checked;
    };
    const where = make("small", {}, `${title}${id.startsWith("answer-") ? `: ${cellName(id, null)}` : ""}, ${dateAndTime(last.at)}`);
    return make("label", { className: "live-tick" }, boxes[place], make("span", {}, whatWasTyped(change), make("br"), where));
  });
  const summary = make("summary", {}, "Did you type any of these?");
  const words = make("p", {}, `Tick all that you typed, and nothing else. That goes with you, and ${whose} goes back to how it was.`);
  const open = areTicked || changes.some(({ isLikely }) => isLikely);
  const element = changes.length ? make("details", { open }, summary, words, make("div", { className: "live-checklist" }, ...lines)) : "";
  return { element, ticked: () => changes.filter((_, place) => boxes[place].checked) };
}

/**
 * Somebody else is at the keys. Gives them, or null if they think again.
 * @param {Student} student @param {Site} site
 * @param {{takesWork: boolean, name?: string, next?: Student}} said whether they may have typed here, and who they are if that is known
 * @returns {Promise<Student | null>}
 */
export async function changeStudent(student, site, { takesWork, name = "", next }) {
  const book = await site.book();
  const changes = changesOf(student, book);
  const { element, ticked } = checklist(changes, takesWork, student.name ? `${student.name}’s work` : "the work with no name");
  const others = labelled(student.others());
  const box = textBox(others.length ? "Or add your full name" : "Your full name", name);
  let who = next ?? null;
  if (!who) {
    const closeAs = (/** @type {Student} */ each) => () => ((who = each), box.element.closest("dialog")?.close("Start"));
    const known = make("div", { className: "live-toolbar", role: "group", ariaLabel: "Students on this computer" }, ...others.map((each) => button(each.label, closeAs(each.student))));
    const body = [NOT_PRIVATE, element, others.length ? known : "", box.element];
    if (!(await ask("Who is working?", body, { Start: () => Boolean(tidyName(box.take())), Cancel: null }))) return null;
  } else if (changes.some(({ isLikely }) => isLikely) && !(await ask(`Hello, ${who.name || name}`, [element], { Start: null, Cancel: null }))) {
    return null;
  }
  const typed = next ? name : who ? "" : tidyName(box.take());
  if (!who && isSameName(typed, student.name)) return student.choose(), student;
  const to = who ?? student.namesake(typed) ?? student.newcomer();
  return (await move(student, to, book, ticked(), to.name ? "" : typed)) ? to : null;
}

/**
 * The work with no name is given one. Gives the student who has that name, or null if they think again.
 * @param {Student} student @param {string} name @param {Site} site @returns {Promise<Student | null>}
 */
export async function claim(student, name, site) {
  const book = await site.book();
  let namesake = student.namesake(name);
  if (namesake?.works().length) {
    const choice = await ask(`Is that you?`, [`${namesake.name} has work on this computer already.`], { "That is me": null, "It is another student with my name": null, Cancel: null });
    if (!choice) return null;
    if (choice !== "That is me") namesake = undefined;
  }
  const earlier = student.works().filter((work) => work.isInDoubt);
  if (earlier.length) {
    const pages = make("ul", {}, ...earlier.map((work) => make("li", {}, titleOf(work, book), work.about.edited ? `, ${dateAndTime(work.about.edited)}` : "")));
    const body = ["This was done here earlier, with no name:", pages, "What you have just done is yours either way."];
    const choice = await ask("Is the earlier work yours?", body, { "It is not mine": null, "It is mine": null, Cancel: null });
    if (!choice) return null;
    const to = namesake ?? student.newcomer();
    const mine = changesOf(student, book, student.sitting?.resumed).filter(({ isLikely }) => isLikely);
    if (choice === "It is not mine") return (await move(student, to, book, mine, to.name || name)) ? to : null;
  }
  if (namesake?.everything().length) return (await move(student, namesake, book, "all")) ? namesake : null;
  if (namesake) student.addIds(namesake.ids);
  namesake?.erase();
  student.name = name;
  student.choose();
  return student;
}
