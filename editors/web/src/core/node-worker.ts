// The script of a worker in Node.js. It keeps endgame tables as files.

import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, readSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import type { Tables } from "./imports.js";
import { serve } from "./serve.js";

const folder = workerData as string;

const tables: Tables = {
  read(name, offset, buffer) {
    let file: number | undefined;
    try {
      file = openSync(join(folder, name), "r");
      return readSync(file, buffer, 0, buffer.length, offset) === buffer.length;
    } catch {
      return false;
    } finally {
      if (file !== undefined) closeSync(file);
    }
  },

  write(name, bytes) {
    const path = join(folder, name);
    const temporary = `${path}.${randomUUID()}`;
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(temporary, bytes);
      renameSync(temporary, path);
      return true;
    } catch {
      return false;
    }
  },
};

parentPort?.on("message", serve({ post: (message) => parentPort?.postMessage(message), tables }));
