// What the WebAssembly module takes from JavaScript. src/web/host.rs declares these functions.

import type { FromWorker } from "./platform.js";

/** The endgame tables that outlast a worker. */
export interface Tables {
  /** Fills the buffer from a table, and returns whether it could. */
  read(name: string, offset: number, buffer: Uint8Array): boolean;
  /** Returns whether the table is kept. The bytes are valid only during the call. */
  write(name: string, bytes: Uint8Array): boolean;
}

export interface Host {
  post(message: FromWorker): void;
  tables: Tables;
}

let host: Host;

export function connect(own: Host): void {
  host = own;
}

export const now = () => performance.now();
export const send = (json: string) => host.post({ type: "message", json });
export const reportProgress = (done: number, total: number) =>
  host.post({ type: "progress", progress: { done, total } });
export const reportPanic = (message: string) =>
  host.post({ type: "crash", reason: `it met a fault in puz (${message.replace("\n", " ")})` });
export const readTable: Tables["read"] = (name, offset, buffer) => host.tables.read(name, offset, buffer);
export const writeTable: Tables["write"] = (name, bytes) => host.tables.write(name, bytes);
