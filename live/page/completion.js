// Offers names as they are typed, and puts one in only when it is asked to: Enter stays Enter.

import { acceptCompletion, autocompletion, completionStatus, ifNotIn, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** @import { CompletionSource } from "@codemirror/autocomplete" */
/** @import { Command } from "@codemirror/view" */

const PYTHONS = `append break class continue count else enumerate except extend False import index input insert isinstance items
  iter keys list lower next None pop print raise random range remove return reversed shuffle sorted split startswith strip True
  tuple upper values while yield`;
const NOT_CODE = /#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** @param {() => string} pagesCode */
export function completion(pagesCode) {
  /** @type {CompletionSource} */
  function names(context) {
    const word = context.matchBefore(/[\p{L}_][\p{L}\d_]*$/u);
    const isMethod = word && context.state.sliceDoc(word.from - 1, word.from) === ".";
    if (!word || (word.text.length < (isMethod ? 2 : 3) && !context.explicit)) return null;
    const known = `${PYTHONS} ${pagesCode().replace(NOT_CODE, " ")}`.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
    // Once is the word that is being typed. Twice, and it is a name already.
    if (known.filter((each) => each === word.text).length > 1 && !context.explicit) return null;
    const longer = new Set(known.filter((each) => each.startsWith(word.text) && each !== word.text));
    return { from: word.from, options: [...longer].sort().slice(0, 6).map((label) => ({ label })), filter: false };
  }
  /** @type {Command} */
  const acceptFirst = (view) =>
    completionStatus(view.state) === "active" && (selectedCompletion(view.state) || moveCompletionSelection(true)(view)) && acceptCompletion(view);
  return [
    Prec.highest(keymap.of([{ key: "Tab", run: acceptFirst }])),
    // Above the line, the list does not cover Run.
    autocompletion({
      override: [ifNotIn(["String", "FormatString", "Comment"], names)],
      selectOnOpen: false,
      aboveCursor: true,
      icons: false,
      activateOnTypingDelay: 400,
      interactionDelay: 0,
    }),
  ];
}
