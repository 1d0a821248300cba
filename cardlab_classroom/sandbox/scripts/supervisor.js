// Gives each task a fresh Python, and outlives whatever happens there. The desk's frame and the command's Deno both run this.

import { bytesOf } from "./bytes.js";
import { spin } from "./clock.js";

/** @import { FromWorker, Outcome, Platform, Runtime, Task } from "./messages" */

const TICK = 500;
// With the second before it starts, this allows 8 seconds inside one built-in call.
const TWINS_MILLISECONDS = 7000;
// Counting ticks, and not reading the clock, leaves out any time for which a laptop slept.
const MOST_TICKS = (5 * 60_000) / TICK;
const MOST_SAID = 20_000_000;
const ENDINGS = ["waits", "runaway-memory", "crashes-python"];

export const address = (/** @type {string} */ script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
// A twin works beside a silent Python, and so is given as much of the processor as it is.
const TWIN = address(`(${spin})(${TWINS_MILLISECONDS}, Infinity); postMessage(0)`);

/** Where somebody's code has run, only a bounded text is. @param {unknown} said @param {Task} task */
function isAcceptable(said, { module }) {
  return module === "office" || module === "snapshot" || (typeof said === "string" && said.length <= MOST_SAID);
}

/** @param {Runtime} runtime @param {Platform} platform @returns {(task: Task) => Promise<Outcome>} for one task at a time */
export function supervisor(runtime, platform) {
  /** @type {Promise<WebAssembly.Module | Runtime["wasm"]>} */
  let compiled = bytesOf(runtime.wasm).then((bytes) => WebAssembly.compile(bytes));
  /** The office's, or one that no hand-in has spoilt. @type {Worker | null} */
  let kept = null;

  return async (task) => {
    const [wasm, isStarted] = [await compiled, Boolean(kept)];
    const worker = kept ?? platform.newPython();

    /** Not every browser lets a sandbox share a compiled program with its workers. */
    function sendBytes() {
      compiled = Promise.resolve(runtime.wasm);
      worker.postMessage({ task, runtime });
    }
    try {
      worker.postMessage(isStarted ? { task } : { task, runtime: { ...runtime, wasm } });
    } catch {
      sendBytes();
    }
    const outcome = await outcomeOf(worker, task, platform, sendBytes);
    kept = task.module === "office" || (task.module === "marking" && outcome.said && !outcome.isSpoilt) ? worker : null;
    if (!kept) worker.terminate();
    return outcome;
  };
}

/** @param {Worker} worker @param {Task} task @param {Platform} platform @param {() => void} sendBytes @returns {Promise<Outcome>} */
function outcomeOf(worker, task, platform, sendBytes) {
  return new Promise((resolve) => {
    const isOffice = task.module === "office";
    let [isReady, isSpoilt, step, quiet, ticks] = [false, false, "", 0, 0];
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
      resolve({ said: "", step, how: "", isSpoilt, ...outcome });
    }

    /** @param {string} how @param {string} reason */
    const end = (how, reason) => finish(isReady && !isOffice ? { how } : { failure: reason || "it stopped" });

    /** Gives a reason, if that has ended it. @param {string} name */
    function noteStep(name) {
      step = name;
      const how = platform.look?.(step);
      if (how) end(how, how);
      return how;
    }

    const watch = setInterval(() => {
      if (isOffice || noteStep(step)) return;
      if (++ticks > MOST_TICKS) return end("", "it took too long to start");
      if (!isReady || ++quiet !== 2) return;
      twin = platform.newWorker(TWIN);
      twin.onmessage = () => finish({ how: "never-ends" });
    }, TICK);

    // Once it is ready, a student's code may be the one that speaks.
    worker.onmessage = (/** @type {MessageEvent<FromWorker | null>} */ event) => {
      const data = event.data ?? { type: "alive" };
      dismissTwin();
      if (data.type === "ready") isReady = true;
      else if (data.type === "spoilt") isSpoilt = true;
      else if (data.type === "step") noteStep(text(data.name));
      else if (data.type === "end") end(ENDINGS.includes(data.how) ? data.how : "crashes-python", text(data.reason));
      else if (data.type === "unreadable" && !isReady) sendBytes();
      else if (data.type === "done") finish(isAcceptable(data.said, task) ? { said: data.said } : { how: "crashes-python" });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      end("crashes-python", event.message);
    };
  });
}

const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value.slice(0, 300) : "");
