// What appears under a cell.

import { button, make, notice, prose } from "./dom.js";
import { paced } from "./pace.js";
import { safe } from "./safe.js";
import { queue } from "./waiting.js";

/** @import { CellOutput } from "../messages" */
/** @typedef {HTMLElement & {attach?: () => void, dispose?: () => void}} Shown */
/** @typedef {() => Promise<{render: (id: string) => Promise<Shown>}>} Widgets */

const MANY = 12; // outputs
const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @param {string} content @param {string} kind */
function text(content, kind) {
  // eslint-disable-next-line no-control-regex -- these are a terminal's colours
  const plain = content.replace(/\x1b\[[0-9;]*m/g, "");
  const block = make("pre", { tabIndex: 0 }, plain);
  return make("div", { className: `output ${kind}` }, block);
}

/** @param {string} html */
function markup(html, styles = true) {
  return make("div", { className: "output text_html" }, safe(html, { styles }));
}

/** @param {{text: string, line: number | null}} output */
function explanation({ text: words, line }) {
  return make("div", { className: "live-explanation", hidden: !words, dataset: line ? { line: String(line) } : {} }, ...prose(String(words)));
}

/** The id of the widget that an output shows, if it does. @param {any} output @returns {string | undefined} */
const widgetIn = (output) => output?.data?.[WIDGET]?.model_id;

/** A file may have any text as a list of lines. @param {unknown} value */
const joined = (value) => [value ?? ""].flat().join("");

/** @param {any} output @param {boolean} isLive */
function renderPlain(output, isLive) {
  if (output.output_type === "stream") return text(joined(output.text), output.name === "stderr" ? "stream stderr" : "stream stdout");
  if (output.output_type === "error") return text([output.traceback].flat().join("\n"), "traceback");
  if (isLive && output.output_type === "explanation") return explanation(output);
  if (isLive && output.output_type === "meanwhile") return make("div", { className: "live-meanwhile" }, safe(output.html));
  const data = Object(output.data);
  if ("text/html" in data || "image/svg+xml" in data) return markup(joined(data["text/html"] ?? data["image/svg+xml"]), isLive);
  for (const kind of ["image/png", "image/jpeg"]) {
    if (kind in data) return make("img", { src: `data:${kind};base64,${joined(data[kind])}`, alt: joined(data["text/plain"]) });
  }
  return text(joined(data["text/markdown"] ?? data["text/plain"]), "text_plain");
}

/** An output that came in a file. A verdict there may not be true of the code above it. @param {unknown} output */
export function renderStored(output) {
  const element = widgetIn(output) ? text("Run this cell to see its widget.", "text_plain") : renderPlain(Object(output), false);
  return element.querySelector(".cardlab-report") ? "" : element;
}

/**
 * An element for one Jupyter output. A widget's element has `attach` and `dispose` methods.
 * @param {CellOutput} output @param {Widgets} widgets @returns {Promise<Shown>}
 */
export async function renderOutput(output, widgets) {
  const id = widgetIn(output);
  if (!id) return renderPlain(output, true);
  try {
    return await (await widgets()).render(id);
  } catch {
    return notice("This widget could not be loaded. Check your connection, and run the cell again.");
  }
}

/**
 * Hundreds of drawings in the page would freeze it. As images they cost nothing until they are seen.
 * @param {CellOutput} output
 */
function asImage(output) {
  const svg = output.output_type === "display_data" && output.data["image/svg+xml"];
  if (typeof svg !== "string") return null;
  const [, width, height] = svg.match(/<svg[^>]* width="([\d.]+)" height="([\d.]+)"/) ?? [];
  const alt = svg.match(/<title>(.*?)</)?.[1] ?? "A picture";
  const image = make("img", { loading: "lazy", alt, ...(width && { width: Number(width), height: Number(height) }) });
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return make("div", { className: "output live-image" }, image);
}

export class Output {
  #queue = queue();
  #outdated = false;
  /** Whether the book's result has been put back, so that what the last run still sends is unwanted. */
  #restored = false;
  /** Counts the clearings. Whatever is still waiting to be drawn from before one never is. */
  #sheet = 0;
  /** @type {HTMLElement | null} */
  #question = null;

  /** @param {Element} element @param {Widgets} widgets */
  constructor(element, widgets) {
    this.element = element;
    this.widgets = widgets;
    this.stored = [...element.children].map((child) => child.cloneNode(true));
  }

  /** The old output stays until there is something to replace it, so the page does not jump. */
  begin() {
    this.#restored = false;
    this.#inTurn(() => (this.#outdated = true));
  }

  /** @param {boolean} ran */
  end(ran) {
    this.#question?.remove();
    return this.#inTurn(() => (ran ? this.#dropOutdated() : (this.#outdated = false)));
  }

  clear() {
    if (this.#restored) return;
    this.#sheet++;
    this.#inTurn(() => this.#replace());
  }

  restore() {
    this.#restored = true;
    this.#sheet++;
    this.#inTurn(() => this.#replace(...this.stored.map((child) => child.cloneNode(true))));
  }

  /** @param {string} html */
  show(html) {
    this.#sheet++;
    this.#inTurn(() => this.#replace(markup(html)));
  }

  /** @param {CellOutput} output */
  add(output) {
    if (this.#restored) return;
    const sheet = this.#sheet;
    const draw = () => this.#draw(output);
    // A widget is paced by its manager, which may still have to be fetched.
    this.#inTurn(() => sheet === this.#sheet && (widgetIn(output) ? draw() : paced(draw)));
  }

  /** @param {CellOutput} output */
  async #draw(output) {
    const isCrowded = !this.#outdated && this.element.childElementCount >= MANY;
    /** @type {Shown} */
    const element = (isCrowded && asImage(output)) || (await renderOutput(output, this.widgets));
    this.#dropOutdated();
    const last = this.element.lastElementChild;
    if (output.output_type === "stream" && last?.className === element.className) {
      last.firstElementChild?.append(element.textContent);
    } else {
      this.element.append(element);
      element.attach?.();
    }
  }

  /** @param {string} prompt @param {() => void} stop @returns {Promise<string>} what the reader types */
  ask(prompt, stop) {
    return new Promise((resolve) => {
      if (this.#restored) return stop();
      const box = make("input", { type: "text", autocomplete: "off", ariaLabel: prompt || "Your answer" });
      const send = make("button", { className: "live-button" }, "Enter");
      const form = make("form", { className: "live-question" }, make("label", {}, prompt, box), send, button("Stop", stop));
      // As Ctrl+D does in a terminal. The button is only for code that is waiting for it.
      const end = () => (form.remove(), resolve("\x04"));
      box.onkeydown = (event) => void (event.ctrlKey && event.key === "d" && (event.preventDefault(), end()));
      if (/EOFError|stdin/.test(this.element.parentElement?.querySelector(".live-printed")?.textContent ?? "")) form.append(button("End the input", end));
      form.onsubmit = (event) => {
        event.preventDefault();
        form.remove();
        resolve(box.value);
      };
      this.#question = form;
      this.#inTurn(() => {
        this.#dropOutdated();
        this.element.append(form);
        box.focus();
      });
    });
  }

  /** Python has gone, so leave a faded picture of each widget. @param {() => Node} explain */
  freeze(explain) {
    this.#question?.remove();
    this.#inTurn(() => {
      /** @type {NodeListOf<Shown>} */
      const widgets = this.element.querySelectorAll(":scope > .live-widget");
      widgets[0]?.before(explain());
      for (const live of widgets) {
        live.replaceWith(make("div", { className: "live-ended", inert: true }, ...live.cloneNode(true).childNodes));
        live.dispose?.();
      }
    });
  }

  #dropOutdated() {
    if (this.#outdated) this.#replace();
    this.element.querySelector(":scope > .live-meanwhile")?.remove();
  }

  /** @param {...Node} children */
  #replace(...children) {
    this.#outdated = false;
    for (const child of this.element.children) /** @type {Shown} */ (child).dispose?.();
    this.element.replaceChildren(...children);
  }

  /** @param {() => unknown} step */
  #inTurn(step) {
    return this.#queue(step).catch(console.error);
  }
}
