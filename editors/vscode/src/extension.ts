// What the extension does on any platform: it keeps one language server running, and offers the panel.

import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  DidChangeConfigurationNotification,
  type LanguageClientOptions,
  State,
} from "vscode-languageclient";
import { PREVIEW_CHANGED } from "../../web/src/core/protocol";
import { Panel } from "./panel";
import { serverUri } from "./uris";

/** A client, with the path of its server unless that is the bundled one. */
interface Connection {
  client: BaseLanguageClient;
  program?: string;
}

let connection: Connection | undefined;
let pending = Promise.resolve();

/** `connect` makes a client that has not been started, or throws an error that says why it cannot. */
export function activateWith(
  context: vscode.ExtensionContext,
  connect: (options: LanguageClientOptions) => Connection,
): void {
  const output = vscode.window.createOutputChannel("puz");
  const options: LanguageClientOptions = {
    // This is a function, so that a server restarted after a crash gets the current values.
    initializationOptions: serverSettings,
    outputChannel: output,
    uriConverters: { code2Protocol: serverUri, protocol2Code: (uri) => vscode.Uri.parse(uri) },
  };
  const panel = new Panel(context, requestForPanel);
  const restart = () =>
    enqueue(async () => {
      await stop();
      panel.refresh();
      await start(connect(options), panel);
    });

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("puz.restart", restart),
    vscode.commands.registerCommand("puz.showPicture", () => panel.open()),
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

async function start({ client, program }: Connection, panel: Panel): Promise<void> {
  connection = { client, program };
  client.info(program ? `The server is ${program}.` : "The server is the bundled one.", undefined, false);
  client.onNotification(PREVIEW_CHANGED, () => panel.refresh());
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) panel.refresh();
  });
  try {
    await client.start();
  } catch (cause) {
    const problem = program
      ? `"${program} lsp" did not start. Check the setting puz.path.`
      : "The bundled language server did not start. Its messages are under Output › puz.";
    throw new Error(problem, { cause });
  }
}

async function stop(): Promise<void> {
  const old = connection;
  connection = undefined;
  // A server that is dead or stuck must not keep its successor from starting.
  await old?.client.dispose().catch(() => undefined);
}

/** Sends a request once the server has started. The panel shows the message of any error. */
async function requestForPanel(method: string, params: unknown): Promise<unknown> {
  await pending;
  if (!connection?.client.isRunning()) {
    throw new Error("The language server is not running. Run the command “puz: Restart Language Server”.");
  }
  const { client, program = "puz" } = connection;
  const experimental = client.initializeResult?.capabilities.experimental as { preview?: unknown } | undefined;
  if (!experimental?.preview) {
    throw new Error(
      `${program} is too old to draw the picture. Upgrade it, or remove it to use the server that comes with this ` +
        "extension. Then run the command “puz: Restart Language Server”.",
    );
  }
  return client.sendRequest(method, params);
}

function serverSettings(): Record<string, number | boolean | undefined> {
  const settings = vscode.workspace.getConfiguration("puz");
  return { timeout: settings.get("timeout"), memory: settings.get("memory"), any: settings.get("any") };
}

async function sendSettings(): Promise<void> {
  if (connection?.client.isRunning()) {
    const settings = { puz: serverSettings() };
    await connection.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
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
