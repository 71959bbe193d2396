// The messages between the panel and its host, which is the playground or VS Code.

import type { Change, Preview } from "../core/protocol.js";

export type ToPanel =
  /** `file` identifies the file, so that the panel can tell a changed puzzle from another one of the same name. */
  | { type: "show"; file: string; preview: Preview | null }
  /** The host could not get a preview. */
  | { type: "failed"; reason: string }
  /** The host has borrowed the focus in order to undo or redo, and the panel may have it back. */
  | { type: "focus" }
  /** The host has dealt with the oldest "edit" that was waiting, and has sent the new preview if it applied it. */
  | { type: "edited"; refusal: string | null };

export type FromPanel =
  /** The panel is listening. It has lost whatever it was sent before. */
  | { type: "ready" }
  /** Asks for a change to the puzzle that is shown, which `file` and `name` identify. The host queues these. */
  | { type: "edit"; file: string; name: string; change: Change }
  /** Asks that previews analyse the position `after` these moves, or if there is no list, that they analyse nothing. */
  | { type: "analyse"; after?: string[] }
  /** Asks the editor to undo or redo its last edit. */
  | { type: "undo" | "redo" };
