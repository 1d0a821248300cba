// Finds the page of the book that a notebook came from, and which of its cells is which.
// Other programs may have dropped its ids and its metadata, and an earlier edition's text may differ.

import { withAttachments } from "../attachments.js";
import { hash } from "../hash.js";

/** @import { Book, FileCell, NotebookFile, Piece } from "../notebook" */

const ON_EVERY_PAGE = /^(opening|student-name|setup|progress|before-progress|hand-in|closing|closing-code|stamp)$/;

/** The id of the book's cell that has, or once had, this text. @param {Book[string]} page */
function byText({ notebook, earlier }) {
  const today = new Map(notebook.cells.map(({ id, source }) => [source.trim(), id]));
  return (/** @type {FileCell} */ cell) => today.get(cell.source.trim()) ?? earlier[hash(cell.source.trim())];
}

/** @param {NotebookFile} file @param {Book} book @returns {string | null} */
export function pageOf({ cells, metadata: { cardlab } }, book) {
  if (cardlab.page) return Object.hasOwn(book, cardlab.page) ? cardlab.page : null;
  const code = cells.filter((cell) => cell.cell_type === "code").map(({ source }) => source);
  const isTeachers = cardlab.picked || code.some((source) => /^load(_packed)?\(/m.test(source));
  const isForLiveCoding = code.every((source) => !source.trim());
  if (isTeachers || isForLiveCoding) return null;
  const hasChecks = code.some((source) => /cardlab\.practice|^(check|progress)\(/m.test(source)); // an exam has none
  const folder = cells.some(({ source }) => source.startsWith("# Solutions: ")) ? "exercises/solutions/" : "exercises/";

  let best = { name: /** @type {string | null} */ (null), share: 0 };
  for (const [name, page] of Object.entries(book)) {
    const sheet = page.notebook.metadata.cardlab?.worksheet;
    if (sheet && (!hasChecks || name !== folder + sheet)) continue;
    if (cardlab.worksheet && cardlab.worksheet !== sheet) continue;
    const idOf = byText(page);
    const seen = new Set(cells.flatMap((cell) => [cell.id, cell.metadata.id, idOf(cell)]));
    const telling = page.notebook.cells.filter(({ id }) => !ON_EVERY_PAGE.test(id));
    const share = telling.filter(({ id }) => seen.has(id)).length / telling.length;
    if (share > best.share && (share >= 0.3 || cardlab.worksheet)) best = { name, share };
  }
  return best.name;
}

/**
 * The file's cells as they would stand on the page, in the file's order.
 * @param {NotebookFile} file @param {Book[string]} page @param {(id: string) => boolean} isOwn of the page's cells @returns {Piece[]}
 */
export function align(file, page, isOwn = () => false) {
  const books = page.notebook.cells;
  const idOf = byText(page);
  const free = new Map(books.map((cell) => [cell.id, cell]));
  /** @type {Map<FileCell, FileCell>} */
  const pairs = new Map();
  /** @type {((cell: FileCell, place: number) => string | undefined)[]} */
  const signs = [
    (cell) => cell.id,
    (cell) => cell.metadata.id,
    idOf,
    (cell) => [...cell.source.matchAll(/^(?:def|# Program:) (\w+)/gm)].map(([, name]) => `answer-${name}`).find((id) => free.has(id)),
    (cell) => (/^student_name *=/.test(cell.source) ? "student-name" : undefined),
  ];
  const wereIdsKept = file.cells.some((cell) => free.has(cell.id) || free.has(cell.metadata.id));
  // Without ids, an edited cell is known by coming straight after the text that introduces it.
  if (!wereIdsKept) signs.push((_, place) => books[books.findIndex((each) => each === pairs.get(file.cells[place - 1])) + 1 || -1]?.id);
  for (const sign of signs) {
    for (const [place, cell] of file.cells.entries()) {
      const match = pairs.has(cell) ? undefined : free.get(sign(cell, place) ?? "");
      if (match?.cell_type !== cell.cell_type) continue;
      pairs.set(cell, match);
      free.delete(match.id);
    }
  }

  const ids = new Set(books.map(({ id }) => id));
  return file.cells.flatMap((cell) => {
    const match = pairs.get(cell);
    const isAsGiven = idOf(cell) !== undefined && (match ? idOf(cell) === match.id || cell.source.trim() === match.source.trim() : !ids.has(idOf(cell)));
    const id = ids.has(cell.id) ? `mine-${hash(cell.id)}` : cell.id;
    /** @type {Piece} */
    const own = { id, kind: cell.cell_type, source: withAttachments(cell.source, cell.attachments), original: "", own: true };
    if (!match) return isAsGiven ? [] : [own];
    const given = { id: match.id, kind: match.cell_type, source: match.source, original: match.source, own: isOwn(match.id) };
    if (isAsGiven || match.id === "stamp") return [given];
    // The book's prose cannot be edited here, so what a student made of it follows as their own.
    const isEditable = match.cell_type === "code" || given.own || match.metadata.tags?.includes("written");
    return isEditable ? [{ ...given, source: cell.source }] : [given, own];
  });
}
