// worker.js, with the part of Pyodide that the desk puts in front of it.

import "./worker.js";
import create from "./pyodide.asm.mjs";

Object.assign(self, { createPyodideModule: create });
