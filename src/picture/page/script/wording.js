// What the page says of a score, a hint, a line and a position.

import { ONE, parseCost } from "./games.js";
import { say } from "./phrases.js";
/** @import { Hint } from "./hints.js" */
/** @import { Player } from "./player.js" */

/** @type {{ key: string, arrow: string, entry: string, way: Point }[]} */
export const DIRECTIONS = [
  { key: "ArrowLeft", arrow: "←", entry: "play-left", way: [-1, 0] },
  { key: "ArrowUp", arrow: "↑", entry: "play-up", way: [0, -1] },
  { key: "ArrowDown", arrow: "↓", entry: "play-down", way: [0, 1] },
  { key: "ArrowRight", arrow: "→", entry: "play-right", way: [1, 0] },
];

/** @type {Omit<typeof DIRECTIONS[number], "key">[]} */
const DIAGONALS = [
  { arrow: "↖\ufe0e", entry: "play-up-left", way: [-1, -1] },
  { arrow: "↗\ufe0e", entry: "play-up-right", way: [1, -1] },
  { arrow: "↙\ufe0e", entry: "play-down-left", way: [-1, 1] },
  { arrow: "↘\ufe0e", entry: "play-down-right", way: [1, 1] },
];

/**
 * The directions in which the player can walk, if the puzzle is a maze.
 * @param {Player} player
 */
export function directionsOf({ game, puzzle }) {
  const hasDiagonals = puzzle.game?.type === "walk" && puzzle.game.diagonals;
  return game.hasDirections ? [...DIRECTIONS, ...(hasDiagonals ? DIAGONALS : [])] : [];
}

/** @param {bigint} cost */
export function costInDigits(cost) {
  const fraction = String(cost % ONE)
    .padStart(6, "0")
    .replace(/0+$/, "");
  return String(cost / ONE) + (fraction && `.${fraction}`);
}

/** @type {(puzzle: Puzzle, digits: string) => string} */
export const amount = ({ words: { unit } }, digits) => say(unit ?? "count-cost", { n: digits });

/** @type {(puzzle: Puzzle, digits: string) => boolean} */
export const isBest = ({ answer }, digits) => answer.proved && parseCost(digits) <= parseCost(answer.best ?? "0");

/** @param {Player} player */
export function statusText(player) {
  const { puzzle, attempt, result } = player;
  const [{ words, answer }, { says = "" }, cost] = [puzzle, attempt.state, costInDigits(attempt.cost)];
  const [isStuck, isHelped] = [attempt.moves.length === 0, result?.isHelped];
  if (player.revealed >= 0) return answer.says;
  if (player.isClaimed) return `${say(isHelped ? "play-claim-right-helped" : "play-claim-right")} ${answer.says}`;
  if (words.notice) return words.notice;
  const solved = say(isHelped ? "play-solved-helped" : "play-solved");
  const undo = attempt.lastRewind ? ` ${say("play-undo-restart")}` : "";
  if (words.duel) {
    if (result) return `${solved}! ${says}`;
    return isStuck ? says : `${says}${sideText(player)} ${say("play-your-move")}${undo}`.trim();
  }
  const bestEntry = answer.proved ? "play-best-possible" : "play-best-known";
  const best = answer.best !== null && !player.isInDoubt ? ` ${say(bestEntry, { cost: answer.best })}` : "";
  const blanks = { solved, cost, length: amount(puzzle, cost) };
  if (!result) {
    const progress = say(words.unit ? "play-length-so-far" : "play-cost-so-far", blanks);
    return `${isStuck ? say("play-stuck", { progress }) : progress}.${best}${undo}`;
  }
  const score = say(words.unit ? "play-score-length" : "play-score-cost", blanks);
  return isBest(puzzle, cost) ? say("play-score-best", { score }) + (isHelped ? "." : "!") : `${score}.${best}`;
}

/**
 * Names the reader's side if the other side moves first. The first two looks are White's.
 * @param {Player} player
 */
function sideText({ attempt: { steps, moves, position } }) {
  const { look = 0 } = position.items.find(({ site }) => site === moves[0]?.path?.[0]) ?? {};
  return steps[0]?.isReply ? ` ${say("play-your-side", { side: say(look <= 2 ? "side-white" : "side-black") })}` : "";
}

/**
 * Words the answer to a request for a hint.
 * @param {Player} player
 * @param {Hint | undefined} hint
 */
export function hintText(player, hint) {
  if (player.isTrick) return say("play-hint-impossible");
  if (!hint) return say("play-hint-none");
  if ("back" in hint) return say("play-hint-back", { moves: say("count-moves", { n: hint.back }) });
  const { move } = hint;
  const direction = directionsOf(player).find(({ way }) => player.toward(way)?.name === move.name);
  if (direction) return say("play-hint-direction", { direction: say(direction.entry) });
  const { button = move, times = 1 } = player.attempt.powers.presses().get(move) ?? {};
  return say(times > 1 ? "play-hint-repeated" : "play-hint-move", { step: move.name, base: button.name, n: times });
}

/**
 * Answers the claim that a puzzle is impossible, when there is no proof that it is.
 * @param {Puzzle} puzzle
 */
export function denialText({ record, words, answer, game }) {
  if (answer.best === null && record.steps.length === 0) return say("play-claim-open");
  return words.duel && !game ? say("play-claim-against-author") : say("play-claim-wrong");
}

/**
 * Adds move numbers to the names of a two-player line. Any other line is returned as it is.
 * @param {Puzzle} puzzle
 * @param {string[]} names
 */
export function numbered({ words }, names) {
  return names.map((name, index) => {
    const ply = index + Number(words.second ?? false);
    if (!words.duel || (ply % 2 === 1 && index > 0)) return name;
    return ply % 2 === 0 ? `${String(ply / 2 + 1)}. ${name}` : `1… ${name}`;
  });
}

/**
 * Describes a position for a screen reader: pieces by their squares, and tiles by their rows.
 * @param {Picture} picture
 * @param {Position} position
 */
export function described({ sites, rows, names, looks, about }, { items }) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  const levels = rows?.flatMap((length, row) => Array.from({ length }, () => row)) ?? sites.map(([, y]) => y);
  const order = [...new Set(levels)];
  for (const { site, look } of items.filter((item) => item.site >= 0).sort((a, b) => a.site - b.site)) {
    const [what, where] = [looks[look - 1]?.name, names[site]];
    const heading = where
      ? (what ?? say("play-spoken-place"))
      : say("play-spoken-row", { n: order.indexOf(levels[site] ?? 0) + 1 });
    groups.set(heading, [...(groups.get(heading) ?? []), where ?? what ?? ""]);
  }
  return [...[...groups].map(([heading, members]) => `${heading}: ${members.join(", ")}.`), about].join(" ");
}
