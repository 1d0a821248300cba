// Makes this look like a browser's module worker, so that Pyodide starts the same way everywhere.

// A sandboxed frame can start only a classic one.
self.importScripts = () => {
  throw new TypeError("This worker imports nothing");
};
for (const name of ["Deno", "process"]) Reflect.deleteProperty(self, name);

// Pyodide describes each crash at length, and here a crash is an ordinary result.
console.error = console.warn = () => {};
