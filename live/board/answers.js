// The students' edition has keys where the desk needs exercise files. The room gives the teacher those.

import { strToU8, unzipSync, zipSync } from "fflate";
import { joined } from "../page/downloads.js";

/** @import { Packages } from "../desk/messages" */
/** @import { Ask } from "../page/room/messages" */

const REPLACED = /^cardlab_tutor\/exercises\/.*\.(toml|json|json\.gz)$/;

/** @param {Ask} ask @param {Uint8Array<ArrayBuffer>[]} parts of the site's zip @returns {Promise<Packages>} */
export async function withAnswers(ask, parts) {
  const files = Object.entries(await ask("get_exercise_files", {})).map(([name, text]) => /** @type {const} */ ([name, strToU8(text)]));
  const code = unzipSync(joined(parts), { filter: ({ name }) => !REPLACED.test(name) });
  const zipped = (/** @type {(content: Uint8Array) => Uint8Array} */ shown) =>
    new Blob([zipSync({ ...code, ...Object.fromEntries(files.map(([name, content]) => [name, shown(content)])) }, { level: 0 })]);
  return { whole: zipped((content) => content), withoutAnswers: zipped((content) => new Uint8Array(content.length)) };
}
