// The bar at the foot of the window: loading, a long run, or a failed load.

import { button, make } from "./dom.js";

/** @import { Pending } from "./python.js" */
/** @import { Session } from "./session.js" */

const WORTH_MENTIONING = 700;

export class StatusBar {
  #timer = 0;
  #words = make("span");
  #progress = make("progress", { max: 1, ariaLabel: "Loading Python" });
  #bar = make("div", { className: "live-status", role: "status" });

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    document.body.append(this.#bar);
  }

  /** @param {string} words @param {...Node} rest */
  #show(words, ...rest) {
    this.#words.textContent = words;
    this.#bar.replaceChildren(this.#words, ...rest);
  }

  /** @param {number} share */
  loading(share) {
    document.documentElement.dataset.python = "loading";
    if (share === 0) this.#show("Starting Python…", this.#progress);
    this.#progress.value = share * 0.8; // the last part is starting up, which cannot be measured
  }

  ready() {
    document.documentElement.dataset.python = "ready";
    this.#bar.replaceChildren();
  }

  /** @param {string} reason */
  failed(reason) {
    document.documentElement.dataset.python = "failed";
    this.#show(
      `Python could not be loaded (${reason}). Check your connection and try again. You can still read the page, and your edits are safe.`,
      button("Try again", () => this.session.warmUp()),
    );
  }

  /** @param {Pending | null} request */
  busy(request) {
    clearTimeout(this.#timer);
    this.#bar.replaceChildren();
    if (!request) return;
    this.#timer = setTimeout(() => {
      const { python } = this.session;
      const stop = button("Stop", () => this.session.stop());
      const more = button("Keep going", () => {
        python.keepGoing();
        this.#show("Running, with no time limit…", stop);
      });
      this.#show("Running…", ...(python.canWait && !request.patient ? [more] : []), stop);
    }, WORTH_MENTIONING);
  }
}
