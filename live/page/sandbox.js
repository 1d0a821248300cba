// Where the page's Pythons run. A worker that is started from a blob has the origin and the policy of its frame.

import { make } from "./dom.js";

/** @typedef {Uint8Array<ArrayBuffer>} Wasm */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

/** The frame's script, so it may use nothing else in this file. */
function startWorkers() {
  let script = "";
  /** @type {(bytes: Wasm) => void} */
  let supply;
  /** @type {Promise<Wasm>} */
  const supplied = new Promise((resolve) => (supply = resolve));
  const compiled = supplied.then((bytes) => WebAssembly.compile(bytes));

  /** @param {MessageEvent<{name: string, text: string}>} event */
  async function start({ data: { name, text }, ports: [toPage, lifeline] }) {
    try {
      script ||= URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
      const worker = new Worker(script, { name });
      lifeline.onmessage = () => worker.terminate();
      worker.onerror = (event) => (event.preventDefault(), lifeline.postMessage(event.message));
      worker.postMessage(null, [toPage]);
      const [bytes, wasm] = await Promise.all([supplied, compiled]);
      // Not every browser lets a sandbox share a compiled program with its workers.
      worker.onmessage = () => worker.postMessage(bytes);
      try {
        worker.postMessage(wasm);
      } catch {
        worker.postMessage(bytes);
      }
    } catch (error) {
      lifeline.postMessage(String(error));
    }
  }

  onmessage = ({ source, ports: [port] }) => source === parent && (port.onmessage = (event) => (event.ports.length ? start(event) : supply(event.data)));
}

class Sandbox {
  #channel = new MessageChannel();
  #hasWasm = false;

  /** @param {string} reach the one address that its workers may ask, if any */
  constructor(reach) {
    // An origin of its own has no storage, but no way to a mailbox either. worker/strip.js then stands in for it.
    const policy = reach ? `${POLICY}; connect-src ${reach} blob:` : POLICY;
    const frame = make("iframe", { hidden: true, title: "Sandbox" });
    if (!reach) frame.sandbox.add("allow-scripts");
    frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script>(${startWorkers})()</script>`;
    // After a tail call, Safari would name the frame itself as the sender.
    frame.onload = () => void frame.contentWindow?.postMessage(null, "*", [this.#channel.port2]);
    document.body.append(frame);
  }

  /**
   * Start a worker, which waits for `supply`, and give a function that ends it.
   * @param {string} name @param {string} text its script @param {MessagePort} port the worker's end @param {(reason?: string) => void} crashed
   */
  start(name, text, port, crashed) {
    const { port1: lifeline, port2 } = new MessageChannel();
    lifeline.onmessage = ({ data }) => crashed(data);
    this.#channel.port1.postMessage({ name, text }, [port, port2]);
    return () => (lifeline.postMessage("end"), lifeline.close());
  }

  /** @param {Wasm} wasm */
  supply(wasm) {
    if (!this.#hasWasm) this.#channel.port1.postMessage(wasm);
    this.#hasWasm = true;
  }
}

/** @type {Record<string, Sandbox>} */
const sandboxes = {};

/** Pythons that may reach the same share one, which compiles Pyodide once. @param {string} [mailbox] its address */
export function sandboxFor(mailbox = "") {
  // These two would end a part of the policy.
  const reach = mailbox.split("?")[0].replace(/[;,]/g, encodeURIComponent);
  return (sandboxes[reach] ??= new Sandbox(reach));
}
