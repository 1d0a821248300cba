// Open notebook. This is fetched only when a file is opened, or all the work is saved.

import { strToU8, zipSync } from "fflate";
import { ask } from "../dialog.js";
import { dateAndTime, make } from "../dom.js";
import { tidyName } from "../kept/student.js";
import { signatureIn } from "../pieces.js";
import { Refusal } from "../refusal.js";
import { renew } from "../workbench/shelf.js";
import { Arrival } from "./arrivals.js";
import { MOST_BYTES, read, TOO_BIG } from "./reading.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Site } from "../site.js" */
/** @import { Found } from "./reading.js" */

const [USE_THE_FILE, KEEP_THIS] = ["Use the file’s version", "Keep what is here"];

/** @param {Record<string, string>} files */
export function zipped(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}

/** Whose work the file becomes, or null if the reader thinks again. @param {string} name @param {Student} student */
async function owner(name, student) {
  const known = name ? student.called(name) : student;
  if (known === student) return student;
  if (!student.name && !student.works().length) return known ?? student;
  const [theirs, mine] = [`Open it as ${name}`, student.name ? `Add it to ${student.name}’s work` : "Add it to the work that is here"];
  const here = student.name ? `${student.name} is working here.` : "The work that is here has no name on it.";
  const choice = await ask("Whose work is this?", [`The file is signed “${name}”. ${here}`], { [theirs]: null, [mine]: null, Cancel: null });
  return choice && (choice === mine ? student : (known ?? student.newcomer()));
}

/** @param {Arrival[]} clashes */
function askWhich(clashes) {
  const when = (/** @type {unknown} */ time) => (typeof time === "number" ? dateAndTime(time) : "at an unknown time");
  const items = clashes.map(({ title, work, about, wouldReplace }) => {
    const cells = wouldReplace.map(({ id, source }) => id.match(/^answer-(.*)/)?.[1] ?? `“${source.trim().split("\n")[0].slice(0, 30)}”`);
    const which = cells.slice(0, 5).join(", ") + (cells.length > 5 ? " and more" : "");
    return make("li", {}, make("b", {}, title), `: ${which}. Edited here ${when(work.about.edited)}; the file was saved ${when(about.saved)}.`);
  });
  const both = "Both are kept. The one that you do not choose goes to your workbench, where you can copy from it.";
  const body = ["This computer has work that is not in the file, and may be newer:", make("ul", {}, ...items), both];
  return ask("Which version do you want?", body, { [KEEP_THIS]: null, [USE_THE_FILE]: null, Cancel: null });
}

/** @param {Found[]} found @param {string} name @param {Student} current @param {Site} site @param {string} [link] */
async function bringIn(found, name, current, site, link) {
  const book = await site.book();
  const student = await owner(name, current);
  if (!student) return;
  const arrivals = found.map((each) => new Arrival(each, book, student));
  const firsts = arrivals.filter((each) => arrivals.find(({ work }) => work.page === each.work.page) === each);
  // A link is followed again each lesson, and leads to the work as it was left.
  const isReturn = (/** @type {Arrival} */ { work }) => Boolean(link) && !work.isEmpty;
  const clashes = firsts.filter((each) => !isReturn(each) && each.wouldReplace.length);
  const choice = clashes.length ? await askWhich(clashes) : USE_THE_FILE;
  if (!choice) return;

  const page = arrivals.length === 1 ? arrivals[0].work.page : "book/progress";
  student.store.wholly(() => {
    const copies = [];
    for (const each of arrivals) {
      if (!firsts.includes(each) || (clashes.includes(each) && choice === KEEP_THIS)) {
        copies.push(each.keepCopy("file"));
      } else if (!isReturn(each)) {
        // Another tab may have done more work while the question stood.
        if (each.wouldReplace.length) copies.push(each.keepCopy("page"));
        each.settle(site.edition);
        each.work.note({ link });
      } else if (each.work.about.link === link) {
        const before = each.work.fingerprint;
        renew(each.work, each.file);
        if (each.work.fingerprint !== before) each.work.note({ unrun: true });
      }
    }
    if (name && !student.name) student.name = name;
    const opened = arrivals.length === 1 ? "Your file is open." : `Your ${arrivals.length} notebooks are open${choice === KEEP_THIS ? ", except where you kept what was here" : ""}.`;
    const kept = copies.map((title) => ` “${title}” is on your workbench.`).join("");
    if (!link) student.work(page).note({ news: choice === KEEP_THIS && arrivals.length === 1 ? kept : `${opened} Nothing runs until you press Run.${kept}` });
    student.choose();
  });
  if (link) location.replace(site.address(page));
  else if (location.href.split("#")[0] === site.address(page)) location.reload();
  else location.assign(site.address(page));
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
  const names = [...contents.map((each) => each.student), ...found.flatMap(({ file }) => [signatureIn(file.cells), file.metadata.cardlab.student])];
  await bringIn(found, tidyName(names.find((name) => typeof name === "string" && name)), student, site);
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
  await bringIn(read(name, bytes).found, "", student, site, address.href);
}
