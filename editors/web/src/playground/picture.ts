// Connects the editor to the panel, which shows the puzzle under the cursor in a frame.

import { redo, undo } from "@codemirror/commands";
import { PREVIEW_CHANGED } from "../core/protocol.js";
import { PanelHost } from "../panel/host.js";
import type { FromPanel } from "../panel/messages.js";
import { cursorOf } from "./editor/connection.js";
import type { Editor } from "./editor/editor.js";
import { byId } from "./ui/dom.js";

export function showPicture(editor: Editor): void {
  const { view, connection } = editor;
  const frame = byId("picture", HTMLIFrameElement);
  const host = new PanelHost(
    {
      cursor: () => (editor.name ? { uri: editor.uri, version: editor.version, ...cursorOf(view) } : undefined),
      request: (method, params) => connection.request(method, params as object),
      apply(uri, version, edits) {
        const isCurrent = uri === editor.uri && version === editor.version;
        if (isCurrent) editor.edit(edits);
        return isCurrent;
      },
      undo: () => void undo(view),
      redo: () => void redo(view),
    },
    (message) => frame.contentWindow?.postMessage(message, location.origin),
  );
  addEventListener("message", ({ source, data }: MessageEvent<FromPanel>) => {
    // Extensions and tools that run in the frame send messages too, as strings.
    if (source === frame.contentWindow && typeof data === "object") host.receive(data);
  });
  editor.updated.listen(() => host.refresh());
  connection.on(PREVIEW_CHANGED, () => host.refresh());
  // The frame is loaded only now, so that its first message is heard.
  frame.src = "panel.html";
}
