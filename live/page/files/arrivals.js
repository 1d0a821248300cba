// Where an opened notebook goes, what it would replace there, and the putting of it there.

import { hash } from "../hash.js";
import { asFile, orphans, pieces, placesOf } from "../pieces.js";
import { shelve, shelveAsNew } from "../workbench/shelf.js";
import { align, pageOf } from "./matching.js";

/** @import { Student } from "../kept/student.js" */
/** @import { Book } from "../notebook" */
/** @import { Found } from "./reading.js" */

/** The same file, or the same worksheet, always goes to the same place on the workbench. @param {Found} found */
function benchPage({ name, file: { cells, metadata } }) {
  if (/^workbench\/[\w-]{1,40}$/.test(metadata.cardlab.page)) return metadata.cardlab.page;
  const marks = cells.flatMap(({ id }) => (/^(answer-|progress$)/.test(id) ? [id] : []));
  const isSolved = cells[0]?.source.startsWith("# Solutions: ");
  const what = metadata.cardlab.worksheet ? [metadata.cardlab.worksheet, marks, isSolved] : [name, cells.map(({ source }) => source)];
  return `workbench/${hash(JSON.stringify(what))}`;
}

export class Arrival {
  /** @param {Found} found @param {Book} book @param {Student} student */
  constructor(found, book, student) {
    const page = pageOf(found.file, book);
    this.file = found.file;
    this.about = found.file.metadata.cardlab;
    this.printed = page ? book[page] : null;
    this.work = student.work(page ?? benchPage(found));
    this.title = this.printed?.title ?? String(this.about.title || found.name || "Notebook");
    this.base = this.printed?.notebook ?? this.work.shelved?.notebook;
    this.pieces = this.printed ? align(found.file, this.printed) : null;
  }

  /** The page's work that the file lacks, unless the file is known to have gone on from it. */
  get wouldReplace() {
    const { work, base } = this;
    if (!base || (work.isDownloaded && this.about.saved > (work.about.filed?.at ?? Infinity))) return [];
    const coming = new Set(this.file.cells.flatMap(({ source, metadata }) => [source.trim(), String(metadata.cardlab?.original ?? "").trim()]));
    return [...pieces(base, work), ...orphans(base, work)].filter(
      ({ id, source, original }) => id !== "student-name" && (!this.printed || source !== original) && !coming.has(source.trim()),
    );
  }

  /** Put the page's work, or else the file, on the workbench. Gives its title. @param {"page" | "file"} which */
  keepCopy(which) {
    const file = which === "page" && this.base ? asFile(this.base, this.work) : this.file;
    const metadata = { ...file.metadata, cardlab: { ...file.metadata.cardlab, copy: true } };
    const { student } = this.work;
    const page = shelveAsNew(student, `${this.title} (${which === "page" ? "as it was here" : "from the file"})`, { ...file, metadata });
    return student.work(page).shelved?.title;
  }

  /** @param {string} edition */
  settle(edition) {
    const { work, about } = this;
    work.note({ unrun: true }); // first, so that no other tab runs it
    if (this.pieces) {
      work.empty();
      for (const { id, source, original } of this.pieces) if (source !== original) work.write(id, source, original);
      work.added = placesOf(this.pieces);
    } else {
      shelve(work, this.title, this.file);
    }
    for (const { id } of this.file.cells) {
      const versions = Object(about.earlier)[id];
      for (const text of Array.isArray(versions) ? versions.slice(0, 5).reverse() : []) work.setAside(id, String(text));
    }
    work.noteFiled(Number(about.saved) || Infinity);
    const statuses = Object.fromEntries(Object.entries(Object(about.marks)).slice(0, 200).map(([name, status]) => [name, String(status)]));
    work.note({ marks: about.marks ? { fingerprint: work.fingerprint, edition, statuses } : undefined });
  }
}
