// Connects CodeMirror's client to the language server in its worker.

import { LSPClient, LSPPlugin } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import { type Message, type Platform, Server } from "../../core/index.js";
import type { Settings } from "../../core/protocol.js";
import { positionOf } from "./positions.js";

/** The longest delay that a timer takes. No request needs to time out, since a crash fails those that are waiting. */
const NEVER_MS = 2 ** 31 - 1;

const clientCapabilities = {
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor.rewrite"] } } },
    publishDiagnostics: { versionSupport: true },
    rename: { prepareSupport: true },
  },
  workspace: { inlayHint: { refreshSupport: true }, semanticTokens: { refreshSupport: true } },
};

export class Connection {
  readonly client: LSPClient;
  private readonly listeners: { method: string; listener: (params: never) => void }[] = [];

  constructor(platform: Platform, settings: Settings) {
    let toClient: ((json: string) => void) | null = null;
    // The client would refuse the server's own requests, so it gets only the answers to its requests.
    const server = new Server(platform, (message) => {
      if (typeof message.method !== "string") return toClient?.(JSON.stringify(message));
      if ("id" in message) server.send({ jsonrpc: "2.0", id: message.id, result: null });
      for (const { method, listener } of this.listeners) {
        if (method === message.method) listener(message.params as never);
      }
    });
    this.client = new LSPClient({
      rootUri: "file:///",
      initializationOptions: settings,
      timeout: NEVER_MS,
      extensions: [{ clientCapabilities }],
    }).connect({
      send: (json) => server.send(JSON.parse(json) as Message),
      subscribe: (handler) => (toClient = handler),
      unsubscribe: () => (toClient = null),
    });
  }

  /** Listens to one of the server's notifications, or to one of its requests that need no answer. */
  on(method: string, listener: (params: never) => void): void {
    this.listeners.push({ method, listener });
  }

  notify(method: string, params: object): void {
    this.client.notification(method, params);
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return this.client.request(method, params);
  }
}

/** Asks the server about the text in a view. The result is null if that text has changed in the meantime. */
export async function askAbout<Result>(view: EditorView, method: string, params = {}): Promise<Result | null> {
  const [plugin, doc] = [LSPPlugin.get(view), view.state.doc];
  if (!plugin) return null;
  const result = await plugin.client.request<object, Result>(method, { textDocument: { uri: plugin.uri }, ...params });
  return view.state.doc === doc && LSPPlugin.get(view) === plugin ? result : null;
}

export function cursorOf({ state }: EditorView) {
  return { position: positionOf(state.doc, state.selection.main.head) };
}

/** For a request that the author has not asked for. It fails only if the server has, which the server reports. */
export const unlessFailed = <Result>(request: Promise<Result>) => request.catch(() => null);
