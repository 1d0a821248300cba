// Questions that stop the page until they are answered.

import { bar, button, make } from "./dom.js";
import { wordsFor } from "./refusal.js";
import { nextEvent } from "./waiting.js";

/** @param {HTMLDialogElement} dialog */
export async function showUntilClosed(dialog) {
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // the theme has keys of its own
  document.body.append(dialog);
  dialog.showModal();
  await nextEvent(dialog, "close");
  dialog.remove();
}

/**
 * Resolves to the choice that was pressed, or to null. Enter in a text box presses the first.
 * @param {string} title @param {(Node | string)[]} body
 * @param {Record<string, (() => unknown) | null>} choices what to do at each: false keeps the question open
 * @returns {Promise<string | null>}
 */
export async function ask(title, body, choices) {
  const paragraphs = body.map((each) => (typeof each === "string" ? make("p", {}, each) : each));
  const dialog = make("dialog", { className: "live-dialog", ariaLabel: title }, make("h2", {}, title), ...paragraphs);
  const buttons = Object.entries(choices).map(([text, action]) => button(text, async () => (await action?.()) !== false && dialog.close(text)));
  dialog.append(bar(...buttons));
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    buttons[0].click();
  };
  await showUntilClosed(dialog);
  return ["", "Cancel"].includes(dialog.returnValue) ? null : dialog.returnValue;
}

/** A labelled text box. `take` gives its text, or else says what is wrong. @param {string} label */
export function textBox(label, value = "") {
  const input = make("input", { type: "text", value, maxLength: 80, autocomplete: "off", autofocus: true });
  const fault = make("p", { className: "live-fault", role: "alert" });
  return {
    element: make("div", {}, make("label", {}, label, input), fault),
    /** @param {(text: string) => string | false | undefined} [faultIn] */
    take(faultIn) {
      const text = input.value.trim();
      fault.textContent = (text ? faultIn?.(text) : "Type something here first.") || "";
      if (fault.textContent) input.focus();
      return fault.textContent ? "" : text;
    },
  };
}

/** Do something that may be refused, and say why if it is. @param {string} title @param {() => unknown} action */
export async function attempt(title, action) {
  try {
    await action();
  } catch (error) {
    await ask(title, [make("p", { role: "alert" }, wordsFor(error))], { OK: null });
  }
}
