// Connects a language client to the WebAssembly server.

import { AbstractMessageReader, AbstractMessageWriter, type DataCallback, type Message } from "vscode-jsonrpc";
import type { Platform } from "../../web/src/core/platform";
import { Server } from "../../web/src/core/server";

class Reader extends AbstractMessageReader {
  /** The server says nothing before it is spoken to, and by then the client is listening. */
  listener: DataCallback | undefined;

  listen(listener: DataCallback) {
    this.listener = listener;
    return { dispose: () => (this.listener = undefined) };
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly server: Server) {
    super();
  }

  write(message: Message): Promise<void> {
    // A client's messages may hold objects that only JSON turns into what the protocol expects. A file's bytes must not.
    const hasBytes = "method" in message && message.method === "puz/file";
    this.server.send(hasBytes ? { ...message } : (JSON.parse(JSON.stringify(message)) as Record<string, unknown>));
    return Promise.resolve();
  }

  end(): void {
    this.server.dispose();
  }
}

/** Starts a server, which runs until the writer is ended. */
export function startServer(platform: Platform): { reader: Reader; writer: Writer } {
  const reader = new Reader();
  const server = new Server(platform, (message) => reader.listener?.({ jsonrpc: "2.0", ...message }));
  return { reader, writer: new Writer(server) };
}
