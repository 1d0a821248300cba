// Runs the office's jobs, a few at a time, each in a Python of its own.

import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Pythons } from "./pythons.js" */

const MOST_AT_ONCE = 4;

/** @param {Pythons} pythons @param {number} jobs @param {(done: number) => void} progress @param {AbortSignal} signal */
export async function runJobs(pythons, jobs, progress, signal) {
  const failed = new AbortController();
  let [next, done] = [0, 0];

  // Two hand-ins that run at the same time never share a sandbox.
  async function lane() {
    const sandbox = await pythons.forMarking();
    /** The office may have gone on to another class. */
    const ensureWanted = () => {
      if (signal.aborted || failed.signal.aborted) throw CANCELLED;
    };
    for (const each of [signal, failed.signal]) each.addEventListener("abort", () => sandbox.close());
    try {
      for (; next < jobs; progress(++done)) {
        const job = next++;
        for (let isDone = false; !isDone; ) {
          ensureWanted();
          const { said, step, how } = await sandbox.run({ module: "marking", text: await pythons.ask("orders", { job }) });
          ensureWanted();
          isDone = await pythons.ask("record_attempt", { job, said: String(said), step, how });
        }
      }
    } finally {
      sandbox.close();
    }
  }

  const lanes = Math.min(navigator.hardwareConcurrency || 2, MOST_AT_ONCE, jobs);
  await Promise.all(Array.from({ length: lanes }, lane)).finally(() => failed.abort());
}
