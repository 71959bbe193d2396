// The panel's connection to its host: VS Code if the panel is a webview, and otherwise the page around its iframe.

import type { FromPanel, ToPanel } from "./messages.js";

declare const acquireVsCodeApi: (() => { postMessage(message: FromPanel): void }) | undefined;

const vscode = typeof acquireVsCodeApi === "undefined" ? undefined : acquireVsCodeApi();

export function send(message: FromPanel): void {
  if (vscode) vscode.postMessage(message);
  else parent.postMessage(message, origin);
}

/** Starts listening, and tells the host so. */
export function connect(receive: (message: ToPanel) => void): void {
  addEventListener("message", (event: MessageEvent<ToPanel>) => {
    if (event.origin === origin && (vscode || event.source === parent)) receive(event.data);
  });
  send({ type: "ready" });
}
