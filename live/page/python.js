// The page's end of the worker: starts it, passes requests, and replaces it when it is stuck.
// A cell can make the worker say anything, so all that it says is a stranger's.

import { needsMailbox, openMailbox } from "./mailbox.js";
import { load, loadScript, NO_PROGRAM } from "./runtime.js";
import { sandboxFor } from "./sandbox.js";

/** @import { FromWidget, Interruption, Request, Results, Silence, ToPage, ToWorker } from "../messages" */
/** @import { Cell } from "./cell.js" */

/**
 * @typedef {object} Pending a request that has not been answered
 * @property {number} number
 * @property {Cell | null} cell where its output goes
 * @property {(result: any) => void} resolve
 * @property {boolean} patient whether it has no time limit
 * @property {boolean} [asking] whether it is waiting for `input()`
 * @property {boolean} [unwanted] whether Stop was pressed before it began
 */

/**
 * @typedef {object} Listener
 * @property {(share: number) => void} loading
 * @property {() => void} ready
 * @property {(reason: string) => void} failed
 * @property {(request: Pending | null) => void} busy
 * @property {() => void} lost
 * @property {(name: string) => void} step
 * @property {(message: FromWidget, cell: Cell | null) => void} comm
 */

const STOP_GRACE = 1500;
const STOP_GRACE_BY_MAILBOX = 4000; // the service worker may have to be started again
const SILENCE_WHILE_RUNNING = 15_000;
const SILENCE_WHILE_LOADING = 90_000;

export class Python {
  /** It holds what it is told until the worker has started. @type {MessagePort | null} */
  #port = null;
  #endWorker = () => {};
  /** @type {Awaited<ReturnType<typeof openMailbox>>} */
  #mailbox = null;
  #suspends = false;
  #ready = false;
  /** @type {Map<number, Pending>} */
  #requests = new Map();
  /** @type {Pending | null} */
  #current = null;
  #count = 0;
  #watchdog = 0;
  #grace = 0;
  /** What Python said as it last crashed. */
  lastWords = "";
  /** The time limit that some code last ran into. */
  secondsAllowed = 0;

  /** @param {URL} folder @param {Partial<Listener>} listener */
  constructor(folder, listener, name = "cells") {
    this.name = name;
    this.folder = folder;
    this.listener = listener;
  }

  get isBusy() {
    return this.#requests.size > 0;
  }

  /** Whether Python can hear the page while it runs. */
  get canWait() {
    return this.#suspends || Boolean(this.#mailbox?.works);
  }

  start() {
    if (this.#port) return;
    this.listener.loading?.(0);
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    const isWanted = () => this.#port === port1;
    const hear = (/** @type {ToPage} */ message) => isWanted() && this.#hear(message);
    port1.onmessage = ({ data }) => hear(data);
    this.#launch(port2, hear, isWanted).catch((error) => hear({ type: "failed", reason: error.message }));
    this.#watch();
  }

  /** @param {MessagePort} port @param {(message: ToPage) => void} hear @param {() => boolean} isWanted it may be discarded meanwhile */
  async #launch(port, hear, isWanted) {
    const mailbox = this.name !== "marker" && needsMailbox() ? await openMailbox(new URL("../../../", this.folder)) : null;
    if (!isWanted()) return mailbox?.close();
    this.#mailbox = mailbox;
    if (mailbox) this.#tell({ type: "mailbox", address: mailbox.address });
    const loading = load(
      (share) => hear({ type: "progress", share }),
      (part, content) => isWanted() && (part === "wasm" ? sandbox.supply(content) : this.#tell({ type: "part", part, content })),
    );
    const sandbox = sandboxFor(mailbox?.address);
    const crashed = (reason = "") => hear({ type: "crashed", reason: reason || NO_PROGRAM });
    const starting = loadScript().then((script) => isWanted() && (this.#endWorker = sandbox.start(this.name, script, port, crashed)));
    await Promise.all([loading, starting]);
  }

  /**
   * Resolves to Python's answer, or to why there is none.
   * @template {Request} R
   * @param {R} message @param {Cell | null} cell
   * @returns {Promise<Results[R["type"]] | Silence>}
   */
  request(message, cell = null) {
    return new Promise((resolve) => {
      const number = ++this.#count;
      this.#requests.set(number, { number, cell, resolve, patient: "patient" in message && message.patient });
      this.start();
      this.#tell({ ...message, number });
    });
  }

  /** Stop whatever is running or about to, or only what belongs to one cell. @param {Cell} [cell] */
  stop(cell) {
    for (const request of this.#requests.values()) request.unwanted ||= !cell || request.cell === cell;
    const request = this.#current;
    if (!request?.unwanted) return;
    this.#interrupt({ type: "press", button: "stop", number: request.number });
    // A loop inside C never hears the request, nor does Python in a browser that cannot wait.
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.#current === request && this.discard("stuck"), this.#mailbox ? STOP_GRACE_BY_MAILBOX : STOP_GRACE);
  }

  keepGoing() {
    if (!this.#current) return;
    this.#current.patient = true;
    this.#interrupt({ type: "press", button: "keep-going", number: this.#current.number });
    this.#watch();
  }

  /** End the worker. The next request starts a new one. @param {Silence} why */
  discard(why) {
    this.#port?.close();
    this.#endWorker();
    this.#mailbox?.close();
    clearTimeout(this.#watchdog);
    const [current, waiting] = [this.#current, [...this.#requests.values()]];
    this.#port = this.#mailbox = this.#current = null;
    this.#ready = false;
    this.#requests.clear();
    this.listener.lost?.();
    for (const each of waiting) each.resolve(each === current || why === "failed" ? why : "cancelled");
  }

  /** @param {ToWorker} message */
  #tell(message) {
    this.#port?.postMessage(message);
  }

  /** @param {Interruption} message */
  #interrupt(message) {
    if (this.#mailbox) this.#mailbox.send(message);
    else this.#tell(message);
  }

  /** @param {string} reason */
  #fail(reason) {
    this.discard("failed");
    this.listener.failed?.(reason);
  }

  #watch() {
    clearTimeout(this.#watchdog);
    if (!this.#ready) {
      this.#watchdog = setTimeout(() => this.#fail("the download stalled"), SILENCE_WHILE_LOADING);
    } else if (this.#current && !this.#current.patient && !this.#current.asking) {
      this.#watchdog = setTimeout(() => this.discard("stuck"), SILENCE_WHILE_RUNNING);
    }
  }

  /** @param {ToPage} message */
  #hear(message) {
    switch (message.type) {
      case "progress":
        if (!this.#ready) this.listener.loading?.(message.share);
        break;
      case "ready":
        this.#ready = true;
        this.#suspends = message.canWait;
        this.listener.ready?.();
        break;
      case "failed":
        return this.#fail(message.reason);
      case "crashed":
        this.lastWords = message.reason;
        return this.#ready ? this.discard("crashed") : this.#fail(message.reason);
      case "begin":
        this.#begin(this.#requests.get(message.number) ?? null);
        break;
      default:
        if (this.#current) this.#hearAbout(this.#current, message);
        else if ("comm" in message) this.listener.comm?.(message, null);
    }
    this.#watch();
  }

  /** @param {Pending | null} request */
  #begin(request) {
    this.#current = request;
    this.listener.busy?.(request);
    if (request?.unwanted && request.cell) this.stop(request.cell);
  }

  /** @param {Pending} request the one under way @param {ToPage} message */
  #hearAbout(request, message) {
    switch (message.type) {
      case "done":
        this.#requests.delete(request.number);
        this.#begin(null);
        return request.resolve(message.result);
      case "output":
        return request.cell?.output.add(message.output);
      case "clear":
        return request.cell?.output.clear();
      case "ask":
        return void this.#ask(request, message);
      case "step":
        return this.listener.step?.(message.name);
      case "overran":
        return void (this.secondsAllowed = message.seconds);
      default:
        if ("comm" in message) this.listener.comm?.(message, request.cell);
    }
  }

  /** @param {Pending} request @param {{prompt: string, question: number}} message */
  async #ask(request, { prompt, question }) {
    request.asking = true;
    this.listener.busy?.(null);
    const text = await request.cell?.output.ask(prompt, () => this.stop());
    if (this.#current !== request) return;
    request.asking = false;
    this.listener.busy?.(request);
    this.#interrupt({ type: "answer", text: text ?? "", question });
    this.#watch();
  }
}
