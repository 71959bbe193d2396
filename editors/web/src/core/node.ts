// The platform of Node.js, on which the VS Code extension runs on a desktop.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { Platform } from "./platform.js";

/** Searches recurse. A browser gives a worker less stack than this, and has no way to ask for more. */
const STACK_MEBIBYTES = 64;

/** `worker` is node-worker.ts as one script, and `tables` is the folder in which to keep endgame tables. */
export function nodePlatform(paths: { wasm: string; worker: string; tables: string }): Platform {
  let module: Promise<WebAssembly.Module> | undefined;
  return {
    module: () => (module ??= readFile(paths.wasm).then((bytes) => WebAssembly.compile(bytes))),
    spawn(onMessage) {
      const options = { workerData: paths.tables, resourceLimits: { stackSizeMb: STACK_MEBIBYTES } };
      const worker = new Worker(paths.worker, options);
      worker.on("message", onMessage);
      worker.on("error", (error) => onMessage({ type: "crash", reason: `it failed (${error.message})` }));
      return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
    },
  };
}
