// The extension in a browser, where it always runs the bundled server.

import * as vscode from "vscode";
import { browserPlatform } from "../../web/src/core/browser";
import { BundledClient } from "./bundled-client";
import { activateWith } from "./extension";

export { deactivate } from "./extension";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const file = (name: string) => vscode.Uri.joinPath(context.extensionUri, "dist", name);
  // The extension's own URI may be a remote one, which a browser cannot start a worker from.
  const script = new TextDecoder().decode(await vscode.workspace.fs.readFile(file("worker.js")));
  const worker = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const platform = browserPlatform({ wasm: file("puz.wasm").toString(true), worker });
  activateWith(context, (options) => ({ client: new BundledClient(platform, options) }));
}
