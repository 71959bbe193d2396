// The one view of the text. It shows one file of the folder at a time, and keeps the history and cursor of the others.

import { isolateHistory } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import type { Folder } from "../files/folder.js";
import { nameFrom, nameOf, uriOf } from "../files/names.js";
import { Signal } from "../ui/signal.js";
import type { Connection } from "./connection.js";
import { changesOf, difference, edited } from "./positions.js";

/** Holds the extension that opens a file on the server, which must change with the file's name. */
const openOnServer = new Compartment();

export class Editor {
  readonly view: EditorView;
  /** The name of the file in view. It is empty until the first is shown. */
  name = "";
  /** Another file is in view, or the same one under another name. */
  readonly switched = new Signal();
  /** The text or the cursor has changed, or another file is in view. The server has been told. */
  readonly updated = new Signal();

  /** The files that are out of view, the most recently seen last. */
  private readonly shelved = new Map<string, { state: EditorState; scroll?: StateEffect<unknown> }>();
  /** The texts that the server has for files that are not open. */
  private readonly told = new Map<string, string>();
  private readonly extensions: Extension;

  constructor(
    parent: HTMLElement,
    readonly folder: Folder,
    readonly connection: Connection,
    features: (editor: Editor) => Extension,
  ) {
    this.view = new EditorView({ parent });
    const listener = EditorView.updateListener.of((update) => this.onUpdate(update));
    this.extensions = [features(this), openOnServer.of([]), listener];
    folder.changed.listen(() => this.followFolder());
    folder.moved.listen((from, to) => this.followMove(from, to));
  }

  get uri(): string {
    return uriOf(this.name);
  }

  get version(): number {
    return this.connection.client.workspace.getFile(this.uri)?.version ?? 0;
  }

  show(name: string, cursor?: number): void {
    if (name !== this.name) {
      this.shelve(this.name);
      this.open(name);
    }
    if (cursor === undefined) return;
    const anchor = Math.min(cursor, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 160 }) });
  }

  /** Gives the text the focus, but not on a touch screen, where that would bring up a keyboard over the picture. */
  offerFocus(): void {
    if (!matchMedia("(pointer: coarse)").matches) this.view.focus();
  }

  /** Edits a file as one step of its undo history. */
  edit(edits: lsp.TextEdit[], name = this.name): void {
    const state = this.stateOf(name);
    const change = state.update({ changes: changesOf(state.doc, edits), annotations: isolateHistory.of("full") });
    if (name === this.name) {
      this.view.dispatch(change);
      return;
    }
    this.shelved.set(name, { state: change.state });
    this.folder.write([[name, change.newDoc.toString()]]);
  }

  /** Returns the names of the files that it has edited. */
  editFiles(edit: lsp.WorkspaceEdit): string[] {
    const files = this.editsByName(edit);
    for (const { name, edits } of files) this.edit(edits, name);
    return files.map(({ name }) => name);
  }

  /** Like `editFiles`, for edits that follow from something that Undo cannot take back, such as renaming a file. */
  editFilesForGood(edit: lsp.WorkspaceEdit): void {
    this.folder.write(this.editsByName(edit).map(({ name, text, edits }) => [name, edited(text, edits)]));
  }

  /** The edits of each file that the folder has, with its text. */
  private editsByName({ changes = {} }: lsp.WorkspaceEdit) {
    return Object.entries(changes).flatMap(([uri, edits]) => {
      const text = this.folder.texts.get(nameOf(uri));
      return text === undefined ? [] : [{ name: nameOf(uri), text, edits }];
    });
  }

  /** The state of any file, with the text that the folder has now. */
  stateOf(name: string): EditorState {
    if (name === this.name) return this.view.state;
    const doc = this.folder.texts.get(name) ?? "";
    const state = this.shelved.get(name)?.state ?? EditorState.create({ doc, extensions: this.extensions });
    return catchUp(state, doc)?.state ?? state;
  }

  private shelve(name: string): void {
    if (this.name) this.shelved.set(name, { state: this.view.state, scroll: this.view.scrollSnapshot() });
  }

  private open(name: string): void {
    // No file is in view for a moment, so that the server is given the last text of the one that is leaving.
    this.name = "";
    const [state, scroll] = [this.stateOf(name), this.shelved.get(name)?.scroll];
    this.shelved.delete(name);
    this.tellServer();
    this.name = name;
    const effects = openOnServer.reconfigure(this.connection.client.plugin(this.uri, "puz"));
    this.view.setState(state.update({ effects }).state);
    this.view.dispatch({ effects: scroll ?? EditorView.scrollIntoView(0) });
    this.switched.emit();
    this.updated.emit();
  }

  private onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged) this.connection.client.sync();
    if (docChanged || selectionSet) this.updated.emit();
    if (docChanged) this.folder.write([[this.name, state.doc.toString()]]);
  }

  private followFolder(): void {
    if (!this.name) return;
    const { texts } = this.folder;
    for (const name of this.shelved.keys()) if (!texts.has(name)) this.shelved.delete(name);
    const text = texts.get(this.name);
    if (text !== undefined) {
      this.tellServer();
      const change = catchUp(this.view.state, text);
      if (change) this.view.dispatch(change);
    } else {
      const next = [...texts.keys(), ...this.shelved.keys()].at(-1);
      if (next === undefined) this.folder.write([[nameFrom("untitled"), ""]]);
      else this.open(next);
    }
  }

  private followMove(from: string, to: string): void {
    const shelved = this.shelved.get(from);
    this.shelved.delete(from);
    if (shelved) this.shelved.set(to, shelved);
    if (from !== this.name) return;
    this.shelve(to);
    this.open(to);
  }

  /** Gives the server the files that have changed. It learns of the file in view from the client. */
  private tellServer(): void {
    for (const name of new Set([...this.told.keys(), ...this.folder.texts.keys()])) {
      const text = this.folder.texts.get(name);
      if (name === this.name || text === this.told.get(name)) continue;
      if (text === undefined) this.told.delete(name);
      else this.told.set(name, text);
      this.connection.notify("puz/file", { uri: uriOf(name), text: text ?? null });
    }
  }
}

/** The change that gives a state the text that the folder has, as when another tab has written it. It cannot be undone. */
function catchUp(state: EditorState, text: string): Transaction | null {
  const own = state.doc.toString();
  if (own === text) return null;
  return state.update({ changes: difference(own, text), annotations: Transaction.addToHistory.of(false) });
}
