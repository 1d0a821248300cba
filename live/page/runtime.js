// What a worker needs to start Python. It is fetched once, however many workers a page starts.

import { download, joined } from "./downloads.js";
import { once } from "./waiting.js";

/** @import { Runtime } from "../messages" */

/** @type {Set<(share: number) => void>} */
const waiting = new Set();

/** @type {() => Promise<Runtime>} */
const load = once(async () => {
  const tellAll = (/** @type {number} */ share) => waiting.forEach((progress) => progress(share));
  const [wasm, stdlib, glue, ...packages] = await download(["wasm", "stdlib", "glue", "libraries", "cardlab", "exercises"], tellAll);
  return { wasm: await WebAssembly.compile(wasm), stdlib, glue, packages: joined(packages) };
});

/** After a failure, the next call tries again. @param {(share: number) => void} progress */
export function runtime(progress) {
  waiting.add(progress);
  return load().finally(() => waiting.delete(progress));
}
