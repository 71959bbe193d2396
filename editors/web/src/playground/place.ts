// Remembers the file in view and the cursor in it: for this tab across a reload, and for the next tab that is opened.

import type { Editor } from "./editor/editor.js";
import { recall, remember } from "./files/web-storage.js";

export function lastPlace(): { name?: string; cursor?: number } {
  return Object(recall("place", "sessionStorage") ?? recall("place")) as object;
}

export function rememberPlace(editor: Editor): void {
  const save = () => {
    if (!editor.name) return;
    const place = { name: editor.name, cursor: editor.view.state.selection.main.head };
    remember("place", place, "sessionStorage");
    remember("place", place);
  };
  editor.switched.listen(save);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
