// Renames and formats, by the server's edits.

import type * as lsp from "vscode-languageserver-protocol";
import { list } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { ask } from "../ui/question.js";
import { askAbout, cursorOf } from "./connection.js";
import type { Editor } from "./editor.js";
import { spanOf } from "./positions.js";

export async function renameAtCursor(editor: Editor): Promise<void> {
  const { view } = editor;
  const range = await askAbout<lsp.Range>(view, "textDocument/prepareRename", cursorOf(view));
  if (!range) {
    notify("Put the cursor on the name of a layout, a cell, a move or a node to rename it.");
    return;
  }
  const { from, to } = spanOf(view.state.doc, range);
  const value = view.state.sliceDoc(from, to);
  ask({
    title: `Rename ${value}`,
    field: { label: "New name", value },
    verb: "Rename",
    async act(newName) {
      const edit = await askAbout<lsp.WorkspaceEdit>(view, "textDocument/rename", { ...cursorOf(view), newName });
      if (!edit) throw new Error("The text has changed in the meantime. Try again.");
      const others = editor.editFiles(edit).filter((name) => name !== editor.name);
      if (others.length > 0)
        notify(`It has also been renamed in ${list(others)}. Undo works on one file, so rename it again to go back.`);
    },
  });
}

export async function format(editor: Editor): Promise<void> {
  const options = { tabSize: 4, insertSpaces: true };
  const edits = await askAbout<lsp.TextEdit[]>(editor.view, "textDocument/formatting", { options });
  if (!edits?.length) {
    notify(edits ? "The file is already formatted." : "The file cannot be formatted until its errors are mended.");
    return;
  }
  // The server replaces the whole text, but changes little else than spaces. So the cursor stays after the same word.
  const { state } = editor.view;
  const marksBefore = state.sliceDoc(0, state.selection.main.head).replace(/\s/g, "").length;
  editor.edit(edits);
  const [text, mark] = [editor.view.state.doc.toString(), /\S/g];
  let cursor = 0;
  for (let count = 0; count < marksBefore && mark.test(text); count++) cursor = mark.lastIndex;
  editor.show(editor.name, cursor);
}
