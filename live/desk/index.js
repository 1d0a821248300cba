// The teacher's desk. book/teachers/desk.md has a place for each part.

import { find, notice } from "../page/dom.js";
import { FROM_DISK, Site } from "../page/site.js";
import { Intake } from "./intake.js";
import { keptNotices, removal } from "./leftovers.js";
import { OpenClass } from "./open-class.js";
import { Pythons } from "./pythons.js";
import { Results } from "./results.js";
import { Setting } from "./setting.js";
import { Term } from "./term.js";
import "../page/page.css";
import "./desk.css";

/** @param {string} name @param {...Node} children */
const fill = (name, ...children) => find(document, `#desk-${name}`).replaceChildren(...children);

function start() {
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const pythons = new Pythons(folder);
  const open = new OpenClass(pythons);
  const term = new Term(open);
  const setting = new Setting(pythons, new Site(folder));
  const results = new Results(open, () => intake.address.value);
  // A comment that was typed during the marking would go to the class that is being replaced.
  /** @type {Intake} */
  const intake = new Intake(open, (isBusy) => (results.element.inert = term.element.inert = isBusy));

  let isLeaving = false;
  const isUnsaved = () => open.isUnsaved || term.isUnsaved || setting.isUnsaved;
  addEventListener("beforeunload", (event) => !isLeaving && (isUnsaved() || intake.isBusy) && event.preventDefault());
  async function removeTheRest() {
    if (open.overview) await open.close();
    setting.erase();
    isLeaving = true;
    location.replace(location.pathname);
  }

  const kept = keptNotices(open, (record) => intake.reopen(new Blob([record.content]), "The kept class", record));
  fill("marking", kept, intake.element, results.element);
  fill("term", term.element);
  fill("setting", setting.element);
  fill("removal", removal(isUnsaved, removeTheRest));
}

if (location.protocol === "file:") fill("marking", notice(FROM_DISK));
else start();
