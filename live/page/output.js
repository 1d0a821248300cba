// What appears under a cell.

import { button, make, notice } from "./dom.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

function text(content, kind) {
  const plain = content.replace(/\x1b\[[0-9;]*m/g, "");
  const block = make("pre", { tabIndex: 0 }, plain);
  return make("div", { className: `output ${kind}` }, block);
}

function markup(html) {
  return make("div", { className: "output text_html", innerHTML: html });
}

/** An element for one Jupyter output. A widget's element has `attach` and `dispose` methods. */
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
  #turn = Promise.resolve();
  #outdated = false;
  #question = null;

  constructor(element, widgets) {
    this.element = element;
    this.widgets = widgets;
    this.stored = [...element.children].map((child) => child.cloneNode(true));
  }

  /** The old output stays until there is something to replace it, so the page does not jump. */
  begin() {
    this.#inTurn(() => (this.#outdated = true));
  }

  end(ran) {
    this.#question?.remove();
    return this.#inTurn(() => (ran ? this.#dropOutdated() : (this.#outdated = false)));
  }

  clear() {
    this.#inTurn(() => this.#replace());
  }

  restore() {
    this.#inTurn(() => this.#replace(...this.stored.map((child) => child.cloneNode(true))));
  }

  add(output) {
    this.#inTurn(async () => {
      const element = await renderOutput(output, this.widgets);
      this.#dropOutdated();
      const last = this.element.lastElementChild;
      if (output.output_type === "stream" && last?.className === element.className) {
        last.firstChild.append(element.textContent);
      } else {
        this.element.append(element);
        element.attach?.();
      }
    });
  }

  /** Resolves to what the reader types. */
  ask(prompt, stop) {
    return new Promise((resolve) => {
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

  /** Python has gone, so turn each widget back into a picture, which wakes when it is used. */
  freeze() {
    this.#question?.remove();
    for (const live of this.element.querySelectorAll(":scope > .live-widget")) {
      const still = make("div", { className: "still frozen", innerHTML: live.innerHTML });
      live.replaceWith(still);
      live.dispose();
    }
  }

  #dropOutdated() {
    if (this.#outdated) this.#replace();
  }

  #replace(...children) {
    this.#outdated = false;
    for (const child of this.element.children) child.dispose?.();
    this.element.replaceChildren(...children);
  }

  #inTurn(step) {
    return (this.#turn = this.#turn.then(step));
  }
}
