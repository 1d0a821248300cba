// What this browser is keeping: the way back to the latest of it, and the way to be rid of it all.

import { ask } from "../page/dialog.js";
import { bar, button, make } from "../page/dom.js";
import { forgetAll } from "./in-browser.js";
import { counted, faults } from "./parts.js";

/** @import { OpenClass } from "./open-class.js" */

/** @param {OpenClass} open @param {(id: string) => unknown} reopen */
export function latestNotice(open, reopen) {
  const element = make("div");
  open.addEventListener("change", () => {
    const weeks = open.classes.flatMap(({ title, weeks }) => weeks.map((week) => ({ ...week, home: title })));
    const [latest] = weeks.filter((week) => week.hasWork && !week.isRemoved).sort((a, b) => b.changed - a.changed);
    if (open.overview || !latest) return element.replaceChildren();
    const words = `This browser has your decisions on ${latest.title} (${counted(latest.students, "student")}, ${latest.home}). The rest are under Your classes.`;
    if (element.firstChild?.firstChild?.textContent !== words) element.replaceChildren(make("div", { className: "live-notice" }, words, button("Reopen", () => reopen(latest.id))));
  });
  return element;
}

/** @param {OpenClass} open @param {() => unknown} removeTheRest */
export function removal(open, removeTheRest) {
  const { element, during } = faults();
  async function remove() {
    const classes = open.classes.map(({ title, weeks }) => `${title} (${counted(weeks.length, "assignment")}), `).join("");
    const unsaved = open.classes.flatMap(({ weeks }) => weeks.filter(({ id }) => open.unsaved.has(id)).map(({ title }) => title));
    const warning = unsaved.length ? `Your latest decisions on ${unsaved.join(", ")} are in no download.` : "";
    const body = [`This removes ${classes}everything that is open at this desk, and the worksheet that you tried.`, warning, "It cannot be undone. Only the files that you have downloaded will be left."];
    if (!(await ask("Remove the desk's work from this browser?", body, { Cancel: null, "Remove it all": null }))) return;
    await forgetAll().catch((error) => open.isKept && Promise.reject(error));
    open.unsaved = new Map();
    removeTheRest();
  }
  return make("div", {}, bar(button("Remove everything from this browser", () => during(remove))), element);
}
