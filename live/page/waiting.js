// Waiting, and taking turns, for the page, the desk and the workers.

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {EventTarget} target @param {string} type @returns {Promise<Event>} */
export const nextEvent = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Every call shares one result, but after a failure the next call tries again. @template T @param {() => Promise<T>} get */
export function once(get) {
  /** @type {Promise<T> | null} */
  let got = null;
  return () => (got ??= get().catch((error) => ((got = null), Promise.reject(error))));
}

/**
 * A function that takes steps, and does each when those before it have ended, well or badly.
 * @returns {<T>(step: () => T | Promise<T>) => Promise<T>}
 */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (step) => {
    const result = last.then(step);
    last = result.catch(() => {});
    return result;
  };
}
