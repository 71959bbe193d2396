// Shows each puzzle's answer, which is an inlay hint, at the end of its first line.

import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { element } from "../ui/dom.js";
import { annotations } from "./annotations.js";
import { askAbout } from "./connection.js";
import type { Editor } from "./editor.js";
import { offsetOf, rangeOf } from "./positions.js";

class Answer extends WidgetType {
  constructor(
    private readonly label: string,
    private readonly column: number,
  ) {
    super();
  }

  override eq(other: Answer): boolean {
    return other.label === this.label && other.column === this.column;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const answer = element("span", { className: "answer" }, element("span", {}, this.label));
    // The style sheet cuts the answer short where its line ends.
    answer.style.setProperty("--column", String(this.column));
    return answer;
  }
}

export function answers(editor: Editor) {
  const hints = annotations(fetchHints);
  editor.connection.on("workspace/inlayHint/refresh", () => hints.refresh(editor.view));
  return [hints.extension, EditorView.decorations.from(hints.field)];
}

async function fetchHints(view: EditorView) {
  const { doc } = view.state;
  const range = rangeOf(doc, { from: 0, to: doc.length });
  const hints = await askAbout<lsp.InlayHint[]>(view, "textDocument/inlayHint", { range });
  const widget = ({ label, position }: lsp.InlayHint) =>
    Decoration.widget({ widget: new Answer(label as string, position.character), side: 1 });
  return (
    hints &&
    Decoration.set(
      hints.map((hint) => widget(hint).range(offsetOf(doc, hint.position))),
      true,
    )
  );
}
