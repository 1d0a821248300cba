// Open notebook. This is fetched only when a file is opened, all the work is saved, or work changes hands.

import { strToU8, zipSync } from "fflate";
import { ask } from "../dialog.js";
import { isSameName, isSignedBy, tidyName } from "../kept/names.js";
import { LOOKING } from "../looking.js";
import { signatureIn } from "../pieces.js";
import { Refusal } from "../refusal.js";
import { slimmed } from "../workbench/shelf.js";
import { Arrivals } from "./arrivals.js";
import { askWhich, changeStudent, claim } from "./questions.js";
import { MOST_BYTES, read, TOO_BIG } from "./reading.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Site } from "../site.js" */
/** @import { Opened } from "./arrivals.js" */

export { changeStudent, claim };

/** @param {Record<string, string>} files */
export function zipped(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}

/** Says whether it was done. @param {Opened} opened @param {Student} student @param {Site} site */
async function takeIn(opened, student, site) {
  const book = await site.book();
  const choices = await askWhich(new Arrivals(opened, book, student).clashes, ["On this computer", "In the file"]);
  if (!choices) return false;
  // Another tab may have done more work while the question stood.
  const arrivals = new Arrivals(opened, book, student);
  const page = arrivals.pages.length === 1 ? arrivals.pages[0][0].work.page : "book/progress";
  student.store.wholly(() => {
    const hadWork = arrivals.pages.some(([{ work }]) => !work.isEmpty);
    const changed = arrivals.takeIn(choices, site.edition);
    const what = arrivals.pages.length === 1 ? "Your file is open." : `Your ${arrivals.pages.length} notebooks are open.`;
    const merged = changed ? ` It changed ${changed} ${changed === 1 ? "cell" : "cells"}, and the rest of your work here is as it was.` : " It had nothing newer than what is here.";
    if (!opened.link) student.work(page).note({ news: `${what}${hadWork ? merged : ""} Nothing runs until you press Run.` });
  });
  if (opened.link || new URLSearchParams(location.search).has("look")) location.replace(site.address(page));
  else if (location.href.split("#")[0] === site.address(page)) location.reload();
  else location.assign(site.address(page));
  return true;
}

/** @param {Opened} opened @param {Student} student @param {Site} site */
async function bringIn(opened, student, site) {
  if (new Arrivals(opened, await site.book(), student).isTheirs) return void (await takeIn(opened, student, site));
  const found = opened.found.map(({ name, file }) => ({ name, file: { ...file, cells: slimmed(file.cells), metadata: { ...file.metadata, widgets: undefined } } }));
  const store = student.sitting?.store;
  store?.wholly(() => store.set(LOOKING, { ...opened, found }));
  location.assign(`${site.address("book/workbench")}?look=0`);
}

/** Whose work a file becomes, or null if they think again. @param {Opened} opened @param {Student} current @param {Site} site */
async function adopter({ name, found }, current, site) {
  const ids = found.flatMap(({ file }) => file.metadata.cardlab.origin?.ids ?? []);
  const owner = current.others().find((each) => each.ids.some((id) => ids.includes(id)));
  if (!owner && (!name || isSameName(name, current.name))) return current;
  if (!owner && !current.name) return claim(current, name, site);
  const [theirs, mine] = [`I am ${owner?.name || name || "the one who saved it"}`, `I am ${current.name}, and these answers are my own`];
  const body = [`The file is ${name ? `signed “${name}”` : "another student's on this computer"}, and ${current.name} is working here. If you take it in, its answers are put together with yours, and handed in under your name.`];
  const choice = current.name && theirs !== `I am ${current.name}` ? await ask("Who are you?", body, { [theirs]: null, [mine]: null, Cancel: null }) : theirs;
  if (choice !== theirs) return choice ? current : null;
  return changeStudent(current, site, { takesWork: true, name, next: owner ?? current.namesake(name) ?? current.newcomer() });
}

/** This is my work. @param {Opened} opened @param {Student} current @param {Site} site */
export async function adopt(opened, current, site) {
  const student = await adopter(opened, current, site);
  if (!student) return;
  student.choose();
  if (await takeIn(opened, student, site)) current.sitting?.store.set(LOOKING, null);
  else if (student !== current) location.reload();
}

/** @param {File[]} files @param {Student} student @param {Site} site */
export async function open(files, student, site) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Refusal(`${files[0].name} cannot be used. ${TOO_BIG}`);
  const contents = [];
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(`${file.name} could not be read. If it is a folder, open it and choose the files inside.`)));
    contents.push(read(file.name, new Uint8Array(bytes)));
  }
  const found = contents.flatMap((each) => each.found);
  if (!found.length) throw new Refusal("There is no notebook in that file.");
  // A group's signature has several names, and the file says which of them saved it.
  const names = found.map(({ file }) => [signatureIn(file.cells), tidyName(file.metadata.cardlab.student)]).map(([signed, saver]) => (!signed || isSignedBy(signed, saver) ? saver : signed));
  const all = [...contents.map((each) => tidyName(each.student)), ...names].filter(Boolean);
  const isMixed = contents.length > 1 && all.some((each) => !isSameName(each, all[0]));
  if (isMixed) throw new Refusal("Those files are signed by different students. Open one student's at a time.");
  await bringIn({ found, name: all[0] ?? "" }, student, site);
}

/** @param {string} link @param {Student} student @param {Site} site */
export async function openLink(link, student, site) {
  const address = URL.canParse(link, location.href) ? new URL(link, location.href) : null;
  if (address?.origin !== location.origin) throw new Refusal("Only a notebook on this same site opens from a link. Download it, and then press Open notebook.");
  const response = await fetch(address, { mode: "same-origin", cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Refusal(`There is no notebook at ${address.href}. Check the link, and your connection.`);
  if (Number(response.headers.get("Content-Length")) > MOST_BYTES) throw new Refusal(TOO_BIG);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes.length > MOST_BYTES) throw new Refusal(TOO_BIG);
  const name = address.pathname.replace(/^.*\//, "").replaceAll("%20", " ");
  await bringIn({ found: read(name, bytes).found, name: "", link: address.href }, student, site);
}
