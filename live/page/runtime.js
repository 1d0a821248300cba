// What a sandbox and its workers need to start Python. It is fetched once, however many workers a page starts.

import { download, joined, sizeOf } from "./downloads.js";
import { once } from "./waiting.js";

/** @import { Part, Role } from "../messages" */

const ADDRESS = new URL("worker.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const NO_PROGRAM = "its program did not load";
/** @type {Role[]} */
const PACKAGES = ["libraries", "cardlab", "exercises"];

/** @type {Set<(share: number) => void>} */
const waiting = new Set();
/** How many bytes have come, of each part. @type {Map<Role[], number>} */
const arrived = new Map();

export const loadScript = once(async () => {
  const response = await fetch(ADDRESS).catch(() => null);
  // A network's sign-in page would be kept for as long as this page is open.
  if (!response?.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(NO_PROGRAM);
  return response.text();
});

/** @param {Role[]} roles */
function loader(roles) {
  /** @param {number} share */
  function tellAll(share) {
    const bytes = [...arrived.set(roles, share * sizeOf(roles)).values()].reduce((sum, each) => sum + each);
    for (const progress of waiting) progress(bytes / sizeOf(["wasm", "glue", "stdlib", ...PACKAGES]));
  }
  return once(() => download(roles, tellAll));
}

const [loadWasm, loadStart, loadPackages] = [loader(["wasm"]), loader(["glue", "stdlib"]), loader(PACKAGES)];

/**
 * Hands over each part as it comes, so that Python starts while the rest are on their way. After a failure, the next call tries again.
 * @param {(share: number) => void} progress @param {(part: Part | "wasm", content: Uint8Array<ArrayBuffer>) => unknown} use
 */
export async function load(progress, use) {
  waiting.add(progress);
  try {
    await Promise.all([loadWasm().then(([wasm]) => use("wasm", wasm)), loadStart().then(([glue, stdlib]) => (use("glue", glue), use("stdlib", stdlib)))]);
    use("packages", joined(await loadPackages())); // which are needed last
  } finally {
    waiting.delete(progress);
  }
}
