// Explains what is under the pointer or the cursor.

import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { element, prose } from "../ui/dom.js";
import { askAbout, unlessFailed } from "./connection.js";
import { positionOf, spanOf } from "./positions.js";

/** The server's Markdown is a fenced block, which may hold anything that the file does, and then a few sentences. */
function render(markdown: string): HTMLElement {
  const [, , verbatim = markdown, sentences = ""] = /^(`{3,})text\n(.*?)\n\1\n(.*)$/s.exec(markdown) ?? [];
  const explanation = sentences && element("p", {}, ...prose(sentences));
  return element("div", { className: "explanation" }, element("pre", {}, verbatim), explanation);
}

async function tooltipAt(view: EditorView, offset: number): Promise<Tooltip | null> {
  const position = positionOf(view.state.doc, offset);
  const hover = await unlessFailed(askAbout<lsp.Hover>(view, "textDocument/hover", { position }));
  if (!hover?.range) return null;
  const { from, to } = spanOf(view.state.doc, hover.range);
  return { pos: from, end: to, create: () => ({ dom: render((hover.contents as lsp.MarkupContent).value) }) };
}

/** The tooltip that `explain` is opening. CodeMirror would stop waiting for it at any update of the view. */
let fetched: Tooltip | null | undefined;

const tooltip = hoverTooltip((view, offset) => (fetched === undefined ? tooltipAt(view, offset) : fetched), {
  hideOnChange: true,
  hoverTime: 500,
});

/** Shows what pointing at the cursor would: the problems there, and the server's explanation. */
export async function explain(view: EditorView): Promise<void> {
  const { head } = view.state.selection.main;
  const found = await tooltipAt(view, head);
  if (view.state.selection.main.head !== head) return;
  const isAfterWord = /^\S\s?$/.test(view.state.sliceDoc(Math.max(0, head - 1), head + 1));
  fetched = found;
  activateHover(view, head, isAfterWord && head > 0 ? -1 : 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
  fetched = undefined;
}

function closeTooltips(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

export const hover = [tooltip, keymap.of([{ key: "Escape", run: closeTooltips }])];
