// A file that is not the student's own is shown on the workbench, to be read and run. Nothing of it is saved.

import { attempt } from "./dialog.js";
import { button, make } from "./dom.js";
import { isSameName } from "./kept/names.js";
import { keepInSight } from "./people.js";
import { signatureIn } from "./pieces.js";
import { shelveAsNew } from "./workbench/shelf.js";

/** @import { Opened } from "./files/arrivals.js" */
/** @import { Student } from "./kept/student.js" */
/** @import { Site } from "./site.js" */

/** In the tab's own storage. */
export const LOOKING = "cardlab-looking";

/** Null unless the address asks for one that this tab has. @param {Student} student @param {Student} guest who keeps nothing @param {Site} site */
export function lookAt(student, guest, site) {
  /** @type {Opened | null} */
  const opened = student.sitting?.store.get(LOOKING);
  const place = new URLSearchParams(location.search).get("look");
  const shown = place === null ? null : opened?.found[Number(place)];
  if (!opened || !shown) return null;
  const titles = opened.found.map(({ name, file }) => String(file.metadata.cardlab.title || name));
  guest.name = signatureIn(shown.file.cells);
  const work = guest.work(shelveAsNew(guest, shown.name, shown.file));

  const words = isSameName(opened.name, student.name)
    ? "This file has your name, but it was started on another computer. Press This is my work to put it together with your work here."
    : `You are looking at ${opened.name ? `${opened.name}’s file` : "a file with no name on it"}. You can run it. It cannot be edited, and it changes nothing on this computer.`;
  const mine = button("This is my work", () => attempt("That file was not opened", async () => (await site.files()).adopt(opened, student, site)));
  const notice = make("div", { className: "live-notice live-looking", role: "status" }, make("span", {}, words), mine);
  keepInSight(() => (opened.name ? `${opened.name}’s file` : "A file with no name"), () => mine.focus());
  const options = titles.map((title, at) => new Option(title, String(at), false, at === Number(place)));
  const menu = make("select", { id: "live-notebooks", onchange: () => location.replace(`?look=${menu.value}`) }, ...options);
  const back = make("a", { href: site.address("book/workbench") }, "Back to my own notebooks");
  const bar = make("div", { className: "live-toolbar" }, make("label", { htmlFor: menu.id }, "Notebook"), menu, back);
  return { work, base: /** @type {import("./notebook").Shelved} */ (work.shelved).notebook, bar, notice };
}
