// The page's end of the worker: starts it, passes requests, and replaces it when it is stuck.

const STOP_GRACE = 1500;
const SILENCE_WHILE_RUNNING = 15_000;
const SILENCE_WHILE_LOADING = 90_000;

export class Python {
  #worker = null;
  #ready = false;
  #requests = new Map();
  #current = null;
  #count = 0;
  #watchdog;
  #grace;
  canWait = false;

  /** `listener` hears: loading(share), ready(), failed(reason), busy(request), lost(), comm(message, request). */
  constructor(folder, listener) {
    this.folder = folder;
    this.listener = listener;
  }

  start() {
    if (this.#worker) return;
    this.listener.loading(0);
    try {
      this.#worker = new Worker(new URL("worker.js", this.folder), { type: "module" });
    } catch (error) {
      queueMicrotask(() => this.#fail(error.message));
      return;
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#hear({ type: "crashed" });
    };
    this.#watch();
  }

  /** Resolves to Python's answer, or to why there is none: "failed", "cancelled", "stuck", "crashed". */
  request(message, cell = null) {
    return new Promise((resolve) => {
      const number = ++this.#count;
      this.#requests.set(number, { number, cell, resolve, patient: message.patient });
      this.start();
      this.#worker?.postMessage({ ...message, number });
    });
  }

  stop() {
    const request = this.#current;
    if (!request) return;
    this.#worker.postMessage({ type: "press", button: "stop" });
    // A loop inside C never hears the request, nor does Python in a browser that cannot wait.
    clearTimeout(this.#grace);
    this.#grace = setTimeout(() => this.#current === request && this.discard("stuck"), STOP_GRACE);
  }

  keepGoing() {
    if (!this.#current) return;
    this.#current.patient = true;
    this.#worker.postMessage({ type: "press", button: "keep-going" });
    this.#watch();
  }

  /** End the worker. The next request starts a new one. */
  discard(why) {
    this.#worker?.terminate();
    clearTimeout(this.#watchdog);
    const [current, waiting] = [this.#current, [...this.#requests.values()]];
    this.#worker = this.#current = null;
    this.#ready = false;
    this.#requests.clear();
    this.listener.lost();
    for (const each of waiting) each.resolve(each === current || why === "failed" ? why : "cancelled");
  }

  #fail(reason) {
    this.discard("failed");
    this.listener.failed(reason);
  }

  #watch() {
    clearTimeout(this.#watchdog);
    if (!this.#ready) {
      this.#watchdog = setTimeout(() => this.#fail("the download stalled"), SILENCE_WHILE_LOADING);
    } else if (this.#current && !this.#current.patient && !this.#current.asking) {
      this.#watchdog = setTimeout(() => this.discard("stuck"), SILENCE_WHILE_RUNNING);
    }
  }

  #hear(message) {
    const request = this.#current;
    switch (message.type) {
      case "progress":
        if (!this.#ready) this.listener.loading(message.share);
        break;
      case "ready":
        this.#ready = true;
        this.canWait = message.canWait;
        this.listener.ready();
        break;
      case "failed":
        return this.#fail(message.reason);
      case "crashed":
        return this.#ready ? this.discard("crashed") : this.#fail("its program did not load");
      case "begin":
        this.#current = this.#requests.get(message.number);
        this.listener.busy(this.#current);
        break;
      case "done":
        this.#requests.delete(request.number);
        this.#current = null;
        this.listener.busy(null);
        request.resolve(message.result);
        break;
      case "output":
        request?.cell?.output.add(message.output);
        break;
      case "clear":
        request?.cell?.output.clear();
        break;
      case "ask":
        request.asking = true;
        this.listener.busy(null);
        request.cell.output.ask(message.prompt, () => this.stop()).then((text) => {
          request.asking = false;
          this.listener.busy(request);
          this.#worker.postMessage({ type: "answer", text });
          this.#watch();
        });
        break;
      case "alive":
        break;
      default:
        this.listener.comm(message, request?.cell);
    }
    this.#watch();
  }
}
