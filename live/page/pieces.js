// A notebook as it now stands: the page's own cells, with a student's edits and added cells.

import { NAME_CELL, signature, signedAs } from "./kept/names.js";
import { withOrigin } from "./origin.js";

/** @import { Notebook } from "../messages" */
/** @import { Added, FileCell, NotebookFile, Piece } from "./notebook" */
/** @import { Work } from "./kept/work.js" */

/** @type {NotebookFile} */
export const NO_CELLS = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };

/** Deleted cells are among them. @param {NotebookFile} base @param {Work} work @returns {Piece[]} */
export function allPieces(base, work) {
  const stored = new Map(base.cells.map((cell) => [cell.id, cell]));
  const { added } = work;
  const own = new Set(added.map(({ id }) => id));
  /** @type {(id: string, kind: Piece["kind"]) => Piece} */
  const piece = (id, kind) => {
    const original = stored.get(id)?.source ?? "";
    return { id, kind, source: work.read(id)?.source ?? original, original, own: own.has(id), stored: stored.get(id) };
  };
  /** @type {Map<string | null, Piece[]>} */
  const runs = new Map([[null, []]]);
  for (const { id, cell_type } of base.cells) if (!own.has(id)) runs.set(id, [piece(id, cell_type)]);
  /** Those whose place a new edition has taken away. @type {Piece[]} */
  const last = [];
  for (const { id, kind, after, deleted } of added) (runs.get(after) ?? last).push({ ...piece(id, kind), deleted });
  return [...runs.values(), last].flat();
}

/** @param {NotebookFile} base @param {Work} work */
export function pieces(base, work) {
  const signed = (/** @type {Piece} */ each) => (each.id === NAME_CELL ? { ...each, source: signedAs(each.source, work.student.name) } : each);
  return allPieces(base, work).filter((each) => !each.deleted).map(signed);
}

/** @param {Piece} piece */
export const textOf = ({ deleted, source }) => (deleted ? null : source);

/** The notebook as Python is sent it. @param {NotebookFile} base @param {Work} work @returns {Notebook} */
export function forPython(base, work) {
  return pieces(base, work).map(({ id, kind, source }) => ({ id, kind, source }));
}

/** Where the student's own cells are among these. @param {Pick<Piece, "id" | "kind" | "own" | "deleted">[]} all @returns {Added[]} */
export function placesOf(all) {
  /** @type {string | null} */
  let after = null;
  return all.flatMap(({ id, kind, own, deleted }) => {
    if (!own) after = id;
    return own ? [{ id, kind, after, ...(deleted && { deleted }) }] : [];
  });
}

/** Saved edits of cells that the page no longer has. @param {NotebookFile} base @param {Work} work @returns {Piece[]} */
export function orphans(base, work) {
  const known = new Set([...base.cells, ...work.added].map(({ id }) => id));
  return work.ids().flatMap((id) => {
    const saved = known.has(id) ? null : work.read(id);
    // As raw cells they are kept, but cannot run over the answers to today's cells.
    return saved ? [{ id, kind: "raw", source: saved.source, original: "", own: true }] : [];
  });
}

/** The name that is written in some cells. @param {{source: string}[]} cells */
export function signatureIn(cells) {
  return cells.map(({ source }) => signature(source)).findLast(Boolean) ?? "";
}

/** With each cell's earlier texts, and the marks. @param {NotebookFile} base @param {Work} work */
export function withHistory(base, work) {
  const file = asFile(base, work);
  const texts = (/** @type {Piece} */ piece) => [...(piece.deleted ? [piece.source] : []), ...work.earlier(piece, piece.source).map(({ text }) => text)];
  const earlier = Object.fromEntries(allPieces(base, work).map((piece) => [piece.id, texts(piece)]).filter(([, each]) => each.length));
  Object.assign(file.metadata.cardlab, { marks: work.marks, earlier });
  return file;
}

/** @param {NotebookFile} base @param {Work} work @returns {NotebookFile} */
export function asFile(base, work) {
  const all = [...pieces(base, work), ...orphans(base, work)];
  const isShelved = Boolean(work.shelved);
  const cells = all.map(({ id, kind, source, original, own, stored }) => {
    // So that Reset still works when a teacher's worksheet is opened on another computer.
    const starter = isShelved && !own && source !== original && { cardlab: { original } };
    /** @type {FileCell} */
    const cell = { ...stored, id, cell_type: kind, source, metadata: { ...stored?.metadata, ...starter } };
    const outputs = (source === original && stored?.outputs) || [];
    return kind === "code" ? { ...cell, outputs, execution_count: null } : cell;
  });
  const about = { format: 1, page: work.page, saved: Date.now(), title: work.shelved?.title, student: work.student.name || undefined };
  const file = { ...base, cells, metadata: { ...base.metadata, cardlab: { ...base.metadata.cardlab, ...about } } };
  return withOrigin(file, [...allPieces(base, work), ...orphans(base, work)], work);
}
