// The platform of a browser: Web Workers, with the endgame tables in IndexedDB.

import { openDB } from "idb";
import type { FromWorker, Platform } from "./platform.js";

/**
 * A worker cannot wait for IndexedDB while it searches, and may be ended at any time. So it sends each table that it
 * builds to its parent, and gets the stored ones as blobs, which it can read without waiting.
 */
export interface NewTable {
  type: "table";
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface StoredTables {
  type: "tables";
  tables: StoredTable[];
}

interface StoredTable {
  name: string;
  blob: Blob;
}

const openStore = async () =>
  openDB<{ tables: { key: string; value: StoredTable } }>("puz-tables", 1, {
    upgrade: (database) => database.createObjectStore("tables", { keyPath: "name" }),
  });

export function browserPlatform(urls: { wasm: string; worker: string }): Platform {
  const workers = new Set<Worker>();
  const known = new Map<string, StoredTable>();
  const share = (tables: StoredTable[]) => {
    for (const table of tables) known.set(table.name, table);
    for (const worker of workers) worker.postMessage({ type: "tables", tables } satisfies StoredTables);
  };
  // Tables can be built again, so a failure to keep them is not reported.
  const ignore = () => undefined;
  const store = openStore();
  const loaded = store.then((database) => database.getAll("tables")).then(share, ignore);
  const keep = ({ name, bytes }: NewTable) => {
    const table = { name, blob: new Blob([bytes]) };
    share([table]);
    store.then(async (database) => (await hasRoom()) && database.put("tables", table)).catch(ignore);
  };

  let compiled: Promise<WebAssembly.Module> | undefined;
  return {
    async module() {
      try {
        // A worker that has begun to search would not hear of the stored tables until it had built them again.
        return (await Promise.all([(compiled ??= compile(urls.wasm)), loaded]))[0];
      } catch (error) {
        compiled = undefined;
        throw error;
      }
    },
    spawn(onMessage) {
      const worker = new Worker(urls.worker);
      worker.onmessage = ({ data }: MessageEvent<FromWorker | NewTable>) =>
        data.type === "table" ? keep(data) : onMessage(data);
      worker.onerror = () => onMessage({ type: "crash", reason: "it could not be started" });
      worker.postMessage({ type: "tables", tables: [...known.values()] } satisfies StoredTables);
      workers.add(worker);
      return {
        post: (message) => worker.postMessage(message),
        terminate() {
          workers.delete(worker);
          worker.terminate();
        },
      };
    },
  };
}

/** Tables share the site's quota with the author's files, and must never be why those cannot be saved. */
async function hasRoom(): Promise<boolean> {
  // A page without HTTPS cannot ask.
  const { usage = 0, quota = Infinity } = isSecureContext ? await navigator.storage.estimate() : {};
  return usage < quota / 2;
}

/** Compiling while it downloads would need a content type that not every host sends. */
async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
