/** A new element. Strings among the children become text, never HTML. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text, onclick, className = "") {
  return make("button", { type: "button", className: `live-button ${className}`, onclick }, text);
}

/** A message for the reader, perhaps with buttons. */
export function notice(text, ...buttons) {
  return make("div", { className: "live-notice", role: "alert" }, make("span", {}, text), ...buttons);
}
