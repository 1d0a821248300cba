// Where an opened notebook goes, whether it is the student's own, and what it brings.

import { hash } from "../hash.js";
import { caughtUp, digest } from "../kept/history.js";
import { isSameName, NAME_CELL, unsigned } from "../kept/names.js";
import { found, MOST_EDITS, starterOf } from "../kept/work.js";
import { STAMP } from "../origin.js";
import { NO_CELLS } from "../pieces.js";
import { emptyShelf, renew } from "../workbench/shelf.js";
import { align, pageOf } from "./matching.js";
import { Merge } from "./merging.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Book, Coming, NotebookFile, Origin, Piece } from "../notebook" */
/** @import { Choices } from "./merging.js" */
/** @import { Found } from "./reading.js" */
/** @typedef {{found: Found[], name: string, link?: string}} Opened what was chosen, and the name that it is signed with */

/** @param {NotebookFile | undefined} file */
const stampIn = (file) => file?.cells.find(({ id }) => id === STAMP)?.source ?? "";

/** The same file, or the same worksheet, always goes to the same place on the workbench. @param {Found} found */
function benchPage({ name, file }) {
  const { cells, metadata } = file;
  if (/^workbench\/[\w-]{1,40}$/.test(metadata.cardlab.page)) return metadata.cardlab.page;
  const marks = cells.flatMap(({ id }) => (/^(answer-|progress$)/.test(id) ? [id] : []));
  const isSolved = cells[0]?.source.startsWith("# Solutions: ");
  // Next week's quiz may have the same name, and the same names for its questions.
  const what = metadata.cardlab.worksheet ? [metadata.cardlab.worksheet, marks, isSolved, ...(stampIn(file) ? [stampIn(file)] : [])] : [name, cells.map(({ source }) => source)];
  return `workbench/${hash(JSON.stringify(what))}`;
}

/** The student's work on what that link gave before, unless it now gives other questions. @param {Student} student @param {Opened} opened */
function linkedPage(student, { link, found: [{ file }] }) {
  const questions = (/** @type {NotebookFile | undefined} */ each) => [...(stampIn(each).match(/"\w+":"[0-9a-f]{8}"/g) ?? [])];
  const works = link ? student.pages("-notebook").map((page) => student.work(page)) : [];
  return works.find((work) => work.about.link === link && questions(work.shelved?.notebook).some((each) => questions(file).includes(each)))?.page;
}

class Arrival {
  /** @param {Found} each @param {Opened} opened @param {Book} book @param {Student} student */
  constructor(each, opened, book, student) {
    const page = pageOf(each.file, book);
    const printed = page ? book[page] : null;
    this.file = each.file;
    this.about = each.file.metadata.cardlab;
    /** @type {Origin | undefined} */
    this.origin = this.about.origin;
    this.work = student.work(page ?? linkedPage(student, opened) ?? benchPage(each));
    const { shelved } = this.work;
    const known = printed ?? (shelved && { ...shelved, earlier: {} });
    /** What the workbench will keep, if it does not have this notebook yet. */
    this.shelf = known ? null : emptyShelf(each.file);
    const place = known ?? { title: String(this.about.title || each.name || "Notebook"), notebook: this.shelf?.notebook ?? NO_CELLS, earlier: {} };
    this.title = place.title;
    this.base = place.notebook;
    const own = new Set((this.shelf ?? this.work).added.map(({ id }) => id));
    const aligned = align(each.file, place, (id) => own.has(id));
    this.pieces = aligned.map((piece) => (piece.id === NAME_CELL ? { ...piece, source: unsigned(piece.source, opened.name) } : piece));
  }

  /** Whether anybody has typed in it, as far as can be told. A notebook that is new here has only its own word. */
  get hasWork() {
    return !this.shelf && this.pieces.some(({ id, kind, source, original }) => (kind === "code" || id.startsWith("answer-")) && id !== "checks" && digest(source) !== digest(original));
  }

  /** @returns {Coming} */
  get coming() {
    const { origin, work, about } = this;
    const textsIn = (/** @type {string} */ id) => [Object(about.earlier)[id]].flat().filter((each) => typeof each === "string").slice(0, MOST_EDITS).reverse();
    const known = (/** @type {string} */ id) => (origin && Object.hasOwn(origin.cells, id) ? origin.cells[id] : null);
    const cells = this.pieces.map((piece) => {
      const { id, source: text } = piece;
      // With nothing to say where it came from, a text that this cell has had is an old one.
      const isOld = !origin && work.edits(id).some((each) => digest(each.text) === digest(text));
      return { ...piece, text, ...(isOld ? { clock: {} } : caughtUp(known(id), text, starterOf(piece))), edits: textsIn(id).map(found) };
    });
    const present = new Set(cells.map(({ id }) => id));
    const deleted = Object.entries(origin?.cells ?? {}).flatMap(([id, { clock, digest: said }]) => {
      if (said !== digest(null) || present.has(id)) return [];
      const edits = textsIn(id).map(found);
      /** @type {Piece} */
      const piece = { id, kind: "code", source: edits.at(-1)?.text ?? "", original: "", own: true };
      return [{ ...piece, text: null, clock, edits }];
    });
    return { cells: [...cells, ...deleted], order: origin?.order ?? {} };
  }
}

/** Everything that was chosen at once, on its way into one student's work. */
export class Arrivals {
  /** @param {Opened} opened @param {Book} book @param {Student} student */
  constructor(opened, book, student) {
    this.opened = opened;
    this.student = student;
    this.all = opened.found.map((each) => new Arrival(each, opened, book, student));
    this.ids = [...new Set(this.all.flatMap(({ origin }) => origin?.ids ?? []))];
    this.pages = [...new Set(this.all.map(({ work }) => work.page))].map((page) => this.all.filter(({ work }) => work.page === page));
  }

  /** Whether it is this student's, or else a worksheet that is nobody's yet. Anything else is only looked at. */
  get isTheirs() {
    const { student, opened } = this;
    /** @param {Arrival} each */
    function isTheirs({ origin, hasWork }) {
      if (origin) return origin.ids.some((id) => student.ids.includes(id));
      return opened.name ? isSameName(opened.name, student.name) : !hasWork;
    }
    return Boolean(opened.link) || this.all.every(isTheirs);
  }

  #merges() {
    const { link } = this.opened;
    // A link is followed again each lesson, and leads to the work as it was left.
    return this.pages.map((same) => new Merge(same[0].work, same[0].base, same[0].title, link && !same[0].shelf ? [] : same.map((each) => each.coming)));
  }

  get clashes() {
    return this.#merges().flatMap((each) => each.clashes);
  }

  /** Gives how many cells changed. @param {Choices} choices @param {string} edition */
  takeIn(choices, edition) {
    const { student, opened } = this;
    for (const [{ work, title, shelf, file, origin, hasWork }] of this.pages) {
      const before = work.fingerprint;
      if (shelf) shelf.putOn(work, title);
      else if (work.shelved && (opened.link || !(origin || opened.name || hasWork))) renew(work, file);
      if (work.fingerprint !== before) work.note({ unrun: true });
    }
    let changed = 0;
    for (const [place, merge] of this.#merges().entries()) {
      const { work } = merge;
      const [wasEmpty, { unrun }, [{ about, shelf }]] = [work.isEmpty, work.about, this.pages[place]];
      work.note({ unrun: true }); // first, so that no other tab runs it
      const count = merge.apply(choices);
      work.note({ unrun: unrun || count > 0, ...(opened.link && { link: opened.link }) });
      changed += count;
      if (!(wasEmpty || shelf) || this.pages[place].length > 1) continue;
      // The page is now just as the file has it.
      work.noteFiled(Number(about.saved) || 0);
      const statuses = Object.fromEntries(Object.entries(Object(about.marks)).slice(0, 200).map(([name, status]) => [name, String(status)]));
      if (about.marks) work.note({ marks: { fingerprint: work.fingerprint, edition, statuses } });
    }
    if (!opened.name || isSameName(opened.name, student.name) || this.isTheirs) student.addIds(this.ids);
    return changed;
  }
}
