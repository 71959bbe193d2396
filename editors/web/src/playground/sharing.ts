// Makes share links, and opens them.

import { addFiles } from "./adding.js";
import type { Editor } from "./editor/editor.js";
import { decodeLink, encodeLink, isLink } from "./files/link.js";
import { withUsedFiles } from "./files/uses.js";
import { byId, list } from "./ui/dom.js";
import { attempt, messageOf, notify } from "./ui/notices.js";

/** The length beyond which the author is warned that a link may be cut. */
const LONG_LINK = 4000;

export function setUpSharing(editor: Editor): void {
  const field = byId("link", HTMLInputElement);
  byId("open-share").onclick = () => attempt(() => share(editor, field));
  byId("copy-link").onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      byId("copied").textContent = "The link is copied.";
    } catch {
      byId("copied").textContent = "The browser will not copy for this page. The link is selected for you to copy.";
    }
  };
  addEventListener("hashchange", () => void openLink(editor));
}

async function share({ name, folder, connection, view }: Editor, field: HTMLInputElement): Promise<void> {
  const cursor = view.state.selection.main.head;
  const files = await withUsedFiles(connection, new Map(folder.texts), [name]);
  field.value = new URL(await encodeLink({ files, cursor }), location.href).href;
  byId("shared-files").textContent = list([...files.keys()]);
  byId("long-link").hidden = field.value.length <= LONG_LINK;
  byId("copied").textContent = "";
  byId("share", HTMLDialogElement).showModal();
}

/** Opens the link in the page's address, if there is one. */
export async function openLink(editor: Editor): Promise<void> {
  const fragment = location.hash;
  if (!isLink(fragment)) return;
  try {
    const { files, cursor } = await decodeLink(fragment);
    const own = new Map(editor.folder.texts);
    await addFiles(editor, files, cursor);
    // A `use` of a file that the link lacks finds the visitor's file of that name, which Share would then pass on.
    const used = await withUsedFiles(editor.connection, new Map(editor.folder.texts), [editor.name]);
    const borrowed = used.size > files.size ? [...used.keys()].filter((name) => own.has(name) && !files.has(name)) : [];
    if (borrowed.length > 0)
      notify(`This link names ${list(borrowed)} without holding it, so yours is used.`, { kind: "lasting" });
    // A reload must return to the visitor's changes, and not to the text in the link.
    if (location.hash === fragment) history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    notify(messageOf(error), { kind: "error" });
  }
}
