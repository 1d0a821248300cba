// Work that was done under the wrong name goes to the right one.

import { digest, tick } from "../kept/history.js";
import { NAME_CELL } from "../kept/names.js";
import { found } from "../kept/work.js";
import { NO_CELLS, placesOf } from "../pieces.js";
import { asComing, Merge } from "./merging.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Work } from "../kept/work.js" */
/** @import { Book, Edit, Text } from "../notebook" */
/** @import { Choices } from "./merging.js" */
/** @typedef {{work: Work, title: string, id: string, from: number, before: Text, last: Edit, isLikely: boolean}} Change one visit to a cell, `from` that place in its history */

const MOST_LISTED = 60;

/** @param {Work} work @param {Book} book */
const baseOf = (work, book) => work.shelved?.notebook ?? book[work.page]?.notebook ?? NO_CELLS;
/** @param {Work} work @param {Book} book */
export const titleOf = (work, book) => work.shelved?.title ?? book[work.page]?.title ?? work.page;

/**
 * The visits to each cell in its latest sitting, latest first. Some are `isLikely` to be by whoever is here now:
 * all of this sitting's or, if the student said in it that they were here, those since a sign of somebody else.
 * @param {Student} student @param {Book} book @param {number} [since] when they sat down, if that is known @returns {Change[]}
 */
export function changesOf(student, book, since) {
  const { sitting } = student;
  const cells = student.everything().flatMap((work) => work.remembered().map((id) => ({ work, id, edits: work.edits(id) })));
  const typed = cells.filter(({ id }) => id !== NAME_CELL);
  const resumed = sitting?.resumed ?? 0;
  /** Work was wiped out, or was changed after a pause. @type {(edit: Edit, place: number, all: Edit[]) => number[]} */
  const sign = ({ sitting: id, at, isOver }, place, all) => {
    if (id !== sitting?.id || at < resumed) return [];
    return resumed && place && all[place - 1].at < resumed ? [resumed] : isOver ? [at] : [];
  };
  const start = since ?? (sitting?.isConfirmed ? Math.min(sitting.doubted, ...typed.flatMap(({ edits }) => edits.flatMap(sign))) : -Infinity);
  const changes = typed.flatMap(({ work, id, edits }) => {
    const latest = edits.at(-1)?.sitting;
    const first = 1 + edits.findLastIndex((each) => each.sitting !== latest);
    return (latest ? edits.slice(first) : []).map((last, place) => {
      const [from, isLikely] = [first + place, latest === sitting?.id && last.at >= start];
      return { work, title: titleOf(work, book), id, from, before: edits[from - 1]?.text ?? work.read(id)?.original ?? "", last, isLikely };
    });
  });
  changes.sort((a, b) => Number(b.isLikely) - Number(a.isLikely) || b.last.at - a.last.at || b.from - a.from);
  return changes.filter(({ isLikely }, place) => isLikely || place < MOST_LISTED);
}

/** Some changes, or all of a student's work, on the way to another student. */
export class Move {
  /** @param {Student} from @param {Student} to @param {Book} book @param {Change[] | "all"} what */
  constructor(from, to, book, what) {
    this.from = from;
    this.to = to;
    this.book = book;
    this.what = what;
  }

  #pages() {
    const { from, to, book, what } = this;
    const works = what === "all" ? from.everything() : [...new Set(what.map(({ work }) => work.page))].map((page) => from.work(page));
    return works.map((work) => {
      const changes = what === "all" ? null : new Map(what.filter((each) => each.work.page === work.page).toSorted((a, b) => b.from - a.from).map((each) => [each.id, each]));
      const whole = asComing(baseOf(work, book), work);
      const cells = whole.cells.flatMap((cell) => {
        if (!changes) return [cell];
        const change = changes.get(cell.id);
        const edits = change ? cell.edits.slice(change.from) : [];
        const source = edits.findLast(({ text }) => text !== null)?.text;
        if (typeof source !== "string") return cell.own ? [] : [{ ...cell, text: cell.original, clock: {}, made: undefined, edits: [] }];
        // Its clock has counted the other student's edits, so it starts again.
        return [{ ...cell, source, original: cell.own ? "" : cell.original, clock: tick({}, `x${digest(cell.text)}`), made: undefined, edits }];
      });
      // Their own cells are none of the other student's business.
      const own = new Set(changes ? whole.cells.flatMap((cell) => (cell.own ? [cell.id] : [])) : []);
      const shelved = work.shelved && { ...work.shelved, notebook: { ...work.shelved.notebook, cells: work.shelved.notebook.cells.filter(({ id }) => !own.has(id)) } };
      const target = to.work(work.page);
      const merge = () => new Merge(target, target.shelved?.notebook ?? shelved?.notebook ?? baseOf(work, book), titleOf(work, book), [{ cells, order: changes ? {} : whole.order }]);
      return { work, target, shelved, changes, whole, merge };
    });
  }

  get clashes() {
    return this.#pages().flatMap(({ merge }) => merge().clashes);
  }

  /** @param {Choices} choices */
  apply(choices) {
    const { from, to, what } = this;
    for (const { work, target, shelved, changes, whole, merge } of this.#pages()) {
      if (shelved && !target.shelved) [target.shelved, target.added] = [shelved, changes ? [] : work.added];
      merge().apply(choices);
      target.note({ unrun: target.about.unrun || work.about.unrun, ...(!changes && { guesses: { ...work.about.guesses, ...target.about.guesses } }) });
      if (changes) work.added = placesOf(whole.cells.filter(isPlaced(work, this.book)).map((cell) => this.#giveBack(work, cell, changes.get(cell.id))));
    }
    if (what === "all") to.addIds(from.ids);
  }

  /** A cell goes back to what it held before. @param {Work} work @param {ReturnType<typeof asComing>["cells"][number]} cell @param {Change} [change] */
  #giveBack(work, cell, change) {
    if (!change) return cell;
    const [before, moved] = [cell.edits.slice(0, change.from), cell.edits.slice(change.from)];
    const text = before.length ? before[before.length - 1].text : cell.own && !cell.original ? null : cell.original;
    // Where it is less sure who typed what, both students keep it.
    const { isConfirmed, resumed } = this.from.sitting ?? {};
    const isSure = change.isLikely && !isConfirmed && !resumed;
    const edits = isSure ? before : [...before, ...moved.map((each) => ({ ...found(each.text), at: each.at })), found(text)];
    if (!isSure) work.note({ news: `${this.to.name || "Another student"} took back what they had typed here. If any of it was yours, it is under the cell's History.` });
    work.write(cell.id, text ?? cell.original, cell.original);
    work.setHistory(cell.id, text, { clock: tick(cell.clock, this.from.sitting?.writer ?? "0") }, edits);
    return { ...cell, deleted: text === null };
  }
}

/** @param {Work} work @param {Book} book */
function isPlaced(work, book) {
  const ids = new Set([...baseOf(work, book).cells, ...work.added].map(({ id }) => id));
  return (/** @type {{id: string}} */ { id }) => ids.has(id);
}
