// node build/keys.js SOURCES.zip: puts keys in place of the exercise files in it, for the students' edition.
// Pyodide makes them, as it would in the page.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("/sources.zip", readFileSync(process.argv[2]));
pyodide.runPython(`
import sys
from zipfile import ZipFile

sys.path.append("/sources.zip")
from cardlab_tutor.exercises import built_in
from cardlab_tutor.worksheets.keys_only import files_for

with ZipFile("/sources.zip") as whole, ZipFile("/keys-only.zip", "w") as made:
    for name in whole.namelist():
        if not name.endswith(".toml") or "/drills/" in name:  # whose answers are for practice
            made.writestr(name, whole.read(name))
    for sheet in built_in():
        for name, content in files_for(sheet).items():
            made.writestr(f"cardlab_tutor/exercises/{name}", content)
`);
writeFileSync(process.argv[2], pyodide.FS.readFile("/keys-only.zip"));
