// What appears under a cell.

import { button, make, notice } from "./dom.js";

/** @import { CellOutput } from "../messages" */
/** @typedef {HTMLElement & {attach?: () => void, dispose?: () => void}} Shown */
/** @typedef {() => Promise<{render: (id: string) => Promise<Shown>}>} Widgets */

const BREATHE_AFTER = 300; // elements
const MANY = 8; // outputs
const WIDGET = "application/vnd.jupyter.widget-view+json";

/** @param {string} content @param {string} kind */
function text(content, kind) {
  // eslint-disable-next-line no-control-regex -- these are a terminal's colours
  const plain = content.replace(/\x1b\[[0-9;]*m/g, "");
  const block = make("pre", { tabIndex: 0 }, plain);
  return make("div", { className: `output ${kind}` }, block);
}

/** @param {string} html */
function markup(html) {
  return make("div", { className: "output text_html", innerHTML: html });
}

let pictures = 0;

/**
 * Pictures of cards share the ids of their drawings. Each new one would make the browser draw all
 * the others again, which is too slow when there are many.
 * @param {Element} element
 */
function keepApart(element) {
  const mark = `-${++pictures}`;
  for (const drawing of element.querySelectorAll('[id^="cl-"]')) drawing.id += mark;
  for (const use of element.querySelectorAll('use[href^="#cl-"]')) use.setAttribute("href", use.getAttribute("href") + mark);
}

/**
 * An element for one Jupyter output. A widget's element has `attach` and `dispose` methods.
 * @param {CellOutput} output @param {Widgets} widgets @returns {Promise<Shown>}
 */
export async function renderOutput(output, widgets) {
  if (output.output_type === "stream") return text(output.text, `stream ${output.name}`);
  if (output.output_type === "error") return text(output.traceback.join("\n"), "traceback");
  const { data } = output;
  if (WIDGET in data) {
    try {
      return await (await widgets()).render(data[WIDGET].model_id);
    } catch {
      return notice("This widget could not be loaded. Check your connection, and run the cell again.");
    }
  }
  if ("text/html" in data || "image/svg+xml" in data) return markup(data["text/html"] ?? data["image/svg+xml"]);
  for (const kind of ["image/png", "image/jpeg"]) {
    if (kind in data) return make("img", { src: `data:${kind};base64,${data[kind]}`, alt: data["text/plain"] });
  }
  return text(String(data["text/markdown"] ?? data["text/plain"] ?? ""), "text_plain");
}

export class Output {
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #outdated = false;
  /** Whether the book's result has been put back, so that what the last run still sends is unwanted. */
  #restored = false;
  /** Counts the clearings. Whatever is still waiting to be drawn from before one never is. */
  #sheet = 0;
  #undrawn = 0;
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
    this.#inTurn(async () => {
      await this.#breathe();
      if (sheet !== this.#sheet) return;
      const element = await renderOutput(output, this.widgets);
      this.#dropOutdated();
      const last = this.element.lastElementChild;
      if (output.output_type === "stream" && last?.className === element.className) {
        last.firstElementChild?.append(element.textContent);
      } else {
        if (this.element.childElementCount >= MANY) keepApart(element);
        this.#undrawn += element.querySelectorAll("*").length + 1;
        this.element.append(element);
        element.attach?.();
      }
    });
  }

  /** @param {string} prompt @param {() => void} stop @returns {Promise<string>} what the reader types */
  ask(prompt, stop) {
    return new Promise((resolve) => {
      if (this.#restored) return stop();
      const box = make("input", { type: "text", autocomplete: "off", ariaLabel: prompt || "Your answer" });
      const send = make("button", { className: "live-button" }, "Enter");
      const form = make("form", { className: "live-question" }, make("label", {}, prompt, box), send, button("Stop", stop));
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
        live.replaceWith(make("div", { className: "live-ended", inert: true, innerHTML: live.innerHTML }));
        live.dispose?.();
      }
    });
  }

  /** Let the browser paint and hear Stop, in the middle of a long run of outputs. */
  async #breathe() {
    if (document.hidden || this.#undrawn < BREATHE_AFTER || this.element.childElementCount < MANY) return;
    this.#undrawn = 0;
    // A tab that is put away gets no more frames.
    await new Promise((resume) => (requestAnimationFrame(() => setTimeout(resume)), setTimeout(resume, 500)));
  }

  #dropOutdated() {
    if (this.#outdated) this.#replace();
  }

  /** @param {...Node} children */
  #replace(...children) {
    this.#outdated = false;
    for (const child of this.element.children) /** @type {Shown} */ (child).dispose?.();
    this.element.replaceChildren(...children);
  }

  /** @param {() => unknown} step */
  #inTurn(step) {
    return (this.#turn = this.#turn.then(step).catch(console.error));
  }
}
