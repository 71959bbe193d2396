// Saved work in IndexedDB. This is stored data, whose format docs/playground.md describes: a later version of the
// database must go on reading version 1.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { freeName } from "./names.js";

interface Schema extends DBSchema {
  files: { key: string; value: { name: string; text: string } };
}

/** A change that has yet to be saved. A null text stands for no file. */
export interface Draft {
  name: string;
  text: string | null;
  /** The stored texts that the change was made from, and so may replace. */
  replaces: (string | null)[];
}

/** Another tab has changed the file of a draft. Its text stays, and the draft's text, if any, is saved as `copy`. */
export interface Conflict {
  theirs: string;
  copy: string | null;
}

export const canReplace = ({ text, replaces }: Draft, stored: string) => stored === text || replaces.includes(stored);

export class Database {
  private connection: Promise<IDBPDatabase<Schema>> | null = null;

  /** `onLost` is called if the browser takes the database away, as it does when a site's data is cleared. */
  constructor(private readonly onLost: () => void) {}

  async read(): Promise<Map<string, string>> {
    const files = await (await this.open()).getAll("files");
    return new Map(files.map(({ name, text }) => [name, text]));
  }

  /**
   * Saves all the drafts or none. Checking and writing are one transaction, so no other tab can come between them.
   * `isTaken` tells which names a copy must avoid, besides the stored ones.
   */
  async write(drafts: Draft[], isTaken: (name: string) => boolean): Promise<Map<Draft, Conflict>> {
    const transaction = (await this.open()).transaction("files", "readwrite");
    const { store } = transaction;
    const conflicts = new Map<Draft, Conflict>();
    const writeAll = async () => {
      for (const draft of drafts) {
        const { name, text } = draft;
        const theirs = (await store.get(name))?.text ?? null;
        if (theirs === null || canReplace(draft, theirs)) {
          await (text === null ? store.delete(name) : store.put({ name, text }));
        } else if (text === null) {
          conflicts.set(draft, { theirs, copy: null });
        } else {
          const stored = await store.getAllKeys();
          const copy = freeName(name, (other) => stored.includes(other) || isTaken(other));
          await store.add({ name: copy, text });
          conflicts.set(draft, { theirs, copy });
        }
      }
    };
    await Promise.all([writeAll(), transaction.done]);
    return conflicts;
  }

  private async open(): Promise<IDBPDatabase<Schema>> {
    const lose = () => {
      void this.connection?.then((database) => database.close());
      this.connection = null;
      this.onLost();
    };
    try {
      return await (this.connection ??= openDB<Schema>("puz-playground", 1, {
        upgrade: (database) => database.createObjectStore("files", { keyPath: "name" }),
        blocking: lose,
        terminated: lose,
      }));
    } catch (error) {
      this.connection = null;
      throw error;
    }
  }
}
