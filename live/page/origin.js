// A download says whose it is, and how far each cell had got. Colab drops a notebook's metadata, so a worksheet says it in its stamp too.

import { digest } from "./kept/history.js";

/** @import { Work } from "./kept/work.js" */
/** @import { Clock, NotebookFile, Origin, Piece } from "./notebook" */

/** The cell that tells the marking which worksheet this is. It goes in a download, and is not shown. */
export const STAMP = "stamp";
const LINE = /\n# cardlab work (\{.*\})[ \t]*$/m;
const NAME = /^[\w-]{1,64}$/;

/** @param {NotebookFile} file @param {Piece[]} all with the deleted ones @param {Work} work @returns {NotebookFile} */
export function withOrigin(file, all, work) {
  const known = all.flatMap((piece) => {
    const text = piece.deleted ? null : piece.source;
    const lineage = work.lineage(piece, text);
    return Object.keys(lineage.clock).length ? [[piece.id, { ...lineage, digest: digest(text) }]] : [];
  });
  /** @type {Origin} */
  const origin = { ids: work.student.addIds(), page: work.page, cells: Object.fromEntries(known), order: work.order };
  const cells = file.cells.map((cell) => (cell.id === STAMP ? { ...cell, source: `${cell.source}\n# cardlab work ${JSON.stringify(origin)}` } : cell));
  return { ...file, cells, metadata: { ...file.metadata, cardlab: { ...file.metadata.cardlab, origin } } };
}

/** A stranger's may be anything. @param {unknown} clock @returns {Clock} */
function clockOf(clock) {
  const counts = Object.entries(Object(clock)).filter(([writer, count]) => /^[0-9a-fx]{1,9}$|^xdeleted$/.test(writer) && Number.isSafeInteger(count) && count > 0);
  return Object.fromEntries(counts.slice(0, 2000));
}

/** Take the origin out of a file that has been read, and leave it, in a known shape, in the metadata. @param {NotebookFile} file */
export function readOrigin({ cells, metadata: { cardlab } }) {
  const stamp = cells.findLast(({ source }) => /^# cardlab stamp /m.test(source));
  let said = cardlab.origin;
  try {
    if (stamp) cardlab.worksheet ??= String(JSON.parse(stamp.source.match(/^# cardlab stamp \w+ (.*)/m)?.[1] ?? "").worksheet);
    said ??= JSON.parse(stamp?.source.match(LINE)?.[1] ?? "null");
  } catch {
    // It has been edited, so the file is like one that never had it.
  }
  if (stamp) stamp.source = stamp.source.replace(LINE, "");
  if (!said) return void delete cardlab.origin;
  const known = Object.entries(Object(said.cells)).filter(([id]) => NAME.test(id));
  cardlab.page ??= String(said.page);
  cardlab.origin = {
    ids: [said.ids].flat().filter((id) => typeof id === "string" && NAME.test(id)),
    page: cardlab.page,
    cells: Object.fromEntries(known.map(([id, each]) => [id, { clock: clockOf(each?.clock), made: each?.made && clockOf(each.made), digest: String(each?.digest) }])),
    order: clockOf(said.order),
  };
}
