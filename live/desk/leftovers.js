// What this browser is keeping: the way back to it, and the way to be rid of it.

import { ask } from "../page/dialog.js";
import { bar, button, dateAndTime, make } from "../page/dom.js";
import { forget, keptClasses } from "./kept.js";
import { counted, faults } from "./parts.js";

/** @import { Kept } from "./kept.js" */
/** @import { OpenClass } from "./open-class.js" */

/** @param {Kept} kept */
function described({ title, students, saved }) {
  return `${title || "a class"} (${counted(students, "student")}, ${dateAndTime(saved)})`;
}

/** A notice for each kept class but the open one. @param {OpenClass} open @param {(kept: Kept) => unknown} reopen */
export function keptNotices(open, reopen) {
  const element = make("div");
  /** @param {Kept} kept */
  async function remove(kept) {
    if (await ask("Remove this class?", [`Your decisions on ${described(kept)} will then be only in what you have downloaded.`], { Cancel: null, "Remove it": null })) await forget(kept.key);
    show();
  }
  /** Another tab may have added to it since the notice was drawn. @param {Kept} kept */
  const latest = async (kept) => (await keptClasses()).find(({ key }) => key === kept.key) ?? kept;
  async function show() {
    const others = (await keptClasses()).filter(({ key }) => !open.overview || key !== open.key);
    const notices = others.map((kept) =>
      make("div", { className: "live-notice" }, `This browser has your decisions on ${described(kept)}.`, button("Reopen", async () => (await reopen(await latest(kept)), show())), button("Remove", () => remove(kept))),
    );
    element.replaceChildren(...notices);
  }
  open.addEventListener("open", () => open.refresh().then(show));
  show();
  return element;
}

/** @param {() => boolean} isUnsaved @param {() => Promise<unknown>} removeTheRest */
export function removal(isUnsaved, removeTheRest) {
  const { element, during } = faults();
  async function remove() {
    const kept = await keptClasses();
    const body = [`This removes ${kept.length ? kept.map(described).join(", ") + ", " : ""}everything that is open at this desk, and the worksheet that you tried. Files that you have downloaded stay.`];
    if (isUnsaved()) body.push("Some of what you have done here is in no download, and would be lost.");
    if (!(await ask("Remove the desk's work from this browser?", body, { Cancel: null, "Remove it all": null }))) return;
    if (kept.length) await forget();
    await removeTheRest();
  }
  return make("div", {}, bar(button("Remove everything from this browser", () => during(remove))), element);
}
