// Starting a worker takes longer than marking a hand-in, so one is used again when that is as good as new.
//
// WebAssembly can change nothing outside its own memory, except by calling the functions that it imports.
// If a hand-in has called only those that leave no trace, putting the memory back gives a fresh Python.

import { HOST_FILE } from "./host.js";

const WRITES = 0o3 | 0o100 | 0o1000; // O_WRONLY, O_RDWR, O_CREAT and O_TRUNC
const MOST_BYTES_KEPT = 128 * 2 ** 20;
const READERS = [
  ...["clock_time_get", "clock_res_get", "emscripten_date_now", "_localtime_js", "random_get", "emscripten_resize_heap"],
  ...["__syscall_getcwd", "__syscall_stat64", "__syscall_lstat64", "__syscall_fstat64", "__syscall_getdents64"],
];
/** @type {Record<string, (...numbers: number[]) => boolean>} */
const LEAVES_NO_TRACE = {
  ...Object.fromEntries(READERS.map((name) => [name, () => true])),
  __syscall_openat: (_, __, flags) => !(flags & WRITES),
  fd_write: (file) => file === HOST_FILE,
  fd_read: (file) => file >= HOST_FILE,
  fd_seek: (file) => file > HOST_FILE,
  fd_close: (file) => file > HOST_FILE,
};

/**
 * Have `spoil` called before any import that may leave a trace. After that, nothing in this worker can be trusted.
 * @param {Record<string, any>} imports @param {() => void} spoil
 */
export function watchImports(imports, spoil) {
  const wrappers = new Map(); // one for each function, however many names it has, or a snapshot's pointers would be out
  for (const [name, real] of Object.entries(imports)) {
    const isHarmless = LEAVES_NO_TRACE[name];
    const watched = (/** @type {number[]} */ ...given) => (isHarmless?.(...given) || spoil(), real(...given));
    if (!wrappers.has(real)) wrappers.set(real, Object.assign(watched, real)); // which has its signature
    imports[name] = wrappers.get(real);
  }
}

/** A function that makes Python as it is now again, and says whether it could. @param {import("pyodide").PyodideAPI} pyodide */
export function rewinder(pyodide) {
  const c = /** @type {any} */ (pyodide)._module;
  const openFiles = () => c.FS.streams.filter(Boolean).length;
  const [memory, stack, files] = [c.HEAPU8.slice(), c._emscripten_stack_get_current(), openFiles()];
  return () => {
    if (c.HEAPU8.length > MOST_BYTES_KEPT || openFiles() !== files) return false;
    c.HEAPU8.fill(0, memory.length).set(memory);
    c.__emscripten_stack_restore(stack);
    return true;
  };
}
