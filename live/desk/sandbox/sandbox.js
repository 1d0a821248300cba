// The page's end of a sandbox: a frame with an origin of its own, which may fetch nothing.

import { make } from "../../page/dom.js";
import { Refusal } from "../../page/refusal.js";
import { queue } from "../../page/waiting.js";

/** @import { Outcome, Runtime, Task, ToFrame } from "../messages" */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";
export const CANCELLED = new Refusal("Cancelled. Nothing has changed.");

export class Sandbox {
  #frame = make("iframe", { hidden: true, title: "Sandbox" });
  #port;
  #inTurn = queue();
  /** @type {((reason: Error) => void) | null} */
  #interrupt = null;
  #isClosed = false;

  /** @param {string} frameScript @param {Runtime} runtime */
  constructor(frameScript, runtime) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
    this.#frame.onload = () => this.#frame.contentWindow?.postMessage(null, "*", [port2]);
    document.body.append(this.#frame);
    this.#tell({ runtime });
  }

  /** Tasks are done one at a time, in order. @param {Task} task @returns {Promise<Outcome>} */
  run(task) {
    return this.#inTurn(() => this.#perform(task));
  }

  /** Removing the frame ends its workers. */
  close() {
    this.#isClosed = true;
    this.#frame.remove();
    this.#port.close();
    this.#interrupt?.(CANCELLED);
  }

  /** @param {Task} task @returns {Promise<Outcome>} */
  #perform(task) {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return reject(CANCELLED);
      this.#interrupt = reject;
      this.#port.onmessage = (/** @type {MessageEvent<Outcome>} */ { data }) =>
        data.failure ? reject(new Refusal(`Python could not do that here: ${data.failure}`)) : resolve(data);
      this.#tell({ task });
    });
  }

  /** @param {ToFrame} message */
  #tell(message) {
    this.#port.postMessage(message);
  }
}
