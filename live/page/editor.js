import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { completion } from "./completion.js";

/** @import { Command } from "@codemirror/view" */

/** @type {import("@codemirror/state").StateEffectType<number>} */
const blame = StateEffect.define();
/** The mark on the line at fault, which lasts until the next edit. */
const fault = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, state: { doc } }) {
    const line = effects.find((effect) => effect.is(blame))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    return line >= 1 && line <= doc.lines ? Decoration.set(Decoration.line({ class: "live-at-fault" }).range(doc.line(line).from)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {object} settings
 * @param {Element} [settings.parent]
 * @param {string} settings.source
 * @param {string} settings.label
 * @param {() => string} [settings.pagesCode] where names are found, if it is code that is being edited
 * @param {boolean} [settings.isNumbered]
 * @param {boolean} [settings.isFixed]
 * @param {() => unknown} settings.onRun
 * @param {(before: string, isOver: boolean) => void} settings.onChange
 */
export function makeEditor({ parent, source, label, pagesCode, isNumbered = Boolean(pagesCode), isFixed = false, onRun, onChange }) {
  // Tab indents only once the reader has clicked or typed, so tabbing along the page passes through.
  let editing = false;
  const atIndent = (/** @type {EditorView} */ { state }) => {
    const { from, empty } = state.selection.main;
    return !empty || !state.sliceDoc(state.doc.lineAt(from).from, from).trim();
  };
  /** @type {(command: Command) => Command} */
  const ifEditing = (command) => (view) => editing && atIndent(view) && command(view);
  const run = () => (onRun(), true);

  const extensions = [
    keymap.of([
      { key: "Shift-Enter", run },
      { key: "Mod-Enter", run },
      { key: "Tab", run: ifEditing(indentMore), shift: ifEditing(indentLess) },
      { key: "Escape", run: () => (editing = false) },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    history(),
    EditorState.readOnly.of(isFixed),
    pagesCode ? [pythonLanguage, fault, completion(pagesCode)] : [],
    isNumbered ? lineNumbers() : [],
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "live-help", tabindex: "0" }),
    EditorView.domEventObservers({ mousedown: () => (editing = true), blur: () => (editing = false) }),
    EditorView.updateListener.of((update) => {
      if (!update.docChanged) return;
      editing = update.view.hasFocus;
      const { doc, selection } = update.startState;
      const isTyped = update.transactions.some((each) => each.isUserEvent("input"));
      onChange(doc.toString(), isTyped && selection.main.to - selection.main.from > doc.length / 2);
    }),
  ];
  const view = new EditorView({ parent, doc: source, extensions });

  return {
    element: view.dom,
    get source() {
      return view.state.doc.toString();
    },
    /** Change the text as the reader might, so that it is saved and can be undone. @param {string} insert */
    replace(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: isolateHistory.of("full") });
    },
    /** Start afresh from this text, with nothing to undo. @param {string} doc */
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    /** @param {number} line 0 for none */
    markFault: (line) => view.dispatch({ effects: blame.of(line) }),
    focus(selectsAll = false) {
      view.focus();
      if (selectsAll) view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    },
  };
}
