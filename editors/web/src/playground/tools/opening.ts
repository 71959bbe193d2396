// Opens the files that the author picks or drops, and imports those of other programs.

import type { Platform } from "../../core/index.js";
import type { Task, Upload } from "../../core/task.js";
import { addFiles } from "../adding.js";
import type { Editor } from "../editor/editor.js";
import { freeName, nameFrom, stemOf } from "../files/names.js";
import { byId } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { runJob } from "./dialog.js";

type Format = Extract<Task, { type: "import" }>["format"];

const FORMATS: Record<string, Format> = {
  puz: "puz",
  pdn: "pdn",
  def: "ksolve",
  tws: "ksolve",
  map: "grid",
  csv: "edges",
};
const MAX_MEBIBYTES = 256;

const select = (id: string) => byId(id, HTMLSelectElement);
const input = (id: string) => byId(id, HTMLInputElement);
const formatOf = ({ name }: File) => FORMATS[name.slice(stemOf(name).length + 1).toLowerCase()];

async function upload(file: File): Promise<Upload> {
  if (file.size > MAX_MEBIBYTES << 20) throw new Error(`The file ${file.name} has more than ${MAX_MEBIBYTES} MiB.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Returns the file as the text of a `.puz` file, or null if the author has given up on it. */
function convert(platform: Platform, file: File, scrambles?: File): Promise<string | null> {
  const [picked, study, shots] = [input("scrambles"), input("study"), input("shots")];
  select("format").value = formatOf(file) ?? "puz";
  select("encoding").value = select("rules").value = picked.value = "";
  for (const id of ["from", "to", "walls"]) input(id).value = "";
  select("directed").value = "";
  study.checked = shots.checked = false;
  return runJob(platform, {
    title: "Open a file",
    subject: scrambles ? `${file.name}, ${scrambles.name}` : file.name,
    options: "import-options",
    verb: "Open",
    // A map and a list of edges do not say where the route starts and ends.
    asksFirst: ["grid", "edges", undefined].includes(formatOf(file)),
    keep: "Keep what was read",
    async task() {
      const format = select("format").value as Format;
      const second = format === "ksolve" ? (picked.files?.[0] ?? scrambles) : undefined;
      return {
        type: "import",
        format,
        file: await upload(file),
        encoding: select("encoding").value || undefined,
        ...(format === "pdn" && {
          rules: select("rules").value || undefined,
          study: study.checked,
          shots: shots.checked,
        }),
        from: input("from").value.trim() || undefined,
        to: input("to").value.trim() || undefined,
        walls: input("walls").value || undefined,
        directed: select("directed").value ? select("directed").value === "one-way" : undefined,
        scrambles: second && (await upload(second)),
      };
    },
  });
}

async function openFiles(platform: Platform, editor: Editor, files: File[]): Promise<void> {
  // Beside a ksolve definition, a file of no known format holds its scrambles.
  const scrambles = files.some((file) => formatOf(file) === "ksolve")
    ? files.find((file) => !formatOf(file))
    : undefined;
  const texts = new Map<string, string>();
  for (const file of files.filter((other) => other !== scrambles)) {
    const text = await convert(platform, file, formatOf(file) === "ksolve" ? scrambles : undefined);
    if (text !== null)
      texts.set(
        freeName(nameFrom(stemOf(file.name)), (name) => texts.has(name)),
        text,
      );
  }
  await addFiles(editor, texts);
}

export function setUpOpening(platform: Platform, editor: Editor): void {
  const open = (files: FileList | null | undefined) => {
    const chosen = [...(files ?? [])];
    attempt(() => openFiles(platform, editor, chosen));
  };
  const picker = byId("picker", HTMLInputElement);
  byId("open-files").onclick = () => picker.click();
  picker.onchange = () => {
    open(picker.files);
    picker.value = "";
  };

  const target = byId("drop-target");
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const onDragOver = (event: DragEvent) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    target.hidden = document.querySelector("dialog[open]") !== null;
  };
  const onDrop = (event: DragEvent) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    target.hidden = true;
    open(event.dataTransfer?.files);
  };
  const listen = (to: Window | null) => {
    to?.addEventListener("dragover", onDragOver);
    to?.addEventListener("drop", onDrop);
  };
  target.ondragleave = () => (target.hidden = true);
  listen(window);
  // The browser would otherwise show a file that is dropped on the picture in place of it.
  const frame = byId("picture", HTMLIFrameElement);
  frame.addEventListener("load", () => listen(frame.contentWindow));
}
