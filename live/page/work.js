// The reader's edits, kept in this browser. docs/live.md describes the format.
// Each cell has a key of its own, so two tabs never overwrite each other's other cells.

const PREFIX = "cardlab:";
const VERSION = 1;
const BLOCKED =
  "This browser is not letting the page save your edits, so they will be lost when you leave it. Use Download notebook to keep them.";
const NEWER =
  "Some of your work here was saved by a newer edition of the book. It has been left as it is, and edits to those cells are not saved. Reload the page, or use Download notebook.";

export class Work {
  constructor(page, warn) {
    this.prefix = `${PREFIX}${page}#`;
    this.warn = warn;
    this.#attempt(() => {
      localStorage.setItem("cardlab-probe", "kept");
      if (localStorage.getItem("cardlab-probe") !== "kept") warn(BLOCKED);
      localStorage.removeItem("cardlab-probe");
    });
  }

  /** The saved `{source, original}` of a cell, if there is one that this edition can read. */
  read(id) {
    const record = this.#record(id);
    return record?.version === VERSION && typeof record.source === "string" ? record : null;
  }

  write(id, source, original) {
    if (this.#record(id)?.version > VERSION) return;
    if (source === original) return this.forget(id);
    this.#attempt(() => localStorage.setItem(this.prefix + id, JSON.stringify({ version: VERSION, source, original })));
  }

  forget(id) {
    this.#attempt(() => localStorage.removeItem(this.prefix + id));
  }

  /** The ids of this page's cells that have something saved. */
  ids() {
    return this.#keys(this.prefix).map((key) => key.slice(this.prefix.length)).sort();
  }

  clearWholeBook() {
    for (const key of this.#keys(PREFIX)) localStorage.removeItem(key);
  }

  /** Call `changed` with a cell's id, or with null for all cells, when another tab saves. */
  watch(changed) {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.prefix)) changed(key && key.slice(this.prefix.length));
    });
    addEventListener("pageshow", ({ persisted }) => persisted && changed(null));
  }

  #record(id) {
    const text = this.#attempt(() => localStorage.getItem(this.prefix + id));
    try {
      const record = JSON.parse(text);
      if (record?.version > VERSION) this.warn(NEWER);
      return record;
    } catch {
      return null;
    }
  }

  #keys(prefix) {
    return (this.#attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
  }

  #attempt(step) {
    try {
      return step();
    } catch {
      this.warn(BLOCKED);
      return null;
    }
  }
}
