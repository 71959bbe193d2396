// The script of a worker in a browser.

import type { NewTable, StoredTables } from "./browser.js";
import type { Tables } from "./imports.js";
import type { ToWorker } from "./platform.js";
import { serve } from "./serve.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a blob is a round trip to another process, so a table is read in chunks of this size, which are kept. */
const CHUNK_BYTES = 256 << 10;

class BlobTables implements Tables {
  private readonly tables = new Map<string, { blob: Blob; chunks: Uint8Array[] }>();

  add(name: string, blob: Blob): void {
    this.tables.set(name, { blob, chunks: [] });
  }

  read(name: string, offset: number, buffer: Uint8Array): boolean {
    const table = this.tables.get(name);
    if (!table || offset + buffer.length > table.blob.size) return false;
    try {
      for (let filled = 0; filled < buffer.length;) {
        const index = Math.floor((offset + filled) / CHUNK_BYTES);
        const start = index * CHUNK_BYTES;
        const chunk = (table.chunks[index] ??= bytesOf(table.blob.slice(start, start + CHUNK_BYTES)));
        const part = chunk.subarray(offset + filled - start, offset + buffer.length - start);
        buffer.set(part, filled);
        filled += part.length;
      }
      return true;
    } catch {
      // The browser has cleared the site's storage, so the table counts as missing.
      return false;
    }
  }

  write(name: string, bytes: Uint8Array): boolean {
    const copy = bytes.slice();
    this.add(name, new Blob([copy]));
    postMessage({ type: "table", name, bytes: copy } satisfies NewTable, { transfer: [copy.buffer] });
    return true;
  }
}

const bytesOf = (blob: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

const tables = new BlobTables();
const handle = serve({ post: (message) => postMessage(message), tables });

addEventListener("message", ({ data }: MessageEvent<ToWorker | StoredTables>) => {
  if (data.type !== "tables") handle(data);
  else for (const { name, blob } of data.tables) tables.add(name, blob);
});
