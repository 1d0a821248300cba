// Asking the room's server for something.

import { Refusal } from "../refusal.js";

/** @import { Ask } from "./messages" */

const SILENT = "The room is not answering. Check your connection, and that the room is still running.";
/** A request may outlive its page only if it is smaller than this. */
const MOST_ON_LEAVING = 30_000;

/** The room said no, or said nothing, and then `status` is 0. */
export class Trouble extends Refusal {
  constructor(words = SILENT, status = 0, why = "") {
    super(words);
    this.status = status;
    this.why = why;
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return !this.status || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** @param {URL} root of the site @param {string} key @param {number} patience in milliseconds @returns {Ask} */
export function asking(root, key = "", patience = 10_000) {
  return async (name, fields) => {
    const body = JSON.stringify(fields);
    const response = await fetch(new URL(`room/${name}`, root), {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${key}` },
      body,
      keepalive: document.hidden && body.length < MOST_ON_LEAVING,
      signal: AbortSignal.timeout(name.startsWith("get_") ? 6 * patience : patience + Math.ceil(body.length / 40)),
    }).catch(() => null);
    const isFile = response?.headers.get("Content-Type") === "application/zip";
    // A network's sign-in page answers too, but not like this.
    const said = await (isFile ? response?.blob().then((result) => ({ result })) : response?.json())?.catch(() => null);
    if (response?.ok && said && "result" in said) return said.result;
    throw said?.refusal ? new Trouble(said.refusal, response?.status, said.why) : new Trouble();
  };
}
