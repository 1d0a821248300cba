// Makes a page live. The Sphinx extension says which page it is in #live-page.

import { find, make, notice } from "./dom.js";
import { showDrills } from "./drills/index.js";
import { Sitting } from "./kept/sitting.js";
import { Store } from "./kept/store.js";
import { chosenIn, Student } from "./kept/student.js";
import { lookAt } from "./looking.js";
import { watchNameCell } from "./name-cell.js";
import { STAMP } from "./origin.js";
import { change, keepInSight, whoIsThere, whose } from "./people.js";
import { foldPredictions } from "./predictions.js";
import { ProgressBox } from "./progress.js";
import { showRecord } from "./record.js";
import { roomId } from "./room/id.js";
import { Sheet } from "./sheet.js";
import { FROM_DISK, Site } from "./site.js";
import { opener, orphanedWork, runButtons, toolbar } from "./toolbar.js";
import { openWorkbench } from "./workbench/index.js";
import { pause } from "./waiting.js";
import "./page.css";
import "./room/room.css";

const BETWEEN_TRIES = 2000;

/** @type {{name: string, notebook?: import("./notebook").NotebookFile, skills?: import("../messages").Skill[]}} */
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
  const bar = toolbar(sheet, () => settle());
  // The welcome page opens with its game, not with tools.
  if (page.name === "book/index") article.append(bar);
  else warnings.before(bar);
  article.classList.toggle("live-worksheet", Boolean(sheet.base.metadata.cardlab?.worksheet));
  sheet.arrange();
  sheet.foot.after(orphanedWork(sheet));
  ProgressBox.attachTo(sheet);
  const settle = watchNameCell(sheet);
  work.student.watch((key) => sheet.hear(key));
  tellNews(work);
  awaitPython(session);
  enterRoom(work.student, sheet.site, { sheet, settle });
}

/** @param {Student} student @param {Site} site @param {{sheet: Sheet, settle: () => Promise<Student | null>}} [live] */
async function enterRoom(student, site, live) {
  while (roomId()) {
    const room = await site.room().catch(() => pause(BETWEEN_TRIES));
    if (room) return room.enter(student, site, page.name, warnings, live);
  }
}

/** @param {Sheet["session"]} session */
function awaitPython(session) {
  document.documentElement.dataset.python = "waiting";

  // Python starts while the reader reads, but not for a page that nobody is looking at.
  if (/** @type {any} */ (navigator).connection?.saveData) return;
  const noticed = new AbortController();
  for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    const start = () => (noticed.abort(), session.warmUp());
    addEventListener(sign, start, { signal: noticed.signal, passive: true, capture: true });
  }
}

/** @param {NonNullable<ReturnType<typeof lookAt>>} file @param {Student} student @param {Site} site */
function showFile({ work, base, bar, notice }, student, site) {
  const sheet = new Sheet(base, work, site, null, true);
  bar.prepend(...runButtons(sheet), ...opener(student, site));
  bar.append(make("p", { id: "live-help" }, "Press Run or Shift+Enter to run a cell."));
  warnings.before(bar);
  warnings.append(notice);
  article.querySelector("section > p")?.remove();
  warnings.parentElement?.append(make("div", { className: "live-workbench" }, sheet.top, sheet.foot));
  sheet.arrange();
  ProgressBox.attachTo(sheet);
  student.watch(() => {});
  awaitPython(sheet.session);
}

function start() {
  const site = new Site(new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src));
  const store = new Store(warn);
  const student = new Student(store, new Sitting(new Store(() => {}, "sessionStorage"), chosenIn(store)));
  const file = page.name === "book/workbench" && lookAt(student, new Student(new Store(() => {}, null)), site);
  if (file) return showFile(file, student, site);
  store.checkRoom();
  student.name = `${student.name}`; // which an earlier release may have only in a worksheet's cell
  if (page.name === "book/room") return student.watch(() => {}), enterRoom(student, site);
  warnings.before(whoIsThere(student, site));
  keepInSight(() => (student.name ? whose(student) : student.works().length ? "No name yet" : ""), () => change(student, site, { takesWork: false }));
  if (page.skills) {
    tellNews(student.work(page.name));
    enterRoom(student, site);
    return page.name === "book/drills" ? showDrills(page.skills, student, site, article) : showRecord(page.skills, student, site, warnings, article);
  }
  if (!page.notebook) {
    const { work, base, bar } = openWorkbench(student, site);
    const sheet = new Sheet(base, work, site, null);
    warnings.before(bar);
    if (!work.isEmpty) article.querySelector("section > p")?.remove(); // which introduces the blank page
    warnings.parentElement?.append(make("div", { className: "live-workbench" }, sheet.top, sheet.foot));
    return goLive(sheet);
  }
  /** @type {NodeListOf<HTMLElement>} */
  const elements = article.querySelectorAll("div.cell");
  const printed = new Map(page.notebook.cells.filter(({ id, cell_type }) => cell_type === "code" && id !== STAMP).map(({ id }, i) => [id, elements[i]]));
  const sheet = new Sheet(page.notebook, student.work(page.name), site, printed);
  article.querySelector("details.how")?.removeAttribute("open");
  warnings.after(sheet.top);
  article.append(sheet.foot);
  goLive(sheet);
  foldPredictions(article, sheet);
}

if (location.protocol === "file:") warn(FROM_DISK);
else start();
