// ipywidgets trusts its Python. Here a widget may be a stranger's, so it must run no script and fetch nothing.

import { DOMWidgetView, LayoutView, StyleView } from "@jupyter-widgets/base";

/** Guard the places where a widget's text becomes HTML or CSS. @param {typeof import("./safe.js")} safety */
export function confine({ safe, STYLE_THAT_FETCHES }) {
  if ("safeHTML" in Element.prototype) return;
  // The build changes each of ipywidgets' own assignments to innerHTML into one to this.
  Object.defineProperty(Element.prototype, "safeHTML", {
    set(html) {
      this.replaceChildren(safe(String(html), { styles: true }));
    },
  });
  for (const { prototype } of [LayoutView, StyleView]) {
    const { handleChange } = prototype;
    prototype.handleChange = function (trait, value) {
      handleChange.call(this, trait, STYLE_THAT_FETCHES.test(value) ? null : value);
    };
  }
}

/**
 * ipywidgets' own view takes any address, or makes a blob. Opened in a tab, an SVG's blob would run script as this site.
 * @param {string} kind @param {string} tagName @param {string[]} settings
 */
function mediaView(kind, tagName, settings) {
  return class extends DOMWidgetView {
    preinitialize() {
      this.tagName = tagName;
    }

    render() {
      this.el.classList.add("jupyter-widgets", `widget-${kind}`);
      this.update();
    }

    update() {
      const { format, value } = this.model.attributes;
      const text = Array.from(new Uint8Array(value.buffer), (byte) => String.fromCharCode(byte)).join("");
      const address = format === "url" ? text : `data:${kind}/${format};base64,${btoa(text)}`;
      this.#set("src", address.startsWith("data:") && address);
      for (const name of settings) this.#set(name, this.model.get(name));
    }

    /** @param {string} name @param {unknown} value */
    #set(name, value) {
      if (value) this.el.setAttribute(name, String(value));
      else this.el.removeAttribute(name);
    }
  };
}

const SIZE = ["width", "height"];
const PLAYING = ["loop", "autoplay", "controls"];
export const mediaViews = {
  ImageView: mediaView("image", "img", SIZE),
  AudioView: mediaView("audio", "audio", PLAYING),
  VideoView: mediaView("video", "video", [...SIZE, ...PLAYING]),
};

/**
 * Put a message's buffers into its state. ipywidgets would follow a path such as `__proto__` to the page's own objects.
 * @param {{state?: any, buffer_paths?: string[][]}} data @param {DataView[]} buffers
 */
export function placeBuffers(data, buffers) {
  const own = (/** @type {any} */ holder, /** @type {string} */ name) => (Object.hasOwn(holder, name) ? holder[name] : {});
  data.buffer_paths?.forEach((path, place) => (path.slice(0, -1).reduce(own, data.state)[path[path.length - 1]] = buffers[place]));
  delete data.buffer_paths;
}
