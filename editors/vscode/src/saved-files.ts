// Reads saved `.puz` files for the WebAssembly server, which has no disk, and reads them again when they change.

import * as vscode from "vscode";

const ALL_PUZ_FILES = "**/*.puz";

export class SavedFiles {
  /** The files that have been read or looked for, by their URIs as text. */
  private readonly known = new Map<string, vscode.Uri>();
  /** The folders outside the workspace that are watched. */
  private readonly folders = new Set<string>();
  private readonly subscriptions: vscode.Disposable[] = [];
  /** Files are read one at a time, so that an older version never arrives after a newer one. */
  private reading = Promise.resolve();

  /** `send` gets null for a file that cannot be read. */
  constructor(private readonly send: (uri: vscode.Uri, bytes: Uint8Array | null) => Promise<void>) {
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

  private async scan(pattern: vscode.GlobPattern = ALL_PUZ_FILES): Promise<void> {
    for (const uri of await vscode.workspace.findFiles(pattern)) {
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
    watcher.onDidCreate(async (uri) => {
      readWithin(uri);
      if (await isFolder(uri)) await this.scan(new vscode.RelativePattern(uri, ALL_PUZ_FILES));
    });
    watcher.onDidDelete(readWithin);
    watcher.onDidChange((uri) => this.read(uri));
    this.subscriptions.push(watcher);
  }

  private read(uri: vscode.Uri): void {
    if (!isPuz(uri)) return;
    this.known.set(uri.toString(), uri);
    this.reading = this.reading.then(async () => this.send(uri, await bytesOf(uri)));
  }
}

function isPuz(uri: vscode.Uri): boolean {
  return uri.path.toLowerCase().endsWith(".puz");
}

function isFolder(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    ({ type }) => type === vscode.FileType.Directory,
    () => false,
  );
}

async function bytesOf(uri: vscode.Uri): Promise<Uint8Array | null> {
  try {
    return await vscode.workspace.fs.readFile(uri);
  } catch {
    return null;
  }
}
