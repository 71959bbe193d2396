// Has puz describe and draw its starters and its shipped puzzles.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { initSync, runTask } from "../generated/puz.js";
import type { TaskResult } from "../src/core/task.js";
import { PROJECT, WASM } from "./paths.js";

/** Returns a list of `Example` as JSON. */
export function gallery(): string {
  const folder = join(PROJECT, "puzzles");
  const names = readdirSync(folder).filter((name) => name.endsWith(".puz"));
  const collections = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  initSync({ module: readFileSync(WASM) });
  const json = runTask(JSON.stringify({ type: "gallery", collections }), new Uint8Array(), new Uint8Array());
  const { output, summary } = JSON.parse(json) as TaskResult;
  if (output === null) throw new Error(summary);
  return output;
}
