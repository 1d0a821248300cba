// What build/index.js fills in, and the part of Pyodide that ships no types.

declare const DOWNLOADS: Record<string, number>;
declare const PYODIDE_INFO: import("pyodide").Lockfile["info"];
declare module "pyodide/pyodide.asm.mjs";
