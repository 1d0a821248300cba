// One Python, inside a sandbox. It can fetch nothing, so all that it needs arrives in a message.

import "./disguise.js";
import { limitMemory, limitStack } from "./limits.js";
import { loadFrom, reasonFor } from "./load.js";
import { processorClock } from "./clock.js";

/** @import { FromWorker, Task, ToWorker } from "../../../live/desk/messages" */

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

/** @param {NonNullable<ToWorker["runtime"]>} runtime @param {Task["module"]} module */
async function start(runtime, module) {
  if (module !== "office") limitMemory();
  const pyodide = await loadFrom(runtime, {
    stdout() {},
    stderr() {},
    _makeSnapshot: module === "snapshot",
    _loadSnapshot: runtime.snapshot,
  });
  if (module === "marking") limitStack(pyodide);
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
    tell({ type: "end", how: "crashes-python", reason: reasonFor(error) });
  }
};
onmessageerror = () => tell({ type: "unreadable" });
