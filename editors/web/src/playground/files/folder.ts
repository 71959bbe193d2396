// The author's files. They are held in memory, saved after each change, and kept in step with other tabs.

import { Signal } from "../ui/signal.js";
import { canReplace, type Conflict, Database, type Draft } from "./database.js";
import { freeName, type Texts } from "./names.js";

export class Folder {
  /** A file has been added, changed or removed, here or in another tab. */
  readonly changed = new Signal();
  /** A file's text goes on under another name. `changed` follows. */
  readonly moved = new Signal<[from: string, to: string]>();
  /** Two tabs have changed a file at once. `copy` holds this tab's text, unless this tab has deleted the file. */
  readonly conflicted = new Signal<[name: string, copy: string | null]>();
  /** Saving has ended, with or without a `failure`. */
  readonly settled = new Signal();
  /** Why the database could not be used, until it can be used again. */
  failure: Error | null = null;

  private readonly current = new Map<string, string>();
  /** The texts that this tab has last seen in the database. */
  private readonly saved = new Map<string, string>();
  /** The drafts that are being saved. */
  private writing: Draft[] = [];
  /** Whether the database may hold changes that this tab has not read. */
  private isBehind = true;
  private running: Promise<void> | null = null;
  private readonly otherTabs = openChannel(() => void this.catchUp());
  private readonly database = new Database(() => {
    this.saved.clear();
    void this.save();
  });

  get texts(): Texts {
    return this.current;
  }

  /** Adds or changes files. A null text removes the file. */
  write(files: Iterable<readonly [name: string, text: string | null]>): void {
    for (const [name, text] of files) put(this.current, name, text);
    this.changed.emit();
    void this.save();
  }

  rename(from: string, to: string): void {
    this.move(from, to);
    this.write([]);
  }

  /** The changes that are not known to be saved. */
  drafts(): Draft[] {
    const names = new Set([...this.current.keys(), ...this.saved.keys(), ...this.writing.map(({ name }) => name)]);
    return [...names].flatMap((name) => {
      const text = this.current.get(name) ?? null;
      const beingSaved = this.writing.filter((draft) => draft.name === name).map((draft) => draft.text);
      const replaces = [this.saved.get(name) ?? null, ...beingSaved];
      return replaces.every((other) => other === text) ? [] : [{ name, text, replaces }];
    });
  }

  /** Takes over the drafts that a closed tab has left. One whose file has changed since then becomes a copy. */
  recover(drafts: Draft[]): void {
    for (const draft of drafts) {
      const { name, text } = draft;
      const theirs = this.current.get(name);
      if (theirs === undefined || canReplace(draft, theirs)) {
        put(this.current, name, text);
      } else {
        const copy = text === null ? null : freeName(name, (other) => this.current.has(other));
        if (copy !== null) put(this.current, copy, text);
        this.conflicted.emit(name, copy);
      }
    }
    this.write([]);
  }

  /** Reads what other tabs, or earlier visits, have saved. */
  catchUp(): Promise<void> {
    this.isBehind = true;
    return this.save();
  }

  /** Saves all drafts. It never rejects, but sets `failure`. */
  save(): Promise<void> {
    return (this.running ??= this.run());
  }

  private async run(): Promise<void> {
    // Changes that are made together are saved together.
    await Promise.resolve();
    try {
      for (;;) {
        const drafts = this.drafts();
        if (drafts.length > 0) await this.store(drafts);
        else if (this.isBehind) await this.load();
        else break;
      }
      this.failure = null;
    } catch (error) {
      this.failure = error instanceof Error ? error : new Error("The browser gave no reason.");
      this.isBehind = true;
    }
    this.writing = [];
    this.running = null;
    this.settled.emit();
  }

  private async store(drafts: Draft[]): Promise<void> {
    this.writing = drafts;
    const conflicts = await this.database.write(drafts, (name) => this.current.has(name));
    this.writing = [];
    for (const draft of drafts) {
      const conflict = conflicts.get(draft);
      if (conflict) this.keepBoth(draft, conflict);
      else put(this.saved, draft.name, draft.text);
    }
    this.otherTabs?.postMessage(null);
    if (conflicts.size > 0) this.changed.emit();
  }

  /** The author goes on in the copy, with whatever they have typed since the draft. */
  private keepBoth({ name, text }: Draft, { theirs, copy }: Conflict): void {
    if (copy !== null) {
      put(this.saved, copy, text);
      this.move(name, copy);
    }
    this.saved.set(name, theirs);
    this.current.set(name, theirs);
    this.conflicted.emit(name, copy);
  }

  private async load(): Promise<void> {
    this.isBehind = false;
    const stored = await this.database.read();
    const isUntouched = (name: string) => this.current.get(name) === this.saved.get(name);
    const added = [...stored.keys()].filter((name) => !this.saved.has(name) && !this.current.has(name));
    for (const name of [...new Set([...this.saved.keys(), ...stored.keys()])].filter(isUntouched)) {
      const renamed = !stored.has(name) && added.find((other) => stored.get(other) === this.saved.get(name));
      if (renamed) this.move(name, renamed);
      put(this.current, name, stored.get(name) ?? null);
      put(this.saved, name, stored.get(name) ?? null);
    }
    this.changed.emit();
  }

  private move(from: string, to: string): void {
    put(this.current, to, this.current.get(from) ?? null);
    this.current.delete(from);
    this.moved.emit(from, to);
  }
}

/** Firefox refuses the channel if it blocks storage, and then there is nothing to tell other tabs. */
function openChannel(onmessage: () => void): BroadcastChannel | null {
  try {
    return Object.assign(new BroadcastChannel("puz-playground"), { onmessage });
  } catch {
    return null;
  }
}

function put(texts: Map<string, string>, name: string, text: string | null): void {
  if (text === null) texts.delete(name);
  else texts.set(name, text);
}
