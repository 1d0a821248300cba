// Work leaves the browser as files: one notebook, or everything.

import { ask, attempt } from "./dialog.js";
import { give, list, make } from "./dom.js";
import { askName, makeSure, show } from "./people.js";
import { asFile, NO_CELLS, withHistory } from "./pieces.js";
import { pause } from "./waiting.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Work } from "./kept/work.js" */
/** @import { NotebookFile } from "./notebook" */
/** @import { Site } from "./site.js" */

const FOR_THE_DOWNLOAD = 1000; // milliseconds, since a reload at once could cancel it
const WHY_A_NAME = "Your teacher needs to know whose worksheet this is. You are asked only once.";

/** @param {...unknown} parts */
const fileName = (...parts) => parts.map((part) => String(part ?? "").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 50)).filter(Boolean).join("-");

/** @param {NotebookFile} file */
function isWorksheet({ metadata: { cardlab } }) {
  return Boolean(cardlab.worksheet) && !cardlab.page.startsWith("exercises/solutions/");
}

/** @param {NotebookFile} file */
function nameOf(file) {
  const { page, title, worksheet, student, copy } = file.metadata.cardlab;
  if (isWorksheet(file) && !copy) return fileName(worksheet, /worksheet/i.test(worksheet) ? "" : "worksheet", student);
  return fileName(title ?? page.split("/").pop(), page.startsWith("exercises/solutions/") ? "solutions" : "") || "notebook";
}

/** @param {NotebookFile} file */
const asText = (file) => `${JSON.stringify(file, null, 1)}\n`;

/**
 * @param {NotebookFile} base @param {Work} work @param {Site} site
 * @param {() => Promise<Student | null>} settle any name that has been typed in the worksheet
 */
export async function download(base, work, site, settle = async () => work.student) {
  let student = await settle();
  student &&= await makeSure(student, site);
  if (student && !student.name && base.metadata.cardlab?.worksheet && !work.page.startsWith("exercises/solutions/")) {
    student = await askName(student, site, WHY_A_NAME, "Download", "Download with no name");
  }
  if (!student) return;
  const theirs = student.work(work.page);
  const file = asFile(theirs.shelved?.notebook ?? base, theirs);
  give(`${nameOf(file)}.ipynb`, asText(file), "application/x-ipynb+json");
  theirs.noteFiled(file.metadata.cardlab.saved);
  await pause(student === work.student ? 0 : FOR_THE_DOWNLOAD);
  show(work.student, student);
}

/** @param {Student} student @param {Site} site */
export async function saveAll(student, site) {
  const [book, { zipped }] = await Promise.all([site.book(), site.files()]);
  const works = student.everything();
  const folder = fileName(student.name, "cardlab work");
  /** @type {Record<string, string>} */
  const files = { [`${folder}/cardlab-work.json`]: JSON.stringify({ format: 1, student: student.name }) };
  for (const work of works) {
    const base = work.shelved?.notebook ?? book[work.page]?.notebook ?? NO_CELLS;
    const file = withHistory(base, work);
    const about = file.metadata.cardlab;
    about.aside = !isWorksheet(file) || about.copy === true || work.isEmpty;
    let path = `${folder}/${nameOf(file)}`;
    while (Object.keys(files).some((each) => each.toLowerCase() === `${path}.ipynb`.toLowerCase())) path += "-2";
    files[`${path}.ipynb`] = asText(file);
  }
  give(`${folder}.zip`, zipped(files), "application/zip");
  for (const work of works) work.noteFiled(Date.now());
}

/** @param {Student} student @param {Site} site */
export async function clear(student, site) {
  const book = await site.book().catch(() => null);
  const said = make("div", { role: "status" });
  let listed = "";
  /** Says whether the list is as it was: another tab may have added to it. */
  function listUnsaved() {
    const titles = student.works().filter((work) => !work.isDownloaded).map((work) => work.shelved?.title ?? book?.[work.page]?.title ?? work.page);
    if (titles.length) said.replaceChildren(make("p", {}, make("b", {}, "This work is in no download, and would be lost:")), list(titles));
    else said.replaceChildren(make("p", {}, "All of it is in files that you have downloaded. Check that you have them."));
    return listed === (listed = titles.join());
  }
  listUnsaved();
  const whose = student.name ? `${student.name}’s name and work` : "your work";
  const choice = await ask("Clear my work", [`This removes ${whose} from every page of the book, on this computer. Other students' work stays. It cannot be undone.`, said], {
    "Save all my work first": async () => (await attempt("Your work was not saved", () => saveAll(student, site)), listUnsaved(), false),
    "Clear it all": listUnsaved,
    Cancel: null,
  });
  if (!choice) return;
  student.clear();
  location.replace(location.pathname);
}
