// How workers are started, and the messages that they exchange with the thread that starts them.

import type { Progress, Task, TaskResult } from "./task.js";

/** A JSON-RPC message of the Language Server Protocol. */
export type Message = Record<string, unknown>;

/** Identifies an order for a searcher. The lane is 0 for the quick searcher, and 1 for the slow one. */
export interface OrderId {
  lane: number;
  serial: number;
}

export const QUICK_LANE = 0;
export const SLOW_LANE = 1;

/** A worker has one of three roles, which follows from the messages that it gets after "start". */
export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  // To the language server. An order is "lost" if its searcher has crashed.
  | { type: "message"; message: Message }
  | { type: "searched"; id: OrderId; outcomes: Uint8Array }
  | { type: "lost"; id: OrderId; reason: string }
  // To a searcher.
  | { type: "search"; order: Uint8Array }
  // To a worker for one task.
  | { type: "task"; task: Task };

export type FromWorker =
  // From the language server.
  | { type: "message"; json: string }
  | { type: "order"; id: OrderId; order: Uint8Array }
  | { type: "interrupt" }
  // From a searcher.
  | { type: "outcomes"; outcomes: Uint8Array }
  // From a task.
  | { type: "progress"; progress: Progress }
  | { type: "result"; result: TaskResult }
  // From any worker, which is of no more use. The reason is a clause, such as "it ran out of memory".
  | { type: "crash"; reason: string };

export interface Thread {
  post(message: ToWorker): void;
  terminate(): void;
}

/** A browser, or Node.js. */
export interface Platform {
  /** Compiles the module at the first call. Workers share it, so that one starts in a few milliseconds. */
  module(): Promise<WebAssembly.Module>;
  /** Starts a worker that runs `serve`. If it fails outside `serve`, the platform reports the "crash". */
  spawn(onMessage: (message: FromWorker) => void): Thread;
}

/** Starts a worker with the module. It can be sent messages at once, and is silent once it has crashed or is ended. */
export function startWorker(platform: Platform, onMessage: (message: FromWorker) => void): Thread {
  let isEnded = false;
  const terminate = () => {
    isEnded = true;
    thread.terminate();
  };
  const receive = (message: FromWorker) => {
    if (isEnded) return;
    if (message.type === "crash") terminate();
    onMessage(message);
  };
  const thread = platform.spawn(receive);
  const started = platform.module().then(
    (module) => thread.post({ type: "start", module }),
    (error: unknown) => receive({ type: "crash", reason: `it could not be loaded (${String(error)})` }),
  );
  return { post: (message) => void started.then(() => thread.post(message)), terminate };
}
