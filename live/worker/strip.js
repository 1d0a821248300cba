// A cell can use whatever JavaScript this worker has. So before Pyodide loads, the worker gives up
// all but what only computes. Anything that a browser adds in future goes too.

const KEPT = `
  globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent
  Object Function Boolean Symbol Number BigInt Math Date String RegExp JSON Intl Array Iterator
  Map Set WeakMap WeakSet WeakRef FinalizationRegistry Promise Proxy Reflect WebAssembly
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError DOMException
  ArrayBuffer DataView Atomics Int8Array Int16Array Int32Array BigInt64Array Float16Array Float32Array Float64Array
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array BigUint64Array
  self name location navigator WorkerGlobalScope console crypto performance
  setTimeout clearTimeout setInterval clearInterval MessageChannel TextDecoder TextEncoder URL atob btoa`;
// Pyodide works round some browsers' faults.
const KEPT_IN_NAVIGATOR = "userAgent platform maxTouchPoints language";

// Only the worker's own code can name these.
export const { XMLHttpRequest } = self;
/** @type {DedicatedWorkerGlobalScope["addEventListener"]} */
export const listen = self.addEventListener.bind(self);
export const tellFrame = self.postMessage.bind(self);

/** Python does not start if anything but a constant will not go. @param {any} object @param {string} kept */
function strip(object, kept) {
  /** @type {Set<string | symbol>} */
  const names = new Set(kept.split(/\s+/));
  for (let holder = object; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const name of Reflect.ownKeys(holder)) {
      if (names.has(name) || Reflect.deleteProperty(holder, name) || typeof holder[name] === "number") continue;
      throw new Error(`this browser will not keep ${String(name)} from it`);
    }
  }
}

strip(navigator, KEPT_IN_NAVIGATOR);
strip(self, KEPT);
