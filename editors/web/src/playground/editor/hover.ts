// Explains what is under the pointer or the cursor.

import { activateHover, closeHoverTooltips, type EditorView, hoverTooltip, keymap } from "@codemirror/view";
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

const tooltip = hoverTooltip(
  async (view, offset) => {
    const position = positionOf(view.state.doc, offset);
    const hover = await unlessFailed(askAbout<lsp.Hover>(view, "textDocument/hover", { position }));
    if (!hover?.range) return null;
    const { from, to } = spanOf(view.state.doc, hover.range);
    return { pos: from, end: to, create: () => ({ dom: render((hover.contents as lsp.MarkupContent).value) }) };
  },
  { hideOnChange: true },
);

export function explain(view: EditorView): void {
  activateHover(view, view.state.selection.main.head, 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
}

function closeTooltips(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

export const hover = [tooltip, keymap.of([{ key: "Escape", run: closeTooltips }])];
