/** FNV-1a, as `live/extension/book.py` works it out. @param {string} text */
export function hash(text) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) sum = Math.imul(sum ^ byte, 0x01000193);
  return (sum >>> 0).toString(16);
}

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** `crypto.randomUUID` is missing on plain HTTP. */
export const newId = (bytes = 5) => hex(crypto.getRandomValues(new Uint8Array(bytes)));
