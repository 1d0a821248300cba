// Unpacks the large files, off the page's thread. It is sent one at a time, and gives null for one that is damaged.

import { XzReadableStream } from "xz-decompress";

self.onmessage = async (/** @type {MessageEvent<Uint8Array<ArrayBuffer>>} */ { data }) => {
  const content = await new Response(new XzReadableStream(new Blob([data]).stream())).arrayBuffer().catch(() => null);
  self.postMessage(content, content ? [content] : []);
};
