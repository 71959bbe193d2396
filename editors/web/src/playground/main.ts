// Starts the playground.

import type * as lsp from "vscode-languageserver-protocol";
import firstExample from "../../../../puzzles/rotation-game.puz";
import { browserPlatform } from "../core/index.js";
import { addFiles } from "./adding.js";
import { Connection } from "./editor/connection.js";
import type { Editor } from "./editor/editor.js";
import { createEditor } from "./editor/index.js";
import { openFolder } from "./files/saving.js";
import { setUpGallery } from "./gallery.js";
import { workOffline } from "./offline.js";
import { showPicture } from "./picture.js";
import { lastPlace, rememberPlace } from "./place.js";
import { limits, limitsChanged, setUpSettings } from "./settings.js";
import { openLink, setUpSharing } from "./sharing.js";
import { showTabs } from "./tabs.js";
import { setUpDownloads } from "./tools/downloads.js";
import { setUpOpening } from "./tools/opening.js";
import { setUpTools } from "./tools/tools.js";
import { byId } from "./ui/dom.js";
import { attempt, notify } from "./ui/notices.js";
import { setUpPanes } from "./ui/panes.js";

/** How long after the server's start the site is fetched for offline use. The first answer comes first. */
const OFFLINE_AFTER_MS = 1000;

async function start(): Promise<void> {
  // The server takes longest to load, so it starts first.
  const platform = browserPlatform({ wasm: "puz.wasm", worker: "worker.js" });
  setUpSettings();
  const connection = new Connection(platform, limits);
  limitsChanged.listen(() => connection.notify("workspace/didChangeConfiguration", { settings: { puz: limits } }));
  connection.on("window/showMessage", ({ type, message }: lsp.ShowMessageParams) => {
    notify(message, { kind: type === 1 ? "error" : "lasting" });
  });

  const editor = createEditor(await openFolder(), connection);
  showPicture(editor);
  showTabs(editor);
  setUpPanes();
  setUpGallery(editor);
  setUpOpening(platform, editor);
  setUpTools(platform, editor);
  setUpDownloads(platform, editor);
  setUpSharing(editor);
  byId("open-help").onclick = () => byId("help", HTMLDialogElement).showModal();
  for (const closer of document.querySelectorAll<HTMLElement>("[data-close]")) {
    closer.onclick = () => closer.closest("dialog")?.close();
  }

  await showFirstFile(editor);
  rememberPlace(editor);
  editor.offerFocus();

  // Without HTTPS, or with storage blocked, a browser refuses service workers. The page then works only online.
  const goOffline = () => setTimeout(() => void workOffline().catch(() => null), OFFLINE_AFTER_MS);
  // A server that cannot start has said why.
  await connection.client.initializing.then(goOffline, () => null);
}

/** Shows a shared file, or else the one that the author saw last, or else an example. */
async function showFirstFile(editor: Editor): Promise<void> {
  const { texts } = editor.folder;
  const { name, cursor } = lastPlace();
  const [first] = texts.keys();
  if (name !== undefined && texts.has(name)) editor.show(name, cursor);
  else if (first !== undefined) editor.show(first);
  await openLink(editor);
  if (!editor.name) await addFiles(editor, new Map([["rotation-game.puz", firstExample]]));
}

attempt(start);
