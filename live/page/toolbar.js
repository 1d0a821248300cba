// What belongs to the page as a whole: running it all, downloading it, and clearing saved work.

import { button, make, notice } from "./dom.js";

/** @import { Cell } from "./cell.js" */
/** @import { Page } from "./index.js" */
/** @import { Session } from "./session.js" */
/** @import { Work } from "./work.js" */

const HELP = "Edit any cell, and press Run or Shift+Enter. To leave a cell by keyboard, press Escape and then Tab.";
const CLEAR = "Remove your edits from every page of this book, on this computer? This cannot be undone.";
const ORPHANS = "You edited cells that this edition of the book no longer has. They are kept here, and in your downloads.";

/** @param {Page} page @param {Session} session @param {Work} work */
export function toolbar(page, session, work) {
  function clear() {
    if (!confirm(CLEAR)) return;
    work.clearWholeBook();
    location.reload();
  }
  return make(
    "div",
    { className: "live-toolbar", role: "group", ariaLabel: "This page's code" },
    button("Run all", () => session.runAll()),
    button("Restart Python", () => session.restart()),
    button("Download notebook", () => download(page, session.cells, work)),
    button("Clear my work", clear),
    make("p", { id: "live-help" }, HELP),
  );
}

/** @param {Cell[]} cells @param {Work} work */
function orphans(cells, work) {
  const gone = work.ids().filter((id) => !cells.some((cell) => cell.id === id));
  return gone.flatMap((id) => {
    const saved = work.read(id);
    return saved ? [{ id, source: saved.source }] : [];
  });
}

/** Saved edits of cells that the page no longer has. @param {Cell[]} cells @param {Work} work */
export function orphanedWork(cells, work) {
  const sources = orphans(cells, work).map(({ source }) => make("pre", { tabIndex: 0 }, source));
  return sources.length ? make("div", { className: "live-orphans" }, notice(ORPHANS), ...sources) : "";
}

/** @param {Page} page @param {Cell[]} cells @param {Work} work */
function download({ name, notebook }, cells, work) {
  const edited = notebook.cells.map((cell) => {
    const live = cells.find(({ id }) => id === cell.id);
    return live ? { ...cell, source: live.source, outputs: [], execution_count: null } : cell;
  });
  // As raw cells they are kept, but cannot run over the answers to today's cells.
  const kept = orphans(cells, work).map(({ id, source }) => ({ cell_type: "raw", id, metadata: {}, source }));
  const text = JSON.stringify({ ...notebook, cells: [...edited, ...kept] }, null, 1);
  const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/x-ipynb+json" }));
  make("a", { href, download: `${name.split("/").pop()}.ipynb` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
