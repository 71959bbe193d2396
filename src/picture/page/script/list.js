// The list of all puzzles, with their difficulty and the reader's progress.

import { byId, dim, element } from "./dom.js";
import { files, puzzles, remember, scoreKey, scoreOf } from "./pack.js";
import { amount, counted, isBest } from "./wording.js";

/** @param {Puzzle} puzzle */
function row(puzzle) {
  const [{ level = 0 }, { best, proved }, score] = [puzzle.record, puzzle.answer, scoreOf(puzzle)];
  const facts = [];
  if (best !== null && proved) facts.push(amount(puzzle, best));
  if (score !== undefined) facts.push(puzzle.words.duel ? "solved" : `your best: ${score}`);
  const [sign, meaning] =
    score === undefined ? ["", "not solved"] : isBest(puzzle, score) ? ["★", "best possible"] : ["✓", "solved"];
  const dots = { className: "level", role: "img", ariaLabel: `difficulty ${String(level)} of 5` };
  const link = element(
    "a",
    { href: puzzle.link },
    element("span", { className: "mark", role: "img", ariaLabel: meaning }, sign),
    element("span", { className: "name" }, puzzle.title, element("small", {}, facts.join(" · "))),
    level > 0 ? element("span", dots, "●".repeat(level).padEnd(5, "○")) : "",
  );
  return element("li", {}, link);
}

/** @param {Map<Puzzle, string>} [erased] The scores that a reset has just erased, so that it can be undone. */
export function drawList(erased) {
  const solved = puzzles.filter((puzzle) => scoreOf(puzzle) !== undefined);
  const next = puzzles.find((puzzle) => puzzle.game && scoreOf(puzzle) === undefined) ?? puzzles[0];
  byId("progress").textContent = `${String(solved.length)} of ${counted(puzzles.length, "puzzle")} solved`;
  Object.assign(byId("resume"), { href: next?.link, textContent: solved.length > 0 ? "Go on" : "Start" });
  byId("files").replaceChildren();
  for (const file of files) {
    const list = element("ol", {});
    for (const puzzle of file.puzzles) list.append(row(puzzle));
    byId("files").append(files.length > 1 ? element("h2", {}, file.name) : "", list);
  }
  const reset = byId("reset");
  reset.textContent = erased ? "Undo the reset" : "Reset progress";
  dim(reset, !erased && solved.length === 0);
  reset.onclick = () => {
    const scores = erased ?? new Map(solved.map((puzzle) => [puzzle, scoreOf(puzzle) ?? ""]));
    for (const [puzzle, score] of scores) remember(scoreKey(puzzle), erased ? score : null);
    drawList(erased || scores.size === 0 ? undefined : scores);
  };
}
