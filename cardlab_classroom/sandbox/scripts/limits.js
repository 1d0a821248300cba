// What any Pyodide may use of the computer: in the page, at the desk or under the command.

const MOST_BYTES = 512 * 2 ** 20;
const MOST_IN_FILES = 100 * 2 ** 20;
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

/** Its files are in memory too, but not in WebAssembly's. Past the limit, its disk is full. @param {import("pyodide").PyodideAPI} pyodide */
export function limitFiles({ FS, ERRNO_CODES }) {
  const { write, doTruncate } = /** @type {any} */ (FS);
  let used = 0;
  /** @param {{usedBytes?: number}} node @param {number} size */
  function grow({ usedBytes = Infinity }, size) {
    const more = Math.max(0, size - usedBytes);
    if (used + more > MOST_IN_FILES) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    used += more;
  }
  Object.assign(FS, {
    /** @param {any} stream @param {any} buffer @param {number} offset @param {number} length @param {number} [position] */
    write(stream, buffer, offset, length, position) {
      grow(stream.node, (position ?? (stream.isAppend ? stream.node.usedBytes : stream.position)) + length);
      return write(stream, buffer, offset, length, position);
    },
    /** @param {any} stream @param {any} node @param {number} size */
    doTruncate: (stream, node, size) => (grow(node, size), doTruncate(stream, node, size)),
  });
}

/** Have Python raise RecursionError before the browser's stack runs out. @param {import("pyodide").PyodideAPI} pyodide */
export function limitStack(pyodide) {
  const c = /** @type {any} */ (pyodide)._module;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), c._emscripten_stack_get_current() - STACK_BYTES, STACK_BYTES);
}
