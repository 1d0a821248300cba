// How each kind of question is shown, and replied to.

import { button, make } from "../dom.js";
import { makeEditor } from "../editor.js";

/** @import { Drill } from "../../messages" */
/** @typedef {{element: HTMLElement, read(): string, focus(): void, markFault?(line: number): void}} Replying */

/** @param {...(Node | string)} parts */
const code = (...parts) => make("pre", { className: "drill-code", tabIndex: 0 }, ...parts);

/** A phone must not put in capitals, or correct a spelling. @param {() => void} check */
function box(check) {
  const input = make("input", { type: "text", maxLength: 300, autocomplete: "off", autocapitalize: "off", spellcheck: false, enterKeyHint: "done" });
  input.setAttribute("autocorrect", "off");
  input.onkeydown = ({ key, isComposing, repeat }) => void (key === "Enter" && !isComposing && !repeat && check());
  return input;
}

/** @param {string} label @param {Node} shown @param {() => void} check @returns {Replying} */
function oneLine(label, shown, check) {
  const input = box(check);
  return { element: make("div", {}, shown, make("label", { className: "drill-reply" }, label, input)), read: () => input.value, focus: () => input.focus() };
}

/** The buttons stay where they are, and the text moves, so the focus is never lost. @param {string} text @returns {Replying} */
function lines(text) {
  const order = text.split("\n");
  const said = make("span", { className: "visually-hidden", role: "status" });
  const rows = order.map((_, place) => {
    const [up, down] = [button("↑", () => {}), button("↓", () => {})];
    // Each press counts, however quickly it follows the last.
    [up.onclick, down.onclick] = [() => move(place, -1), () => move(place, 1)];
    const line = make("code");
    const element = make("li", {}, line, up, down);
    element.onkeydown = (event) => {
      const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (way) event.preventDefault(), move(place, way);
    };
    return { element, line, up, down };
  });

  function draw() {
    for (const [place, { line, up, down }] of rows.entries()) {
      line.textContent = order[place];
      [up.ariaLabel, down.ariaLabel] = ["up", "down"].map((way) => `Move ${way}: ${order[place].trim()}`);
    }
  }

  /** @param {number} from @param {number} way */
  function move(from, way) {
    const to = from + way;
    if (!(to in order)) return;
    [order[from], order[to]] = [order[to], order[from]];
    draw();
    rows[to][way < 0 ? "up" : "down"].focus();
    said.textContent = `It is now line ${to + 1} of ${order.length}.`;
  }
  draw();
  const list = make("ol", { className: "drill-lines" }, ...rows.map(({ element }) => element));
  return { element: make("div", {}, list, said), read: () => order.join("\n"), focus: () => rows[0].down.focus() };
}

/** @param {string} source @param {() => void} check @returns {Replying} */
function editing(source, check) {
  const element = make("div", { className: "cell_input drill-editor" });
  const editor = makeEditor({ parent: element, source, label: "Your code", pagesCode: () => source, onRun: check, onChange() {} });
  return { element, read: () => editor.source, focus: editor.focus, markFault: editor.markFault };
}

/** @param {Drill} drill @param {() => void} check @returns {Replying} */
export function replyingTo({ kind, code: text }, check) {
  if (kind === "prints") return oneLine("It prints", code(text), check);
  if (kind === "order") return lines(text);
  if (kind !== "gap") return editing(text, check);
  const [before, after] = text.split("____");
  return oneLine("In the gap", code(before, make("mark", {}, "____"), after), check);
}
