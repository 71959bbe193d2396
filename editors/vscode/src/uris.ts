import type * as vscode from "vscode";

/**
 * Returns a URI as the server is given it. VS Code leaves out an empty authority unless the scheme is `file`, but the
 * server finds a URI's path by the `//` before it.
 */
export function serverUri(uri: vscode.Uri): string {
  return uri.toString().replace(/^([^:]+):\/(?!\/)/, "$1:///");
}
