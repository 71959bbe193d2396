// Downloads the file in view, as it is or as a document made from it.

import type { Platform } from "../../core/index.js";
import type { Task } from "../../core/task.js";
import type { Editor } from "../editor/editor.js";
import { stemOf } from "../files/names.js";
import { byId, element } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { runJob } from "./dialog.js";
import { inputOf } from "./input.js";

interface Document {
  format: Extract<Task, { type: "export" }>["format"];
  label: string;
  detail: string;
  ending: string;
  exercises?: boolean;
}

const DOCUMENTS: Document[] = [
  { format: "page", label: "Page", detail: "One HTML file on which the puzzles can be played", ending: ".html" },
  { format: "booklet", label: "Booklet", detail: "To print, with the solutions at the back", ending: "-booklet.html" },
  {
    format: "page",
    label: "Exercise page",
    detail: "With no solution and no hint",
    ending: "-exercises.html",
    exercises: true,
  },
  {
    format: "booklet",
    label: "Exercise booklet",
    detail: "To hand out, with no solutions",
    ending: "-handout.html",
    exercises: true,
  },
  { format: "json", label: "JSON", detail: "Levels and their solutions, for a game", ending: ".json" },
  { format: "pdn", label: "PDN", detail: "Draughts problems, for other programs", ending: ".pdn" },
];

/** How long the browser is given to start a download. */
const RELEASE_AFTER_MS = 60_000;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_AFTER_MS);
}

export function downloadText({ name, view }: Editor): void {
  download(name, view.state.doc.toString());
}

export function setUpDownloads(platform: Platform, editor: Editor): void {
  const item = ({ format, label, detail, ending, exercises }: Document) => ({
    label,
    detail,
    async run() {
      const [title, input] = [stemOf(editor.name), inputOf(editor)];
      const output = await runJob(platform, {
        title: `Download: ${label}`,
        subject: editor.name,
        verb: "Try again",
        keep: "Download it anyway",
        task: () => ({ type: "export", input, format, title, exercises }),
      });
      if (output !== null) download(title + ending, output);
    },
  });
  menuButton("download", "Download", () => [
    { label: "Text", detail: "The .puz file itself", run: () => downloadText(editor) },
    ...DOCUMENTS.map(item),
  ]);
  byId("download-unsaved").onclick = () => downloadText(editor);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    downloadText(editor);
  });
}
