// Reads saved `.puz` files for the WebAssembly server, which has no disk, and reads them again when they change.

import * as vscode from "vscode";

export class SavedFiles {
  /** The files that have been read or looked for, by their URIs as text. */
  private readonly known = new Map<string, vscode.Uri>();
  /** The folders outside the workspace that are watched. */
  private readonly folders = new Set<string>();
  private readonly subscriptions: vscode.Disposable[] = [];
  /** Files are read one at a time, so that an older text never arrives after a newer one. */
  private reading = Promise.resolve();

  /** `send` gets null for a file that cannot be read. */
  constructor(private readonly send: (uri: vscode.Uri, text: string | null) => Promise<void>) {
    this.watch("**");
    this.subscriptions.push(
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.scan()),
      vscode.workspace.onDidRenameFiles(() => this.scan()),
    );
    void this.scan();
  }

  /** Sends a file that a `use` names, and watches its folder if that is outside the workspace. */
  supply(uri: vscode.Uri): void {
    if (!isPuz(uri)) return;
    const folder = vscode.Uri.joinPath(uri, "..");
    if (!vscode.workspace.getWorkspaceFolder(uri) && !this.folders.has(folder.toString())) {
      this.folders.add(folder.toString());
      this.watch(new vscode.RelativePattern(folder, "*"));
    }
    this.read(uri);
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async scan(): Promise<void> {
    for (const uri of await vscode.workspace.findFiles("**/*.puz")) {
      if (!this.known.has(uri.toString())) this.read(uri);
    }
  }

  private watch(pattern: vscode.GlobPattern): void {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    // A folder that comes or goes is reported without the files in it.
    const readWithin = (uri: vscode.Uri) => {
      const prefix = `${uri.toString()}/`;
      for (const [key, file] of this.known) if (key.startsWith(prefix)) this.read(file);
      this.read(uri);
    };
    watcher.onDidCreate(readWithin);
    watcher.onDidDelete(readWithin);
    watcher.onDidChange((uri) => this.read(uri));
    this.subscriptions.push(watcher);
  }

  private read(uri: vscode.Uri): void {
    if (!isPuz(uri)) return;
    this.known.set(uri.toString(), uri);
    this.reading = this.reading.then(async () => this.send(uri, await textOf(uri)));
  }
}

function isPuz(uri: vscode.Uri): boolean {
  return uri.path.toLowerCase().endsWith(".puz");
}

async function textOf(uri: vscode.Uri): Promise<string | null> {
  try {
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  } catch {
    return null;
  }
}
