// Runs inside the sandboxed frame, and passes the page's tasks to a supervisor.

import { address, supervisor } from "../../../cardlab_classroom/sandbox/scripts/supervisor.js";

/** @import { ToFrame } from "../messages" */

/** @type {ReturnType<typeof supervisor>} */
let perform;

onmessage = ({ source, ports: [port] }) => {
  if (source !== parent) return;
  onmessage = null;
  port.onmessage = async (/** @type {MessageEvent<ToFrame>} */ { data }) => {
    if ("task" in data) {
      port.postMessage(await perform(data.task).catch((error) => ({ failure: String(error) })));
    } else {
      const { script, ...runtime } = data.runtime;
      const python = address(script);
      perform = supervisor(runtime, { newPython: () => new Worker(python), newWorker: (each) => new Worker(each) });
    }
  };
};
