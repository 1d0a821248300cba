// Runs inside the sandboxed frame. It gives each task a worker, and outlives whatever happens there.

import { spin } from "../../../cardlab_classroom/sandbox/scripts/clock.js";

/** @import { FromWorker, Outcome, Runtime, Task, ToFrame, ToWorker } from "../messages" */

const TICK = 500;
// With the second before it starts, this is the command's 8 seconds inside one built-in call.
const TWINS_MILLISECONDS = 7000;
// Counting ticks, and not reading the clock, leaves out any time for which a laptop slept.
const MOST_TICKS = (5 * 60_000) / TICK;
const MOST_SAID = 20_000_000;
const ENDINGS = ["waits", "runaway-memory", "crashes-python"];

const address = (/** @type {string} */ script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
// A twin works beside a silent Python, and so is given as much of the processor as it is.
const TWIN = address(`(${spin})(${TWINS_MILLISECONDS}, Infinity); postMessage(0)`);

/** @type {Runtime} */
let runtime;
let script = "";
/** @type {Promise<WebAssembly.Module | Runtime["wasm"]>} */
let compiled;
/** @type {Worker | null} */
let office = null;

/** Where somebody's code has run, only a bounded text is. @param {unknown} said @param {Task} task */
function isAcceptable(said, { module }) {
  return module === "office" || module === "snapshot" || (typeof said === "string" && said.length <= MOST_SAID);
}

/** @param {Task} task @returns {Promise<Outcome>} */
async function perform(task) {
  const [wasm, isOffice] = [await compiled, task.module === "office"];
  const { stdlib, packages, snapshot } = runtime;
  const worker = office ?? new Worker(script);
  /** @type {ToWorker} */
  const message = office ? { task } : { task, runtime: { wasm, stdlib, packages, snapshot } };
  if (isOffice) office = worker;

  return new Promise((resolve) => {
    let [isReady, step, quiet, ticks] = [false, "", 0, 0];
    /** @type {Worker | null} */
    let twin = null;

    function dismissTwin() {
      if (twin) twin.onmessage = null;
      twin?.terminate();
      [twin, quiet] = [null, 0];
    }

    /** @param {Partial<Outcome>} outcome */
    function finish(outcome) {
      clearInterval(watch);
      dismissTwin();
      worker.onmessage = null;
      if (!isOffice) worker.terminate();
      resolve({ said: "", step, how: "", ...outcome });
    }

    /** @param {string} how @param {string} reason */
    const end = (how, reason) => finish(isReady && !isOffice ? { how } : { failure: reason || "it stopped" });

    const watch = setInterval(() => {
      if (isOffice) return;
      if (++ticks > MOST_TICKS) return end("", "it took too long to start");
      if (!isReady || ++quiet !== 2) return;
      twin = new Worker(TWIN);
      twin.onmessage = () => finish({ how: "never-ends" });
    }, TICK);

    // Once it is ready, a student's code may be the one that speaks.
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      dismissTwin();
      if (data?.type === "ready") isReady = true;
      else if (data?.type === "step") step = String(data.name).slice(0, 300);
      else if (data?.type === "end") end(ENDINGS.includes(data.how) ? data.how : "crashes-python", String(data.reason));
      else if (data?.type === "unreadable" && !isReady) sendBytes();
      else if (data?.type === "done") finish(isAcceptable(data.said, task) ? { said: data.said } : { how: "crashes-python" });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      end("crashes-python", event.message);
    };

    /** Not every browser lets a sandbox share a compiled program with its workers. */
    function sendBytes() {
      compiled = Promise.resolve(runtime.wasm);
      worker.postMessage({ task, runtime: { wasm: runtime.wasm, stdlib, packages, snapshot } });
    }
    try {
      worker.postMessage(message);
    } catch {
      sendBytes();
    }
  });
}

onmessage = ({ source, ports: [port] }) => {
  if (source !== parent) return;
  onmessage = null;
  port.onmessage = async (/** @type {MessageEvent<ToFrame>} */ { data }) => {
    if ("task" in data) {
      port.postMessage(await perform(data.task).catch((error) => ({ failure: String(error) })));
    } else {
      runtime = data.runtime;
      script = address(runtime.script);
      compiled = WebAssembly.compile(runtime.wasm);
    }
  };
};
