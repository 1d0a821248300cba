// What inside.py's host talks to. It is an open file, since a call into JavaScript would spoil the worker for reuse.js.

import { processorClock } from "./clock.js";

export const HOST_FILE = 3;

/**
 * Reading the file gives the processor time. Each write is a letter for its kind, and then some text.
 * @param {import("pyodide").PyodideAPI} pyodide @param {(kind: string, text: string) => void} hear
 */
export function openHostFile(pyodide, hear) {
  const [FS, clock] = [/** @type {any} */ (pyodide.FS), processorClock()];
  const device = FS.makedev(200, 0);
  /** @param {Int8Array} memory @param {number} start @param {number} length */
  const bytes = (memory, start, length) => new Uint8Array(memory.buffer, start, length);
  FS.registerDevice(device, {
    /** @param {unknown} _ @param {Parameters<typeof bytes>} place */
    read: (_, ...place) => new TextEncoder().encodeInto(String(clock()), bytes(...place)).written,
    /** @param {unknown} _ @param {Parameters<typeof bytes>} place */
    write(_, ...place) {
      const text = new TextDecoder().decode(bytes(...place));
      hear(text.slice(0, 1), text.slice(1));
      return place[2];
    },
  });
  FS.mkdev("/dev/host", device);
  if (FS.open("/dev/host", "r+").fd !== HOST_FILE) throw new Error("Pyodide has files open already");
}
