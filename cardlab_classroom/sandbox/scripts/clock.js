// A worker cannot measure its processor time, and a busy computer must not cost a mark. So it is
// estimated: a loop that only reads the clock sees a gap whenever the processor was elsewhere.

/**
 * Spin until either limit is reached, and give the milliseconds for which the processor was ours.
 * This is also sent to a worker as text, so it uses nothing outside itself.
 * @param {number} mostUsed @param {number} mostElapsed
 */
export function spin(mostUsed, mostElapsed) {
  const began = performance.now();
  let [last, used, tick] = [began, 0, Infinity];
  while (used < mostUsed && last - began < mostElapsed) {
    const gap = performance.now() - last;
    last += gap;
    if (gap > 0) tick = Math.min(tick, gap); // some browsers' clocks move in coarse steps
    if (gap < Math.max(0.5, 1.5 * tick)) used += gap;
  }
  return used;
}

/** Stands in for Python's `process_time`. It samples the load only after a long stretch. */
export function processorClock() {
  let [last, total] = [performance.now(), 0];
  return () => {
    const elapsed = performance.now() - last;
    // A longer stretch may have been a laptop's sleep.
    total += elapsed < 500 ? elapsed : Math.min(elapsed, 3500) * Math.min(1, spin(Infinity, 100) / 100);
    last = performance.now();
    return total / 1000;
  };
}
