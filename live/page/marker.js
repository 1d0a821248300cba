// Marks a worksheet in a Python of its own, which is new each time, as the teacher's grader does.

import { forPython } from "./pieces.js";
import { Python } from "./python.js";

/** @import { Marks, Request } from "../messages" */
/** @import { Work } from "./kept/work.js" */
/** @import { NotebookFile } from "./notebook" */
/** @import { Site } from "./site.js" */

/** What the marking is told about a step that ended the last Python. */
const ENDINGS = { stuck: "waits", crashed: "crashes-python", "runaway-memory": "runaway-memory" };
/** In characters. The code that is marked could make up marks that fill the storage. */
const MOST_SAVED = 20_000;

/** The cell that shows a worksheet's score, and the worksheet's name and edition. @param {NotebookFile} notebook */
export function progressIn({ cells }) {
  const found = cells.flatMap(({ id, cell_type, source }) => {
    const [, worksheet, edition] = source.trim().match(/^progress\("([^"]+)"(?:, edition=(\d+))?\)$/) ?? [];
    return cell_type === "code" && worksheet ? [{ id, worksheet, edition: Number(edition ?? 1) }] : [];
  });
  return found.at(-1);
}

export class Marker {
  #step = "";
  #python;

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    this.#python = new Python(site.folder, { step: (name) => (this.#step = name) }, "marker");
  }

  /** Call off any marking that is under way, and have a Python ready for the next. */
  getReady() {
    if (this.#python.isBusy) this.#python.discard("cancelled");
    this.#python.start();
  }

  /**
   * The marks are saved too, for the sidebar and for My progress.
   * @param {NotebookFile} base @param {Work} work
   * @returns {Promise<Marks | "cancelled" | "failed" | "crashed" | "no-checks">}
   */
  async mark(base, work) {
    this.getReady();
    const { fingerprint } = work;
    const { worksheet = "", edition = 1 } = progressIn(base) ?? {};
    const cells = forPython(base, work);
    const result = await this.#ask({ type: "mark", worksheet, edition, cells, endings: [] });
    if (typeof result !== "string") {
      const statuses = Object.fromEntries(Object.entries(result.reports).map(([name, { status }]) => [name, status]));
      if (!work.isEmpty && JSON.stringify(statuses).length < MOST_SAVED) work.note({ marks: { fingerprint, edition: this.site.edition, statuses } });
      for (const kind of ["cardlab-saved", "cardlab-marked"]) dispatchEvent(new Event(kind));
    }
    return result;
  }

  /**
   * A Python that is ended is only reported to the next, where cardlab_tutor/batch.py says whether to go on.
   * @param {Extract<Request, {type: "mark"}>} request @returns {ReturnType<Marker["mark"]>}
   */
  async #ask(request) {
    this.#step = "";
    const result = await this.#python.request(request);
    if (result === "cancelled" || result === "failed") return result;
    this.#python.discard("cancelled");
    if (typeof result !== "string" || result === "no-checks") return result;
    if (result === "given-up" || !this.#step) return "crashed";
    return this.#ask({ ...request, endings: [...request.endings, [this.#step, ENDINGS[result]]] });
  }
}
