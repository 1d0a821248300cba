// Where the page's Pythons run. A worker that is started from a blob has the origin and the policy of its frame.

import { make } from "./dom.js";

/** @import { Program } from "../messages" */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

/** The frame's script, so it may use nothing else in this file. */
function startWorkers() {
  let script = "";
  /** @type {Program["wasm"]} */
  let bytes;
  /** @type {Promise<WebAssembly.Module>} */
  let compiled;

  /** @param {MessageEvent<{name: string, program: Program | null}>} event */
  async function start({ data: { name, program }, ports: [toPage, lifeline] }) {
    try {
      if (program) {
        script = URL.createObjectURL(new Blob([program.script], { type: "text/javascript" }));
        compiled = WebAssembly.compile((bytes = program.wasm));
      }
      const worker = new Worker(script, { name });
      lifeline.onmessage = () => worker.terminate();
      worker.onerror = (event) => (event.preventDefault(), lifeline.postMessage(event.message));
      // Not every browser lets a sandbox share a compiled program with its workers.
      worker.onmessage = () => worker.postMessage(bytes);
      worker.postMessage(null, [toPage]);
      const wasm = await compiled;
      try {
        worker.postMessage(wasm);
      } catch {
        worker.postMessage(bytes);
      }
    } catch (error) {
      lifeline.postMessage(String(error));
    }
  }

  onmessage = ({ source, ports: [port] }) => source === parent && (port.onmessage = start);
}

class Sandbox {
  #channel = new MessageChannel();
  #hasProgram = false;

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
   * Start a worker, and give a function that ends it.
   * @param {string} name @param {Program} program @param {MessagePort} port the worker's end @param {(reason?: string) => void} crashed
   */
  start(name, program, port, crashed) {
    const { port1: lifeline, port2 } = new MessageChannel();
    lifeline.onmessage = ({ data }) => crashed(data);
    this.#channel.port1.postMessage({ name, program: this.#hasProgram ? null : program }, [port, port2]);
    this.#hasProgram = true;
    return () => (lifeline.postMessage("end"), lifeline.close());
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
