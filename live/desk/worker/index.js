// One Python, inside a sandbox. It can fetch nothing, so all that it needs arrives in a message.

import "./disguise.js";
import { loadFrom } from "../../worker/load.js";
import { processorClock } from "../sandbox/clock.js";

/** @import { FromWorker, Task, ToWorker } from "../messages" */

const MOST_BYTES = 512 * 2 ** 20;
// As in ../../worker/index.js: Python must notice deep recursion before the browser does.
const STACK_BYTES = 200_000;
const PREPARE = "import deskkernel.marking; del deskkernel";

/** @type {(message: FromWorker) => void} */
const tell = self.postMessage.bind(self);
/** @type {Blob[]} */
let files = [];

// What deskkernel calls.
const host = {
  /** @param {string} name */
  step: (name) => tell({ type: "step", name }),
  alive: () => tell({ type: "alive" }),
  /** @param {string} how */
  end(how) {
    tell({ type: "end", how, reason: "" });
    for (;;); // until the frame ends this worker
  },
  processorTime: processorClock(),
  /** @param {number} file @param {number} start @param {number} end */
  read: (file, start, end) => new FileReaderSync().readAsArrayBuffer(files[file].slice(start, end)),
};

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("That is the sandbox's limit");
    return grow.call(this, pages);
  };
}

/** @param {NonNullable<ToWorker["runtime"]>} runtime @param {Task["module"]} module */
async function start(runtime, module) {
  if (module !== "office") limitMemory();
  const pyodide = await loadFrom(runtime, {
    env: { PYTHONHASHSEED: "0" },
    stdout() {},
    stderr() {},
    _makeSnapshot: module === "snapshot",
    _loadSnapshot: runtime.snapshot,
  });
  if (module === "marking") {
    const c = /** @type {any} */ (pyodide)._module;
    c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), c._emscripten_stack_get_current() - STACK_BYTES, STACK_BYTES);
  }
  return pyodide;
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {Task} task @returns {string | Uint8Array} */
function perform(pyodide, { module, text }) {
  if (module === "snapshot") {
    pyodide.runPython(PREPARE);
    return /** @type {any} */ (pyodide).makeMemorySnapshot();
  }
  const { run } = pyodide.pyimport(`deskkernel.${module}`);
  tell({ type: "ready" });
  const said = run(text, host);
  if (typeof said === "string") return said;
  const bytes = said.toJs();
  said.destroy();
  return bytes;
}

/** @type {ReturnType<typeof start>} */
let started;

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data: { runtime, task } }) => {
  try {
    if (runtime) started = start(runtime, task.module);
    const pyodide = await started;
    files = task.files ?? [];
    tell({ type: "done", said: perform(pyodide, task) });
  } catch (error) {
    tell({ type: "end", how: "crashes-python", reason: String(error).trim().replace(/^[^]*\n/, "") });
  }
};
onmessageerror = () => tell({ type: "unreadable" });
