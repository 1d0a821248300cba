import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function makeEditor({ parent, source, label, onRun, onChange }) {
  // Tab indents only once the reader has clicked or typed, so tabbing along the page passes through.
  let editing = false;
  const atIndent = ({ state }) => {
    const { from, empty } = state.selection.main;
    return !empty || !state.sliceDoc(state.doc.lineAt(from).from, from).trim();
  };
  const ifEditing = (command) => (view) => editing && atIndent(view) && command(view);
  const run = () => (onRun(), true);

  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Tab", run: ifEditing(indentMore), shift: ifEditing(indentLess) },
        { key: "Escape", run: () => (editing = false) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      pythonLanguage,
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
        onChange();
      }),
    ],
  });

  return {
    get source() {
      return view.state.doc.toString();
    },
    set source(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    focus: () => view.focus(),
  };
}
