// The mailbox where there is no service worker, as in a room.
// The letters stay in this browser, in a blob. The server passes on only the blob's address.

import { newId } from "./hash.js";
import { pause } from "./waiting.js";

/** @import { Interruption, Letter } from "../messages" */

// Python's acknowledgements do not reach the page this way, but it is never this far behind.
const MOST_LETTERS = 20;
// All in milliseconds.
const PATIENCE = 3000;
const BETWEEN_TRIES = 500;

/** Asks for a file that every host has, so that no other host is sent anything odd. @param {URL} root of the site */
export async function hasRelay(root) {
  const answer = await fetch(new URL("index.html", root), { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  return Boolean(answer?.headers.has("Cardlab-Relay"));
}

/** For one worker, which alone is told its name. */
export class Relay {
  /** @type {Letter[]} */
  #letters = [];
  /** The server may name any of these. @type {string[]} */
  #blobs = [];
  #count = 0;
  #isOpen = true;
  works = true;

  /** @param {URL} root of the site */
  constructor(root) {
    this.address = new URL(`relay?name=${newId(16)}`, root).href;
  }

  /** @param {Interruption} message */
  async send(message) {
    const serial = ++this.#count;
    this.#letters = [...this.#letters, { serial, message }].slice(-MOST_LETTERS);
    const at = URL.createObjectURL(new Blob([JSON.stringify({ letters: this.#letters })]));
    if (this.#blobs.push(at) > MOST_LETTERS) URL.revokeObjectURL(this.#blobs.shift() ?? "");
    while (this.#isOpen && serial === this.#count) {
      const answer = await fetch(`${this.address}&serial=${serial}&at=${encodeURIComponent(at)}`, { method: "POST", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
      if (answer?.ok) break;
      await pause(BETWEEN_TRIES);
    }
  }

  close() {
    this.#isOpen = false;
    for (const at of this.#blobs) URL.revokeObjectURL(at);
  }
}
