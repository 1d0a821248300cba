// Python runs here, off the page's thread. Requests are answered one at a time, in order.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { watchDownloads } from "./downloads.js";

const SIGINT = 2;
const TICK_MILLISECONDS = 100;
const canWait = "Suspending" in WebAssembly;

let nextTick = Infinity;
let polls = 0;
let answer = null;

// Python polls this for signals as it runs. It is meant to be memory shared with the page, which
// a plain static host cannot allow, so it watches the clock and the handler asks the page.
const signals = {
  get 0() {
    return ++polls % 16 === 0 && performance.now() > nextTick ? SIGINT : 0;
  },
  set 0(_) {},
};

// What pagekernel/host.py calls.
const host = {
  pressed: [],
  post: (text, buffers) => postMessage({ ...JSON.parse(text), buffers }),
  pause: (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds)),
  ticking(on) {
    nextTick = on ? performance.now() + TICK_MILLISECONDS : Infinity;
  },
  ask(prompt) {
    postMessage({ type: "ask", prompt });
    return new Promise((resolve) => (answer = resolve));
  },
};

async function start() {
  watchDownloads(DOWNLOADS);
  const packages = fetch("packages.zip").then((response) => response.arrayBuffer());
  packages.catch(() => {}); // reported by watchDownloads
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    createPyodideModule,
    lockFileContents: { info: PYODIDE_INFO, packages: {} },
    env: { JUPYTER_WIDGETS_ECHO: "0" },
    stdin: () => null,
  });
  pyodide.FS.writeFile("/lib/packages.zip", new Uint8Array(await packages));
  pyodide.registerJsModule("_worker", host);
  pyodide.runPython("import sys; sys.path.append('/lib/packages.zip')");
  const { handle } = pyodide.pyimport("pagekernel.requests");
  pyodide.setInterruptBuffer(signals);
  postMessage({ type: "ready", canWait });
  return canWait ? (...request) => handle.callPromising(...request) : handle;
}

const started = start();
started.catch((error) => postMessage({ type: "failed", reason: error.message }));
let turn = Promise.resolve();

async function serve({ buffers = [], ...request }) {
  const handle = await started;
  host.pressed = [];
  postMessage({ type: "begin", number: request.number });
  try {
    const result = JSON.parse(await handle(JSON.stringify(request), buffers));
    postMessage({ type: "done", result });
  } catch {
    postMessage({ type: "crashed" });
  }
}

onmessage = ({ data }) => {
  if (data.type === "press") {
    host.pressed.push(data.button);
    if (data.button === "stop") answer?.();
  } else if (data.type === "answer") {
    answer?.(data.text);
  } else {
    turn = turn.then(() => serve(data)).catch(() => {});
  }
};

// A fatal error inside suspended Python is not passed to whoever was waiting for it.
onunhandledrejection = (event) => {
  event.preventDefault();
  postMessage({ type: "crashed" });
};
