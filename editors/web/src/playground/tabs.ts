// The row of the author's files, and what can be done to the one in view.

import type * as lsp from "vscode-languageserver-protocol";
import { blankProblem } from "./blanks.js";
import type { Editor } from "./editor/editor.js";
import { EXTENSION, faultOfName, stemOf, uriOf } from "./files/names.js";
import { downloadText } from "./tools/downloads.js";
import { button, byId } from "./ui/dom.js";
import { menuButton, showMenu } from "./ui/menu.js";
import { ask } from "./ui/question.js";

export function showTabs(editor: Editor): void {
  const row = byId("tabs");
  const tabs = () => [...row.querySelectorAll("button")];
  const listFiles = () => {
    const names = [...editor.folder.texts.keys()].sort(byName);
    if (
      names.join("/") ===
      tabs()
        .map((tab) => tab.textContent)
        .join("/")
    )
      return;
    row.replaceChildren(...names.map((name) => button(name, () => editor.show(name))));
    markCurrent();
  };
  const markCurrent = () => {
    for (const tab of tabs()) tab.ariaCurrent = tab.textContent === editor.name ? "true" : null;
    const current = tabs().find((tab) => tab.ariaCurrent);
    if (current) row.scrollLeft = current.offsetLeft - (row.clientWidth - current.offsetWidth) / 2;
    document.title = `${editor.name} – puz playground`;
  };
  editor.folder.changed.listen(listFiles);
  editor.switched.listen(markCurrent);
  listFiles();

  menuButton("file", "File", () => [
    { label: "Go to a file…", run: () => chooseFile(editor) },
    { label: "Add a draughts problem", run: () => addProblem(editor) },
    { label: "Rename…", run: () => renameFile(editor) },
    { label: "Download", run: () => downloadText(editor) },
    { label: "Delete…", run: () => deleteFile(editor) },
  ]);
}

const collator = new Intl.Collator("en", { numeric: true });
const byName = (a: string, b: string) => collator.compare(stemOf(a), stemOf(b));

/** The row has room for only a few files. */
function chooseFile(editor: Editor): void {
  const items = [...editor.folder.texts.keys()]
    .sort(byName)
    .map((name) => ({ label: name, run: () => editor.show(name) }));
  showMenu("Files", items, byId("tabs").getBoundingClientRect());
}

function addProblem({ view }: Editor): void {
  const text = view.state.doc.toString();
  let number = 2;
  while (text.includes(`problem-${number}`)) number++;
  const insert = `\n${blankProblem(`problem-${number}`)}`;
  const selection = { anchor: text.length + insert.indexOf("{") + 1 };
  view.dispatch({ changes: { from: text.length, insert }, selection, scrollIntoView: true });
}

function renameFile(editor: Editor): void {
  const { name, folder, connection } = editor;
  ask({
    title: `Rename ${name}`,
    field: { label: "New name", value: name, selected: stemOf(name).length },
    verb: "Rename",
    async act(answer) {
      const newName = (answer.endsWith(EXTENSION) ? answer : answer + EXTENSION).normalize();
      if (newName === name) return;
      const fault = faultOfName(newName);
      if (fault) throw new Error(fault);
      const files = [{ oldUri: uriOf(name), newUri: uriOf(newName) }];
      const edit = await connection.request<lsp.WorkspaceEdit | null>("workspace/willRenameFiles", { files });
      if (folder.texts.has(newName)) throw new Error(`There is already a file called ${newName}.`);
      if (!folder.texts.has(name)) throw new Error(`Another tab has renamed or deleted ${name}.`);
      editor.editFilesForGood(edit ?? {});
      folder.rename(name, newName);
    },
  });
}

function deleteFile({ name, folder }: Editor): void {
  ask({
    title: `Delete ${name}?`,
    explanation: "It will be removed from this browser. That cannot be undone.",
    verb: "Delete",
    act: () => folder.write([[name, null]]),
  });
}
