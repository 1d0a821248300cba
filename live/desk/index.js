// The teacher's desk. book/teachers/desk.md has a place for each part.

import { find, notice } from "../page/dom.js";
import { FROM_DISK, Site } from "../page/site.js";
import { IN_THIS_BROWSER } from "./in-browser.js";
import { Intake } from "./intake.js";
import { latestNotice, removal } from "./leftovers.js";
import { OpenClass } from "./open-class.js";
import { Pythons } from "./pythons.js";
import { Results } from "./results.js";
import { Setting } from "./setting.js";
import { Terms } from "./term.js";
import "../page/page.css";
import "./desk.css";

/** @param {string} name @param {...Node} children */
const fill = (name, ...children) => find(document, `#desk-${name}`).replaceChildren(...children);

function start() {
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const pythons = new Pythons(folder);
  if (!(/** @type {any} */ (navigator).connection?.saveData)) pythons.start();
  const open = new OpenClass(pythons, IN_THIS_BROWSER);
  const setting = new Setting(pythons, new Site(folder));
  const intake = new Intake(open);
  const { running } = intake;
  const catchUp = () => running.catchUp();
  const reopen = async (/** @type {string} */ id) => (await running.reopen(id), results.reveal());
  const terms = new Terms(open, reopen, catchUp);
  const results = new Results(open, () => intake.address.value, catchUp);
  // A comment that was typed during the marking would go to the class that is being replaced.
  running.addEventListener("change", () => (results.element.inert = terms.element.inert = running.isBusy));
  running.addEventListener("opening", () => terms.showOpening(!running.opening.hidden));

  let isLeaving = false;
  addEventListener("beforeunload", (event) => !isLeaving && (open.isAtRisk || setting.isUnsaved || running.isBusy) && event.preventDefault());
  function removeTheRest() {
    setting.erase();
    isLeaving = true;
    location.replace(location.pathname);
  }

  fill("marking", latestNotice(open, reopen), intake.element, results.element);
  fill("term", terms.element);
  fill("setting", setting.element);
  fill("removal", removal(open, removeTheRest));
  addEventListener("focus", catchUp);
  catchUp();
}

if (location.protocol === "file:") fill("marking", notice(FROM_DISK));
else start();
