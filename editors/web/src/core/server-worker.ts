// The worker that holds the language server. It never searches, so it is always free for the next keystroke.

import { LanguageServer } from "../../generated/puz.js";
import type { Host } from "./imports.js";
import { type Message, type OrderId, QUICK_LANE, SLOW_LANE, type ToWorker } from "./platform.js";
import type { SavedFile } from "./protocol.js";

type ToServer = Extract<ToWorker, { type: "message" | "searched" | "lost" }>;

export class ServerWorker {
  private server?: LanguageServer;
  /** The serial number of each lane's order. Outcomes may still arrive for an earlier one, which was interrupted. */
  private readonly serials = new Map<number, number>();
  private lastSerial = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private isAboutToSettle = false;

  /** `guarded` runs its argument, and reports a crash if that throws. */
  constructor(
    private readonly host: Host,
    private readonly guarded: (work: () => void) => void,
  ) {}

  handle(input: ToServer): void {
    if (input.type === "message") {
      this.receive(input.message);
    } else if (input.type === "searched") {
      if (this.isCurrent(input.id)) this.server?.finish(input.id.lane, input.outcomes);
    } else if (this.isCurrent(input.id) && this.server?.crash(input.id.lane)) {
      const params = { type: 1, message: `A search has stopped, because ${input.reason}. Your text is not affected.` };
      this.host.post({
        type: "message",
        json: JSON.stringify({ jsonrpc: "2.0", method: "window/showMessage", params }),
      });
    }
    // A timer fires only after the messages that are already waiting, any of which may make the news out of date.
    if (!this.isAboutToSettle) this.settleAfter(0);
    this.isAboutToSettle = true;
  }

  private receive(message: Message): void {
    if (message.method === "initialize") {
      this.server = LanguageServer.initialize(JSON.stringify(message));
    } else if (message.method === "puz/file") {
      const { uri, text } = message.params as SavedFile;
      this.server?.setFile(uri, typeof text === "string" ? new TextEncoder().encode(text) : text);
    } else {
      this.server?.receive(new TextEncoder().encode(JSON.stringify(message)));
    }
  }

  private isCurrent({ lane, serial }: OrderId): boolean {
    return this.serials.get(lane) === serial;
  }

  private settleAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.guarded(() => this.settle()), milliseconds);
  }

  private settle(): void {
    this.isAboutToSettle = false;
    const { server } = this;
    if (!server) return;
    const wait = server.settle();
    if (wait !== undefined) this.settleAfter(Math.ceil(wait));
    if (server.interrupt()) {
      this.serials.delete(SLOW_LANE);
      this.host.post({ type: "interrupt" });
    }
    for (const lane of [QUICK_LANE, SLOW_LANE]) {
      const order = server.nextOrder(lane);
      if (!order) continue;
      this.serials.set(lane, ++this.lastSerial);
      this.host.post({ type: "order", id: { lane, serial: this.lastSerial }, order });
    }
  }
}
