// The list of all puzzles, with the reader's progress.

import { closeDialog, openDialog } from "./dialog.js";
import { byId, dim, element, setText } from "./dom.js";
import { files, packTitle, puzzles } from "./pack.js";
import { say } from "./phrases.js";
import { canUndoReset, hasProgress, isBegun, puzzleToResume, resetProgress, scoreOf, undoReset } from "./progress.js";
import { moveInList, paragraphs, progressBar, Sections } from "./sections.js";

let sections = new Sections(undefined);

const solvedPuzzles = () => new Set(puzzles.filter(scoreOf));

/**
 * Draws the list afresh, with only the section in play open.
 * @param {Puzzle} [left] The puzzle from which the reader has come, which then gets the focus.
 */
export function openList(left) {
  const solved = solvedPuzzles();
  sections = new Sections(left ?? puzzleToResume(solved));
  drawList(solved);
  const card = [...byId("files").querySelectorAll("a")].find((link) => link.getAttribute("href") === left?.link);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** Brings the list up to date. Its sections stay open or closed. */
export function drawList(solved = solvedPuzzles()) {
  const [next, isNewcomer] = [puzzleToResume(solved), !hasProgress()];
  const tally = say("play-tally", { solved: solved.size, n: puzzles.length });
  byId("progress").replaceChildren(tally, progressBar(solved.size / puzzles.length));
  const resume = byId("resume");
  resume.hidden = !next;
  if (next) {
    resume.setAttribute("href", next.link);
    resume.replaceChildren(isNewcomer ? say("play-begin") : say("play-go-on"), element("small", {}, next.title));
  }
  sections.draw(solved);
  dim(byId("reset"), isNewcomer);
  byId("restore").hidden = !canUndoReset();
}

function askToReset() {
  if (!hasProgress()) return;
  const scores = say("play-scores", { n: solvedPuzzles().size });
  const attempts = say("play-attempts", { n: puzzles.filter(isBegun).length });
  setText(byId("losses"), say("play-erases", { scores, attempts }));
  openDialog("confirm", "reset");
}

/** Fills in the parts of the list that never change, and makes its buttons work. */
export function prepareList() {
  const [file, another] = files;
  if (file && !another) {
    const isTitleNew = ![packTitle, file.name].includes(file.title);
    byId("introduction").append(isTitleNew ? element("h2", {}, file.title) : "", ...paragraphs(file.notes));
  }
  byId("files").onkeydown = moveInList;
  byId("reset").onclick = askToReset;
  byId("erase").onclick = () => {
    resetProgress();
    closeDialog();
    drawList();
    byId("restore").focus();
  };
  byId("restore").onclick = () => {
    undoReset();
    drawList();
    byId("reset").focus();
  };
}
