// Fetches the large files. They are packed by the build, because a host may compress nothing.

import { digestOf, placeFor } from "../service/place.js";
import { serviceWorkers } from "./service.js";
import { Unpacker } from "./unpacker.js";

/** @import { Edition, Role } from "../messages" */

const MOST_SILENCE = 80_000;
const STEPS = 200;
const DAMAGED = "it arrived damaged";

/** What edition-….js declares. @type {Edition | undefined} */
export const edition = Reflect.get(self, "cardlabEdition");

/** Addresses that have failed, of which the browser may have kept a bad copy. @type {Set<string>} */
const failed = new Set();

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream @param {(length: number) => void} heard */
async function allOf(stream, heard) {
  const [reader, parts] = [stream.getReader(), /** @type {Uint8Array<ArrayBuffer>[]} */ ([])];
  for (let part, length = 0; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    heard((length += part.value.length));
  }
  return joined(parts);
}

/** On a first visit there is no service worker yet, and it would fetch the file again. @param {URL} address @param {Uint8Array<ArrayBuffer>} bytes */
function offerToKeep(address, bytes) {
  if (serviceWorkers()?.controller !== null) return;
  const { opened, address: place } = placeFor(new URL("../../", address));
  const keep = async () => (await opened()).put(place(await digestOf(bytes)), new Response(bytes));
  addEventListener("cardlab-keeping", (event) => /** @type {CustomEvent} */ (event).detail.push(keep()), { once: true });
}

/** A packed file's content. @param {URL} address @param {number} size @param {AbortSignal} signal @param {(length: number) => void} heard @param {Unpacker} unpacker */
async function unpacked(address, size, signal, heard, unpacker) {
  const damaged = () => Promise.reject(signal.reason ?? new Error(DAMAGED));
  try {
    const { ok, status, body } = await fetch(address, { signal, cache: failed.has(address.href) ? "reload" : "default" });
    if (!ok || !body) throw new Error(`the server answered ${status}`);
    const [toKeep, toUnpack] = body.tee();
    const unpacking = unpacker.unpack(toUnpack);
    unpacking.catch(() => {});
    const bytes = await allOf(toKeep, heard).catch(damaged);
    const content = (bytes.length === size && (await unpacking)) || (await damaged());
    offerToKeep(address, bytes);
    return content;
  } catch (error) {
    failed.add(address.href);
    throw new Error(`${address.pathname.replace(/.*\//, "")}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Uint8Array<ArrayBuffer>[]} parts */
export function joined(parts) {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** As they are packed. @param {Role[]} roles */
export const sizeOf = (roles) => roles.reduce((sum, role) => sum + (edition?.files[role].size ?? 0), 0);

/** Files that arrived while another of their set failed. @type {Map<Role, Uint8Array<ArrayBuffer>>} */
const spared = new Map();

/**
 * Some of this edition's files, in the order asked for. Each call has a worker to itself for unpacking them.
 * @param {Role[]} roles @param {(share: number) => void} [progress]
 */
export async function download(roles, progress) {
  if (!edition) throw new Error("part of this page is missing, so reload it");
  const { files, script } = edition;
  const total = sizeOf(roles);
  const lengths = roles.map((role) => (spared.has(role) ? files[role].size : 0));
  const ending = new AbortController();
  const unpacker = Unpacker.take();
  ending.signal.onabort = () => unpacker.end(ending.signal.reason);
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
    const content = spared.get(role) ?? (await unpacked(new URL(name, script), size, ending.signal, heard, unpacker));
    spared.set(role, content);
    return content;
  }

  watch();
  try {
    const contents = await Promise.all(roles.map(get));
    for (const role of roles) spared.delete(role);
    unpacker.rest();
    return contents;
  } catch (error) {
    ending.abort();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
