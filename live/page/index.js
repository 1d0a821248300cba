// Makes a notebook's page live. The Sphinx extension puts the notebook in #live-page.

import { Cell } from "./cell.js";
import { make, notice } from "./dom.js";
import { Session } from "./session.js";
import { orphanedWork, toolbar } from "./toolbar.js";
import { Work } from "./work.js";
import "./page.css";

const FROM_DISK =
  "This page was opened as a file, and browsers do not run Python in those. To run its cells, type “python tasks.py serve” in the project's folder, or “python -m http.server” in the folder of the built site, and open the address that it prints.";

const page = JSON.parse(document.getElementById("live-page").textContent);
const article = document.querySelector("article.bd-article");
const warnings = make("div", { className: "live-warnings" });
article.querySelector("h1").after(warnings);

function warn(words) {
  if (!warnings.textContent.includes(words)) warnings.append(notice(words));
}

function goLive() {
  const session = new Session(new URL(".", document.currentScript.src));
  const work = new Work(page.name, warn);
  const elements = article.querySelectorAll("div.cell");
  session.cells = page.notebook.cells
    .filter((cell) => cell.cell_type === "code")
    .map(({ id, source, metadata }, i) => new Cell(elements[i], { id, source, tags: metadata.tags ?? [] }, i + 1, session, work));
  work.watch((id) => session.cells.filter((cell) => id === null || cell.id === id).forEach((cell) => cell.load()));
  // The welcome page opens with its game, not with tools.
  if (page.name === "book/index") article.append(toolbar(page, session, work));
  else warnings.before(toolbar(page, session, work));
  article.append(orphanedWork(session.cells, work));
  document.documentElement.dataset.python = "waiting";

  // Python starts while the reader reads, but not for a page that nobody is looking at.
  if (navigator.connection?.saveData) return;
  const noticed = new AbortController();
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    const start = () => (noticed.abort(), session.warmUp());
    addEventListener(sign, start, { signal: noticed.signal, passive: true });
  }
}

if (location.protocol === "file:") warn(FROM_DISK);
else goLive();
