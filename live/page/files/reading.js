// A stranger's file becomes notebooks of a known shape, or is refused with the reason.

import { unzipSync } from "fflate";
import { hash } from "../hash.js";
import { readOrigin } from "../origin.js";
import { Refusal } from "../refusal.js";

/** @import { FileCell, NotebookFile } from "../notebook" */
/** @typedef {{name: string, file: NotebookFile}} Found */

export const MOST_BYTES = 30_000_000;
const MOST_CELLS = 2000;
const MOST_NOTEBOOKS = 200;
export const TOO_BIG = "It is bigger than 30 MB, which is the limit. In Jupyter, clear its outputs and save it again.";
const NEWER = "It was made by a newer edition of the book, or of Jupyter. Reload this page, or open it where it was made.";
const NOT_A_NOTEBOOK = "It is not a notebook. Choose a file that ends in .ipynb or .py, or the .zip from Save all my work.";
const VALID_ID = /^[\w-]{1,64}$/;

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const marks = { "255,254": "utf-16le", "254,255": "utf-16be" };
  const marked = /** @type {Record<string, string>} */ (marks)[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? (bytes[1] === 0 && bytes[3] === 0 ? "utf-16le" : "utf-8"), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {unknown} value @returns {Record<string, any>} */
const table = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});

/** @param {any} stored @param {number} place @param {Set<string>} taken @returns {FileCell} */
function cellOf(stored, place, taken) {
  const lines = [stored?.source ?? stored?.input ?? ""].flat();
  if (typeof stored?.cell_type !== "string" || lines.some((line) => typeof line !== "string")) throw new Refusal(`Its cell number ${place + 1} is damaged.`);
  const source = lines.join("").replace(/\r\n?/g, "\n");
  const metadata = { ...table(stored.metadata) };
  if (!Array.isArray(metadata.tags) || metadata.tags.some((tag) => typeof tag !== "string")) delete metadata.tags;
  // Colab keeps a cell's id among its metadata. A made-up one is the same each time that the file is opened.
  let id = [stored.id, metadata.id].find((each) => typeof each === "string" && VALID_ID.test(each) && !taken.has(each));
  for (let tries = 0; !id || taken.has(id); tries++) id = `cell-${hash(`${tries} ${source}`)}-${tries && place}`;
  taken.add(id);
  if (stored.cell_type === "code") {
    const outputs = Array.isArray(stored.outputs) && !("input" in stored) ? stored.outputs : [];
    return { id, cell_type: "code", source, metadata, outputs, execution_count: null };
  }
  const attachments = stored.attachments && { attachments: table(stored.attachments) };
  return { id, cell_type: stored.cell_type === "raw" ? "raw" : "markdown", source, metadata, ...attachments };
}

/** Python writes NaN and Infinity, which JSON lacks. @param {string} text */
function parseAsPythonWrites(text) {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g, (_, string) => string ?? "null"));
  }
}

/** @param {string} name @param {string} text @returns {any} */
function parse(name, text) {
  if (!text.trim()) throw new Refusal("It is empty.");
  if (/\.py$/i.test(name) && !text.includes("\0")) return { cells: [{ cell_type: "code", source: text }] };
  if (!text.trimStart().startsWith("{")) throw new Refusal(NOT_A_NOTEBOOK);
  try {
    const parsed = parseAsPythonWrites(text);
    JSON.stringify(parsed); // which fails if it is nested too deeply to be kept
    return parsed;
  } catch {
    throw new Refusal("It is damaged, or was cut short. Download it again.");
  }
}

/** @param {string} name @param {Uint8Array} bytes @returns {Found} */
function notebookIn(name, bytes) {
  const parsed = parse(name, decode(bytes));
  const metadata = table(parsed.metadata);
  if (parsed.nbformat > 4 || table(metadata.cardlab).format > 1) throw new Refusal(NEWER);
  const stored = parsed.cells ?? parsed.worksheets?.[0]?.cells;
  if (!Array.isArray(stored)) throw new Refusal(NOT_A_NOTEBOOK);
  if (stored.length > MOST_CELLS) throw new Refusal(`It has more than ${MOST_CELLS.toLocaleString("en")} cells, which is the limit.`);
  const taken = new Set();
  const cells = stored.map((cell, place) => cellOf(cell, place, taken));
  const title = name.replace(/^.*\//, "").replace(/( ?\(\d+\))?\.(ipynb|py)(\.\w+)?$/i, "");
  const file = { cells, metadata: { ...metadata, cardlab: table(metadata.cardlab) }, nbformat: 4, nbformat_minor: 5 };
  readOrigin(file);
  return { name: title, file };
}

/** @param {Uint8Array} bytes */
function unzip(bytes) {
  let [count, size] = [0, 0];
  /** @param {import("fflate").UnzipFileInfo} entry */
  function filter({ name, originalSize }) {
    if (!/(\.ipynb|cardlab-work\.json)$/i.test(name) || /(^|\/)(\.|__MACOSX)/.test(name)) return false;
    if (++count > MOST_NOTEBOOKS) throw new Refusal(`It holds more than ${MOST_NOTEBOOKS} notebooks, which is the limit.`);
    if ((size += originalSize) > MOST_BYTES) throw new Refusal(TOO_BIG);
    return true;
  }
  try {
    return Object.entries(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("It is damaged, or was cut short. Download it again.");
  }
}

/**
 * The notebooks in a file, and the name of the student who saved them all.
 * @param {string} name @param {Uint8Array} bytes @returns {{found: Found[], student?: unknown}}
 */
export function read(name, bytes) {
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8;
  /** @type {ReturnType<typeof read>} */
  const result = { found: [] };
  const entries = isZip ? unzip(bytes) : [/** @type {const} */ ([name, bytes])];
  if (!entries.length) throw new Refusal(`${name} cannot be used. ${NOT_A_NOTEBOOK}`);
  for (const [path, content] of entries) {
    try {
      if (path.endsWith("cardlab-work.json")) {
        const about = parse(path, decode(content));
        if (about.format > 1) throw new Refusal(NEWER);
        result.student = about.student;
      } else {
        result.found.push(notebookIn(path, content));
      }
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`${path} cannot be used. ${error.message}`) : error;
    }
  }
  return result;
}
