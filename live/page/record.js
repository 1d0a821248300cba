// My progress: what has passed across the book, and where to carry on.

import { attempt } from "./dialog.js";
import { button, make, table } from "./dom.js";
import { skillsTable } from "./drills/standing.js";
import { Marker } from "./marker.js";
import { studentsToolbar } from "./toolbar.js";

/** @import { Student } from "./kept/student.js" */
/** @import { Work } from "./kept/work.js" */
/** @import { Book, NotebookFile } from "./notebook" */
/** @import { Site } from "./site.js" */
/** @typedef {{work: Work, title: string, notebook: NotebookFile, chapter?: string}} Row */

/** @type {Record<string, string>} */
const SIGNS = { passed: "✓", failed: "✗", "not started": "○", "for the teacher": "✎" };

/** @param {Student} student @param {Book} book @returns {Row[]} */
function worksheets(student, book) {
  const own = student.pages("-notebook").map((page) => student.work(page));
  return [
    ...Object.entries(book)
      .filter(([page]) => /^exercises\/[^/]+$/.test(page))
      .map(([page, each]) => ({ ...each, title: each.title.replace("Worksheet: ", ""), work: student.work(page), chapter: page.replace("exercises", "book") })),
    ...own.flatMap((work) => {
      const { shelved } = work;
      return shelved?.notebook.cells.some(({ id }) => id === "progress") && !shelved.notebook.metadata.cardlab?.copy ? [{ ...shelved, work }] : [];
    }),
  ];
}

/** Each exercise's status, or null if the work has yet to be marked. @param {Row} row */
function statuses({ work, notebook }) {
  const names = notebook.cells.flatMap(({ id }) => id.match(/^answer-(.*)/)?.[1] ?? []);
  return work.isEmpty ? Object.fromEntries(names.map((name) => [name, "not started"])) : work.marks;
}

/** @param {Record<string, string> | null} marks */
const passes = (marks) => Object.values(marks ?? {}).filter((status) => status === "passed").length;

/** @param {Row} row @param {Site} site */
function line(row, site) {
  const marks = statuses(row);
  const each = Object.entries(marks ?? {}).map(([name, status]) =>
    make("span", { className: status === "passed" ? "live-passed" : "" }, make("span", { role: "img", ariaLabel: status }, SIGNS[status] ?? "?"), `\u00a0${name} `),
  );
  const title = make("th", { scope: "row" }, make("a", { href: site.address(row.work.page) }, row.title));
  const score = marks ? `${passes(marks)} of ${each.length}` : "not marked yet";
  return [title, make("td", {}, score), make("td", {}, ...each)];
}

/** The unfinished worksheet that was worked on last, or else the chapter after the last finished. @param {Row[]} rows @param {Site} site */
function carryOn(rows, site) {
  const isDone = (/** @type {Row} */ row) => Object.values(statuses(row) ?? { unmarked: "" }).every((status) => ["passed", "for the teacher"].includes(status));
  const begun = rows.filter((row) => !row.work.isEmpty && !isDone(row)).sort((a, b) => (b.work.about.edited ?? 0) - (a.work.about.edited ?? 0))[0];
  if (begun) return make("p", {}, "Carry on with the worksheet ", make("a", { href: site.address(begun.work.page) }, begun.title), ".");
  const chapters = rows.filter((row) => row.chapter);
  const next = chapters.slice(chapters.findLastIndex(isDone) + 1)[0] ?? chapters.find((row) => !isDone(row));
  if (!next) return make("p", {}, "Every worksheet passes. Well done!");
  return make("p", {}, "Carry on with the chapter ", make("a", { href: site.address(next.chapter ?? "") }, next.title), ".");
}

/** @param {import("../messages").Skill[]} skills @param {Student} student @param {Site} site @param {Element} top @param {Element} article */
export async function showRecord(skills, student, site, top, article) {
  const record = make("div", { className: "live-record" });
  const marker = new Marker(site);
  let marking = false;
  top.before(studentsToolbar(student, site, [button("Print this record", () => print())]));
  article.append(record);

  /** @param {Row[]} rows */
  async function mark(rows) {
    marking = true;
    await draw();
    for (const { notebook, work } of rows) {
      work.note({ unrun: false });
      await marker.mark(notebook, work);
      await draw();
    }
    marking = false;
    await draw();
  }

  async function draw() {
    const rows = worksheets(student, await site.book());
    const unmarked = rows.filter((row) => !statuses(row));
    const total = rows.reduce((sum, row) => sum + passes(statuses(row)), 0);
    const date = new Date().toLocaleDateString(undefined, { dateStyle: "long" });
    const scores = table(["Worksheet", "Passed", "Exercises"], rows.map((row) => line(row, site)));
    scores.className = "table";
    const offer = marking ? "Marking your work…" : button("Run and mark the rest", () => mark(unmarked));
    record.replaceChildren(
      make("h2", {}, `${student.name || "Your record"}: ${total} passed${unmarked.length ? ", and more to be marked" : ""}, on ${date}`),
      make("div", { className: "live-next" }, carryOn(rows, site), make("p", { role: "status" }, unmarked.length ? offer : "")),
      scores,
      make("p", {}, "✓ passes, ✗ not right yet, ○ not started, ✎ for your teacher to mark, ? cannot be marked here"),
      ...skillsTable(skills, student, site),
    );
    return rows;
  }

  await attempt("Your progress cannot be shown", async () => {
    student.watch(draw);
    addEventListener("cardlab-saved", draw);
    // What came from a file waits until it is asked for.
    const isStale = (/** @type {Work} */ work) => !work.marks || work.about.marks?.edition !== site.edition;
    const due = (await draw()).filter(({ work }) => !work.isEmpty && !work.about.unrun && isStale(work));
    if (due.length) await mark(due);
  });
}
