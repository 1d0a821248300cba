// node build/index.js SOURCES.zip FOLDER: writes what a live page fetches into FOLDER/files, in a folder whose
// name depends only on its content, and lists it in FOLDER/manifest.json. FOLDER/large is for extension/runtime.py to pack.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [sources, outdir] = process.argv.slice(2);
const PYODIDE = "node_modules/pyodide";

/** @param {string} script @param {Record<string, string>} [env] */
async function pythonWith(script, env) {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", ...env } });
  pyodide.FS.writeFile("/sources.zip", readFileSync(sources));
  pyodide.registerJsModule("_worker", {});
  pyodide.runPython(readFileSync(script, "utf8"));
  return pyodide;
}

// Bytecode belongs to one version of Python, so it is Pyodide that compiles it. Its bytes depend on what else
// is in memory, so that is a Pyodide which has imported nothing of ours. Columns would add a quarter to it.
const survey = (await pythonWith("build/survey.py")).runPython("survey()");
const packer = await pythonWith("build/pack.py", { PYTHONNODEBUGRANGES: "1" });
packer.globals.get("pack")(survey, readFileSync("build/importer.py", "utf8"));

/** ipywidgets shows whatever HTML Python sends. page/widget-guards.js defines `safeHTML`. @type {import("esbuild").Plugin} */
const sanitising = {
  name: "sanitising",
  setup: ({ onLoad }) =>
    onLoad({ filter: /@jupyter-widgets.*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/\.innerHTML =(?!=)/g, ".safeHTML ="),
    })),
};

/** @satisfies {import("esbuild").BuildOptions} */
const shared = { outdir, write: false, bundle: true, minify: true, metafile: true, legalComments: "none", logLevel: "error" };
const forPyodide = {
  nodePaths: ["node_modules"], // for the scripts that the command shares, which are outside this folder
  external: ["node:*", "ws"],
  define: { "import.meta.url": '"https://sandbox.invalid/"' },
};
const GLUE = 'import create from "pyodide/pyodide.asm.mjs"; self.createPyodideModule = create;';
const [glue, ...bundles] = await Promise.all([
  build({ ...shared, ...forPyodide, stdin: { contents: GLUE, resolveDir: "." }, format: "iife" }),
  // A classic script, because a module cannot even explain itself on a page opened from disk.
  build({ ...shared, entryPoints: { page: "page/index.js", sidebar: "page/sidebar.js", unpack: "worker/unpack.js", "service-worker": "service/index.js" }, format: "iife" }),
  build({ ...shared, entryPoints: { files: "page/files/index.js", markdown: "page/markdown.js", room: "page/room/index.js" }, format: "esm" }),
  build({ ...shared, entryPoints: { widgets: "page/widgets.js" }, format: "esm", define: { global: "globalThis" }, plugins: [sanitising] }),
  build({ ...shared, entryPoints: { desk: "desk/index.js", board: "board/index.js", "desk-frame": "desk/sandbox/frame.js" }, format: "iife" }),
  build({ ...shared, ...forPyodide, entryPoints: { "desk-worker": "../cardlab_classroom/sandbox/scripts/worker.js" }, format: "iife" }),
  build({ ...shared, ...forPyodide, entryPoints: { worker: "worker/index.js" }, format: "iife" }),
]);

const digest = (/** @type {Uint8Array[]} */ ...parts) => createHash("sha256").update(Buffer.concat(parts)).digest("hex").slice(0, 12);

/** @param {string} name @param {Uint8Array} content */
function write(name, content) {
  const path = join(outdir, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

const part = (/** @type {string} */ name) => packer.FS.readFile(`/parts/${name}`);
write("large/wasm.wasm", readFileSync(join(PYODIDE, "pyodide.asm.wasm")));
write("large/glue.js", glue.outputFiles[0].contents);
write("large/stdlib.zip", part("stdlib"));
for (const name of ["libraries", "cardlab", "exercises", "desk"]) write(`large/${name}.part`, part(name));

const every = bundles.flatMap(({ outputFiles }) => outputFiles).map(({ path, contents }) => ({ name: basename(path), contents }));
const large = new Map([["widgets.js", "widgets.js"], ["widgets.css", "styles.css"]]);
const outputs = every.filter(({ name }) => !large.has(name));
const scripts = digest(...outputs.flatMap(({ name, contents }) => [Buffer.from(name), contents]));
for (const { name, contents } of every) write(large.has(name) ? `large/${large.get(name)}` : join("files", scripts, name), contents);

// The extension writes the notices for exactly the packages that went in.
const inputs = [glue, ...bundles].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.map((path) => path.match(/^(node_modules\/.*\/)?node_modules\/(@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean);
writeFileSync(join(outdir, "manifest.json"), JSON.stringify({ scripts, bundled: [...new Set(packages)].sort() }));
