/**
 * A new element. Strings among the children become text, never HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] its `dataset` may be among them
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, { dataset, ...properties } = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

/** What is between backticks becomes code. @param {string} text */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? make("code", {}, part) : part));

/** @param {...(Node | string)} children */
export const bar = (...children) => make("div", { className: "live-toolbar" }, ...children);

/** @param {string} text */
export const hint = (text) => make("p", { className: "live-hint" }, text);

/** @param {(Node | string)[]} items */
export const list = (items) => make("ul", {}, ...items.map((item) => make("li", {}, item)));

/** @param {string[]} header @param {HTMLElement[][]} rows */
export function table(header, rows) {
  const head = make("thead", {}, make("tr", {}, ...header.map((title) => make("th", { scope: "col" }, title))));
  return make("table", {}, head, make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells))));
}

/** Words that have not changed are left alone, or a screen reader would say them again. @param {Element} element @param {string} words */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** @param {number} time */
export const dateAndTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** With its day, unless that is today. @param {number} seconds */
export function clockTime(seconds) {
  const when = new Date(1000 * seconds);
  return when.toDateString() === new Date().toDateString() ? when.toLocaleTimeString(undefined, { timeStyle: "short" }) : dateAndTime(+when);
}

/** What each element that `keepInStep` made is showing. @type {WeakMap<Element, string>} */
const showing = new WeakMap();

/**
 * Make an element's children show these things. One that has not changed is left alone, with whatever is typed in it,
 * and if another had the focus then the one in its place takes it.
 * @param {Element} parent @param {[data: unknown, make: () => Element][]} items
 */
export function keepInStep(parent, items) {
  const controls = (/** @type {Element | undefined} */ child) => [...(child?.querySelectorAll("button, a, input, select, summary") ?? [])];
  const [before, focused] = [[...parent.children], document.activeElement];
  const place = before.findIndex((child) => child.contains(focused));
  const known = new Map(before.map((child) => [showing.get(child), child]));
  const children = items.map(([data, made]) => {
    const text = JSON.stringify(data);
    const child = known.get(text) ?? made();
    known.delete(text);
    showing.set(child, text);
    return child;
  });
  const wanted = new Set(children);
  for (const child of before) if (!wanted.has(child)) child.remove();
  for (const [at, child] of children.entries()) if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  if (!focused || place < 0 || focused === document.activeElement) return;
  const heir = focused.isConnected ? focused : controls(children[place])[controls(before[place]).indexOf(focused)];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** An element that the page is built with. @param {ParentNode} parent @param {string} selector */
export function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`This page has no ${selector}`);
  return element;
}

/** The first click may have put the focus somewhere, and the second must not take it back. @param {MouseEvent} event */
function keepFocus(event) {
  if (event.detail > 1) event.preventDefault();
}

/**
 * A double click counts once: by its second click, this button may mean the opposite, or another
 * may have moved under the pointer.
 * @param {string} text @param {() => unknown} action @param {string} style another class for it
 */
export function button(text, action, style = "") {
  const onclick = (/** @type {MouseEvent} */ { detail }) => {
    if (detail > 1) return;
    addEventListener("mousedown", keepFocus, { once: true, capture: true });
    action();
  };
  return make("button", { type: "button", className: `live-button ${style}`.trim(), onclick }, text);
}

/** A button that is less important than those beside it. @param {string} text @param {() => unknown} action */
export const quiet = (text, action) => button(text, action, "live-quiet");

/** A message for the reader, perhaps with buttons. @param {string} text @param {...Node} buttons */
export function notice(text, ...buttons) {
  return make("div", { className: "live-notice", role: "alert" }, make("span", {}, text), ...buttons);
}

/** Hand the reader a file. @param {string} name @param {BlobPart} content */
export function give(name, content, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
