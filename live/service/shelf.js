// The book's files, kept by their content, so that editions share whatever has not changed.

import { gunzipped } from "./gzip.js";
import { digestOf, placeFor } from "./place.js";

/**
 * One edition, as live/extension/offline.py lists it.
 * @typedef {object} Edition
 * @property {string} digest of the list itself
 * @property {string} name which its pages have in place of `BLANK`
 * @property {Record<string, Entry>} files by path
 */
/** @typedef {[digest: string, type: string, isPacked: boolean, isForTeachers?: boolean]} Entry */

const BLANK = "@edition@";

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const root = new URL(".", location.href);
const { opened, address } = placeFor(root);

/** @param {string} key */
export const readNote = async (key) => (await (await opened()).match(address(key)))?.text();
/** @param {string} key @param {BodyInit} content */
export const put = async (key, content) => (await opened()).put(address(key), new Response(content));
/** @param {string} key */
export const remove = async (key) => (await opened()).delete(address(key));
export const keys = async () => (await (await opened()).keys()).map(({ url }) => url.slice(address("").length));

/** What is stored may have been damaged, so it is checked. @param {string} digest */
export async function stored(digest) {
  const bytes = await (await (await opened()).match(address(digest)))?.arrayBuffer();
  if (!bytes || (await digestOf(bytes)) === digest) return bytes;
  await remove(digest);
}

/** Keep some bytes if they are what was listed. @param {string} digest @param {ArrayBuffer} bytes */
export async function keep(digest, bytes) {
  if ((await digestOf(bytes)) !== digest) return false;
  await put(digest, bytes).catch(() => {}); // with no room, the page must still get its file
  return true;
}

/** @param {Response} response */
const unpacked = async (response) => new Response(await gunzipped(response)).arrayBuffer();

/** @param {string} digest @param {string} [path] its own address, if there is no packed copy */
export async function download(digest, path) {
  for (const cache of /** @type {RequestCache[]} */ (["force-cache", "reload"])) {
    const response = await fetch(new URL(path ?? `_static/live/packed/${digest}.gz`, root), { cache });
    const bytes = response.ok && (await (path ? response.arrayBuffer() : unpacked(response)).catch(() => null));
    if (bytes && (await keep(digest, bytes))) return bytes;
  }
  throw new Error(`${path ?? digest} is not as its edition lists it`);
}

/** @param {string} digest @param {boolean} mayDownload @returns {Promise<Edition | undefined>} */
export async function edition(digest, mayDownload = false) {
  const bytes = (await stored(digest)) ?? (mayDownload && (await download(digest)));
  return bytes ? { ...JSON.parse(new TextDecoder().decode(bytes)), digest } : undefined;
}

/** @param {Edition} edition @param {string} path @param {FetchEvent} event */
export async function file({ name, files }, path, event) {
  const [digest, type, isPacked] = files[path];
  const headers = { "Content-Type": type };
  let bytes = await stored(digest);
  if (!bytes && !isPacked && path.startsWith("_static/live/")) {
    // Python is big, and its address names its content. Pass it on as it comes, so that its progress shows.
    const response = await fetch(event.request);
    event.waitUntil(response.clone().arrayBuffer().then((all) => keep(digest, all), () => {}));
    return response;
  }
  bytes ??= await download(digest, isPacked ? undefined : path);
  return new Response(path.endsWith(".html") ? new TextDecoder().decode(bytes).replaceAll(BLANK, name) : bytes, { headers });
}
