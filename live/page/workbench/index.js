// The workbench: which of the student's notebooks is on it, and the bar for changing that.

import { ask, attempt, textBox } from "../dialog.js";
import { button, make } from "../dom.js";
import { newId } from "../hash.js";
import { download } from "../saving.js";
import { notebooks, startBlank } from "./shelf.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Work } from "../kept/work.js" */
/** @import { Shelved } from "../notebook" */
/** @import { Site } from "../site.js" */

/** The one in the address, or else the last that was used, or else a blank one. @param {Student} student @param {URLSearchParams} query */
function chosen(student, query) {
  const all = notebooks(student).sort((a, b) => (b.about.visited ?? 0) - (a.about.visited ?? 0));
  const found = all.find((work) => work.page === `workbench/${query.get("notebook")}`) ?? all[0];
  if (found) return found;
  const work = student.work(`workbench/${newId()}`);
  startBlank(work);
  return work;
}

/** @param {Work} work @param {Shelved} shelved @param {() => void} renamed */
function rename(work, shelved, renamed) {
  const box = textBox("Its name", work.shelved?.title);
  function accept() {
    const title = box.take();
    if (title) work.shelved = { ...shelved, title };
    renamed();
    return Boolean(title);
  }
  return ask("Rename this notebook", [box.element], { Rename: accept, Cancel: null });
}

/** @param {Work} work @param {Shelved} shelved @param {Site} site */
async function remove(work, { notebook }, site) {
  const isSafe = work.isEmpty || work.isDownloaded;
  const words = isSafe ? "It has nothing that is not in a file of yours." : "It has work that is in no download. Deleting it cannot be undone.";
  const first = { "Download it first": async () => (await download(notebook, work, site), false) };
  if (!(await ask(`Delete “${work.shelved?.title}”?`, [words], { ...(!isSafe && first), "Delete it": null, Cancel: null }))) return;
  dispatchEvent(new CustomEvent("cardlab-deleted", { detail: work.page }));
  work.erase();
  location.replace(location.pathname);
}

/** @param {Student} student @param {Site} site */
export function openWorkbench(student, site) {
  const query = new URLSearchParams(location.search);
  const work = chosen(student, query);
  const shelved = /** @type {Shelved} */ (work.shelved);
  work.note({ visited: Date.now() });
  const link = query.get("open");
  if (link) attempt("That link was not opened", async () => (await site.files()).openLink(link, student, site));
  else history.replaceState(null, "", site.address(work.page) + location.hash);

  const menu = make("select", { id: "live-notebooks", onchange: () => location.assign(site.address(menu.value)) });
  function list() {
    const options = notebooks(student).map((each) => new Option(each.shelved?.title, each.page, false, each.page === work.page));
    menu.replaceChildren(...options.sort((a, b) => a.text.localeCompare(b.text)));
  }
  list();
  addEventListener("pageshow", list);
  student.store.watch((key) => key?.startsWith(student.prefix("-notebook")) && list());

  function begin() {
    const blank = student.work(`workbench/${newId()}`);
    student.store.wholly(() => startBlank(blank));
    location.assign(site.address(blank.page));
  }
  const bar = make(
    "div",
    { className: "live-toolbar", role: "group", ariaLabel: "Your notebooks" },
    make("label", { htmlFor: menu.id }, "Notebook"),
    menu,
    button("New notebook", () => attempt("There is no new notebook", begin)),
    button("Rename", () => rename(work, shelved, list)),
    button("Delete notebook", () => remove(work, shelved, site)),
  );
  return { work, base: shelved.notebook, bar };
}
