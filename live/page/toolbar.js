// The buttons that belong to a whole page, or to all of a student's work.

import { attempt } from "./dialog.js";
import { button, hint, make, notice } from "./dom.js";
import { offer } from "./history.js";
import { menu } from "./menu.js";
import { nameLine } from "./people.js";
import { orphans } from "./pieces.js";
import { clear, download, saveAll } from "./saving.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Site } from "./site.js" */

const HELP = "Edit any cell, and press Run or Shift+Enter. To leave a cell by keyboard, press Escape and then Tab.";
const NOT_FOR_EVER = "A browser may delete saved work (Safari does after seven days), so use Save all my work.";
const NEW_APP = "The book starts empty as an app: it cannot see the work that you did in Safari. Press Save all my work there, and open that file here.";
const ORPHANS = "You edited cells that this edition of the book no longer has. They are kept here, and in your downloads.";

/** @param {Student} student @param {Site} site */
export function opener(student, site) {
  /** @param {File[]} files */
  const open = (files) => files.length && attempt("That file was not opened", async () => (await site.files()).open(files, student, site));
  const input = make("input", { type: "file", hidden: true, multiple: true });
  input.onchange = () => (open([...(input.files ?? [])]), (input.value = ""));
  // Caught on the way down, or an editor would take a dropped notebook for text.
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    const take = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") open([...event.dataTransfer.files]);
    };
    addEventListener(kind, take, { capture: true });
  }
  return [button("Open notebook", () => input.click()), input];
}

/** On an iPad, a site that is added to the Home Screen has storage of its own. @param {Student} student */
const isNewApp = (student) => Reflect.get(navigator, "standalone") === true && !student.works().length && !student.others().length;

const isSafari = navigator.vendor.startsWith("Apple");

/** Asks the browser to keep the storage once there is work in it, and warns while it may not. */
function keeping() {
  const warning = hint(NOT_FOR_EVER);
  const hear = (/** @type {boolean} */ kept) => (warning.hidden = kept && !isSafari);
  navigator.storage?.persisted?.().then(hear, () => {});
  addEventListener("cardlab-edited", () => navigator.storage?.persist?.().catch(() => {}), { once: true });
  return warning;
}

/** @param {Student} student @param {Site} site @param {Node[]} first @param {Node[]} [middle] @param {Node[]} [rare] */
export function studentsToolbar(student, site, first, middle = [], rare = []) {
  const [open, input] = opener(student, site);
  const names = nameLine(student, site);
  names.append(make("a", { href: site.address("book/progress") }, "My progress"));
  return make(
    "div",
    { className: "live-toolbar", role: "group", ariaLabel: "This page's code" },
    ...first,
    open,
    input,
    ...middle,
    button("Save all my work", () => attempt("Your work was not saved", () => saveAll(student, site))),
    menu(...rare, button("Clear my work", () => clear(student, site)), isSafari ? "" : keeping()),
    names,
    isNewApp(student) ? notice(NEW_APP, button("Open my saved file", () => open.click())) : "",
    isSafari ? keeping() : "",
  );
}

/** @param {Sheet} sheet */
export const runButtons = ({ session }) => [button("Run all", () => session.runAll()), button("Restart Python", () => session.restart())];

/** @param {Sheet} sheet */
function offerDeleted(sheet) {
  const items = sheet.deleted().map(({ id, source }, place) => ({ label: `Deleted cell ${place + 1}`, text: source, bringBack: () => sheet.bringBack([id]) }));
  return items.length === 1 ? items[0].bringBack() : offer("Deleted cells", "A cell comes back to where it was, with its history.", items);
}

/** @param {Sheet} sheet @param {() => Promise<Student | null>} settle any name that has been typed in the worksheet */
export function toolbar(sheet, settle) {
  const { session, work, site, base } = sheet;
  const undelete = button("Bring back deleted cells", () => offerDeleted(sheet));
  session.addEventListener("edited", () => {
    undelete.hidden = !work.added.some((each) => each.deleted) || !sheet.deleted().length;
    dispatchEvent(new Event("cardlab-saved"));
  });
  const save = button("Download notebook", () => attempt("Your notebook was not downloaded", () => download(base, work, site, settle)));
  const adding = [button("Add cell", () => sheet.add("code")), ...(sheet.printed ? [] : [button("Add text", () => sheet.add("markdown"))])];
  const [runAll, restart] = runButtons(sheet);
  const setUp = button("Show the set-up", () => session.cells.filter(({ isUnseen }) => isUnseen).reverse().forEach((cell) => cell.reveal()));
  session.addEventListener("edited", () => (setUp.hidden = !session.cells.some(({ isUnseen }) => isUnseen)));
  const bar = studentsToolbar(work.student, site, [runAll, ...adding], [save], [restart, setUp]);
  bar.querySelector(".live-name")?.before(undelete);
  bar.querySelector(".live-more > div")?.append(make("p", { id: "live-help" }, HELP));
  return bar;
}

/** @param {Sheet} sheet */
export function orphanedWork({ base, work }) {
  const sources = orphans(base, work).map(({ source }) => make("pre", { tabIndex: 0 }, source));
  return sources.length ? make("div", { className: "live-orphans" }, notice(ORPHANS), ...sources) : "";
}
