// What any Python may use of the browser, in the page or at the desk.

const MOST_BYTES = 512 * 2 ** 20;
// Recursion through C, as by `__repr__` or `@cache`, also uses the browser's stack, which Python
// cannot see. That ran out at 300 to 420 kB of Python's own in Chromium and Firefox.
const STACK_BYTES = 200_000;

/** A runaway list then ends in a MemoryError, and does not take the tab with it. */
export function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("That is this Python's limit");
    return grow.call(this, pages);
  };
}

/** Have Python raise RecursionError before the browser's stack runs out. @param {import("pyodide").PyodideAPI} pyodide */
export function limitStack(pyodide) {
  const c = /** @type {any} */ (pyodide)._module;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), c._emscripten_stack_get_current() - STACK_BYTES, STACK_BYTES);
}
