// Shows the puzzle that the address names, or else the list, and saves the reader's scores.

import { byId, dim, element } from "./dom.js";
import { Input } from "./input.js";
import { drawList } from "./list.js";
import { keepIfBetter, puzzleAt, puzzles, recall, remember, scoreOf } from "./pack.js";
import { Player } from "./player.js";
import { amount, costInDigits } from "./wording.js";

const THEME = "puz/theme";
const packTitle = document.title;
const help = /** @type {HTMLDialogElement} */ (byId("help"));
/**
 * The players of unfinished attempts, which are kept while the reader looks at other puzzles.
 * @type {Map<Puzzle, Player>}
 */
const unfinished = new Map();
const input = new Input({ "[": "previous", "]": "next", Escape: "all" });

/** @param {Player} player */
function saveScore({ puzzle, attempt }) {
  if (attempt.state.solved) keepIfBetter(puzzle, costInDigits(attempt.cost));
}

/** @param {Puzzle} puzzle */
function drawHeadings(puzzle) {
  const { record, words, index, title, picture } = puzzle;
  const score = words.duel ? undefined : scoreOf(puzzle);
  const facts = [`${String(index + 1)} of ${String(puzzles.length)}`, score && `your best: ${amount(puzzle, score)}`];
  const faint = [record.author, ...(record.notes ?? [])].filter((text) => text !== undefined);
  byId("title").textContent = title;
  byId("place").textContent = facts.filter(Boolean).join(" · ");
  const task = element(
    "p",
    {},
    `${words.task} `,
    element("span", { className: "faint" }, picture?.diagrams.length ? controlsHelp(puzzle) : words.rules),
  );
  byId("words").replaceChildren(task, ...faint.map((text) => element("p", { className: "faint" }, text)));
  const rules = [words.task, words.rules, controlsHelp(puzzle)];
  byId("rules").replaceChildren(...rules.map((text) => element("p", {}, text)));
  byId("diagrams").innerHTML = picture?.diagrams.join("") ?? "";
  byId("previous").setAttribute("href", (puzzles[index - 1] ?? puzzle).link);
  byId("next").setAttribute("href", puzzles[index + 1]?.link ?? "#contents");
  dim(byId("previous"), index === 0);
}

/** @param {Puzzle} puzzle */
function controlsHelp({ game }) {
  const ways = {
    turns: "Drag a tile to where it should go, or press a move.",
    queues: "Tap a letter to add it to your string. It leaves the front of every row that starts with it.",
    states: "Tap a piece and then where it goes, at once or hop by hop. You can also drag it, or press a move.",
    walk: "Tap where to go next. Tap a place that you have passed to go back there.",
  };
  return game ? ways[game.type] : "";
}

/** Shows the puzzle or the list that the address now names. */
function route() {
  const left = input.player;
  const puzzle =
    puzzleAt(location.hash) ?? (puzzles.length === 1 && location.hash !== "#contents" ? puzzles[0] : undefined);
  left?.close();
  if (left?.attempt.own.length && !left.attempt.state.solved) unfinished.set(left.puzzle, left);
  else if (left) unfinished.delete(left.puzzle);
  help.close();
  byId("list").hidden = puzzle !== undefined;
  byId("puzzle").hidden = puzzle === undefined;
  document.title = puzzle ? `${puzzle.title} · ${packTitle}` : packTitle;
  const player = puzzle && (unfinished.get(puzzle) ?? new Player(puzzle, saveScore));
  input.sendTo(player);
  if (puzzle && player) {
    if (location.hash !== puzzle.link) location.replace(puzzle.link);
    drawHeadings(puzzle);
    player.revealed = -1;
    player.open();
    byId("title").focus();
  } else {
    drawList();
    const links = byId("files").querySelectorAll("a");
    if (left) links[left.puzzle.index]?.focus();
  }
}

/** @param {string | null | undefined} theme */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme === "dark" || theme === "light" ? theme : "";
}

byId("theme").onclick = () => {
  const isDark = (recall(THEME) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  remember(THEME, isDark ? "light" : "dark");
  setTheme(recall(THEME));
};
byId("explain").onclick = () => help.showModal();
addEventListener("hashchange", route);
setTheme(recall(THEME));
route();
