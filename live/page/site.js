// Where things are on the site, and the parts of the page's code that are fetched only when needed.

import { download, edition } from "./downloads.js";
import { Refusal } from "./refusal.js";
import { once } from "./waiting.js";

export const FROM_DISK =
  "This page was opened as a file, and browsers do not run Python in those. Type “python tasks.py serve” in the project's folder, or “python serve.py” in the folder of the built site, and open the address that it prints.";
const OFFLINE = "Part of the book could not be fetched. Check your connection, and try again. Your work is as it was.";
let failures = 0;

/** @template T @param {() => Promise<T>} get */
const whenNeeded = (get) => once(() => get().catch(() => (failures++, Promise.reject(new Refusal(OFFLINE)))));

export class Site {
  /** It changes whenever the exercises, the checker or a notebook does. */
  edition = edition?.name ?? "";
  /** @type {() => Promise<import("./notebook").Book>} */
  book = whenNeeded(async () => JSON.parse(new TextDecoder().decode((await download(["book"]))[0])));
  /** @type {() => Promise<typeof import("./files/index.js")>} */
  files = whenNeeded(() => this.#import("files"));
  /** @type {() => Promise<typeof import("./markdown.js")>} */
  markdown = whenNeeded(() => this.#import("markdown"));
  /** @type {() => Promise<typeof import("./room/index.js")>} */
  room = whenNeeded(() => this.#import("room"));

  /** @param {URL} folder of the scripts */
  constructor(folder) {
    this.folder = folder;
    this.root = new URL("../../../", folder);
  }

  /** @param {string} page */
  address(page) {
    const [, notebook] = page.match(/^workbench\/(.*)/) ?? [];
    return new URL(notebook ? `book/workbench.html?notebook=${notebook}` : `${page}.html`, this.root).href;
  }

  /** A browser remembers a failed import, so another attempt needs another address. @param {string} name */
  #import(name) {
    return import(new URL(`${name}.js${failures ? `?${failures}` : ""}`, this.folder).href);
  }
}
