import { type Platform, startWorker } from "./platform.js";
import type { Progress, Task, TaskResult } from "./task.js";

/** Runs a task in a worker of its own. It rejects if the signal aborts it, or with an explanation if it crashes. */
export async function runTask(
  platform: Platform,
  task: Task,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (progress: Progress) => void } = {},
): Promise<TaskResult> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const worker = startWorker(platform, (output) => {
      if (output.type === "progress") {
        onProgress?.(output.progress);
      } else if (output.type === "result") {
        worker.terminate();
        resolve(output.result);
      } else if (output.type === "crash") {
        reject(new Error(`The work has stopped, because ${output.reason}. Your text is not affected.`));
      }
    });
    signal?.addEventListener("abort", () => {
      worker.terminate();
      reject(signal.reason as Error);
    });
    worker.post({ type: "task", task });
  });
}
