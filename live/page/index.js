// Makes a page live. The Sphinx extension says which page it is in #live-page.

import { find, make, notice } from "./dom.js";
import { Store } from "./kept/store.js";
import { Student } from "./kept/student.js";
import { watchSignature } from "./people.js";
import { foldPredictions } from "./predictions.js";
import { ProgressBox } from "./progress.js";
import { showRecord } from "./record.js";
import { Sheet, STAMP } from "./sheet.js";
import { FROM_DISK, Site } from "./site.js";
import { orphanedWork, toolbar } from "./toolbar.js";
import { openWorkbench } from "./workbench/index.js";
import "./page.css";

/** @type {{name: string, notebook?: import("./notebook").NotebookFile}} */
const page = JSON.parse(find(document, "#live-page").textContent);
const article = find(document, "article.bd-article");
const warnings = make("div", { className: "live-warnings" });
find(article, "h1").after(warnings);

/** @param {string} words */
function warn(words) {
  if (!warnings.textContent.includes(words)) warnings.append(notice(words));
}

/** @param {import("./kept/work.js").Work} work */
function tellNews(work) {
  const { news } = work.about;
  if (!news) return;
  warnings.after(notice(news));
  work.note({ news: undefined });
}

/** @param {Sheet} sheet */
function goLive(sheet) {
  const { session, work } = sheet;
  // The welcome page opens with its game, not with tools.
  if (page.name === "book/index") article.append(toolbar(sheet));
  else warnings.before(toolbar(sheet));
  sheet.arrange();
  sheet.foot.after(orphanedWork(sheet));
  ProgressBox.attachTo(sheet);
  watchSignature(sheet);
  work.student.watch((key) => sheet.hear(key));
  tellNews(work);
  document.documentElement.dataset.python = "waiting";

  // Python starts while the reader reads, but not for a page that nobody is looking at.
  if (/** @type {any} */ (navigator).connection?.saveData) return;
  const noticed = new AbortController();
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    const start = () => (noticed.abort(), session.warmUp());
    addEventListener(sign, start, { signal: noticed.signal, passive: true, capture: true });
  }
}

function start() {
  const site = new Site(new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src));
  const student = new Student(new Store(warn));
  if (page.name === "book/progress") {
    tellNews(student.work(page.name));
    return showRecord(student, site, warnings, article);
  }
  if (!page.notebook) {
    const { work, base, bar } = openWorkbench(student, site);
    const sheet = new Sheet(base, work, site, null);
    warnings.before(bar);
    if (!work.isEmpty) article.querySelector("section > p")?.remove(); // which introduces the blank page
    article.append(make("div", { className: "live-workbench" }, sheet.top, sheet.foot));
    return goLive(sheet);
  }
  /** @type {NodeListOf<HTMLElement>} */
  const elements = article.querySelectorAll("div.cell");
  const printed = new Map(page.notebook.cells.filter(({ id, cell_type }) => cell_type === "code" && id !== STAMP).map(({ id }, i) => [id, elements[i]]));
  const sheet = new Sheet(page.notebook, student.work(page.name), site, printed);
  warnings.after(sheet.top);
  article.append(sheet.foot);
  goLive(sheet);
  foldPredictions(article, sheet);
}

if (location.protocol === "file:") warn(FROM_DISK);
else start();
