// Tells the author how saving goes, and guards the work that is unsaved when the page closes.

import { byId } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import type { Draft } from "./database.js";
import { Folder } from "./folder.js";
import { keysStartingWith, recall, remember } from "./web-storage.js";

/** A closing page cannot wait for IndexedDB. It leaves its drafts in localStorage, under a key that starts so. */
const DRAFTS = "drafts/";

export async function openFolder(): Promise<Folder> {
  const folder = new Folder();
  reportSaving(folder);
  guardDrafts(folder);
  await folder.catchUp();
  for (const key of keysStartingWith(DRAFTS)) {
    folder.recover((recall(key) ?? []) as Draft[]);
    await folder.save();
    if (!folder.failure) remember(key, null);
  }
  // A page that the browser has put to sleep misses the messages of other tabs.
  document.addEventListener("visibilitychange", () => void folder.catchUp());
  return folder;
}

function reportSaving(folder: Folder): void {
  const state = byId("saved");
  folder.changed.listen(() => (state.ariaBusy = "true"));
  folder.settled.listen(() => {
    const { failure } = folder;
    state.ariaBusy = "false";
    state.textContent = failure ? "Not saved" : "Saved in this browser";
    byId("unsaved").hidden = !failure;
    const cause = byId("unsaved-cause");
    if (failure && cause.textContent !== causeOf(failure)) cause.textContent = causeOf(failure);
  });
  byId("save-again").onclick = () => void folder.save();
  folder.conflicted.listen((name, copy) => {
    const outcome = copy ? `Both texts are kept: this tab's is now ${copy}.` : "So it has not been removed.";
    notify(`Another tab has changed ${name} too. ${outcome}`, { kind: "lasting" });
  });
}

function causeOf({ name, message }: Error): string {
  if (name === "QuotaExceededError") return "The browser's storage is full.";
  if (name === "VersionError") return "A newer version of the playground has taken over the storage.";
  return `The browser's storage is blocked (${message.replace(/\.$/, "")}).`;
}

function guardDrafts(folder: Folder): void {
  const key = DRAFTS + Math.random().toString(36).slice(2);
  /** Returns whether nothing will be lost. */
  const leaveDrafts = () => {
    const drafts = folder.drafts();
    return drafts.length === 0 || remember(key, drafts);
  };
  addEventListener("beforeunload", (event) => {
    if (folder.failure ? folder.drafts().length > 0 : !leaveDrafts()) event.preventDefault();
  });
  addEventListener("pagehide", leaveDrafts);
  // A tablet may discard a hidden page without any other event.
  document.addEventListener("visibilitychange", () => document.hidden && leaveDrafts());
  // The page has lived on after all.
  folder.settled.listen(() => folder.failure ?? remember(key, null));
}
