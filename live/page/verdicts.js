// Keeps a verdict of `check` from standing under code that it is not true of.

import { make } from "./dom.js";
import { safe } from "./safe.js";

/** @import { Marks } from "../messages" */

const CHANGED = "Press Run to check this version.";
const FROM_THE_TOP = "Other cells have changed this result. It is what your page gives when it is run from the top, as it is for marking.";

/** What each withdrawn verdict said. @type {WeakMap<Element, Element>} */
const headings = new WeakMap();

/** @param {Element} output @returns {NodeListOf<HTMLElement>} */
const verdictsIn = (output) => output.querySelectorAll(".cardlab-report[data-status]");

/**
 * The example and the hints stay, since the reader is mending their code by them.
 * @param {Element} output @param {boolean} outdated
 */
export function withdrawVerdicts(output, outdated) {
  for (const box of verdictsIn(output)) {
    const [heading, said] = [box.children[0], headings.get(box)];
    box.classList.toggle("live-withdrawn", outdated);
    if (outdated && !said) {
      const message = box.dataset.status === "failed" ? [" Before your edit:", ...[...heading.cloneNode(true).childNodes].slice(1)] : [];
      heading.replaceWith(make("div", {}, make("b", {}, CHANGED), ...message));
      headings.set(box, heading);
    } else if (!outdated && said) {
      heading.replaceWith(said);
      headings.delete(box);
    }
  }
}

/**
 * Put the marking's verdicts in place of the book's, under work that was saved on an earlier visit.
 * Says whether they are then all that the cell shows.
 * @param {Element} output @param {Marks} marks
 */
export function fillInVerdicts(output, { reports }) {
  const boxes = [...verdictsIn(output)].filter((box) => Object.hasOwn(reports, box.dataset.exercise ?? ""));
  if (!boxes.length || boxes.length !== output.childElementCount) return false;
  for (const box of boxes) box.replaceWith(safe(reports[box.dataset.exercise ?? ""].html));
  return true;
}

/** A helper in another cell may have been changed or deleted since. @param {Element} output @param {Marks} marks */
export function correctVerdicts(output, { reports }) {
  for (const box of verdictsIn(output)) {
    const report = reports[box.dataset.exercise ?? ""];
    if (!report || (report.status === "passed") === (box.dataset.status === "passed")) continue;
    const fresh = safe(report.html).children[0];
    fresh.append(make("div", { className: "live-hint" }, FROM_THE_TOP));
    box.replaceWith(fresh);
  }
}
