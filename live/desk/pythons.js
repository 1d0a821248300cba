// The desk's Pythons: an office that lasts, and fresh ones for anything that runs someone's code.

import { download } from "../page/downloads.js";
import { Refusal } from "../page/refusal.js";
import { once } from "../page/waiting.js";
import { Sandbox } from "./sandbox/sandbox.js";

/** @import { Content, Packages, Placed, Requests, Runtime, SettingRequests } from "./messages" */

const PARTS = /** @type {const} */ (["libraries", "cardlab", "exercises", "desk"]);
const NOT_FETCHED = "Python could not be fetched. Check your connection, and try again.";
const ENDLESS = "The exercise file's own code never ends, crashes Python or uses up the memory. Look at its answers, its cases and its setup.";

/** @param {string | Content} said */
function resultOf(said) {
  if (typeof said !== "string") return said;
  const { result, refusal } = JSON.parse(said);
  if (refusal) throw new Refusal(String(refusal));
  return result;
}

/** The parts are one zip, in which the others keep their places. @param {Uint8Array<ArrayBuffer>[]} parts @returns {Promise<Packages>} */
async function asBuilt(parts) {
  return { whole: new Blob(parts), withoutAnswers: new Blob(parts.map((part, place) => (PARTS[place] === "exercises" ? new Uint8Array(part.length) : part))) };
}

/** @param {Sandbox} sandbox @param {"office" | "marking"} module */
const started = (sandbox, module) => sandbox.run({ module, text: "" }).catch((error) => (sandbox.close(), Promise.reject(error)));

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
    const forStudents = { script: new TextDecoder().decode(glue) + worker, wasm: new Blob([wasm]), stdlib: new Blob([stdlib]), packages: withoutAnswers };
    return { frame, forStudents, whole };
  });

  /** Every other Python starts from the snapshot that this one makes as it starts. */
  #office = once(async () => {
    const { frame, forStudents, whole } = await this.#downloads();
    const office = new Sandbox(frame, { ...forStudents, withAnswers: whole });
    const { said } = await started(office, "office");
    return { office, snapshot: /** @type {Blob} */ (said) };
  });

  /** @type {Promise<Sandbox> | null} */
  #spare = null;

  /** Start the office before it is asked anything. A failure is reported when it matters. */
  start() {
    this.#office().catch(() => {});
  }

  /** Start a Python for the first hand-in, while the teacher is still choosing. */
  warmUp() {
    this.#spare ??= this.forMarking();
    this.#spare.catch(() => (this.#spare = null));
  }

  /** A sandbox whose every task gets a fresh Python. Close it afterwards. @param {boolean} withAnswers */
  async #sandbox(withAnswers) {
    const [{ frame, forStudents, whole }, { snapshot }] = await Promise.all([this.#downloads(), this.#office()]);
    return new Sandbox(frame, { ...forStudents, snapshot, ...(withAnswers && { packages: whole }) });
  }

  /** A sandbox for hand-ins, whose first Python has started. Close it afterwards. @returns {Promise<Sandbox>} */
  async forMarking() {
    const spare = this.#spare;
    this.#spare = null;
    if (spare) return spare;
    const sandbox = await this.#sandbox(false);
    await started(sandbox, "marking");
    return sandbox;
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
    return resultOf((await (await this.#office()).office.run({ module: "office", text, files })).said);
  }

  /**
   * For an exercise file, whose code may loop like anyone's.
   * @template {keyof SettingRequests} Type
   * @param {Type} type @param {SettingRequests[Type][0]} fields @param {AbortSignal} signal @param {Blob[]} files
   * @returns {Promise<SettingRequests[Type][1]>}
   */
  async set(type, fields, signal, files = []) {
    const sandbox = await this.#sandbox(true);
    signal.addEventListener("abort", () => sandbox.close());
    if (signal.aborted) sandbox.close();
    const { said } = await sandbox.run({ module: "setting", text: JSON.stringify({ type, ...fields }), files }).finally(() => sandbox.close());
    if (!said) throw new Refusal(ENDLESS);
    return resultOf(said);
  }
}
