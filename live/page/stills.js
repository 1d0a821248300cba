// Using a picture of a widget runs its cell, and then does the same thing to the real widget.

function nameOf(control) {
  if (control.matches("button")) return control.textContent.trim() || "▶";
  return control.closest(".widget-inline-hbox")?.querySelector(".widget-label")?.textContent.trim();
}

export function wakeStills(cell) {
  let uses = null; // by name, so that impatient presses of one button count once

  async function wake(control) {
    const first = !uses;
    uses ??= new Map();
    if (control) uses.set(nameOf(control), control);
    if (!first) return;
    const still = cell.output.element.querySelector(".still");
    const focused = still.contains(document.activeElement) && nameOf(document.activeElement);
    still.classList.add("waking");
    const ran = await cell.run();
    still.classList.remove("waking");
    for (const live of ran ? cell.output.element.querySelectorAll(".live-widget") : []) {
      for (const [name, used] of uses) live.use(name, used.matches("select") ? used.selectedIndex : used.value);
      if (focused && document.activeElement === document.body) await live.focusOn(focused);
    }
    uses = null;
  }

  cell.output.element.addEventListener("click", ({ target }) => {
    if (!target.closest(".still")) return;
    if (target.closest("button")) wake(target.closest("button"));
    else if (target.closest(".slider-container")) wake(null);
  });
  cell.output.element.addEventListener("change", ({ target }) => {
    if (target.closest(".still")) wake(target);
  });
}
