// The exercise file as a table, kept in step with its text.

import { pause } from "../../page/waiting.js";

/** @import { Pythons } from "../pythons.js" */
/** @typedef {(string | number)[]} Path */

/** Sends "set" for a change from the form and then "written", or "outdated" for one to the text, and "read" once that has been read. */
export class ExerciseFile extends EventTarget {
  /** Null while the text is not TOML. @type {any} */
  table = {};
  fault = "";
  /** The changes that the text has still to be given. @type {[Path, unknown][]} */
  #waiting = [];
  #underWay = 0;
  /** The text that `table` and `#waiting` started from. @type {string | null} */
  #known = "";
  /** Resolves when the text has every change. @type {Promise<void>} */
  written = Promise.resolve();

  /** @param {Pythons} pythons @param {{source: string, replace(text: string): void}} editor */
  constructor(pythons, editor) {
    super();
    this.pythons = pythons;
    this.editor = editor;
  }

  /** Whether the form has something that the text has not. */
  get isBehind() {
    return this.#waiting.length + this.#underWay > 0;
  }

  /** Call this when the text has changed. */
  async read() {
    const text = this.editor.source;
    if (text === this.#known) return;
    [this.table, this.#known] = [null, null];
    this.#waiting = [];
    this.dispatchEvent(new Event("outdated"));
    await pause(300);
    if (text !== this.editor.source) return;
    const table = await this.pythons.ask("table", { text }).catch(() => null);
    if (text !== this.editor.source) return;
    [this.table, this.#known] = [table, text];
    this.fault = table ? "" : "The form comes back when the text below has been mended.";
    this.dispatchEvent(new Event("read"));
  }

  /** Null removes what is there. @param {Path} path @param {unknown} value */
  set(path, value) {
    if (!this.table) return;
    const holder = path.slice(0, -1).reduce((each, step) => (each[step] ??= []), this.table);
    const last = path[path.length - 1];
    if (value !== null) holder[last] = structuredClone(value);
    else if (typeof last === "number") holder.splice(last, 1);
    else delete holder[last];
    // Each key press in one box takes the place of the one before.
    const [latest, was] = this.#waiting.at(-1) ?? [];
    if (value !== null && was !== null && String(latest) === String(path)) this.#waiting.pop();
    this.#waiting.push([path, value]);
    this.dispatchEvent(new Event("set"));
    this.written = this.written.then(() => this.#write());
  }

  async #write() {
    const [changes, before] = [this.#waiting.splice(0), this.#known];
    if (!changes.length || before === null) return;
    this.#underWay++;
    try {
      const text = await this.pythons.ask("edit", { text: before, changes, picks: [] });
      if (this.editor.source === before) this.editor.replace((this.#known = text));
      this.dispatchEvent(new Event("written"));
    } catch (error) {
      this.#known = null;
      await this.read();
      this.fault = /** @type {Error} */ (error).message;
      this.dispatchEvent(new Event("read"));
    }
    this.#underWay--;
  }
}
