// Puts the editor together from its features.

import { EditorView } from "@codemirror/view";
import type { Folder } from "../files/folder.js";
import { byId } from "../ui/dom.js";
import { showActions } from "./actions.js";
import { answers } from "./answers.js";
import { colours } from "./colours.js";
import { commandKeys, showCommands } from "./commands.js";
import { completion } from "./completion.js";
import type { Connection } from "./connection.js";
import { Editor } from "./editor.js";
import { folding } from "./folding.js";
import { hover } from "./hover.js";
import { showProblems } from "./problems.js";
import { typing } from "./typing.js";

/** A dropped file is opened by the page, and must not be pasted into the text as well. */
const leaveDroppedFiles = EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length });

export function createEditor(folder: Folder, connection: Connection): Editor {
  const editor = new Editor(byId("editor"), folder, connection, (editor) => [
    commandKeys(editor),
    completion,
    hover,
    typing,
    folding,
    colours(editor),
    answers(editor),
    leaveDroppedFiles,
  ]);
  showProblems(editor);
  showActions(editor);
  showCommands(editor);
  return editor;
}
