// Where the book's files are kept. The page puts Python there too, so that it is not fetched twice.

import { hex } from "../page/hash.js";

/** @param {BufferSource} bytes */
export const digestOf = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 10));

/** Two copies of the book may share one host. @param {URL} root of the site */
export const placeFor = (root) => ({
  opened: () => caches.open(`cardlab ${root.pathname}`),
  address: (/** @type {string} */ key) => new URL(`kept/${key}`, root).href,
});
