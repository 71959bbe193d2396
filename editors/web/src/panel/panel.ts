// The panel shows the puzzle under the editor's cursor, to be played, edited or analysed.

import type { Change, Preview } from "../core/protocol.js";
import { AnalyseView } from "./analyse.js";
import { connect, send } from "./channel.js";
import { EditView } from "./edit.js";
import { byId, dim, filesOf, setText, usePhrases } from "./page.js";
import { PlayView } from "./play.js";
import { drawFailure, drawVerdict } from "./verdict.js";

const MODES = ["play", "edit", "analyse"] as const;
type Mode = (typeof MODES)[number];

const NOTICE_MILLISECONDS = 5000;

/** The puzzle that is shown. */
let subject: { file: string; name: string } | undefined;
/** Whether each mode has a picture of it, and if so, whether that is of the present text. */
let pictures: Partial<Record<Mode, "current" | "stale">> = {};
/** The mode that the author last chose or worked in, in this file. Another is shown only while this has no picture. */
let preferred: Mode = "play";
/** For each change that the host has not yet answered, what to call with its answer. */
const waiting: ((refusal: string | null) => void)[] = [];
/** Whether the block is a valid puzzle, so that choosing Analyse will give that mode a picture. */
let canAnalyse = false;
let noticeTimer = 0;
let lastFocused: HTMLOrSVGElement | undefined;

const views = {
  play: new PlayView((steps) => {
    void request({ type: "solution", steps }).then((isMade) => {
      if (isMade) notify("Your moves are now the expected solution.");
    });
  }),
  edit: new EditView((change) => {
    prefer("edit");
    return request(change);
  }),
  analyse: new AnalyseView((after) => send({ type: "analyse", after })),
};

/** Analysis takes the processor, so it runs only while its mode is chosen. It starts from the position in Play. */
function prefer(mode: Mode): void {
  if (mode === preferred) return;
  if (mode === "analyse") send({ type: "analyse", after: views.play.steps });
  else if (preferred === "analyse") send({ type: "analyse" });
  preferred = mode;
}

/** Asks the host for a change, and resolves to whether it was made. */
async function request(change: Change): Promise<boolean> {
  if (!subject) return false;
  send({ type: "edit", ...subject, change });
  const refusal = await new Promise<string | null>((resolve) => waiting.push(resolve));
  if (refusal !== null) notify(refusal);
  return refusal === null;
}

function notify(text: string): void {
  setText(byId("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => setText(byId("notice"), ""), NOTICE_MILLISECONDS);
}

function show(file: string, preview: Preview): void {
  const { keyword, name, title, page, canvas, analysis, state } = preview;
  // A block has no name for a moment while its name is being typed again.
  const isNew = file !== subject?.file || (name !== subject.name && name !== "");
  if (isNew) pictures = {};
  if (file !== subject?.file) prefer("play");
  else if (isNew && preferred === "analyse") send({ type: "analyse", after: [] });
  subject = { file, name };

  if (page) usePhrases(page);
  const puzzle = page ? filesOf(page)[0]?.puzzles[0] : undefined;
  if (puzzle) views.play.setPuzzle(file, puzzle);
  if (canvas) views.edit.setCanvas(canvas, isNew);
  if (analysis) views.analyse.setAnalysis(analysis);
  const missing = (mode: Mode) => (state === "invalid" && pictures[mode] ? "stale" : undefined);
  pictures = {
    play: puzzle ? "current" : missing("play"),
    edit: canvas ? "current" : missing("edit"),
    analyse: analysis ? "current" : missing("analyse"),
  };
  canAnalyse = puzzle !== undefined && keyword !== "layout";

  const heading = title ?? (name || keyword);
  setText(byId("title"), heading);
  setText(byId("place"), puzzle?.words.task ?? `${keyword} ${name}`);
  byId("place").title = byId("place").textContent;
  // A layout's moves can be tried, but it has no solution.
  byId("write").hidden = keyword === "layout";
  drawVerdict(preview);
  drawViews(
    state === "invalid" ? "The picture appears when the errors are mended." : `This ${keyword} has no picture.`,
  );
}

function showNothing(): void {
  [subject, pictures, canAnalyse] = [undefined, {}, false];
  setText(byId("title"), "No puzzle");
  setText(byId("place"), "");
  byId("verdict").hidden = true;
  drawViews("The puzzle under the cursor is drawn here as you type.");
}

function showFailure(reason: string): void {
  pictures = { play: pictures.play && "stale", edit: pictures.edit && "stale", analyse: pictures.analyse && "stale" };
  drawFailure(reason);
  drawViews("");
}

const isOffered = (mode: Mode) => pictures[mode] !== undefined || (mode === "analyse" && canAnalyse);

/** `excuse` is shown if no mode has a picture. */
function drawViews(excuse = ""): void {
  const mode = [preferred, ...MODES].find((mode) => pictures[mode]) ?? preferred;
  byId("modes").hidden = !subject;
  byId("blank").hidden = pictures[mode] !== undefined;
  setText(byId("excuse"), excuse);
  for (const name of MODES) {
    const isVisible = name === mode && pictures[name] !== undefined;
    byId(`${name}-mode`).ariaPressed = String(isVisible);
    dim(byId(`${name}-mode`), !isOffered(name));
    views[name].draw(isVisible, pictures[name] === "stale");
  }
}

for (const name of MODES) {
  byId(`${name}-mode`).onclick = () => {
    if (!isOffered(name)) return;
    prefer(name);
    drawViews();
  };
}
byId("undo-edit").onclick = () => send({ type: "undo" });
byId("redo-edit").onclick = () => send({ type: "redo" });

// In Play, the player takes Ctrl+Z to mean the last move.
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  event.preventDefault();
  // VS Code would otherwise hear the key too, and run its own command.
  event.stopPropagation();
  send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
});

addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement || target instanceof SVGElement) lastFocused = target;
});

function takeFocusBack(): void {
  focus();
  lastFocused?.focus({ preventScroll: true });
}

connect((message) => {
  if (message.type === "edited") waiting.shift()?.(message.refusal);
  else if (message.type === "failed") showFailure(message.reason);
  else if (message.type === "focus") takeFocusBack();
  else if (message.preview) show(message.file, message.preview);
  else showNothing();
});
