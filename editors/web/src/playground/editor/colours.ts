// Colours the text by the server's semantic tokens.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { annotations } from "./annotations.js";
import { askAbout, type Connection } from "./connection.js";
import type { Editor } from "./editor.js";

export function colours(editor: Editor) {
  const tokens = annotations((view) => fetchTokens(view, editor.connection));
  editor.connection.on("workspace/semanticTokens/refresh", () => tokens.refresh(editor.view));
  return [tokens.extension, EditorView.decorations.from(tokens.field)];
}

async function fetchTokens(view: EditorView, { client }: Connection) {
  const tokens = await askAbout<lsp.SemanticTokens>(view, "textDocument/semanticTokens/full");
  const types = client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
  if (!tokens || !types) return null;
  // The server's only modifier marks a king.
  const marks = types.map((type) =>
    ["", " token-king"].map((king) => Decoration.mark({ class: `token-${type}${king}` })),
  );

  const builder = new RangeSetBuilder<Decoration>();
  const { doc } = view.state;
  let [line, from] = [1, 0];
  // Each token is five numbers, and its place is relative to the token before it.
  for (let at = 0; at < tokens.data.length; at += 5) {
    const [down = 0, across = 0, length = 0, type = 0, modifiers = 0] = tokens.data.slice(at, at + 5);
    line += down;
    from = (down > 0 ? doc.line(line).from : from) + across;
    const mark = marks[type]?.[modifiers];
    if (mark) builder.add(from, from + length, mark);
  }
  return builder.finish();
}
