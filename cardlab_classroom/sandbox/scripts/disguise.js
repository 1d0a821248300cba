// Makes this look like a browser's module worker, so that Pyodide starts the same way everywhere.

export const isDeno = "Deno" in self;

// A sandboxed frame can start only a classic one.
self.importScripts = () => {
  throw new TypeError("This worker imports nothing");
};
// Under Deno, a new worker would have the other two again.
for (const name of ["Deno", "process", "Worker"]) Reflect.deleteProperty(self, name);

// Pyodide describes each crash at length, and here a crash is an ordinary result.
console.error = console.warn = () => {};
