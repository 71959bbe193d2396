// What a worker does with its messages, on any platform.

import { initSync, runTask, Searcher } from "../../generated/puz.js";
import { connect, type Host } from "./imports.js";
import type { ToWorker } from "./platform.js";
import { ServerWorker } from "./server-worker.js";
import type { Task, TaskResult } from "./task.js";

/** Returns the handler for the worker's messages. */
export function serve(host: Host): (message: ToWorker) => void {
  const guarded = (work: () => void) => {
    try {
      work();
    } catch (error) {
      host.post({ type: "crash", reason: reasonOf(error) });
    }
  };
  const server = new ServerWorker(host, guarded);
  let searcher: Searcher | undefined;
  connect(host);

  const handle = (message: ToWorker) => {
    if (message.type === "start") {
      initSync({ module: message.module });
    } else if (message.type === "search") {
      searcher ??= Searcher.create();
      host.post({ type: "outcomes", outcomes: searcher.run(message.order) });
    } else if (message.type === "task") {
      host.post({ type: "result", result: perform(message.task) });
    } else {
      server.handle(message);
    }
  };
  return (message) => guarded(() => handle(message));
}

function perform(task: Task): TaskResult {
  const uploads = task.type === "import" ? [task.file, task.scrambles] : [];
  const [file = new Uint8Array(), scrambles = new Uint8Array()] = uploads.map((upload) => upload?.bytes);
  const json = JSON.stringify(task, (_, value: unknown) => (value instanceof Uint8Array ? undefined : value));
  return JSON.parse(runTask(json, file, scrambles)) as TaskResult;
}

/** A panic has reported itself before it traps. The only other trap that Rust makes is for a failed allocation. */
function reasonOf(error: unknown): string {
  const text = String(error);
  if (/unreachable|allocat|out of memory/i.test(text)) {
    return "it ran out of the memory that it can have here; a lower memory setting makes it give up in time";
  }
  return /stack|recursion|out of bounds/i.test(text)
    ? "it went deeper than its stack allows here"
    : `it failed (${text})`;
}
