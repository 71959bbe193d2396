// Offers what may be typed next.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type Completion,
  CompletionContext,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { serverCompletionSource } from "@codemirror/lsp-client";
import { Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { element, prose } from "../ui/dom.js";
import { unlessFailed } from "./connection.js";

async function complete(context: CompletionContext) {
  // The client asks only after an ASCII letter, but names are in any script, and draughts moves start with a digit.
  const isWanted = context.explicit || context.matchBefore(/[\p{L}\p{N}]/u) !== null;
  const asked = new CompletionContext(context.state, context.pos, isWanted, context.view);
  const result = await unlessFailed(Promise.resolve(serverCompletionSource(asked)));
  return result && { ...result, options: result.options.map(tidy) };
}

/** Leaves the keyword out of the usage that follows it, and sets the code in the documentation as code. */
function tidy(option: Completion): Completion {
  const { label, detail, info } = option;
  return {
    ...option,
    detail: detail?.replace(label, "").trim(),
    info: typeof info === "function" ? () => element("p", {}, ...prose((info(option) as Element).textContent)) : info,
  };
}

/** After a word that is typed in full, Enter starts a new line. Tab still takes the completion. */
function closeIfTyped(view: EditorView): boolean {
  const { state } = view;
  const label = selectedCompletion(state)?.label;
  const { head } = state.selection.main;
  if (label && state.sliceDoc(Math.max(0, head - label.length), head) === label) closeCompletion(view);
  return false;
}

export const completion = [
  Prec.highest(
    keymap.of([
      { key: "Enter", run: closeIfTyped },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
  autocompletion({ override: [complete], icons: false }),
];
