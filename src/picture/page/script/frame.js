// The frame round the player: the heading, the task, the help, and the links to this puzzle and its neighbours.

import { openDialog } from "./dialog.js";
import { byId, dim, element, setText } from "./dom.js";
import { markOverflow } from "./overflow.js";
import { fileOf, files, puzzles } from "./pack.js";
import { paragraphs, scoreText } from "./sections.js";

/** How long the page says that a link has been copied. */
const COPIED_MILLISECONDS = 2000;
const CONTROLS_HELP = {
  turns: "Drag a tile along its track and let go, or press an arrow or a move.",
  queues: "Tap a letter to add it to your string. It leaves the front of every row that starts with it.",
  states: "Tap a piece and then where it goes, at once or hop by hop. You can also drag it, or press a move.",
  slides: "Drag a piece, or tap the side toward which it is to go. Keys work too: the arrows, or the name of a move.",
  walk: "Tap where to go next. Tap a place that you have passed to go back there.",
};
const GENERAL_HELP = [
  "If only a part of the board is shown, drag to see the rest, and pinch or scroll to zoom.",
  "Undo also takes back a restart. A solve after a hint or a look at the solution counts as solved with help.",
];

/** @param {Puzzle} puzzle */
const controlsHelp = ({ game }) => (game ? CONTROLS_HELP[game.type] : "");

/** @param {Puzzle} puzzle */
export function drawFrame(puzzle) {
  const { record, words, index, title, game } = puzzle;
  setText(byId("title"), title);
  drawPlace(puzzle);
  // A rotation's board shows its own moves, so its rules are only in the help.
  const rules =
    game?.type === "turns"
      ? element("span", { className: "faint roomy" }, controlsHelp(puzzle))
      : element("span", { className: "faint" }, words.rules);
  const remarks = [record.author, ...(record.notes ?? [])].filter((text) => text !== undefined);
  byId("words").replaceChildren(element("p", {}, `${words.task} `, rules), ...paragraphs(remarks));
  byId("words").scrollTop = 0;
  markOverflow(byId("words"));
  byId("previous").setAttribute("href", (puzzles[index - 1] ?? puzzle).link);
  byId("next").setAttribute("href", puzzles[index + 1]?.link ?? "#contents");
  dim(byId("previous"), index === 0);
  byId("explain").onclick = () => explainPuzzle(puzzle);
  byId("share").onclick = copyLink;
}

/**
 * Says where the puzzle stands in its file, and gives the reader's score.
 * @param {Puzzle} puzzle
 */
export function drawPlace(puzzle) {
  const file = fileOf(puzzle);
  const place = `${String(file.puzzles.indexOf(puzzle) + 1)} of ${String(file.puzzles.length)}`;
  setText(byId("place"), [place, scoreText(puzzle), files.length > 1 && file.title].filter(Boolean).join(" · "));
}

/** @param {Puzzle} puzzle */
function explainPuzzle(puzzle) {
  const [{ words, picture }, { title, notes }] = [puzzle, fileOf(puzzle)];
  byId("rules").replaceChildren(...paragraphs([words.task, words.rules, controlsHelp(puzzle), ...GENERAL_HELP]));
  byId("diagrams").innerHTML = picture?.diagrams.join("") ?? "";
  byId("about").replaceChildren(notes.length > 0 ? element("h3", {}, title) : "", ...paragraphs(notes));
  openDialog("help", "explain");
}

/** Copies the puzzle's link. A browser may refuse, as it does over plain HTTP, and the link is then shown instead. */
async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    setText(byId("copied"), "Link copied");
    setTimeout(() => setText(byId("copied"), ""), COPIED_MILLISECONDS);
  } catch {
    const address = /** @type {HTMLInputElement} */ (byId("address"));
    address.value = location.href;
    openDialog("copy", "share");
    address.focus();
    address.select();
  }
}
