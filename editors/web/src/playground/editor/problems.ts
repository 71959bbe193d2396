// Marks errors and warnings in the text, and lists them under it.

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type * as lsp from "vscode-languageserver-protocol";
import { nameOf } from "../files/names.js";
import { byId, element, icon, plural, prose } from "../ui/dom.js";
import { menuButton, type MenuItem } from "../ui/menu.js";
import { actionButton, actionsAt } from "./actions.js";
import type { Editor } from "./editor.js";
import { explain } from "./hover.js";
import { spanOf } from "./positions.js";

const ERROR = 1;

export function showProblems(editor: Editor): void {
  const { view, connection } = editor;
  connection.on("textDocument/publishDiagnostics", ({ uri, version, diagnostics }: lsp.PublishDiagnosticsParams) => {
    if (nameOf(uri) !== editor.name || version !== editor.version) return;
    const marks = diagnostics.map((found) => toMark(editor, found));
    view.dispatch(setDiagnostics(view.state, marks));
    showCount(editor);
  });
  editor.switched.listen(() => showCount(editor));

  menuButton("problems", "Errors and warnings", () =>
    problemsIn(editor).map(({ message, from, severity }): MenuItem => ({
      label: message.split("\n")[0] ?? "",
      detail: `Line ${view.state.doc.lineAt(from).number}, ${severity}`,
      run() {
        editor.show(editor.name, from);
        view.focus();
        return explain(view);
      },
    })),
  );
}

function toMark(editor: Editor, { range, severity, message }: lsp.Diagnostic): Diagnostic {
  const span = spanOf(editor.view.state.doc, range);
  const text = typeof message === "string" ? message : "";
  const renderMessage = () => {
    const shown = element("div", {}, element("p", {}, ...prose(text)));
    void actionsAt(editor, span).then((actions) => {
      const fixes = actions.filter(({ diagnostics }) => diagnostics?.some((fixed) => fixed.message === message));
      shown.append(...fixes.map(actionButton));
    });
    return shown;
  };
  return { ...span, severity: severity === ERROR ? "error" : "warning", message: text, renderMessage };
}

function problemsIn({ view }: Editor): Diagnostic[] {
  const problems: Diagnostic[] = [];
  forEachDiagnostic(view.state, (problem, from, to) => problems.push({ ...problem, from, to }));
  return problems;
}

function showCount(editor: Editor): void {
  const problems = problemsIn(editor);
  const counts = ["error", "warning"]
    .map((severity) => ({ severity, count: problems.filter((problem) => problem.severity === severity).length }))
    .filter(({ count }) => count > 0);
  const words = counts.map(({ severity, count }) => plural(count, severity)).join(", ") || "No errors";
  const button = byId("problems", HTMLButtonElement);
  if (button.textContent === words) return;
  button.dataset.worst = counts[0]?.severity ?? "none";
  button.disabled = problems.length === 0;
  button.replaceChildren(icon(button.disabled ? "check" : "alert"), words);
}
