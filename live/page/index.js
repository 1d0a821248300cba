// Makes a notebook's page live. The Sphinx extension puts the notebook in #live-page.

import { Cell } from "./cell.js";
import { find, make, notice } from "./dom.js";
import { ProgressBox } from "./progress.js";
import { Session } from "./session.js";
import { orphanedWork, toolbar } from "./toolbar.js";
import { Work } from "./work.js";
import "./page.css";

/** @typedef {{id: string, cell_type: string, source: string, metadata: {tags?: string[]}}} NotebookCell */
/** @typedef {{name: string, notebook: {cells: NotebookCell[], metadata: {cardlab?: {worksheet: string}}}}} Page */

const FROM_DISK =
  "This page was opened as a file, and browsers do not run Python in those. To run its cells, type “python tasks.py serve” in the project's folder, or “python -m http.server” in the folder of the built site, and open the address that it prints.";

/** @type {Page} */
const page = JSON.parse(find(document, "#live-page").textContent);
const article = find(document, "article.bd-article");
const warnings = make("div", { className: "live-warnings" });
find(article, "h1").after(warnings);

/** @param {string} words */
function warn(words) {
  if (!warnings.textContent.includes(words)) warnings.append(notice(words));
}

function goLive() {
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @type {Session} */
  const session = new Session(folder, () =>
    page.notebook.cells.map(({ id, cell_type, source }) => ({
      id,
      kind: cell_type,
      source: session.cells.find((cell) => cell.id === id)?.source ?? source,
    })),
  );
  const work = new Work(page.name, warn);
  /** @type {NodeListOf<HTMLElement>} */
  const elements = article.querySelectorAll("div.cell");
  session.cells = page.notebook.cells
    .filter((cell) => cell.cell_type === "code")
    .map(({ id, source, metadata }, i) => new Cell(elements[i], { id, source, tags: metadata.tags ?? [] }, i + 1, session, work));
  const [progress, about] = [session.cells.find((cell) => cell.id === "progress"), page.notebook.metadata.cardlab];
  if (progress && about) new ProgressBox(progress, about.worksheet, session);
  work.watch(
    (id) => session.cells.filter((cell) => id === null || cell.id === id).forEach((cell) => cell.load()),
    () => {
      session.restart();
      for (const cell of session.cells) cell.forget();
      article.querySelector(".live-orphans")?.remove();
    },
  );
  // The welcome page opens with its game, not with tools.
  if (page.name === "book/index") article.append(toolbar(page, session, work));
  else warnings.before(toolbar(page, session, work));
  article.append(orphanedWork(session.cells, work));
  document.documentElement.dataset.python = "waiting";

  // Python starts while the reader reads, but not for a page that nobody is looking at.
  if (/** @type {any} */ (navigator).connection?.saveData) return;
  const noticed = new AbortController();
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    const start = () => (noticed.abort(), session.warmUp());
    addEventListener(sign, start, { signal: noticed.signal, passive: true, capture: true });
  }
}

if (location.protocol === "file:") warn(FROM_DISK);
else goLive();
