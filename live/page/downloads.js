// Fetches the large files. They are gzipped by the build, because a host may compress nothing.

import { gunzipped } from "./gzip.js";

/** @import { Edition, Role } from "../messages" */

const MOST_SILENCE = 80_000;
const STEPS = 200;
const DAMAGED = "it arrived damaged";

/** What edition-….js declares. @type {Edition | undefined} */
export const edition = Reflect.get(self, "cardlabEdition");

/** Addresses that have failed, of which the browser may have kept a bad copy. @type {Set<string>} */
const failed = new Set();

/**
 * A gzipped file's content.
 * @param {URL} address @param {{size?: number, signal?: AbortSignal, heard?: (length: number) => void}} [options]
 */
export async function inflated(address, { size, signal, heard } = {}) {
  try {
    const response = await fetch(address, { signal, cache: failed.has(address.href) ? "reload" : "default" });
    const reader = (await gunzipped(response)).getReader();
    const next = () => reader.read().catch(() => Promise.reject(signal?.reason ?? new Error(DAMAGED)));
    const parts = [];
    let length = 0;
    for (let part; !(part = await next()).done; ) {
      parts.push(part.value);
      heard?.((length += part.value.length));
    }
    const content = joined(parts);
    if (content.length !== (size ?? content.length)) throw new Error(DAMAGED);
    return content;
  } catch (error) {
    failed.add(address.href);
    throw new Error(`${address.pathname.replace(/.*\//, "")}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Uint8Array[]} parts */
export function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Files that arrived while another of their set failed. @type {Map<Role, Uint8Array<ArrayBuffer>>} */
const spared = new Map();

/**
 * Some of this edition's files, in the order asked for.
 * @param {Role[]} roles @param {(share: number) => void} [progress]
 */
export async function download(roles, progress) {
  if (!edition) throw new Error("part of this page is missing, so reload it");
  const { files, script } = edition;
  const total = roles.reduce((sum, role) => sum + files[role].size, 0);
  const lengths = roles.map((role) => spared.get(role)?.length ?? 0);
  const ending = new AbortController();
  let [timer, share] = [0, 0];
  function watch() {
    clearTimeout(timer);
    timer = setTimeout(() => ending.abort(new Error("the download stalled")), MOST_SILENCE);
  }

  /** @param {Role} role @param {number} index */
  async function get(role, index) {
    const heard = (/** @type {number} */ length) => {
      lengths[index] = length;
      const now = Math.floor((STEPS * lengths.reduce((sum, each) => sum + each)) / total) / STEPS;
      if (now === share) return;
      watch();
      progress?.((share = now));
    };
    const { name, size } = files[role];
    const content = spared.get(role) ?? (await inflated(new URL(name, script), { size, signal: ending.signal, heard }));
    spared.set(role, content);
    return content;
  }

  watch();
  try {
    const contents = await Promise.all(roles.map(get));
    for (const role of roles) spared.delete(role);
    return contents;
  } finally {
    clearTimeout(timer);
    ending.abort();
  }
}
