// Starts Pyodide from bytes. Left to itself, it would fetch its own files.

import { loadPyodide } from "pyodide";

/** @template T @typedef {T | Promise<T>} Awaitable */

// Pyodide refuses to start if this is not its own ABI.
const NO_PACKAGES = /** @type {any} */ ({ info: { abi_version: "2026_0" }, packages: {} });

/**
 * The glue script must have run, which declares `createPyodideModule`.
 * @param {{wasm: Awaitable<WebAssembly.Module | Uint8Array<ArrayBuffer>>, stdlib: Awaitable<Uint8Array<ArrayBuffer>>, packages: Awaitable<Uint8Array>}} runtime
 * @param {Parameters<typeof loadPyodide>[0] & {_makeSnapshot?: boolean, _loadSnapshot?: Promise<Uint8Array>}} options
 * @param {(imports: WebAssembly.ModuleImports) => void} [adapt] may change the functions that Python can call
 */
export async function loadFrom({ wasm, stdlib, packages }, options, adapt) {
  const { fetch } = self;
  // It reads the standard library's response, and only hands the other to `instantiateStreaming`.
  self.fetch = async () => /** @type {Response} */ ({ ok: true, arrayBuffer: async () => (await stdlib).buffer });
  WebAssembly.instantiateStreaming = async (_, imports = {}) => {
    adapt?.(imports.env);
    const program = await wasm;
    const module = program instanceof Uint8Array ? await WebAssembly.compile(program) : program;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const pyodide = await loadPyodide({
    indexURL: "https://sandbox.invalid/",
    createPyodideModule: Reflect.get(self, "createPyodideModule"),
    lockFileContents: NO_PACKAGES,
    stdin: () => null,
    ...options,
    env: { PYTHONHASHSEED: "0", ...options.env },
  });
  self.fetch = fetch;
  install(pyodide, await packages);
  if (!options._loadSnapshot) pyodide.runPython("import sys; sys.path.append('/lib/packages.zip')");
  return pyodide;
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {Uint8Array} packages */
export function install(pyodide, packages) {
  pyodide.FS.writeFile("/lib/packages.zip", packages, { canOwn: true });
}

/** The last line of an error, which is where Python puts its name. @param {unknown} error */
export function reasonFor(error) {
  return String(error).trim().replace(/^[^]*\n/, "").slice(0, 300);
}
