// The editor's commands. One table gives their keys, the Edit menu and the list in the help.

import { startCompletion } from "@codemirror/autocomplete";
import { redo, toggleComment, undo } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import { keymap } from "@codemirror/view";
import { byId, element } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { attempt } from "../ui/notices.js";
import { chooseAction } from "./actions.js";
import type { Editor } from "./editor.js";
import { explain } from "./hover.js";
import { chooseBlock, chooseReference, goToDefinition } from "./navigation.js";
import { format, renameAtCursor } from "./refactoring.js";

const COMMANDS: { label: string; key: string; run: (editor: Editor) => unknown }[] = [
  { label: "Fix, or record the answer", key: "Mod-.", run: chooseAction },
  { label: "Complete", key: "Ctrl-Space", run: ({ view }) => startCompletion(view) },
  { label: "Explain", key: "Mod-i", run: ({ view }) => explain(view) },
  { label: "Format the file", key: "Mod-Shift-f", run: format },
  { label: "Rename", key: "F2", run: renameAtCursor },
  { label: "Comment or uncomment", key: "Mod-/", run: ({ view }) => toggleComment(view) },
  { label: "Find and replace", key: "Mod-f", run: ({ view }) => openSearchPanel(view) },
  { label: "Go to a puzzle", key: "Mod-p", run: chooseBlock },
  { label: "Go to the definition", key: "F12", run: goToDefinition },
  { label: "Go to a use", key: "Shift-F12", run: chooseReference },
  { label: "Go to the next problem", key: "F8", run: ({ view }) => nextDiagnostic(view) },
];

/** Spells a key of CodeMirror's as the keyboard does. */
function spell(key: string): string {
  const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  return key.replace("Mod", modifier).replace(/-(.)/g, (_, first: string) => `+${first.toUpperCase()}`);
}

export function commandKeys(editor: Editor) {
  const binding = ({ key, run }: (typeof COMMANDS)[number]) => ({
    key,
    run() {
      attempt(() => run(editor));
      return true;
    },
  });
  return keymap.of(COMMANDS.map(binding));
}

export function showCommands(editor: Editor): void {
  byId("undo").onclick = () => undo(editor.view);
  byId("redo").onclick = () => redo(editor.view);
  menuButton("edit", "Edit", () =>
    COMMANDS.map(({ label, key, run }) => ({
      label,
      keys: spell(key),
      run() {
        editor.view.focus();
        return run(editor);
      },
    })),
  );

  const keys = [...COMMANDS, { label: "Undo", key: "Mod-z" }, { label: "Download the file", key: "Mod-s" }];
  const row = ({ label, key }: (typeof keys)[number]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, element("kbd", {}, spell(key))));
  byId("keys").prepend(...keys.map(row));
}
