// Unpacks the large files as they arrive, off the page's thread. It is sent each piece of one file and then null,
// and gives the content, or null if it is damaged.

import { XzReadableStream } from "xz-decompress";

/** @type {WritableStreamDefaultWriter<Uint8Array> | null} */
let writer = null;

function begin() {
  const { readable, writable } = new TransformStream();
  new Response(new XzReadableStream(readable)).arrayBuffer().then(
    (content) => self.postMessage(content, [content]),
    () => self.postMessage(null),
  );
  return writable.getWriter();
}

self.onmessage = (/** @type {MessageEvent<Uint8Array | null>} */ { data }) => {
  writer ??= begin();
  // These fail if the decoder has given up.
  (data ? writer.write(data) : writer.close()).catch(() => {});
  if (!data) writer = null;
};
