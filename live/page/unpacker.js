// The page's end of worker/unpack.js.

import { queue } from "./waiting.js";

const ADDRESS = new URL("unpack.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);

export class Unpacker {
  #worker = new Worker(ADDRESS);
  #inTurn = queue();
  /** @type {Promise<never>} */
  #failure;

  /** @param {AbortSignal} signal ends it */
  constructor(signal) {
    this.#failure = new Promise((_, reject) => {
      this.#worker.onerror = (event) => (event.preventDefault(), reject(new Error("the program that unpacks it did not load")));
      signal.addEventListener("abort", () => (this.#worker.terminate(), reject(signal.reason)));
    });
    this.#failure.catch(() => {});
  }

  /** Null if it is damaged. @param {Uint8Array<ArrayBuffer>} bytes */
  unpack(bytes) {
    return this.#inTurn(() => {
      /** @type {Promise<Uint8Array<ArrayBuffer> | null>} */
      const done = new Promise((resolve) => (this.#worker.onmessage = ({ data }) => resolve(data && new Uint8Array(data))));
      this.#worker.postMessage(bytes);
      return Promise.race([done, this.#failure]);
    });
  }
}
