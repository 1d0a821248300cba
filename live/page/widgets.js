// Draws ipywidgets with their own JavaScript, joined to the worker instead of to a Jupyter server.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import "@jupyter-widgets/controls/css/widgets.css";

class OutputModel extends base.DOMWidgetModel {}

class OutputView extends base.DOMWidgetView {
  render() {
    this.listenTo(this.model, "change:outputs", this.draw);
    this.draw();
  }

  async draw() {
    const manager = this.model.widget_manager;
    const outputs = this.model.get("outputs");
    const elements = await Promise.all(outputs.map((output) => manager.renderOutput(output, () => manager)));
    await this.displayed;
    if (outputs !== this.model.get("outputs")) return;
    for (const old of this.el.children) old.dispose?.();
    this.el.replaceChildren(...elements);
    for (const element of elements) element.attach?.();
  }
}

const MODULES = {
  "@jupyter-widgets/base": base,
  "@jupyter-widgets/controls": controls,
  "@jupyter-widgets/output": { OutputModel, OutputView },
};

const family = (model) => [model, ...(model.get("children") ?? []).flatMap(family)];
const isPlay = (model) => model.name === "PlayModel";
const nameOf = (model) => (isPlay(model) ? "▶" : model.get("description"));

function change(model, key, value) {
  model.set(key, value);
  model.save_changes();
}

/** Supply what ipywidgets leaves out for a screen reader. */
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
  #comms = new Map();
  #models = [];
  #turn = Promise.resolve();
  #closed = false;

  constructor(send, renderOutput) {
    super();
    this.send = send;
    this.renderOutput = renderOutput;
  }

  async loadClass(className, moduleName) {
    return MODULES[moduleName]?.[className];
  }

  async create_view(model, options) {
    const view = await super.create_view(model, options);
    view.displayed?.then(() => view.el && describe(view));
    return view;
  }

  /** Take a message from Python. `cell` is the one whose code sent it. */
  receive({ type, comm: id, data, metadata, buffers = [] }, cell) {
    const message = { content: { comm_id: id, data }, metadata, buffers: buffers.map((b) => new DataView(b.buffer)) };
    this.#inTurn(async () => {
      if (type === "comm_open") this.#models.push(await this.handle_comm_open(this.#open(id, cell), message));
      else await this.#comms.get(id)?.[type]?.(message);
    });
  }

  #open(id, cell) {
    const handlers = {};
    this.#comms.set(id, handlers);
    return {
      comm_id: id,
      on_msg: (handler) => (handlers.comm_msg = handler),
      on_close: (handler) => (handlers.comm_close = handler),
      close() {},
      send: (data, callbacks, metadata, buffers = []) => {
        if (this.#closed) return "";
        this.send({ comm: id, data, buffers }, cell).then((outcome) => {
          if (outcome !== "ok") this.#pause(this.#models); // or a timer would repeat the trouble
          // A model sends nothing more until it hears that Python is idle.
          this.#inTurn(() => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        });
        return "";
      },
    };
  }

  async render(id) {
    await this.#turn;
    const model = await this.get_model(id);
    const view = await this.create_view(model);
    const named = (name) => family(model).find((each) => nameOf(each) === name);
    return Object.assign(document.createElement("div"), {
      className: "output live-widget",
      attach() {
        Widget.attach(view.luminoWidget, this);
      },
      dispose: () => {
        this.#pause(family(model));
        if (view.el.isConnected) view.remove();
      },
      /** Press the button of this name, or give the control of this name a value. */
      use(name, value) {
        const control = named(name);
        if (!control || control.get("disabled")) return;
        if (isPlay(control)) change(control, "playing", true);
        else if (control.name === "ButtonModel") control.send({ event: "click" });
        else if (control.name === "DropdownModel") change(control, "index", value);
        else change(control, "value", typeof control.get("value") === "number" ? Number(value) : value);
      },
      async focusOn(name) {
        const { el } = (await Object.values(named(name)?.views ?? {}).at(-1)) ?? {};
        (el?.querySelector("button, input, select, [role=slider]") ?? el)?.focus({ preventScroll: true });
      },
    });
  }

  close() {
    this.#closed = true;
    this.#pause(this.#models);
  }

  #pause(models) {
    for (const model of models.filter(isPlay)) if (model.get("playing")) change(model, "playing", false);
  }

  #inTurn(step) {
    this.#turn = this.#turn.then(step).catch(console.error);
  }
}
