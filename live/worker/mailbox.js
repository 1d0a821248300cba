// Hears the page without JSPI, by synchronous requests that service/mailbox.js answers, or else the room's server.
// A request holds only a name and numbers, so nothing typed is in one that goes astray.
// A cell can change any built-in that this uses, so none of them has a say in what is requested.

import { XMLHttpRequest } from "./strip.js";

/** @import { Interruption, Letter } from "../messages" */

const { parse } = JSON;

// All in milliseconds.
const SHORTEST_WAIT = 50;
const FOR_A_BUSY_PAGE = 1000;
const FOR_A_BLOB = 5000;
const FOR_THE_SERVICE_TO_START = 2000;
const LONGEST_GAP = 500;
/** Code stands still during a look, so a server that has gone must be given up on quickly. */
const FOR_THE_NETWORK = 500;
const GAP_AFTER_SILENCE = 2500;
/** Code runs this many times as long as the last look took, before the next. */
const WORK_TO_A_LOOK = 30;
const MOST_FAILURES = 10;

export class Mailbox {
  #after = 0;
  #nextLook = 0;
  #silentUntil = 0;
  #failures = 0;

  /** @param {string} address @param {(message: Interruption) => void} hear */
  constructor(address, hear) {
    this.address = address;
    this.hear = hear;
    this.isRelayed = new URL(address).pathname.endsWith("/relay");
  }

  get isBroken() {
    return this.#failures >= MOST_FAILURES;
  }

  /** Give a broken one another chance. */
  retry() {
    this.#failures = 0;
  }

  /** Hear what has been sent, if it is time to. @param {number} spare milliseconds in which Python has nothing to do */
  look(spare = 0) {
    const start = performance.now();
    if (this.isBroken || start < this.#silentUntil) return;
    if (spare >= SHORTEST_WAIT && !this.#failures) return this.#collect(true, spare);
    if (start < this.#nextLook) return;
    this.#collect(false, this.isRelayed ? 0 : FOR_A_BUSY_PAGE);
    const end = performance.now();
    this.#nextLook = end + (this.#failures ? LONGEST_GAP : Math.min((end - start) * WORK_TO_A_LOOK, LONGEST_GAP));
  }

  /** @param {boolean} waits for a letter, if there is none yet @param {number} milliseconds */
  #collect(waits, milliseconds) {
    const patience = milliseconds + (this.isRelayed ? FOR_THE_NETWORK : FOR_THE_SERVICE_TO_START);
    try {
      const answer = this.#read(`${this.address}&after=${+this.#after}&waits=${waits}&milliseconds=${+milliseconds}`, patience);
      const { letters = [] } = this.isRelayed && answer.at ? this.#read(answer.at, FOR_A_BLOB) : answer;
      for (const { serial, message } of letters.filter((each) => each.serial > this.#after)) {
        this.#after = serial;
        this.hear(message);
      }
      this.#failures = 0;
    } catch (error) {
      // A tab that was put to sleep times out, and is none the worse.
      if (/** @type {Error} */ (error).name !== "TimeoutError") this.#failures++;
      else if (this.isRelayed) this.#silentUntil = performance.now() + GAP_AFTER_SILENCE;
    }
  }

  /** @param {string} address @param {number} patience @returns {{letters?: Letter[], at?: string}} the letters, or their blob */
  #read(address, patience) {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.timeout = patience;
    request.send();
    return parse(request.responseText);
  }
}
