// The notebooks that a student keeps on the workbench.

import { newId } from "../hash.js";
import { NAME_CELL, unsigned } from "../kept/names.js";
import { placesOf } from "../pieces.js";
import { Refusal } from "../refusal.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Work } from "../kept/work.js" */
/** @import { FileCell, NotebookFile } from "../notebook" */

const MOST_CHARACTERS = 1_500_000;
const ROOM_FOR_RESULTS = 200_000;
const NOT_KEPT = { output_type: "stream", name: "stdout", text: "[This result was too big to keep. Run the cell to see it again.]" };
const WORKSHEETS_CELL = /^(opening|student-name|setup|checks|closing|closing-code|before-progress|progress|hand-in|given|stamp|files|(prompt|answer|given|check|files|argv)-.+)$/;
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

/** @param {Student} student */
export function notebooks(student) {
  return student.pages("-notebook").map((page) => student.work(page)).filter((work) => work.shelved);
}

/** A title that none of the student's other notebooks has. @param {Work} work @param {string} wanted */
function freeTitle(work, wanted) {
  const taken = new Set(notebooks(work.student).flatMap((each) => (each.page === work.page ? [] : [each.shelved?.title])));
  let title = wanted;
  for (let number = 2; taken.has(title); number++) title = `${wanted} ${number}`;
  return title;
}

/** @param {Work} work */
export function startBlank(work) {
  work.shelved = { title: freeTitle(work, "My notebook"), notebook: { cells: [], metadata: { kernelspec: KERNEL }, nbformat: 4, nbformat_minor: 5 } };
  work.added = [{ id: `mine-${newId()}`, kind: "code", after: null }];
}

/** Results can be made again, so only the first of them use up the browser's storage. @param {FileCell[]} cells */
export function slimmed(cells) {
  if (JSON.stringify(cells.map((cell) => ({ ...cell, outputs: [] }))).length > MOST_CHARACTERS) {
    throw new Refusal("Its text and pictures come to more than 1.5 MB, which is the most that a browser can keep for one notebook.");
  }
  let room = ROOM_FOR_RESULTS;
  return cells.map((cell) => {
    const size = JSON.stringify(cell.outputs ?? []).length;
    if (size > room && cell.outputs?.length) return { ...cell, outputs: [NOT_KEPT] };
    room -= size;
    return cell;
  });
}

/** A notebook as it was handed out. A worksheet's own cells stay in their places, and all others are the student's. @param {NotebookFile} file */
export function emptyShelf(file) {
  const { worksheet, picked, edition, copy } = Object(file.metadata.cardlab);
  const isOwn = (/** @type {string} */ id) => !worksheet || !WORKSHEETS_CELL.test(id);
  const cells = slimmed(file.cells).map((cell) => {
    const { cardlab, ...metadata } = cell.metadata;
    if (typeof cardlab?.original === "string") return { ...cell, metadata, source: cardlab.original };
    return cell.id === NAME_CELL ? { ...cell, source: unsigned(cell.source, "") } : cell;
  });
  const notebook = { ...file, cells, metadata: { ...file.metadata, widgets: undefined, cardlab: { format: 1, worksheet, picked, edition, copy } } };
  const added = placesOf(cells.map(({ id, cell_type }) => ({ id, kind: cell_type, own: isOwn(id) })));
  /** @param {Work} work @param {string} title */
  function putOn(work, title) {
    work.shelved = { title: freeTitle(work, title.slice(0, 80)), notebook };
    work.added = added;
  }
  return { notebook, added, putOn };
}

/** The worksheet's text has changed where it is kept. The student's edits and cells stay. @param {Work} work @param {NotebookFile} file */
export function renew(work, file) {
  const { shelved } = work;
  const own = new Set(work.added.map(({ id }) => id));
  const kept = shelved?.notebook.cells.filter(({ id }) => own.has(id) && !file.cells.some((cell) => cell.id === id)) ?? [];
  if (shelved) work.shelved = { ...shelved, notebook: { ...shelved.notebook, cells: [...slimmed(file.cells), ...kept] } };
}

/**
 * Put a notebook on the workbench as it reads, in place of any with that id, and give its page.
 * @param {Student} student @param {string} title @param {NotebookFile} file
 */
export function shelveAsNew(student, title, file, id = newId()) {
  const work = student.work(`workbench/${id}`);
  const shelf = emptyShelf({ ...file, cells: file.cells.map((cell) => ({ ...cell, metadata: { ...cell.metadata, cardlab: undefined } })) });
  work.erase();
  shelf.putOn(work, title);
  work.note({ unrun: true });
  return work.page;
}
