// What a sandbox and its workers need to start Python. It is fetched once, however many workers a page starts.

import { download, joined } from "./downloads.js";
import { once } from "./waiting.js";

/** @import { Program, Runtime } from "../messages" */

const ADDRESS = new URL("worker.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const NO_PROGRAM = "its program did not load";

/** @type {Set<(share: number) => void>} */
const waiting = new Set();

const loadScript = once(async () => {
  const response = await fetch(ADDRESS).catch(() => null);
  // A network's sign-in page would be kept for as long as this page is open.
  if (!response?.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(NO_PROGRAM);
  return response.text();
});

const loadPython = once(async () => {
  const tellAll = (/** @type {number} */ share) => waiting.forEach((progress) => progress(share));
  const [wasm, stdlib, glue, ...packages] = await download(["wasm", "stdlib", "glue", "libraries", "cardlab", "exercises"], tellAll);
  return { wasm, stdlib, glue, packages: joined(packages) };
});

/**
 * After a failure, the next call tries again.
 * @param {(share: number) => void} progress @returns {Promise<{program: Program, runtime: Runtime}>}
 */
export async function load(progress) {
  waiting.add(progress);
  const [script, { wasm, ...runtime }] = await Promise.all([loadScript(), loadPython()]).finally(() => waiting.delete(progress));
  return { program: { script, wasm }, runtime };
}
