// Python runs here, off the page's thread. Requests are answered one at a time, in order.

import { listen, tellFrame } from "./strip.js"; // first, so that nothing else keeps what it takes away
import { queue } from "../page/waiting.js";
import { limitMemory, limitStack } from "../../cardlab_classroom/sandbox/scripts/limits.js";
import { loadFrom, reasonFor } from "../../cardlab_classroom/sandbox/scripts/load.js";
import { Mailbox } from "./mailbox.js";

/** @import { Interruption, Part, Request, ToPage, ToWorker } from "../messages" */

const SIGINT = 2;
const TICK_MILLISECONDS = 100;
const canWait = "Suspending" in WebAssembly;
const isMarker = self.name === "marker";

/** @type {MessagePort} */
let port;
const tell = (/** @type {ToPage} */ message) => port.postMessage(message);

let nextTick = Infinity;
let polls = 0;
let serving = 0;
let question = 0;
/** Only where there is no JSPI. @type {Mailbox | null} */
let mailbox = null;
/** Cuts short the pause that Python is in. */
let wake = () => {};
/** @type {import("pyodide").PyodideAPI} */
let pyodide;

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
  /** @type {string[]} */
  pressed: [],
  /** To the last question. @type {string | undefined} */
  answer: undefined,
  /** @param {string} text @param {Uint8Array[]} [buffers] */
  post: (text, buffers) => tell({ ...JSON.parse(text), buffers }),
  /** @param {number} milliseconds @returns {Promise<void>} */
  pause: (milliseconds) => new Promise((resume) => setTimeout((wake = resume), milliseconds)),
  /** @param {boolean} on */
  ticking(on) {
    nextTick = on ? performance.now() + TICK_MILLISECONDS : Infinity;
  },
  limitStack: () => limitStack(pyodide),
  /** @param {string} prompt */
  ask(prompt) {
    host.answer = undefined;
    tell({ type: "ask", prompt, question: ++question });
  },
  hasMailbox: () => Boolean(mailbox && !mailbox.isBroken),
  /** @param {number} spare milliseconds */
  lookInMailbox: (spare) => mailbox?.look(spare),
};

/** @type {Partial<Record<Part, (content: Uint8Array<ArrayBuffer>) => void>>} */
const awaited = {};
/** @type {(part: Part) => Promise<Uint8Array<ArrayBuffer>>} */
const arrivalOf = (part) => new Promise((resolve) => (awaited[part] = resolve));
/** The frame sends a port to the page, and then this. @type {Promise<WebAssembly.Module | Uint8Array<ArrayBuffer>>} */
const compiled = new Promise((resolve) => {
  listen("message", ({ data, ports }) => (data ? resolve(data) : ((port = ports[0]).onmessage = hearPage)));
  listen("messageerror", () => tellFrame("unreadable"));
});

/** @returns {Promise<(request: string, buffers: unknown[]) => string | Promise<string>>} */
async function start() {
  const [glue, stdlib, packages] = [arrivalOf("glue"), arrivalOf("stdlib"), arrivalOf("packages")];
  self.eval(new TextDecoder().decode(await glue));
  if (isMarker) limitMemory(); // it runs code that was only half typed
  pyodide = await loadFrom({ wasm: compiled, stdlib, packages }, { env: { JUPYTER_WIDGETS_ECHO: "0" }, ...(isMarker && { stdout() {}, stderr() {} }) });
  pyodide.registerJsModule("_worker", host);
  const { handle } = pyodide.pyimport("pagekernel.requests");
  pyodide.setInterruptBuffer(/** @type {any} */ (signals));
  tell({ type: "ready", canWait });
  return canWait ? (...request) => handle.callPromising(...request) : handle;
}

const started = start();
started.catch((error) => tell({ type: "failed", reason: error.message }));
const inTurn = queue();

/** @param {Request & {number: number, buffers?: unknown[]}} message */
async function serve({ buffers = [], ...request }) {
  const handle = await started;
  host.pressed = [];
  serving = request.number;
  mailbox?.retry();
  tell({ type: "begin", number: request.number });
  try {
    const result = JSON.parse(await handle(JSON.stringify(request), buffers));
    tell({ type: "done", result });
  } catch (error) {
    crash(error);
  }
}

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  tell({ type: "crashed", reason: reasonFor(error) });
}

/** What it was meant for may have ended while it was on its way. @param {Interruption} message */
function hear(message) {
  if (message.type === "answer" && message.question === question) host.answer = message.text;
  if (message.type === "press" && message.number === serving) host.pressed.push(message.button);
  wake();
}

/** @param {MessageEvent<ToWorker>} event */
function hearPage({ data }) {
  if (data.type === "press" || data.type === "answer") {
    hear(data);
  } else if (data.type === "mailbox") {
    mailbox = new Mailbox(data.address, hear);
    mailbox.look(); // which shows the page that it works
  } else if (data.type === "part") {
    awaited[data.part]?.(data.content);
  } else {
    inTurn(() => serve(data));
  }
}

// A fatal error inside suspended Python is not passed to whoever was waiting for it.
listen("unhandledrejection", (event) => {
  event.preventDefault();
  crash(event.reason);
});
