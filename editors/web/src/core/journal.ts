// What the client has told the language server, so that a new server can be told the same after a crash.

import type { Message } from "./platform.js";
import type { SavedFile } from "./protocol.js";

interface Params extends Partial<SavedFile> {
  textDocument?: { uri: string };
}

export class Journal {
  initialize?: Message;
  /** The latest notification on each subject. A change has the file's whole text, and can stand in for its opening. */
  private readonly notifications = new Map<string, Message>();

  /** Returns whether the message changes the text of a file. */
  record(message: Message): boolean {
    const { uri, text, textDocument } = (message.params ?? {}) as Params;
    switch (message.method) {
      case "initialize":
        this.initialize = message;
        return false;
      case "initialized":
      case "workspace/didChangeConfiguration":
        this.notifications.set(message.method, message);
        return false;
      case "puz/file": {
        // A new server asks again for a missing file. The same reply is no change.
        const before = this.notifications.get(`saved ${String(uri)}`)?.params as Params | undefined;
        this.notifications.set(`saved ${String(uri)}`, message);
        return text !== before?.text;
      }
      case "textDocument/didOpen":
      case "textDocument/didChange":
      case "textDocument/didClose":
        this.notifications.set(`open ${String(textDocument?.uri)}`, message);
        return true;
      default:
        return false;
    }
  }

  messages(): Message[] {
    return this.initialize ? [this.initialize, ...this.notifications.values()] : [];
  }
}
