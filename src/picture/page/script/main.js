// Shows the puzzle that the address names, or else the list, and keeps both in step with the storage.

import { closeDialog } from "./dialog.js";
import { byId, setText } from "./dom.js";
import { drawFrame, drawPlace } from "./frame.js";
import { Input } from "./input.js";
import { drawList, openList, prepareList } from "./list.js";
import { packTitle, puzzleAt, puzzles, unescaped } from "./pack.js";
import { say } from "./phrases.js";
import { Player } from "./player.js";
import { attemptKey, isInDoubt, savedAttempt, saveProgress } from "./progress.js";
import { recall, remember } from "./storage.js";
import { onPress } from "./taps.js";

const THEME = "puz/theme";
const input = new Input({ "[": "previous", "]": "next", Escape: "all" });

/**
 * Puts a puzzle on screen with its stored attempt. Only changes are stored, so that a tab in which nothing is played
 * overwrites nothing.
 * @param {Puzzle} puzzle
 */
function startPlayer(puzzle) {
  const progressOf = (/** @type {Player} */ { saved, result }) => JSON.stringify([saved, result]);
  const saveChanges = () => {
    if (progressOf(player) === known) return;
    known = progressOf(player);
    saveProgress(player);
    player.isInDoubt = isInDoubt(puzzle);
    drawPlace(puzzle);
  };
  /** @type {Player} */
  const player = new Player(puzzle, saveChanges, savedAttempt(puzzle));
  let known = progressOf(player);
  player.isInDoubt = isInDoubt(puzzle);
  input.sendTo(player);
  drawFrame(puzzle);
  player.open();
}

/** Shows the puzzle or the list that the address now names. */
function route() {
  const [left, { hash }] = [input.player, location];
  const puzzle = hash === "" && puzzles.length === 1 ? puzzles[0] : hash === "#contents" ? undefined : puzzleAt(hash);
  const isLost = !puzzle && !["", "#contents"].includes(hash);
  left?.close();
  closeDialog();
  byId("list").hidden = puzzle !== undefined;
  byId("puzzle").hidden = puzzle === undefined;
  document.title = puzzle ? `${puzzle.title} · ${packTitle}` : packTitle;
  const excuse = say("play-link-lost", { link: String(unescaped(hash)) });
  setText(byId("lost"), isLost ? excuse : "");
  if (puzzle) {
    if (hash !== puzzle.link) location.replace(puzzle.link);
    startPlayer(puzzle);
    byId("title").focus();
  } else {
    input.sendTo(undefined);
    scrollTo(0, 0);
    openList(isLost ? undefined : left?.puzzle);
  }
}

function applyTheme() {
  document.documentElement.dataset.theme = recall(THEME) ?? "";
}

/**
 * Follows what another tab has stored. Two tabs with the same puzzle thus share one attempt.
 * @param {StorageEvent} event
 */
function followOtherTab({ key }) {
  const { player } = input;
  applyTheme();
  if (!player) return drawList();
  drawPlace(player.puzzle);
  if (key !== attemptKey(player.puzzle)) return;
  player.close();
  startPlayer(player.puzzle);
}

byId("theme").onclick = () => {
  const isDark = (recall(THEME) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  remember(THEME, isDark ? "light" : "dark");
  applyTheme();
};
for (const id of ["previous", "next"]) onPress(byId(id), undefined, (click) => click.preventDefault());
addEventListener("hashchange", route);
addEventListener("storage", followOtherTab);
applyTheme();
prepareList();
route();
