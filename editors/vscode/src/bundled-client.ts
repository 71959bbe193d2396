// The language client of the WebAssembly server that comes with the extension.

import * as vscode from "vscode";
import { BaseLanguageClient, type LanguageClientOptions, type MessageTransports, State } from "vscode-languageclient";
import type { Platform } from "../../web/src/core/platform";
import { SavedFiles } from "./saved-files";
import { startServer } from "./transports";
import { serverUri } from "./uris";

export class BundledClient extends BaseLanguageClient {
  private files: SavedFiles | undefined;

  constructor(
    private readonly platform: Platform,
    options: LanguageClientOptions,
  ) {
    super("puz", "puz", {
      ...options,
      documentSelector: [{ language: "puz" }],
      middleware: { handleDiagnostics: (uri, diagnostics, next) => next(uri, isOldVersion(uri) ? [] : diagnostics) },
    });
    this.onNotification("puz/needFile", ({ uri }: { uri: string }) => this.files?.supply(vscode.Uri.parse(uri)));
    this.onDidChangeState(({ newState }) => {
      this.files?.dispose();
      this.files = newState === State.Running ? new SavedFiles((uri, text) => this.sendFile(uri, text)) : undefined;
    });
  }

  protected createMessageTransports(): Promise<MessageTransports> {
    return Promise.resolve(startServer(this.platform));
  }

  private async sendFile(uri: vscode.Uri, text: Uint8Array | null): Promise<void> {
    if (this.isRunning()) await this.sendNotification("puz/file", { uri: serverUri(uri), text });
  }
}

/** Whether a file is a read-only copy from outside the workspace, such as the left side of a comparison with Git. */
function isOldVersion(uri: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(uri.scheme) === false && !vscode.workspace.getWorkspaceFolder(uri);
}
