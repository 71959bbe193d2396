import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { locate } from "./locate";

let client: LanguageClient | undefined;
let pending = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("puz");
  const restart = () =>
    enqueue(async () => {
      await stop();
      await start(output);
    });

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("puz.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("puz.path")) {
        void restart();
      } else if (change.affectsConfiguration("puz")) {
        void enqueue(sendSettings);
      }
    }),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return enqueue(stop);
}

/** Runs tasks one at a time, so that quick changes of a setting never leave two servers running. */
function enqueue(task: () => Promise<void>): Promise<void> {
  pending = pending.then(task).catch((error: unknown) => {
    void complain(error instanceof Error ? error.message : String(error));
  });
  return pending;
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const setting = vscode.workspace.getConfiguration("puz").get<string>("path") ?? "";
  const location = locate(setting, process.env.PATH ?? "");
  if ("problem" in location) {
    throw new Error(location.problem);
  }

  client = new LanguageClient(
    "puz",
    "puz",
    { command: location.program, args: ["lsp"] },
    {
      documentSelector: [
        { language: "puz", scheme: "file" },
        { language: "puz", scheme: "untitled" },
      ],
      // This is a function, so that a server restarted after a crash gets the current values.
      initializationOptions: serverSettings,
      outputChannel,
    },
  );
  try {
    await client.start();
  } catch (cause) {
    throw new Error(`"${location.program} lsp" did not start. Check the setting puz.path.`, { cause });
  }
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // A server that is dead or stuck must not keep its successor from starting.
  await old?.dispose().catch(() => undefined);
}

function serverSettings(): Record<string, number | boolean | undefined> {
  const settings = vscode.workspace.getConfiguration("puz");
  return { timeout: settings.get("timeout"), memory: settings.get("memory"), any: settings.get("any") };
}

async function sendSettings(): Promise<void> {
  if (client?.isRunning()) {
    const settings = { puz: serverSettings() };
    await client.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }
}

async function complain(problem: string): Promise<void> {
  const open = "Open Setting";
  const retry = "Try Again";
  const choice = await vscode.window.showErrorMessage(problem, open, retry);
  if (choice === open) {
    // In a remote window, a machine's settings are not listed with the user's.
    const command = vscode.env.remoteName ? "openRemoteSettings" : "openSettings";
    await vscode.commands.executeCommand(`workbench.action.${command}`, { query: "puz.path" });
  } else if (choice === retry) {
    await vscode.commands.executeCommand("puz.restart");
  }
}
