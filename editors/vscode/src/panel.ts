// The webview that shows the puzzle under the cursor. The document in it is the playground's panel.

import * as vscode from "vscode";
import type { TextEdit } from "../../web/src/core/protocol";
import { type Cursor, type Editor, PanelHost } from "../../web/src/panel/host";
import type { FromPanel, ToPanel } from "../../web/src/panel/messages";
import panelMarkup from "../../web/src/panel/panel.html";
import { serverUri } from "./uris";

const VIEW_TYPE = "puz.picture";

export class Panel implements Editor {
  private view: { panel: vscode.WebviewPanel; host: PanelHost } | undefined;
  /** The last editor of a `.puz` file that was active. There is no active editor while the panel has the focus. */
  private editor: vscode.TextEditor | undefined;
  private readonly assets: vscode.Uri;

  constructor(
    context: vscode.ExtensionContext,
    readonly request: Editor["request"],
  ) {
    this.assets = vscode.Uri.joinPath(context.extensionUri, "dist");
    context.subscriptions.push(
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.refreshFor(textEditor.document)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.refreshFor(document)),
      vscode.workspace.onDidOpenTextDocument((document) => this.refreshFor(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.refreshFor(document)),
    );
  }

  /** Shows the panel beside the text, and leaves the focus where it is. */
  open(): void {
    if (this.view) {
      this.view.panel.reveal(undefined, true);
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Puzzle", place, { retainContextWhenHidden: true }));
    }
  }

  refresh(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const stillVisible = visibleTextEditors.filter((editor) => editor === this.editor);
    this.editor = [activeTextEditor, ...stillVisible, ...visibleTextEditors, this.editor].find(
      (editor) => editor?.document.languageId === "puz" && !editor.document.isClosed,
    );
    if (this.view?.panel.visible) this.view.host.refresh();
  }

  cursor(): Cursor | undefined {
    if (!this.editor) return undefined;
    const { uri, version } = this.editor.document;
    const { line, character } = this.editor.selection.active;
    return { uri: serverUri(uri), version, position: { line, character } };
  }

  async apply(uri: string, version: number, edits: TextEdit[]): Promise<boolean> {
    const document = vscode.workspace.textDocuments.find((document) => serverUri(document.uri) === uri);
    if (document?.version !== version) return false;
    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits) {
      const { start, end } = range;
      edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    return vscode.workspace.applyEdit(edit);
  }

  undo(): Promise<void> {
    return this.runInEditor("undo");
  }

  redo(): Promise<void> {
    return this.runInEditor("redo");
  }

  /** These commands act on whatever has the focus, so the panel lends it to the editor. */
  private async runInEditor(command: "undo" | "redo"): Promise<void> {
    if (!this.editor) return;
    await vscode.window.showTextDocument(this.editor.document, this.editor.viewColumn);
    await vscode.commands.executeCommand(command);
    // Revealing a panel that is already visible does not always focus the document in it.
    if (this.view?.panel.visible) await this.view.panel.webview.postMessage({ type: "focus" } satisfies ToPanel);
    else this.view?.panel.reveal();
  }

  private refreshFor(document: vscode.TextDocument): void {
    if (document.languageId === "puz") this.refresh();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    // A restored panel may arrive after the command has opened another.
    this.view?.panel.dispose();
    const { webview } = panel;
    const host = new PanelHost(this, (message) => {
      if (this.view?.panel === panel) void webview.postMessage(message);
    });
    this.view = { panel, host };
    panel.onDidDispose(() => (this.view = undefined));
    panel.onDidChangeViewState(() => this.refresh());
    webview.onDidReceiveMessage((message: FromPanel) => host.receive(message));
    webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    // A webview's files come from another origin than its document.
    const url = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.assets, name)).toString();
    webview.html = panelMarkup.replaceAll("'self'", webview.cspSource).replace(/panel\.(css|js)/g, url);
    this.refresh();
  }
}
