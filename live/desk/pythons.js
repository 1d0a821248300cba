// The desk's Pythons: an office that lasts, and fresh ones for anything that runs someone's code.

import { download, joined } from "../page/downloads.js";
import { Refusal } from "../page/refusal.js";
import { once } from "../page/waiting.js";
import { Sandbox } from "./sandbox/sandbox.js";

/** @import { Packages, Placed, Requests, Runtime, SettingRequests } from "./messages" */

const PARTS = /** @type {const} */ (["libraries", "cardlab", "exercises", "desk"]);
const NOT_FETCHED = "Python could not be fetched. Check your connection, and try again.";
const ENDLESS = "The exercise file's own code never ends, crashes Python or uses up the memory. Look at its answers, its cases and its setup.";

/** @param {string | Uint8Array} said */
function resultOf(said) {
  if (typeof said !== "string") return said;
  const { result, refusal } = JSON.parse(said);
  if (refusal) throw new Refusal(String(refusal));
  return result;
}

/** The parts are one zip, in which the others keep their places. @param {Uint8Array<ArrayBuffer>[]} parts @returns {Promise<Packages>} */
async function asBuilt(parts) {
  return { whole: joined(parts), withoutAnswers: joined(parts.map((part, place) => (PARTS[place] === "exercises" ? new Uint8Array(part.length) : part))) };
}

export class Pythons {
  /** @param {URL} folder of the scripts */
  constructor(folder, packagesFrom = asBuilt) {
    this.folder = folder;
    this.packagesFrom = packagesFrom;
  }

  /** @param {string} name */
  async #script(name) {
    const response = await fetch(new URL(name, this.folder)).catch(() => null);
    const text = response?.ok && (await response.text().catch(() => null));
    if (!text) throw new Refusal(NOT_FETCHED);
    return text;
  }

  #pyodide = once(() => download(["wasm", "stdlib", "glue"]));
  #packages = once(() => download([...PARTS]));

  #downloads = once(async () => {
    const large = Promise.all([this.#pyodide(), this.#packages()]).catch(() => Promise.reject(new Refusal(NOT_FETCHED)));
    const [frame, worker, [[wasm, stdlib, glue], packages]] = await Promise.all([this.#script("desk-frame.js"), this.#script("desk-worker.js"), large]);
    const { whole, withoutAnswers } = await this.packagesFrom(packages);
    /** @type {Runtime} */
    const runtime = { script: new TextDecoder().decode(glue) + worker, wasm, stdlib, packages: whole };
    return { frame, runtime, forStudents: { ...runtime, packages: withoutAnswers } };
  });

  #office = once(() => this.sandbox(true));

  #snapshot = once(async () => {
    const { frame, forStudents } = await this.#downloads();
    const sandbox = new Sandbox(frame, forStudents);
    // It is left open, so that the browser keeps the machine code that it has made of Pyodide.
    const { said } = await sandbox.run({ module: "snapshot", text: "" }).catch((error) => (sandbox.close(), Promise.reject(error)));
    return /** @type {Uint8Array} */ (said);
  });

  /** Start while the teacher is still choosing files. A failure is reported when it matters. */
  warmUp = once(() => this.ask("overview", {}).catch(() => {}));

  /** A sandbox whose every task gets a fresh Python. Close it afterwards. */
  async sandbox(withAnswers = false) {
    const [{ frame, runtime, forStudents }, snapshot] = await Promise.all([this.#downloads(), this.#snapshot()]);
    return new Sandbox(frame, { ...(withAnswers ? runtime : forStudents), snapshot });
  }

  /**
   * The office answers in the order in which it is asked.
   * @template {keyof Requests} Type
   * @param {Type} type @param {Requests[Type][0] & {files?: Record<string, Placed[]>}} fields
   * @returns {Promise<Requests[Type][1]>}
   */
  async ask(type, fields) {
    /** @type {Blob[]} */
    const files = [];
    const describe = (/** @type {Placed} */ { path, file }) => [files.push(file) - 1, path, file.size, (file.lastModified ?? 0) / 1000];
    const listed = fields.files && Object.fromEntries(Object.entries(fields.files).map(([role, each]) => [role, each.map(describe)]));
    const text = JSON.stringify({ type, ...fields, files: listed });
    return resultOf((await (await this.#office()).run({ module: "office", text, files })).said);
  }

  /**
   * For an exercise file, whose code may loop like anyone's.
   * @template {keyof SettingRequests} Type
   * @param {Type} type @param {SettingRequests[Type][0]} fields @param {AbortSignal} signal @param {Blob[]} files
   * @returns {Promise<SettingRequests[Type][1]>}
   */
  async set(type, fields, signal, files = []) {
    const sandbox = await this.sandbox(true);
    signal.addEventListener("abort", () => sandbox.close());
    if (signal.aborted) sandbox.close();
    const { said } = await sandbox.run({ module: "setting", text: JSON.stringify({ type, ...fields }), files }).finally(() => sandbox.close());
    if (!said) throw new Refusal(ENDLESS);
    return resultOf(said);
  }
}
