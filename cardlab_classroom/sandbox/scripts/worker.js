// One Python, inside a sandbox. It can fetch nothing, so all that it needs arrives in a message.

import { isDeno } from "./disguise.js";
import { bytesOf } from "./bytes.js";
import { openHostFile } from "./host.js";
import { limitFiles, limitMemory, limitStack } from "./limits.js";
import { install, loadFrom, reasonFor } from "./load.js";
import { rewinder, watchImports } from "./reuse.js";

/** @import { Content, FromWorker, Task, ToWorker } from "./messages" */
/** @import { PyodideAPI } from "pyodide" */

const INSIDE = "__import__('importlib').import_module('cardlab_classroom.sandbox.inside')";

/** @type {(message: FromWorker) => void} */
const tell = self.postMessage.bind(self);
let [reply, isMarking, isSpoilt] = ["", false, false];
let rewind = () => false;
/** @type {Content | undefined} */
let snapshot;

/** What inside.py writes. @param {string} kind @param {string} text */
function hear(kind, text) {
  if (kind === "r") reply = text;
  else if (kind === "s") tell({ type: "step", name: text });
  else if (kind === "e") end(text);
  else tell({ type: "alive" });
}

/** @param {string} how */
function end(how) {
  tell({ type: "end", how, reason: "" });
  for (;;); // until the supervisor ends this worker
}
self.close = () => end("crashes-python"); // or the supervisor would only notice the silence

function spoil() {
  if (!isMarking || isSpoilt) return;
  isSpoilt = true;
  tell({ type: "spoilt" });
}

/** @param {PyodideAPI} pyodide */
function takeSnapshot(pyodide) {
  pyodide.runPython(`${INSIDE}; None`);
  const memory = /** @type {any} */ (pyodide).makeMemorySnapshot();
  snapshot = isDeno ? memory : new Blob([memory]);
}

/** @param {NonNullable<ToWorker["runtime"]>} runtime @param {Task["module"]} module */
async function start({ wasm, stdlib, packages, snapshot: given, withAnswers }, module) {
  if (module !== "office") limitMemory();
  const parts = { wasm: wasm instanceof WebAssembly.Module ? wasm : bytesOf(/** @type {Content} */ (wasm)), stdlib: bytesOf(stdlib), packages: bytesOf(packages) };
  const options = { _makeSnapshot: !given, _loadSnapshot: given && bytesOf(given) };
  const pyodide = await loadFrom(parts, options, (imports) => module === "marking" && watchImports(imports, spoil));
  // Students get this memory, so it is taken before any answer or hand-in has been read.
  if (!given) takeSnapshot(pyodide);
  if (withAnswers) install(pyodide, await bytesOf(withAnswers));
  for (const set of [pyodide.setStdout, pyodide.setStderr]) set({ write: (bytes) => bytes.length });
  limitStack(pyodide);
  openHostFile(pyodide, hear);
  if (module === "marking") {
    limitFiles(pyodide);
    rewind = rewinder(pyodide);
  }
  return pyodide;
}

/** The request is ASCII JSON, so quoting it as JSON makes a string that Python can read. @param {PyodideAPI} pyodide @param {string} request */
function mark(pyodide, request) {
  const c = /** @type {any} */ (pyodide)._module;
  const code = c.stringToNewUTF8(`${INSIDE}.run(${JSON.stringify(request)})`);
  isMarking = true;
  tell({ type: "ready" });
  c._PyRun_SimpleString(code);
  if (!reply) throw new Error("Python gave no reply");
  if (!isSpoilt && !rewind()) spoil();
  const said = reply;
  [reply, isMarking] = ["", false];
  return said;
}

/** @param {PyodideAPI} pyodide @param {Task} task @returns {string | Content} */
function perform(pyodide, { module, text, files = [] }) {
  if (!text) return snapshot ?? "started";
  if (module === "marking") return mark(pyodide, text);
  const { run } = pyodide.pyimport(`deskkernel.${module}`);
  tell({ type: "ready" });
  /** @param {number} file @param {number} start @param {number} end */
  const read = (file, start, end) => new FileReaderSync().readAsArrayBuffer(files[file].slice(start, end));
  const said = run(text, { read });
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
    tell({ type: "done", said: perform(await started, task) });
  } catch (error) {
    tell({ type: "end", how: "crashes-python", reason: reasonFor(error) });
  } finally {
    // So that an `import()` never finishes. Deno lets its own modules signal the process, with no permission.
    while (isDeno && isSpoilt);
  }
};
addEventListener("messageerror", () => tell({ type: "unreadable" }));
