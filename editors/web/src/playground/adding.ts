// Adds files to the author's, and never replaces one.

import type { Editor } from "./editor/editor.js";
import { goToFirstPuzzle } from "./editor/navigation.js";
import type { Texts } from "./files/names.js";
import { fitBeside } from "./files/uses.js";
import { list } from "./ui/dom.js";
import { notify } from "./ui/notices.js";

/** Adds the files and shows the first, with the cursor at the offset `cursor` or else in its first puzzle. */
export async function addFiles(editor: Editor, files: Texts, cursor?: number): Promise<void> {
  const { folder, connection } = editor;
  // The editor knows only one kind of line end.
  const incoming = new Map([...files].map(([name, text]) => [name, text.replace(/\r\n?/g, "\n")]));
  const fitted = [...(await fitBeside(connection, folder.texts, incoming))];
  const added = fitted.filter(([, { name }]) => !folder.texts.has(name));
  folder.write(added.map(([, { name, text }]) => [name, text]));

  const renamed = added.filter(([wanted, { name }]) => name !== wanted);
  if (renamed.length > 0) {
    const [own, others] = [renamed.map(([wanted]) => wanted), renamed.map(([, { name }]) => name)];
    const outcome = renamed.length > 1 ? "are unchanged. The new files are" : "is unchanged. The new file is";
    notify(`Your ${list(own)} ${outcome} ${list(others)}.`);
  }
  const [wanted, first] = fitted[0] ?? [];
  if (wanted === undefined || !first) return;
  // Rewriting `use` lines changes the length of the text, so the cursor keeps its line and column.
  editor.show(first.name, cursor && samePlace(incoming.get(wanted) ?? "", cursor, first.text));
  if (cursor === undefined) void goToFirstPuzzle(editor);
}

function samePlace(text: string, offset: number, other: string): number {
  const lines = text.slice(0, offset).split("\n");
  const above = other.split("\n", lines.length - 1);
  return above.reduce((sum, line) => sum + line.length + 1, lines.at(-1)?.length ?? 0);
}
