// Runs the office's jobs, a few at a time, each in a Python of its own.

import { CANCELLED } from "./sandbox/sandbox.js";

/** @import { Pythons } from "./pythons.js" */

const MOST_AT_ONCE = 4;
const KEYS = -1; // as in cardlab_tutor/batch.py: the job that comes before all the others

/** @param {Pythons} pythons @param {number} jobs @param {(done: number) => void} progress @param {AbortSignal} signal */
export async function runJobs(pythons, jobs, progress, signal) {
  const failed = new AbortController();
  let [next, done] = [KEYS, KEYS];

  // Two hand-ins that run at the same time never share a sandbox.
  async function lane(/** @type {number} */ end) {
    const sandbox = await pythons.sandbox();
    /** The office may have gone on to another class. */
    const ensureWanted = () => {
      if (signal.aborted || failed.signal.aborted) throw CANCELLED;
    };
    for (const each of [signal, failed.signal]) each.addEventListener("abort", () => sandbox.close());
    try {
      for (; next < end; progress(++done)) {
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
  if (jobs) await lane(0);
  await Promise.all(Array.from({ length: lanes }, () => lane(jobs))).finally(() => failed.abort());
}
