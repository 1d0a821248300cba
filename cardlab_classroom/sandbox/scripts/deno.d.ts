// What only the two scripts named after Deno have. runtime.py puts Pyodide's files beside them.

declare const Deno: any;
declare module "*/pyodide.asm.mjs";
