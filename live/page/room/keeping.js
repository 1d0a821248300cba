// Keeps one student's work the same here and in the room, by the merge that an opened file goes through.

import { Arrivals } from "../files/arrivals.js";
import { askWhich } from "../files/questions.js";
import { read } from "../files/reading.js";
import { asFile, NO_CELLS, withHistory } from "../pieces.js";
import { emptyShelf, renew } from "../workbench/shelf.js";
import { Trouble } from "./asking.js";

/** @import { Choices, Clash } from "../files/merging.js" */
/** @import { Student } from "../kept/student.js" */
/** @import { Work } from "../kept/work.js" */
/** @import { Book, NotebookFile } from "../notebook" */
/** @import { Ask, News } from "./messages" */
/** @typedef {{revision?: number, state?: string, isDeleted?: boolean, isWanted?: boolean}} Sent the last that the room is known to have, and whether a hand-in is waiting */

/** @param {Work} work */
const lastChangeTo = (work) => `,${work.about.edited},${work.shelved?.title}`;
/** Changes whenever the work, its clocks or its title do. @param {Work} work */
const stateOf = (work) => work.fingerprint + lastChangeTo(work);
/** @param {string} notebook */
const fileIn = (notebook) => read("notebook.ipynb", new TextEncoder().encode(notebook)).found[0].file;

/** A cell that nobody has touched is as it is given today, or an old prompt would pass for work. @param {NotebookFile} file @param {NotebookFile} base */
function asGivenNow(file, base) {
  const given = new Map(base.cells.map((cell) => [cell.id, cell]));
  const touched = file.metadata.cardlab.origin?.cells ?? {};
  return { ...file, cells: file.cells.flatMap((cell) => (Object.hasOwn(touched, cell.id) ? cell : (given.get(cell.id) ?? []))) };
}

export class Keeping extends EventTarget {
  /** Pages that this tab has seen to hold all that the room has. A browser may have lost some since. @type {Set<string>} */
  #whole = new Set();
  /** @type {Choices} */
  #choices = new Map();
  /** By page, the cells that have changed both here and on another computer. @type {Map<string, Clash[]>} */
  clashes = new Map();
  /** By page, why the room will not take it in that state. @type {Map<string, {state: string, words: string}>} */
  refusals = new Map();
  /** By page, why its last hand-in was not taken. @type {Map<string, string>} */
  rejections = new Map();
  /** Once the student has gone, a clash keeps the text that is here, and the other goes into its history. */
  cannotAsk = false;
  /** The page that this tab shows. */
  open = "";

  /** Sends "merged" and "renewed", with the page. @param {Student} student @param {string} mark @param {Ask} ask @param {Book} book @param {string} edition */
  constructor(student, mark, ask, book, edition) {
    super();
    this.student = student;
    this.prefix = `${student.prefix("-room")}${mark} `;
    this.ask = ask;
    this.book = book;
    this.edition = edition;
  }

  /** @param {string} page @returns {Sent} */
  sent(page) {
    return this.student.store.get(this.prefix + page) ?? {};
  }

  /** @param {string} page @param {Sent} changes */
  note(page, changes) {
    this.student.store.set(this.prefix + page, { ...this.sent(page), ...changes });
  }

  get #noted() {
    return this.student.store.keys(this.prefix).map((key) => key.slice(this.prefix.length));
  }

  get revisions() {
    return Object.fromEntries(this.#noted.map((page) => [page, this.sent(page).revision ?? 0]));
  }

  /** The pages that have something here which the room lacks. */
  get unsent() {
    const isUntouchedCopy = (/** @type {Work} */ work) => work.about.edition && !work.about.edited;
    // Reading every cell of a term's work, at every turn, would hold up the keys.
    const isSettled = (/** @type {Work} */ work) => work.page !== this.open && this.#whole.has(work.page) && this.sent(work.page).state?.endsWith(lastChangeTo(work));
    const changed = this.student.everything((work) => !isUntouchedCopy(work) && !isSettled(work)).filter((work) => stateOf(work) !== this.sent(work.page).state);
    return [...new Set([...changed.map(({ page }) => page), ...this.#noted.filter((page) => this.sent(page).isDeleted)])];
  }

  get wanted() {
    return this.#noted.filter((page) => this.sent(page).isWanted);
  }

  /** @param {Work} work */
  #baseOf(work) {
    return work.shelved?.notebook ?? this.book[work.page]?.notebook;
  }

  /** Send what needs no merging. */
  async send() {
    for (const page of this.unsent) if (this.#whole.has(page)) await this.#guarded(page, () => this.#push(page));
  }

  /** @param {News} news */
  async catchUp({ work: revisions, assignments }) {
    for (const { page, title, edition, set_at } of assignments) {
      if (set_at && edition > (this.student.work(page).about.edition ?? 0)) await this.#guarded(page, () => this.#takeCopy(page, title));
    }
    for (const page of new Set([...Object.keys(revisions), ...this.#noted, ...this.unsent])) {
      const { revision, state } = this.sent(page);
      const isKnown = revisions[page] === revision && (this.#whole.has(page) || state === stateOf(this.student.work(page)));
      // A room that has been put back from a backup may lack what it once had.
      if (!revisions[page] && revision) this.note(page, { revision: 0, state: "" });
      if (isKnown || !revisions[page]) this.#whole.add(page);
      else await this.#guarded(page, () => this.#pull(page));
    }
    await this.send();
  }

  /** One page's trouble holds up no other. @param {string} page @param {() => Promise<unknown>} step */
  async #guarded(page, step) {
    const state = stateOf(this.student.work(page));
    if (this.refusals.get(page)?.state === state) return;
    try {
      await step();
      this.refusals.delete(page);
    } catch (error) {
      if (error instanceof Trouble && error.why === "merge") this.#whole.delete(page);
      else if (error instanceof Trouble && (error.isPassing || error.status === 401)) throw error;
      else this.refusals.set(page, { state, words: /** @type {Error} */ (error).message });
    }
  }

  /** @param {string} page @param {string} title */
  async #takeCopy(page, title) {
    const { edition, notebook } = await this.ask("get_copy", { page });
    const [work, file] = [this.student.work(page), fileIn(notebook)];
    if (work.about.edition === edition) return;
    if (work.shelved) renew(work, file);
    else emptyShelf(file).putOn(work, title);
    work.note({ edition });
    this.dispatchEvent(new CustomEvent("renewed", { detail: page }));
  }

  /** @param {string} page */
  async #push(page) {
    const work = this.student.work(page);
    const [{ revision: after = 0, isDeleted }, state] = [this.sent(page), stateOf(work)];
    const notebook = isDeleted && !work.shelved ? "" : JSON.stringify(withHistory(this.#baseOf(work) ?? NO_CELLS, work));
    this.note(page, { revision: await this.ask("save_work", { page, after, notebook }), state, isDeleted: false });
  }

  /** @param {string} page */
  async #pull(page) {
    this.#whole.delete(page);
    const { revision, notebook } = await this.ask("get_work", { page });
    const work = this.student.work(page);
    const { revision: last = 0, isDeleted } = this.sent(page);
    if (isDeleted && revision === last) return void this.#whole.add(page);
    const hasMore = revision < last || (!isDeleted && this.unsent.includes(page));
    if (notebook && !this.#merge(work, fileIn(notebook))) return;
    if (!notebook && !hasMore && work.shelved) {
      work.erase();
      this.dispatchEvent(new CustomEvent("renewed", { detail: page }));
    }
    this.note(page, { revision, state: hasMore ? "" : stateOf(work), isDeleted: false });
    this.#whole.add(page);
  }

  /** Says whether it was done, or must wait for the student. @param {Work} work @param {NotebookFile} file */
  #merge(work, file) {
    const base = this.#baseOf(work);
    file.metadata.cardlab.page = work.page;
    const found = [{ name: "", file: base ? asGivenNow(file, base) : file }];
    const arrivals = new Arrivals({ found, name: this.student.name }, this.book, this.student);
    const { clashes } = arrivals;
    const isChosen = clashes.every(({ key, texts }) => texts.some((text) => text === this.#choices.get(key)));
    if (!isChosen && !this.cannotAsk) return this.clashes.set(work.page, clashes), false;
    // It is their own work, and it is in no file of theirs.
    const { unrun, filed } = work.about;
    arrivals.takeIn(this.#choices, this.edition);
    work.note({ unrun, filed });
    for (const { key } of clashes) this.#choices.delete(key);
    this.clashes.delete(work.page);
    this.dispatchEvent(new CustomEvent("merged", { detail: work.page }));
    return true;
  }

  /** Says whether they chose. */
  async choose() {
    const choices = await askWhich([...this.clashes.values()].flat(), ["On this computer", "From the other computer"]);
    this.#choices = choices ?? new Map();
    return Boolean(choices);
  }

  /** Send each hand-in that is waiting, once its page has all that the room has. Says whether there were any. */
  async handIn() {
    const pages = this.wanted.filter((page) => this.#whole.has(page) || this.refusals.has(page));
    for (const page of pages) {
      const work = this.student.work(page);
      try {
        await this.ask("hand_in", { page, notebook: JSON.stringify(asFile(this.#baseOf(work) ?? NO_CELLS, work)) });
      } catch (error) {
        if (!(error instanceof Trouble) || error.isPassing || error.status === 401) throw error;
        this.rejections.set(page, error.message);
      }
      this.note(page, { isWanted: false });
    }
    return pages.length > 0;
  }
}
