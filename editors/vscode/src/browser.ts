// The extension in a browser, where it always runs the bundled server.

import * as vscode from "vscode";
import { browserPlatform } from "../../web/src/core/browser";
import { BundledClient } from "./bundled-client";
import { activateWith } from "./extension";

export { deactivate } from "./extension";

export function activate(context: vscode.ExtensionContext): void {
  const url = (name: string) => vscode.Uri.joinPath(context.extensionUri, "dist", name).toString(true);
  const platform = browserPlatform({ wasm: url("puz.wasm"), worker: url("worker.js") });
  activateWith(context, (options) => ({ client: new BundledClient(platform, options) }));
}
