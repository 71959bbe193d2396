// Follows and rewrites `use` lines. Only the server reads them: it is asked what would change if files were renamed.

import type * as lsp from "vscode-languageserver-protocol";
import type { Connection } from "../editor/connection.js";
import { edited } from "../editor/positions.js";
import { freeName, nameOf, type Texts, uriOf } from "./names.js";

let lastFolder = 0;

/** The edits that `files` need if they are renamed. The server sees them in a folder apart from the author's. */
async function editsForRenaming(connection: Connection, files: Texts, newNames: ReadonlyMap<string, string>) {
  const folder = `scratch-${++lastFolder}/`;
  for (const [name, text] of files) connection.notify("puz/file", { uri: uriOf(name, folder), text });
  const renames = [...newNames].map(([from, to]) => ({ oldUri: uriOf(from, folder), newUri: uriOf(to, folder) }));
  const answer = connection.request<lsp.WorkspaceEdit | null>("workspace/willRenameFiles", { files: renames });
  for (const name of files.keys()) connection.notify("puz/file", { uri: uriOf(name, folder), text: null });
  const changes = Object.entries((await answer)?.changes ?? {}).filter(([uri]) => uri.startsWith(uriOf("", folder)));
  return new Map(changes.map(([uri, edits]) => [nameOf(uri), edits]));
}

/** The files `roots` and all those that they use, directly or not. Each comes before the files that it uses. */
export async function withUsedFiles(connection: Connection, files: Texts, roots: string[]): Promise<Texts> {
  // If each file is renamed to its index, the edits of a file spell out which ones it uses.
  const names = [...files.keys()];
  const edits = await editsForRenaming(connection, files, new Map(names.map((name, index) => [name, `${index}`])));
  const seen = new Set<string>();
  const found: [string, string][] = [];
  const visit = (name: string | undefined) => {
    if (name === undefined || seen.has(name)) return;
    seen.add(name);
    for (const { newText } of edits.get(name) ?? []) visit(names[Number(/\d+/.exec(newText)?.[0])]);
    found.unshift([name, files.get(name) ?? ""]);
  };
  roots.forEach(visit);
  return new Map(found);
}

/**
 * Finds names under which `incoming` files can join `own` ones without replacing any, and makes their `use` lines
 * follow. A file that is already there with the same text keeps its place, so no copies pile up.
 */
export async function fitBeside(connection: Connection, own: Texts, incoming: Texts) {
  const fitted = new Map([...incoming].map(([name, text]) => [name, { name, text }]));
  const clashes = ({ name, text }: { name: string; text: string }) => own.has(name) && own.get(name) !== text;
  if (![...fitted.values()].some(clashes)) return fitted;

  // A file's text depends on the names of those that it uses, so they are settled first.
  const order = [...(await withUsedFiles(connection, incoming, [...incoming.keys()])).keys()];
  const tried = new Set(order);
  const newNames = new Map<string, string>();
  for (;;) {
    const clashing = order.findLast((name) => clashes(fitted.get(name) ?? { name, text: "" }));
    if (clashing === undefined) return fitted;
    const next = freeName(clashing, (name) => tried.has(name));
    tried.add(next);
    newNames.set(clashing, next);
    const edits = await editsForRenaming(connection, incoming, newNames);
    for (const [name, text] of incoming) {
      fitted.set(name, { name: newNames.get(name) ?? name, text: edited(text, edits.get(name) ?? []) });
    }
  }
}
