// Draws ipywidgets with their own JavaScript, joined to the worker instead of to a Jupyter server.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import { paced } from "./pace.js";
import { queue } from "./waiting.js";
import { confine, mediaViews, placeBuffers } from "./widget-guards.js";
import "@jupyter-widgets/controls/css/widgets.css";

/**
 * @typedef {base.WidgetModel} Model
 * @typedef {HTMLElement & {attach?(): void, dispose?(): void}} Rendered
 * @typedef {{place: number[], model: string, value: string | number}} Pictured A control in a still picture.
 * @typedef {HTMLElement & {
 *   attach(): void,
 *   dispose(): void,
 *   use(pictured: Pictured, entered: boolean): void,
 *   focusOn(pictured: Pictured): Promise<void>,
 * }} LiveWidget
 */

const DOUBLE_TAP = 350; // milliseconds

// A view that is removed as soon as it is shown still gets Lumino's first resize, and would throw.
for (const { prototype } of [base.JupyterLuminoWidget, base.JupyterLuminoPanelWidget]) {
  const { processMessage } = prototype;
  prototype.processMessage = function (message) {
    if (/** @type {any} */ (this)._view) processMessage.call(this, message);
  };
}

class OutputModel extends base.DOMWidgetModel {}

class OutputView extends base.DOMWidgetView {
  render() {
    this.listenTo(this.model, "change:outputs", this.draw);
    this.draw();
  }

  async draw() {
    const manager = /** @type {Manager} */ (this.model.widget_manager);
    /** @type {object[]} */
    const outputs = this.model.get("outputs");
    const elements = await Promise.all(outputs.map((output) => manager.renderOutput(output, () => manager)));
    await this.displayed;
    if (outputs !== this.model.get("outputs")) return;
    for (const old of this.el.children) /** @type {Rendered} */ (old).dispose?.();
    this.el.replaceChildren(...elements);
    for (const element of elements) element.attach?.();
  }
}

/** A button that neither drops the focus nor snatches it, and that makes one move for one gesture. */
class ButtonView extends controls.ButtonView {
  render() {
    super.render();
    this.el.addEventListener("blur", () => this.#showDisabled(document.activeElement === this.el));
    // The move may have passed the focus on before the second half of a double click.
    this.el.addEventListener("mousedown", (event) => event.detail > 1 && this.#inDuel() && event.preventDefault());
    this.el.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter" && this.#inDuel()) event.preventDefault();
    });
  }

  update() {
    const focused = document.activeElement === this.el;
    super.update();
    this.#showDisabled(focused);
    if (focused) this.el.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  _handle_click(event) {
    if (!this.model.get("disabled") && !(this.#inDuel() && this.#isHasty(event))) super._handle_click(event);
  }

  /** Whether a press was made before the last move could have been seen. @param {MouseEvent} event */
  #isHasty(event) {
    const manager = /** @type {Manager} */ (this.model.widget_manager);
    // Safari does not count taps as it counts clicks.
    const tapped = /** @type {PointerEvent} */ (event).pointerType === "touch";
    return event.detail > 1 || manager.thinking || (tapped && event.timeStamp - manager.pressedAt < DOUBLE_TAP);
  }

  /** @param {{do?: string}} content */
  handle_message(content) {
    const table = this.#inDuel();
    if (content.do !== "focus" || !table) return super.handle_message(content);
    // A table passes the focus on after each move, but the reader may have gone elsewhere by then.
    const { activeElement, body } = document;
    if (activeElement === body || table.contains(activeElement)) this.el.focus({ preventScroll: true });
  }

  /** The table that this button is on, if it is one where a move cannot be taken back. */
  #inDuel() {
    return this.el.closest(".cardlab-duel");
  }

  /**
   * A disabled button cannot hold the focus, so until the focus leaves it only acts like one.
   * @param {boolean} focused
   */
  #showDisabled(focused) {
    const disabled = this.model.get("disabled");
    this.el.disabled = disabled && !focused;
    if (disabled && focused) this.el.setAttribute("aria-disabled", "true");
    else this.el.removeAttribute("aria-disabled");
  }
}

/** @type {Record<string, Record<string, any>>} */
const MODULES = {
  "@jupyter-widgets/base": base,
  "@jupyter-widgets/controls": { ...controls, ...mediaViews, ButtonView },
  "@jupyter-widgets/output": { OutputModel, OutputView },
};

/** @type {any} */
const IDLE = { content: { execution_state: "idle" } };

/** @type {(model: Model) => Model[]} */
const family = (model) => [model, ...(model.get("children") ?? []).flatMap(family)];
/** @type {(model: Model) => boolean} */
const isPlay = (model) => model.name === "PlayModel";

/**
 * @param {Model} model
 * @param {string} key
 * @param {unknown} value
 */
function change(model, key, value) {
  model.set(key, value);
  model.save_changes();
}

/**
 * The control in the same place as a pictured one, unless an edit to the cell has put something else there.
 * @param {Model} root
 * @param {Pictured} pictured
 * @returns {Model | undefined}
 */
function find(root, { place, model, value }) {
  const found = place.reduce((box, index) => box?.get("children")?.[index], /** @type {Model | undefined} */ (root));
  if (found?.name !== model) return undefined;
  return model !== "ButtonModel" || found.get("description") === value ? found : undefined;
}

/**
 * Supply what ipywidgets leaves out for a screen reader.
 * @param {{el: HTMLElement, model: Model}} view
 */
function describe({ el, model }) {
  if (el.matches(".cardlab-status, .widget-label")) Object.assign(el, { ariaLive: "polite", ariaAtomic: "true" });
  for (const handle of el.querySelectorAll(":scope > .slider-container .noUi-handle")) {
    handle.ariaLabel = model.get("description") || "Slider";
  }
  if (isPlay(model)) {
    const names = ["Play or pause", "Back to the start", "Repeat"];
    el.querySelectorAll("button").forEach((button, i) => (button.ariaLabel = names[i]));
  }
}

export class Manager extends ManagerBase {
  /** @type {Map<string, Record<string, (message: any) => unknown>>} */
  #comms = new Map();
  /** @type {Model[]} */
  #models = [];
  /**
   * For each message that Python has yet to answer, a function that lets its model send again.
   * @type {Set<() => void>}
   */
  #unanswered = new Set();
  #inTurn = queue();
  /** The last update to arrive for each part of each widget, until it is drawn. @type {Map<string, unknown>} */
  #latest = new Map();
  #closed = false;
  /** Whether a press has been sent, and nothing has come of it yet. */
  thinking = false;
  pressedAt = -Infinity;

  /**
   * @param {(message: {comm: string, data: any, buffers: any[]}, cell: any) => Promise<unknown>} send
   * @param {(output: any, widgets: () => any) => Promise<Rendered>} renderOutput
   * @param {typeof import("./safe.js")} safety
   */
  constructor(send, renderOutput, safety) {
    super();
    confine(safety);
    this.send = send;
    this.renderOutput = renderOutput;
  }

  /**
   * @param {string} className
   * @param {string} moduleName
   */
  async loadClass(className, moduleName) {
    return MODULES[moduleName]?.[className];
  }

  /**
   * @param {Model} model
   * @param {any} [options]
   * @returns {Promise<any>}
   */
  async create_view(model, options) {
    const view = await super.create_view(model, options);
    view.displayed?.then(() => view.el && describe(view));
    return view;
  }

  // A server would be asked for these. Here only Python opens comms, and none outlives the page.

  /** @returns {Promise<never>} */
  async _create_comm() {
    throw new Error("A widget can only be made in Python.");
  }

  async _get_comm_info() {
    return {};
  }

  /**
   * Take a message from Python.
   * @param {{type: string, comm: string, data: any, metadata?: any, buffers?: Uint8Array[]}} sent
   * @param {unknown} cell The one whose code sent it.
   */
  receive({ type, comm: id, data, metadata, buffers = [] }, cell) {
    /** @type {any} */
    const message = { content: { comm_id: id, data }, metadata, buffers: buffers.map((b) => new DataView(b.buffer)) };
    this.thinking = false;
    const part = data?.method === "update" && !buffers.length ? `${id} ${Object.keys(data.state)}` : "";
    // Another kind of message, such as "focus", needs the updates that came before it.
    const latest = part ? this.#latest.set(part, message) : (this.#latest = new Map());
    const deliver = async () => {
      if (part && latest.get(part) !== message) return;
      latest.delete(part);
      placeBuffers(data ?? {}, message.buffers);
      if (type === "comm_open") this.#models.push(await this.handle_comm_open(this.#open(id, cell), message));
      else await this.#comms.get(id)?.[type]?.(message);
    };
    this.#inTurn(() => paced(deliver)).catch(console.error);
  }

  /**
   * @param {string} id
   * @param {unknown} cell
   * @returns {base.IClassicComm}
   */
  #open(id, cell) {
    /** @type {Record<string, (message: any) => unknown>} */
    const handlers = {};
    this.#comms.set(id, handlers);
    return {
      comm_id: id,
      target_name: "jupyter.widget",
      on_msg: (handler) => (handlers.comm_msg = handler),
      on_close: (handler) => (handlers.comm_close = handler),
      open: () => "",
      close: () => "",
      send: (data, callbacks, _metadata, buffers = []) => {
        if (this.#closed) return "";
        // A press or an Enter must not overtake what was typed just before it.
        if (Object(data).method === "custom") {
          for (const release of [...this.#unanswered]) release();
          this.thinking = true;
          this.pressedAt = performance.now();
        }
        // A model holds its changes back until it hears that Python is idle.
        const release = () => {
          if (this.#unanswered.delete(release)) callbacks?.iopub?.status?.(IDLE);
        };
        this.#unanswered.add(release);
        this.send({ comm: id, data, buffers }, cell).then((outcome) => {
          this.thinking = false;
          if (outcome !== "ok") this.#pause(this.#models); // or a timer would repeat the trouble
          release(); // not in turn, or an animation would stand still whenever the page rests
        });
        return "";
      },
    };
  }

  /**
   * @param {string} id
   * @returns {Promise<LiveWidget>}
   */
  async render(id) {
    const model = await this.#inTurn(() => this.get_model(id));
    const view = await this.create_view(model);
    const element = Object.assign(document.createElement("div"), { className: "output live-widget" });
    return Object.assign(element, {
      attach: () => Widget.attach(view.luminoWidget, element),
      dispose: () => {
        this.#pause(family(model));
        if (view.el.isConnected) view.remove();
      },
      /**
       * Press the button that was pictured, or give the control the picture's value.
       * @param {Pictured} pictured
       * @param {boolean} entered Whether Enter was pressed in it.
       */
      use(pictured, entered) {
        const [control, { value }] = [find(model, pictured), pictured];
        if (!control || control.get("disabled")) return;
        if (isPlay(control)) change(control, "playing", true);
        else if (control.name === "ButtonModel") control.send({ event: "click" });
        else if (control.name === "DropdownModel") change(control, "index", value);
        else change(control, "value", typeof control.get("value") === "number" ? Number(value) : value);
        if (entered) control.send({ event: "submit" });
      },
      /** @param {Pictured} pictured */
      async focusOn(pictured) {
        /** @type {HTMLElement | undefined} */
        const el = (await Object.values(find(model, pictured)?.views ?? {}).at(-1))?.el;
        const inner = /** @type {HTMLElement | null | undefined} */ (el?.querySelector("button, input, select, [role=slider]"));
        (inner ?? el)?.focus({ preventScroll: true });
      },
    });
  }

  close() {
    this.#closed = true;
    this.#pause(this.#models);
  }

  /** @param {Model[]} models */
  #pause(models) {
    for (const model of models.filter(isPlay)) if (model.get("playing")) change(model, "playing", false);
  }
}
