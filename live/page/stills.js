// Using a picture of a widget runs its cell, and then does the same thing to the real widget.

/** @typedef {import("./widgets.js").LiveWidget} LiveWidget */

/**
 * The pictured control that an event happened in.
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
function controlOf({ target }) {
  const control = target instanceof Element && target.closest(".still :is(button, input, select)");
  return control instanceof HTMLElement ? control : null;
}

/**
 * Where a pictured control is in its widget, and what has been entered in it.
 * @param {HTMLElement} control
 * @returns {import("./widgets.js").Pictured}
 */
function read(control) {
  const { place = "[]", model = "" } = /** @type {HTMLElement} */ (control.closest("[data-place]") ?? control).dataset;
  const entered = control instanceof HTMLInputElement ? control.value : (control.textContent ?? "");
  return { place: JSON.parse(place), model, value: control instanceof HTMLSelectElement ? control.selectedIndex : entered };
}

/** @param {{output: {element: Element}, run(): Promise<unknown>}} cell */
export function wakeStills(cell) {
  const { element } = cell.output;
  /**
   * Each control used while the cell runs, and whether Enter was pressed in it. Impatient presses count once.
   * @type {Map<HTMLElement, boolean> | null}
   */
  let uses = null;
  /** @type {HTMLElement | null} */
  let focused = null;

  /**
   * @param {HTMLElement} control
   * @param {boolean} [entered]
   */
  async function wake(control, entered = false) {
    const first = !uses;
    const used = (uses ??= new Map());
    used.set(control, entered || (used.get(control) ?? false));
    if (!first) return;
    const stills = [...element.querySelectorAll(".still")];
    for (const still of stills) still.classList.add("waking");
    const ran = await cell.run();
    for (const still of stills) still.classList.remove("waking");
    uses = null;
    if (!ran) return;
    const widgets = /** @type {NodeListOf<LiveWidget>} */ (element.querySelectorAll(".live-widget"));
    /** @type {(pictured: HTMLElement) => LiveWidget | undefined} */
    const widgetOf = (pictured) => widgets[stills.findIndex((still) => still.contains(pictured))];
    for (const [each, enter] of used) widgetOf(each)?.use(read(each), enter);
    if (focused && document.activeElement === document.body) await widgetOf(focused)?.focusOn(read(focused));
  }

  element.addEventListener("focusin", (event) => (focused = controlOf(event)));
  element.addEventListener("click", (event) => {
    const control = controlOf(event);
    if (control?.matches("button")) wake(control);
  });
  element.addEventListener("change", (event) => {
    const control = controlOf(event);
    if (control) wake(control);
  });
  element.addEventListener("input", (event) => {
    const control = controlOf(event);
    if (control && uses) wake(control); // the picture may be replaced before the typing is finished
  });
  element.addEventListener("keydown", (event) => {
    const control = controlOf(event);
    if (control?.matches("[type=text]") && /** @type {KeyboardEvent} */ (event).key === "Enter") wake(control, true);
  });
}
