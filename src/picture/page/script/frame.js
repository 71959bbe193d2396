// The frame round the player: the heading, the task, the help, and the links to this puzzle and its neighbours.

import { openDialog } from "./dialog.js";
import { byId, dim, element, setText } from "./dom.js";
import { markOverflow } from "./overflow.js";
import { fileOf, files, puzzles } from "./pack.js";
import { say } from "./phrases.js";
import { paragraphs, scoreText } from "./sections.js";

/** How long the page says that a link has been copied. */
const COPIED_MILLISECONDS = 2000;
const CONTROLS_HELP = {
  turns: "play-help-turns",
  queues: "play-help-queues",
  states: "play-help-states",
  slides: "play-help-slides",
  walk: "play-help-walk",
};

/** @param {Puzzle} puzzle */
const controlsHelp = ({ game }) => (game ? say(CONTROLS_HELP[game.type]) : "");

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
  const place = say("play-part", { part: file.puzzles.indexOf(puzzle) + 1, n: file.puzzles.length });
  setText(byId("place"), [place, scoreText(puzzle), files.length > 1 && file.title].filter(Boolean).join(" · "));
}

/** @param {Puzzle} puzzle */
function explainPuzzle(puzzle) {
  const [{ words, picture, answer }, { title, notes }] = [puzzle, fileOf(puzzle)];
  const help = [words.task, words.rules, controlsHelp(puzzle), say("play-help-zoom")];
  if (!answer.withheld) help.push(say("play-help-undo"));
  byId("rules").replaceChildren(...paragraphs(help));
  byId("diagrams").innerHTML = picture?.diagrams.join("") ?? "";
  byId("about").replaceChildren(notes.length > 0 ? element("h3", {}, title) : "", ...paragraphs(notes));
  openDialog("help", "explain");
}

/** Copies the puzzle's link. A browser may refuse, as it does over plain HTTP, and the link is then shown instead. */
async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    setText(byId("copied"), say("play-link-copied"));
    setTimeout(() => setText(byId("copied"), ""), COPIED_MILLISECONDS);
  } catch {
    const address = /** @type {HTMLInputElement} */ (byId("address"));
    address.value = location.href;
    openDialog("copy", "share");
    address.focus();
    address.select();
  }
}
