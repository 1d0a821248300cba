// The command's end of a sandbox, started by deno.py in an empty folder beside this file. It passes tasks to a supervisor.
// They come and go as files there, since a worker can read and write the standard streams.

import { supervisor } from "./supervisor.js";

const MOST_BYTES = 1.5 * 2 ** 30;
const MILLISECONDS_BETWEEN_LOOKS = 5;

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url);
const read = (/** @type {string} */ name) => Deno.readFileSync(beside(name));
const isPreparing = Deno.args[0] === "snapshot";

/** @param {string} address */
const newWorker = (address) => new Worker(address, /** @type {WorkerOptions} */ ({ type: "module", deno: { permissions: "none" } }));

/** So that it is never seen half written. @param {string} name @param {unknown} value */
function write(name, value) {
  Deno.writeTextFileSync("unfinished", JSON.stringify(value));
  Deno.renameSync("unfinished", name);
}

const perform = supervisor(
  { wasm: read("pyodide.asm.wasm"), stdlib: read("python_stdlib.zip"), packages: read("packages.zip"), snapshot: isPreparing ? undefined : read("snapshot") },
  {
    newPython: () => newWorker(beside("deno-worker.js").href),
    newWorker,
    look(step) {
      Deno.writeTextFileSync("step", step); // in case this process is what ends
      return Deno.memoryUsage().rss > MOST_BYTES ? "runaway-memory" : "";
    },
  },
);

// Nothing is ever sent this way, so it ends when the command does, however that happens.
Deno.stdin.read(new Uint8Array(1)).then(() => Deno.exit());

for (;;) {
  const text = await Deno.readTextFile("request").catch(() => null);
  if (text === null) {
    await new Promise((resume) => setTimeout(resume, MILLISECONDS_BETWEEN_LOOKS));
    continue;
  }
  Deno.removeSync("request");
  const outcome = await perform({ module: isPreparing ? "snapshot" : "marking", text });
  if (outcome.said instanceof Uint8Array) Deno.writeFileSync("snapshot", outcome.said);
  write("outcome", { ...outcome, said: isPreparing ? "" : outcome.said });
}
