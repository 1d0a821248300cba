// The cells on a page, in order, and the adding, moving and deleting of the student's own.

import { Cell } from "./cell.js";
import { button, make, quiet } from "./dom.js";
import { newId } from "./hash.js";
import { tick } from "./kept/history.js";
import { STAMP } from "./origin.js";
import { renderStored } from "./output.js";
import { allPieces, forPython, pieces, placesOf, textOf } from "./pieces.js";
import { Session } from "./session.js";
import { TextCell } from "./text.js";

/** @import { Work } from "./kept/work.js" */
/** @import { Kind, NotebookFile, Piece } from "./notebook" */
/** @import { Site } from "./site.js" */

export class Sheet {
  /** @type {Map<string, Cell | TextCell>} */
  #views = new Map();
  /** @type {(() => void)[]} */
  #undoing = [];
  #undo = make("div", { className: "live-undo", role: "status" });
  top = make("div");
  foot = make("div");

  /**
   * @param {NotebookFile} base @param {Work} work @param {Site} site
   * @param {Map<string, HTMLElement> | null} printed the book's code cells by id, or null if the page has no text of its own
   * @param {boolean} isFixed whether it is only to be read and run
   */
  constructor(base, work, site, printed, isFixed = false) {
    this.isFixed = isFixed;
    this.base = base;
    this.work = work;
    this.site = site;
    this.printed = printed;
    this.session = new Session(site.folder, () => forPython(this.base, this.work));
    this.session.addEventListener("asked", () => work.about.unrun && work.note({ unrun: false }));
    addEventListener("keydown", (event) => this.#undoKey(event), { capture: true });
  }

  pieces() {
    return pieces(this.base, this.work);
  }

  /** Make the page match what is saved. */
  arrange() {
    const all = this.pieces();
    const present = new Set(all.map(({ id }) => id));
    for (const [id, view] of this.#views) {
      if (present.has(id)) continue;
      if (view instanceof Cell) view.close();
      view.element.remove();
      this.#views.delete(id);
    }
    // Each new editor has the page laid out, which is quick only while nothing there has changed.
    const code = all.filter(({ id, kind }) => kind === "code" && id !== STAMP);
    const made = code.map((piece, place) => !this.#views.has(piece.id) && this.#make(piece, place + 1));
    for (const view of made) if (view instanceof Cell) view.show();
    /** The element to go after, or null if the book's prose comes between. @type {Element | null} */
    let previous = this.top;
    for (const [place, piece] of all.entries()) {
      if (piece.id === STAMP) continue;
      if (this.printed && !piece.own && piece.kind !== "code") {
        previous = null;
        continue;
      }
      const { element } = this.#views.get(piece.id) ?? this.#make(piece);
      if (piece.own || !this.printed) this.#put(element, previous, previous ? [] : all.slice(place));
      previous = element;
    }
    this.session.cells = all.map(({ id }) => this.#views.get(id)).filter((view) => view instanceof Cell);
    this.session.dispatchEvent(new Event("edited"));
  }

  /** Another tab has saved something. @param {string | null} key */
  hear(key) {
    const { cells, history, added, notebook } = this.work.keys;
    if (key === notebook) return location.reload();
    if (key === null || key === added) this.arrange();
    for (const [id, view] of this.#views) if ([null, cells + id, history + id].includes(key)) view.load();
  }

  /** @param {Kind} kind @param {string} [below] a cell's id; by default the last */
  add(kind, below) {
    const id = `mine-${newId()}`;
    this.#change((all) => {
      const place = below ? all.findIndex((each) => each.id === below) + 1 : all.length;
      all.splice(place, 0, { id, kind, source: "", original: "", own: true });
    });
    this.#views.get(id)?.reveal();
  }

  /** The deleted cells that had something in them. */
  deleted() {
    return allPieces(this.base, this.work).filter((each) => each.deleted && each.source.trim());
  }

  /** @param {string[]} ids */
  bringBack(ids) {
    this.#change((all) => all.forEach((each) => (each.deleted &&= !ids.includes(each.id))));
    this.#views.get(ids[0])?.reveal();
  }

  /** @param {Element} element @param {Element | null} previous @param {Piece[]} below */
  #put(element, previous, below) {
    if (previous) {
      const next = previous.nextElementSibling;
      if ((next === this.#undo ? next.nextElementSibling : next) !== element) previous.after(element);
      return;
    }
    const next = this.printed?.get(below.find((each) => !each.own && each.kind === "code")?.id ?? "") ?? this.foot;
    /** @type {Element} */
    let first = next;
    while (first !== element && first.previousElementSibling?.matches(".live-own, .live-undo")) first = first.previousElementSibling;
    if (first !== element) next.before(element);
  }

  /** @param {Piece} piece @param {number} number among the code cells */
  #make(piece, number = 0) {
    const { id, own, kind } = piece;
    const controls = [quiet("Add cell", () => this.add("code", id))];
    if (own) {
      controls.push(quiet("Add text", () => this.add("markdown", id)));
      for (const [text, way] of /** @type {const} */ ([["Move up", -1], ["Move down", 1]])) {
        const mover = quiet(text, () => (this.#move(id, way), mover.focus()));
        controls.push(mover);
      }
      controls.push(quiet("Delete", () => this.#delete(id)));
    }
    const offered = this.isFixed ? [] : controls;
    const view = kind === "code" ? new Cell(this.printed?.get(id) ?? blankCell(piece), piece, number, this, offered) : new TextCell(piece, this, offered);
    view.element.classList.toggle("live-own", own);
    this.#views.set(id, view);
    return view;
  }

  /** @param {(all: Piece[]) => unknown} change */
  #change(change, isMove = false) {
    const { work } = this;
    const all = allPieces(this.base, work);
    const before = new Map(all.map((each) => [each, textOf(each)]));
    change(all);
    work.arrange(placesOf(all), isMove ? tick(work.order, work.student.sitting?.writer ?? "0") : work.order);
    for (const [piece, text] of before) if (text !== textOf(piece)) work.edit(piece, text, textOf(piece));
    this.work.note({ edited: Date.now() });
    this.#undo.remove();
    this.arrange();
  }

  /** Says whether there was anywhere to go. @param {string} id @param {1 | -1} way */
  #shift(id, way) {
    let moved = false;
    this.#change((all) => {
      const from = all.findIndex((each) => each.id === id);
      let to = from + way;
      while (all[to]?.deleted) to += way;
      if ((moved = from >= 0 && to in all)) all.splice(to, 0, ...all.splice(from, 1));
    }, true);
    return moved;
  }

  /** @param {string} id @param {1 | -1} way */
  #move(id, way) {
    if (!this.#shift(id, way)) return;
    this.#offerUndo("Cell moved.", () => (this.#shift(id, way === 1 ? -1 : 1), this.#views.get(id)?.reveal()));
    this.#views.get(id)?.element.after(this.#undo);
  }

  /** @param {string} id */
  #delete(id) {
    const gap = make("div");
    this.#views.get(id)?.element.before(gap);
    this.#change((all) => all.forEach((each) => (each.deleted ||= each.id === id)));
    const undo = this.#offerUndo("Cell deleted.", () => this.bringBack([id]));
    gap.replaceWith(this.#undo);
    undo.focus();
  }

  /** @param {string} words @param {() => void} undo */
  #offerUndo(words, undo) {
    this.#undoing.push(undo);
    const offer = button("Undo", () => this.#undoing.pop()?.());
    this.#undo.replaceChildren(words, offer);
    return offer;
  }

  /** Outside an editor, Ctrl+Z undoes a move or a deletion. @param {KeyboardEvent} event */
  #undoKey({ key, ctrlKey, metaKey, shiftKey, target }) {
    const isTyping = target instanceof Element && target.closest(".cm-editor, input, textarea, dialog");
    if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) this.#undoing.pop()?.();
  }
}

/** @param {Piece} piece */
function blankCell({ stored }) {
  const input = make("div", { className: "cell_input docutils container" });
  const outputs = make("div", { className: "cell_output docutils container" }, ...(stored?.outputs ?? []).map(renderStored));
  const isFolded = stored?.metadata.jupyter?.source_hidden;
  const shown = isFolded ? make("details", { className: "live-folded" }, make("summary", {}, "Show the code"), input) : input;
  return make("div", { className: "cell docutils container" }, shown, outputs);
}
