// Pyodide reports neither progress nor a missing file, so watch what it fetches.

import { tell } from "./tell.js";

/** @param {Record<string, number>} sizes the length of each file in bytes, by name */
export function watchDownloads(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const realFetch = self.fetch;
  let loaded = 0;

  /** @param {Response} response @param {string} name */
  async function count(response, name) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    let length = 0;
    for (let part; !(part = await reader.read()).done; ) {
      length += part.value.length;
      loaded += part.value.length;
      tell({ type: "progress", share: loaded / total });
    }
    if (length !== sizes[name]) throw new Error("it arrived damaged");
  }

  self.fetch = async (address, options) => {
    const name = String(address).replace(/.*\//, "");
    if (!(name in sizes)) return realFetch(address, options);
    const fail = (/** @type {any} */ error) => tell({ type: "failed", reason: `${name}: ${error.message}` });
    try {
      const response = await realFetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      count(response.clone(), name).catch(fail);
      // Some hosts do not know this type, and the browser insists on it.
      const wasm = { "Content-Type": "application/wasm" };
      const mislabelled = name.endsWith(".wasm") && response.headers.get("Content-Type") !== wasm["Content-Type"];
      return mislabelled ? new Response(response.body, { headers: wasm }) : response;
    } catch (error) {
      fail(error);
      return new Promise(() => {}); // the page is about to end this worker
    }
  };
}
