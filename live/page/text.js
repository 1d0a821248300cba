// A cell of prose that is not the book's: in an opened notebook, or added by the student.

import { withAttachments } from "./attachments.js";
import { button, make, quiet } from "./dom.js";
import { makeEditor } from "./editor.js";
import { showHistory } from "./history.js";
import { safe } from "./safe.js";

/** @import { Piece } from "./notebook" */
/** @import { Sheet } from "./sheet.js" */

export class TextCell {
  #shown = make("div", { className: "live-prose" });
  #box = make("div", { className: "cell_input", hidden: true });
  #toggle = button("Edit", () => (this.#box.hidden ? this.reveal() : this.#finish()));
  #back = quiet("History", () => showHistory(this.sheet.work.earlier(this.piece, this.#source), (text) => this.#bringBack(text)));
  /** @type {ReturnType<typeof makeEditor> | null} */
  #editor = null;
  #source = "";

  /** @param {Piece} piece @param {Sheet} sheet @param {Node[]} controls */
  constructor(piece, sheet, controls) {
    this.piece = piece;
    this.sheet = sheet;
    this.element = make("div", { className: "live-text", id: `cell-${piece.id}` }, this.#shown);
    const isAnswer = piece.stored?.metadata.tags?.includes("written");
    if ((piece.own || isAnswer) && !sheet.isFixed) {
      this.element.append(this.#box, make("div", { className: "live-controls" }, this.#toggle, this.#back, ...controls));
      this.element.addEventListener("keydown", (event) => event.stopPropagation());
      this.element.addEventListener("focusout", () => sheet.work.finishEdit(piece.id));
      this.#shown.ondblclick = () => this.reveal();
    }
    this.element.classList.toggle("live-answer", Boolean(isAnswer));
    this.load();
  }

  load() {
    this.#source = this.sheet.work.read(this.piece.id)?.source ?? this.piece.original;
    if (this.#editor && this.#editor.source !== this.#source) this.#editor.open(this.#source);
    this.#draw();
  }

  reveal() {
    this.#editor ??= makeEditor({
      parent: this.#box,
      source: this.#source,
      label: "Text, in Markdown",
      onRun: () => this.#finish(),
      onChange: () => this.#save(this.#editor?.source ?? ""),
    });
    this.#setEditing(true);
    // The words that say where to write are there to be typed over.
    this.#editor.focus(!this.piece.own && this.#source === this.piece.original && /^\*Double-click here/.test(this.#source));
  }

  #finish() {
    this.#draw();
    this.#setEditing(false);
    this.#toggle.focus();
  }

  /** @param {boolean} editing */
  #setEditing(editing) {
    this.#box.hidden = !editing;
    this.#shown.hidden = editing;
    this.#toggle.textContent = editing ? "Done" : "Edit";
  }

  /** @param {string} source */
  #save(source) {
    this.sheet.work.edit(this.piece, this.#source, source);
    this.#source = source;
    this.#offerBack();
    this.sheet.session.dispatchEvent(new Event("edited"));
  }

  #offerBack() {
    this.#back.hidden = !this.sheet.work.earlier(this.piece, this.#source).length;
  }

  /** @param {string} text */
  #bringBack(text) {
    this.reveal();
    this.#editor?.replace(text);
    this.sheet.work.finishEdit(this.piece.id);
  }

  async #draw() {
    this.#offerBack();
    const source = this.#source;
    this.#shown.replaceChildren(make("pre", {}, source));
    if (this.piece.kind === "raw") return;
    const markdown = await this.sheet.site.markdown().catch(() => null);
    if (!markdown || source !== this.#source) return;
    try {
      this.#shown.replaceChildren(safe(markdown.toHtml(withAttachments(source, this.piece.stored?.attachments)), { prose: true }));
    } catch {
      return; // nested too deeply, so it stays as plain text
    }
    if (this.piece.id === "opening") this.#shown.querySelector("details.how")?.removeAttribute("open");
    for (const link of this.#shown.querySelectorAll("a")) this.#mend(link);
  }

  /** A link to a notebook on this site opens it. @param {HTMLAnchorElement} link */
  #mend(link) {
    const { root } = this.sheet.site;
    if (link.origin !== location.origin || !link.pathname.endsWith(".ipynb")) return;
    const isBooks = /^(book|exercises)\//.test(link.href.slice(root.href.length));
    if (isBooks) link.pathname = link.pathname.replace(/ipynb$/, "html");
    else link.href = `${this.sheet.site.address("book/workbench")}?open=${encodeURIComponent(link.href)}`;
  }
}
