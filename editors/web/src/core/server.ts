// The language server as its client sees it. It passes messages between the workers, and replaces any that crashes.

import { Journal } from "./journal.js";
import {
  type FromWorker,
  type Message,
  type OrderId,
  type Platform,
  QUICK_LANE,
  SLOW_LANE,
  startWorker,
  type Thread,
} from "./platform.js";
import { PREVIEW_CHANGED } from "./protocol.js";

const INTERNAL_ERROR = -32603;

/**
 * Takes and gives the messages that `puz lsp` does. After a crash it starts again with the open files, fails the
 * requests that were waiting, and explains in a `window/showMessage`.
 *
 * It has no disk. The client gives it each saved file with the notification `puz/file`. When a `use` names a file
 * that it has not been given, it sends the notification `puz/needFile` with `{ uri }`.
 */
export class Server {
  private worker?: Thread;
  /** The searcher of each lane, with its latest order. */
  private readonly searchers = new Map<number, { thread: Thread; id?: OrderId }>();
  private readonly journal = new Journal();
  /** The ids of the client's requests that have no response yet. */
  private readonly waiting = new Set<unknown>();
  /** Whether a worker has ever spoken. Until then the client waits, and sends no change. */
  private hasStarted = false;
  /** Whether the worker has crashed since a text last changed. */
  private hasCrashed = false;

  constructor(
    private readonly platform: Platform,
    private readonly onMessage: (message: Message) => void,
  ) {
    this.start();
  }

  send(message: Message): void {
    // The server never needs the responses to its own requests.
    if (!("method" in message)) return;
    if ("id" in message) this.waiting.add(message.id);
    const changesText = this.journal.record(message);
    if (changesText) this.hasCrashed = false;
    if (this.worker) this.worker.post({ type: "message", message });
    else if (changesText) this.start();
    else queueMicrotask(() => this.failWaiting());
  }

  dispose(): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const lane of this.searchers.keys()) this.endSearcher(lane);
  }

  private start(): void {
    this.worker = startWorker(this.platform, (message) => this.fromServer(message));
    for (const message of this.journal.messages()) this.worker.post({ type: "message", message });
    // This one is needed for the first answer, so it starts up beside the server.
    this.searcher(QUICK_LANE);
  }

  private fromServer(output: FromWorker): void {
    if (output.type === "message") {
      const message = JSON.parse(output.json) as Message;
      this.hasStarted = true;
      // After a crash, the response to `initialize` comes a second time.
      if ("method" in message || this.waiting.delete(message.id)) this.onMessage(message);
    } else if (output.type === "order") {
      const searcher = Object.assign(this.searcher(output.id.lane), { id: output.id });
      searcher.thread.post({ type: "search", order: output.order });
    } else if (output.type === "interrupt") {
      this.endSearcher(SLOW_LANE);
    } else if (output.type === "crash") {
      this.recover(output.reason);
    }
  }

  private searcher(lane: number) {
    const searcher = this.searchers.get(lane) ?? {
      thread: startWorker(this.platform, (output) => this.fromSearcher(lane, output)),
    };
    this.searchers.set(lane, searcher);
    return searcher;
  }

  private fromSearcher(lane: number, output: FromWorker): void {
    const id = this.searchers.get(lane)?.id;
    if (output.type === "crash") this.endSearcher(lane);
    if (id && output.type === "crash") this.worker?.post({ type: "lost", id, reason: output.reason });
    if (id && output.type === "outcomes") this.worker?.post({ type: "searched", id, outcomes: output.outcomes });
  }

  private endSearcher(lane: number): void {
    this.searchers.get(lane)?.thread.terminate();
    this.searchers.delete(lane);
  }

  /** A second crash on the same texts would be followed by a third, so the next start then waits for a change. */
  private recover(reason: string): void {
    const restarts = !this.hasCrashed;
    this.hasCrashed = true;
    this.dispose();
    if (restarts) this.start();
    const { hasStarted } = this;
    const later = hasStarted ? "It will start again when the text changes." : "Reload to try again.";
    const next = restarts ? "It has started again." : later;
    if (hasStarted || !restarts) {
      const message = `The checker has stopped, because ${reason}. Your text is not affected. ${next}`;
      this.onMessage({ jsonrpc: "2.0", method: "window/showMessage", params: { type: 1, message } });
    }
    this.failWaiting();
    if (hasStarted && restarts) this.onMessage({ jsonrpc: "2.0", method: PREVIEW_CHANGED, params: {} });
  }

  /** Fails the requests that are waiting, except for `initialize` if there is a new worker to answer it. */
  private failWaiting(): void {
    for (const id of [...this.waiting].filter((id) => !this.worker || id !== this.journal.initialize?.id)) {
      this.waiting.delete(id);
      this.onMessage({ jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message: "The checker has stopped." } });
    }
  }
}
