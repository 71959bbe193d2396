// The extension in Node.js, where it runs an installed `puz` if there is one, and otherwise the bundled server.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { nodePlatform } from "../../web/src/core/node";
import { BundledClient } from "./bundled-client";
import { activateWith } from "./extension";
import { locate } from "./locate";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): void {
  const platform = nodePlatform({
    wasm: context.asAbsolutePath("dist/puz.wasm"),
    worker: context.asAbsolutePath("dist/node-worker.js"),
    tables: vscode.Uri.joinPath(context.globalStorageUri, "tables").fsPath,
  });

  activateWith(context, (options) => {
    const setting = vscode.workspace.getConfiguration("puz").get<string>("path") ?? "";
    const location = locate(setting, process.env.PATH ?? "");
    if (location && "problem" in location) throw new Error(location.problem);
    if (!location || isVirtualWorkspace()) return { client: new BundledClient(platform, options) };

    const { program } = location;
    const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "puz", scheme }));
    const client = new LanguageClient(
      "puz",
      "puz",
      { command: program, args: ["lsp"] },
      { ...options, documentSelector },
    );
    return { client, program };
  });
}

/** An installed `puz` can read only the files on its disk. */
function isVirtualWorkspace(): boolean {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.length > 0 && folders.every(({ uri }) => uri.scheme !== "file");
}
