// The rarer buttons, behind one press.

import { make } from "./dom.js";

/** @param {...(Node | string)} items */
export function menu(...items) {
  const summary = make("summary", { className: "live-button" }, "More");
  const element = make("details", { className: "live-more" }, summary, make("div", {}, ...items));
  /** @param {boolean} takesFocus */
  function close(takesFocus) {
    if (element.open && takesFocus) summary.focus();
    element.open = false;
  }
  // On the way down, so that a dialog which the button opens gives the focus back to the summary.
  element.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && close(true), { capture: true });
  element.addEventListener("keydown", ({ key }) => key === "Escape" && close(true));
  for (const kind of ["click", "keyup"]) addEventListener(kind, ({ target }) => target instanceof Node && !element.contains(target) && close(false));
  return element;
}
