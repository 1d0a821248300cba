// The hand-ins that were chosen or dropped, with the paths that the command would give them.

import { Refusal } from "../page/refusal.js";

/** @import { Placed } from "./messages" */
/** @typedef {{source: string, isFolder: boolean, files: Placed[]}} Handins */

const MOST_LISTED = 200_000;
const TOO_MANY = "That is more than the limit of 5,000 files. Is it the right folder? If so, mark it in parts.";

/** @param {Placed[]} files @returns {Handins} */
function gathered(files) {
  if (files.length > MOST_LISTED) throw new Refusal(TOO_MANY);
  const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  const isFolder = tops.length === 1 && files[0].path.includes("/");
  const source = tops.length === 1 ? tops[0] : `these ${files.length} files`;
  return { source, isFolder, files: isFolder ? files.map(({ path, file }) => ({ path: path.slice(source.length + 1), file })) : files };
}

/** @param {HTMLInputElement} input */
export function fromInput(input) {
  return gathered([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

/** @param {DataTransfer} transfer */
export async function fromDrop(transfer) {
  // The browser empties the transfer at the first await.
  const items = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Placed[]} */
  const files = [];

  /** @param {FileSystemEntry} entry */
  async function walk(entry) {
    if (files.length > MOST_LISTED) throw new Refusal(TOO_MANY);
    const refuse = () => Promise.reject(new Refusal(`${entry.fullPath.slice(1)} could not be read. Zip the folder, and choose the zip.`));
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)).catch(refuse);
      return void files.push({ path: entry.fullPath.slice(1), file });
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // It gives a hundred at a time.
    for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject)).catch(refuse)).length; ) {
      for (const each of some) await walk(each);
    }
  }

  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) files.push({ path: file.name, file });
  }
  return gathered(files);
}
