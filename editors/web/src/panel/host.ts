// What an editor does for the panel: it keeps the preview current, and turns the panel's changes into edits of the text.

import type { EditParams, Position, Preview, PreviewParams, TextEdit } from "../core/protocol.js";
import type { FromPanel, ToPanel } from "./messages.js";

/** A place in one version of a file. */
export interface Cursor {
  uri: string;
  version: number;
  position: Position;
}

export interface Editor {
  /** Sends any unsent change of the text to the server, and returns the cursor if a file is open. */
  cursor(): Cursor | undefined;
  /** Sends a request to the language server. */
  request(method: string, params: unknown): Promise<unknown>;
  /** Makes the edits as one step that can be undone. Returns false if the file is no longer at this version. */
  apply(uri: string, version: number, edits: TextEdit[]): Promise<boolean> | boolean;
  undo(): Promise<void> | undefined;
  redo(): Promise<void> | undefined;
}

type Command = Exclude<FromPanel, { type: "ready" | "analyse" }>;
type Edit = Extract<FromPanel, { type: "edit" }>;

/** Does one thing at a time. The panel's commands come first, in their order, and then a new preview if one is due. */
export class PanelHost {
  private readonly commands: Command[] = [];
  private isPreviewDue = false;
  private isWorking = false;
  /** The moves to the position that the panel is analysing, if it is. */
  private after: string[] | undefined;
  /** The name of the block that the panel shows, and where it was found. */
  private shown: (Cursor & { name: string }) | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly post: (message: ToPanel) => void,
  ) {}

  /** Must be called when the text or the cursor has changed, and on `puz/previewChanged`. */
  refresh(): void {
    this.isPreviewDue = true;
    void this.work();
  }

  receive(message: FromPanel): void {
    if (message.type === "ready" || message.type === "analyse") {
      this.after = "after" in message ? message.after : undefined;
      this.isPreviewDue = true;
    } else {
      this.commands.push(message);
    }
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    try {
      while (this.commands.length > 0 || this.isPreviewDue) {
        const command = this.commands.shift();
        if (!command) await this.showCursor();
        // A failure to undo must not strand the commands that follow.
        else if (command.type !== "edit") await this.editor[command.type]()?.catch(() => undefined);
        else this.post({ type: "edited", refusal: await this.edit(command).then(() => null, reasonOf) });
      }
    } finally {
      this.isWorking = false;
    }
  }

  private showCursor(): Promise<void> {
    this.isPreviewDue = false;
    return this.show(this.editor.cursor());
  }

  private async show(cursor: Cursor | undefined): Promise<void> {
    this.shown = undefined;
    if (!cursor) {
      this.post({ type: "show", file: "", preview: null });
      return;
    }
    const params: PreviewParams = { textDocument: { uri: cursor.uri }, position: cursor.position, after: this.after };
    try {
      const preview = (await this.editor.request("puz/preview", params)) as Preview | null;
      if (preview) this.shown = { ...cursor, name: preview.name };
      this.post({ type: "show", file: cursor.uri, preview });
    } catch (error) {
      this.post({ type: "failed", reason: reasonOf(error) });
    }
  }

  /** Makes a change and shows the result, or throws an error with a sentence for the author. */
  private async edit({ file, name, change }: Edit): Promise<void> {
    // A position means nothing in another version of the text, so the puzzle must then be found again.
    const before = this.editor.cursor();
    if (before?.uri !== this.shown?.uri || before?.version !== this.shown?.version) await this.showCursor();
    if (this.shown?.uri !== file || this.shown.name !== name) {
      throw new Error(`The cursor has left ${name}, so the change was not made.`);
    }

    const { uri, version, position } = this.shown;
    const params: EditParams = { textDocument: { uri, version }, position, change };
    const edits = (await this.editor.request("puz/edit", params)) as TextEdit[];
    if (edits.length === 0) return;
    if (!(await this.editor.apply(uri, version, edits))) {
      throw new Error("The text changed at the same moment, so the change was not made.");
    }

    // The changes that are still waiting belong to this puzzle, wherever the cursor has gone since they were made.
    const after = this.editor.cursor();
    if (this.commands.length === 0 || after?.uri !== uri) return this.showCursor();
    this.isPreviewDue = true;
    await this.show({ ...after, position: firstStart(edits) });
  }
}

/** Returns where the first of the edits starts, which is a position that none of them moves. */
function firstStart(edits: TextEdit[]): Position {
  const starts = edits.map(({ range }) => range.start);
  return starts.reduce((first, start) =>
    (start.line - first.line || start.character - first.character) < 0 ? start : first,
  );
}

/** The message of an exception, or of an error that the server has answered with. */
export function reasonOf(error: unknown): string {
  // Some clients reject with the protocol's error object, which is not an `Error`.
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}
