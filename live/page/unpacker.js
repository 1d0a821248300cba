// The page's end of worker/unpack.js.

import { queue } from "./waiting.js";

const ADDRESS = new URL("unpack.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const MILLISECONDS_KEPT = 5000;

/** One that has been used is quicker than a new one. @type {Map<Unpacker, number>} */
const resting = new Map();

export class Unpacker {
  #worker = new Worker(ADDRESS);
  #inTurn = queue();
  /** @type {(reason: unknown) => void} */
  #fail = () => {};
  /** @type {Promise<never>} */
  #failure = new Promise((_, reject) => (this.#fail = reject));

  static take() {
    const [unpacker = new Unpacker()] = resting.keys();
    clearTimeout(resting.get(unpacker));
    resting.delete(unpacker);
    return unpacker;
  }

  constructor() {
    this.#worker.onerror = (event) => (event.preventDefault(), this.end(new Error("the program that unpacks it did not load")));
    this.#failure.catch(() => {});
  }

  /** Null if it is damaged. It waits for ever on one that is cut short. @param {ReadableStream<Uint8Array>} packed */
  unpack(packed) {
    const send = (/** @type {Uint8Array | null} */ piece) => this.#worker.postMessage(piece);
    return this.#inTurn(async () => {
      /** @type {Promise<Uint8Array<ArrayBuffer> | null>} */
      const done = new Promise((resolve) => (this.#worker.onmessage = ({ data }) => resolve(data && new Uint8Array(data))));
      await packed.pipeTo(new WritableStream({ write: send, close: () => send(null) }));
      return Promise.race([done, this.#failure]);
    });
  }

  /** Let the next download take it. */
  rest() {
    resting.set(this, setTimeout(() => this.end(), MILLISECONDS_KEPT));
  }

  /** @param {unknown} [reason] */
  end(reason) {
    resting.delete(this);
    this.#worker.terminate();
    this.#fail(reason);
  }
}
