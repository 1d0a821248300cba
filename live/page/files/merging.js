// Merges work into a student's own, cell by cell. Nothing is written until `apply`.

import { digest, follows, joined, merge, tick } from "../kept/history.js";
import { NAME_CELL } from "../kept/names.js";
import { found, starterOf } from "../kept/work.js";
import { allPieces, orphans, placesOf, textOf } from "../pieces.js";

/** @import { Work } from "../kept/work.js" */
/** @import { Coming, Edit, NotebookFile, Text } from "../notebook" */
/** @typedef {Coming["cells"]} Cells */
/** @typedef {{title: string, key: string, id: string, kind: string, texts: string[], here: Text}} Clash */
/** @typedef {Map<string, string>} Choices for each clash, by its key, the text to keep */

/** A page's work as it would go to another student. @param {NotebookFile} base @param {Work} work @returns {Coming} */
export function asComing(base, work) {
  const cells = [...allPieces(base, work), ...orphans(base, work)].map((piece) => {
    const text = textOf(piece);
    return { ...piece, text, ...work.lineage(piece, text), edits: work.editsUpTo(piece, text) };
  });
  return { cells, order: work.order };
}

/** The first list's order, with each cell that only the second has put after the one that it follows there. @param {Cells} first @param {Cells} second */
function woven(first, second) {
  const known = new Set(first.map(({ id }) => id));
  /** @type {Map<string | null, Cells>} */
  const runs = new Map([[null, []], ...first.map(({ id }) => /** @type {[string, Cells]} */ ([id, []]))]);
  /** @type {string | null} */
  let after = null;
  for (const piece of second) {
    if (known.has(piece.id)) after = piece.id;
    else if (piece.own) runs.get(after)?.push(piece);
  }
  return [...(runs.get(null) ?? []), ...first.flatMap((piece) => [piece, ...(runs.get(piece.id) ?? [])])];
}

/** The texts that a list lacks go before its own. @param {Edit[]} edits @param {Edit[]} others */
function withOthers(edits, others) {
  const seen = new Set(edits.map(({ text }) => digest(text)));
  const more = others.filter(({ text }) => text?.trim() && !seen.has(digest(text)) && seen.add(digest(text)));
  return [...edits, ...more.map(({ text, at }) => ({ ...found(text), at }))];
}

export class Merge {
  /** @param {Work} work @param {NotebookFile} base @param {string} title @param {Coming[]} comings */
  constructor(work, base, title, comings) {
    this.work = work;
    this.title = title;
    const here = asComing(base, work);
    const saved = new Map(here.cells.map((cell) => [cell.id, cell]));
    const placed = new Set([...base.cells, ...work.added].map(({ id }) => id));
    let layout = here.cells.filter(({ id }) => placed.has(id));
    let { order } = here;
    for (const coming of comings) {
      // A file does not say where a deleted cell was, or of what kind. One that has the cell does.
      const theirs = coming.cells.filter(({ id, text }) => text !== null || !saved.has(id));
      const alive = new Set(theirs.flatMap(({ id, text }) => (text === null ? [] : [id])));
      layout = layout.filter(({ id, text }) => text !== null || !alive.has(id));
      layout = follows(coming.order, order) ? woven(withEvery(theirs, layout), layout) : woven(layout, theirs);
      order = joined([order, coming.order]);
    }
    const versions = comings.map(({ cells }) => new Map(cells.map((cell) => [cell.id, cell])));
    this.order = order;
    this.cells = layout.map(({ id, ...rest }) => {
      const [mine, theirs] = [saved.get(id), versions.flatMap((each) => each.get(id) ?? [])];
      const piece = { ...rest, ...(placed.has(id) && mine), id, kind: rest.kind };
      return { piece, mine, theirs, ...merge([...(mine ? [mine] : []), ...theirs], starterOf(piece)) };
    });
  }

  /** The cells that have changed on both sides. @returns {Clash[]} */
  get clashes() {
    return this.cells.flatMap(({ piece: { id, kind }, mine, texts }) =>
      texts.length > 1 && id !== NAME_CELL ? [{ title: this.title, key: this.work.keys.cells + id, id, kind, texts: texts.map(String), here: mine?.text ?? null }] : [],
    );
  }

  /** Where nothing was chosen, what is here stays. Every other text goes into the cell's history. Gives how many cells changed. @param {Choices} choices */
  apply(choices) {
    const { work } = this;
    let changed = 0;
    const layout = this.cells.map(({ piece, mine, theirs, texts, clock, made }) => {
      const chosen = choices.get(work.keys.cells + piece.id);
      const text = texts.find((each) => each === chosen) ?? texts[0];
      const before = mine ? mine.text : starterOf(piece);
      const isNew = digest(text) !== digest(before);
      const edits = mine?.edits ?? [];
      const others = theirs.flatMap((each) => [...each.edits, found(each.text)]).filter((each) => each.text !== starterOf(piece));
      // A text that stays keeps its sitting, and so can still be moved with it.
      const [past, now] = isNew ? [edits, [found(text)]] : [edits.slice(0, -1), edits.slice(-1)];
      const all = [...withOthers(past, others.filter((each) => digest(each.text) !== digest(text))), ...now];
      if (isNew || !mine) work.write(piece.id, text ?? piece.source, piece.original);
      const lineage = texts.length > 1 ? { clock: tick(clock, work.student.sitting?.writer ?? "0") } : { clock, made };
      if (all.length || Object.keys(clock).length) work.setHistory(piece.id, text, lineage, all);
      if (isNew) changed++;
      return { ...piece, deleted: text === null };
    });
    work.arrange(placesOf(layout), this.order);
    return changed;
  }
}

/** A file may have lost some of the book's cells, and the others are placed by them. @param {Cells} theirs @param {Cells} layout */
function withEvery(theirs, layout) {
  const given = layout.filter(({ own }) => !own);
  return woven(given, theirs);
}
