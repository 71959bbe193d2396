// Folds the ranges that the server names.

import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import { RangeSet, RangeValue } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { element, icon } from "../ui/dom.js";
import { annotations } from "./annotations.js";
import { askAbout } from "./connection.js";

class Fold extends RangeValue {}

const { field, extension } = annotations(async (view) => {
  const folds = await askAbout<lsp.FoldingRange[]>(view, "textDocument/foldingRange");
  const endOf = (line: number) => view.state.doc.line(line + 1).to;
  return (
    folds &&
    RangeSet.of(
      folds.map((fold) => new Fold().range(endOf(fold.startLine), endOf(fold.endLine))),
      true,
    )
  );
});

export const folding = [
  extension,
  foldService.of((state, lineStart, lineEnd) => {
    let found = null;
    state.field(field).between(lineStart, lineEnd, (from, to) => {
      if (from >= lineStart && to > lineEnd) found = { from: lineEnd, to };
    });
    return found;
  }),
  foldGutter({
    markerDOM: (isOpen) => element("span", { className: isOpen ? "fold open" : "fold" }, icon("down")),
    foldingChanged: ({ startState, state }) => startState.field(field) !== state.field(field),
  }),
  keymap.of(foldKeymap),
];
