// A sandbox can start only a classic worker, and Pyodide runs only in one that seems to be a module.
self.importScripts = () => {
  throw new TypeError("This worker imports nothing");
};

// Pyodide describes each crash at length, and here a crash is an ordinary result.
console.error = console.warn = () => {};
