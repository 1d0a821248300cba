// A page's part in a room. This is fetched only when the room's server has sent the page.

import { find, make } from "../dom.js";
import { showHome } from "./home.js";
import { Link } from "./link.js";
import { Reporting } from "./reporting.js";
import { Strip } from "./strip.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Sheet } from "../sheet.js" */
/** @import { Site } from "../site.js" */

const TO_FINISH = "When you have finished, press Hand in, which stays at the top of the window.";

/** @param {Link} link @param {Sheet} sheet */
function follow(link, sheet) {
  const { work } = sheet;
  // What the room has dealt is reached from the students' link, and is not theirs to rename or delete.
  if (work.about.edition) {
    document.querySelector("#live-notebooks")?.parentElement?.remove();
    find(document, "article h1").classList.add("visually-hidden");
  }
  /** @param {string} kind @param {() => void} action */
  const onThisPage = (kind, action) => link.addEventListener(kind, (event) => /** @type {CustomEvent} */ (event).detail === work.page && action());
  onThisPage("merged", () => sheet.hear(null));
  onThisPage("renewed", () => {
    if (work.shelved) work.note({ news: "Your teacher has corrected this worksheet. Your answers are as you left them." });
    sheet.hear(work.keys.notebook);
  });
}

/** @param {Link} link @param {Sheet} sheet */
function reportOn(link, sheet) {
  const reporting = new Reporting(sheet);
  link.report = (ask) => reporting.send(ask);
  sheet.session.addEventListener("ran", (event) => (reporting.hear(/** @type {CustomEvent} */ (event).detail), link.turn()));
  addEventListener("cardlab-marked", () => link.turn());
  // A worksheet's last words are about sending a file.
  const given = sheet.printed ? [...document.querySelectorAll("article section > p")].at(-1) : document.querySelector("#cell-hand-in");
  if (!(given instanceof HTMLElement)) return;
  const last = make("p", { hidden: true }, TO_FINISH);
  given.after(last);
  const draw = () => (last.hidden = !(given.hidden = link.isJoined && Boolean(sheet.printed || sheet.work.about.edition)));
  link.addEventListener("change", draw);
  draw();
}

/**
 * @param {Student} student @param {Site} site @param {string} page @param {HTMLElement} top stays in sight
 * @param {{sheet: Sheet, settle: () => Promise<Student | null>}} [live] the page's cells, if it has any
 */
export function enter(student, site, page, top, live) {
  const link = new Link(student, site, live?.sheet.work.page ?? page);
  const isWorksheet = live?.sheet.base.metadata.cardlab?.worksheet && !page.startsWith("exercises/solutions/");
  if (live) follow(link, live.sheet);
  if (live && isWorksheet) reportOn(link, live.sheet);
  link.addEventListener("merged", () => ["cardlab-saved", "cardlab-merged"].forEach((kind) => dispatchEvent(new Event(kind))));
  top.prepend(new Strip(link, (isWorksheet && live?.sheet.work) || null, live?.settle ?? (async () => student)).element);
  if (page === "book/room") showHome(link, find(document, "#room"));
  // Fetched now, since the network may have gone by the time that they are needed.
  for (const get of [site.files, site.markdown]) get().catch(() => {});
  link.start();
}
