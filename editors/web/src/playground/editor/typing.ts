// The editing that needs no server: history, indentation, brackets, comments and search.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, type IndentContext, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";

const OPENS = /^[^#]*\{\s*(#.*)?$/;
const CLOSES = /^\s*\}/;

/** A line is indented like the one above it, but for the braces between them. */
function indentation(context: IndentContext, offset: number): number {
  const { from } = context.lineAt(offset, 1);
  if (from === 0) return 0;
  let above = context.lineAt(context.simulatedBreak === from ? from : from - 1, -1);
  while (above.from > 0 && above.text.trim() === "") above = context.lineAt(above.from - 1, -1);
  const steps = Number(OPENS.test(above.text)) - Number(CLOSES.test(context.textAfterPos(offset)));
  return Math.max(0, context.countColumn(above.text, above.text.search(/\S|$/)) + steps * context.unit);
}

// A brace is not closed for the author, who would type its partner a few lines below and then have two.
const languageData = [
  { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", '"'] }, indentOnInput: /^\s*\}$/ },
];

// Tab is not bound, so it always leaves the editor.
export const typing = [
  EditorState.languageData.of(() => languageData),
  EditorState.allowMultipleSelections.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Text of the file", tabindex: "0" }),
  EditorView.lineWrapping,
  indentUnit.of("    "),
  indentService.of(indentation),
  indentOnInput(),
  history(),
  lineNumbers(),
  drawSelection(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  placeholder("Type rotation, sliding, checkers, graph or sequence, and press Tab for a puzzle to start from."),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];
