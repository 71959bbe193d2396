// What the page says of a score, a line and a position.

import { ONE, parseCost } from "./games.js";
/** @import { Attempt } from "./attempt.js" */

/** @type {(count: number | string, noun: string) => string} */
export const counted = (count, noun) => `${String(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/** @param {bigint} cost */
export function costInDigits(cost) {
  const fraction = String(cost % ONE)
    .padStart(6, "0")
    .replace(/0+$/, "");
  return String(cost / ONE) + (fraction && `.${fraction}`);
}

/** @type {(puzzle: Puzzle, digits: string) => string} */
export const amount = ({ words: { unit } }, digits) => (unit ? counted(digits, unit) : `cost ${digits}`);

/** @type {(puzzle: Puzzle, digits: string) => boolean} */
export const isBest = ({ answer }, digits) => answer.proved && parseCost(digits) <= parseCost(answer.best ?? "0");

/**
 * @param {Puzzle} puzzle
 * @param {Attempt} attempt
 */
export function statusText(puzzle, attempt) {
  const [{ words, answer }, { solved, says = "" }, cost] = [puzzle, attempt.state, costInDigits(attempt.cost)];
  const isStuck = attempt.moves.length === 0;
  if (words.duel) {
    if (solved) return `Solved! ${says}`;
    return isStuck ? `${says} Undo, and try again.` : "Your move.";
  }
  const best = answer.best === null ? "" : ` Best ${answer.proved ? "possible" : "known"}: ${answer.best}.`;
  if (!solved) {
    const sofar = words.unit ? `${amount(puzzle, cost)} so far` : `Cost so far: ${cost}`;
    return `${sofar}${isStuck ? ", and there is no way on" : ""}.${best}`;
  }
  const score = `Solved ${words.unit ? "in" : "at"} ${amount(puzzle, cost)}`;
  return isBest(puzzle, cost) ? `${score}, the best possible!` : `${score}.${best}`;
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
export function described({ sites, names, looks, about }, { items }) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  const rows = [...new Set(sites.map(([, y]) => y))];
  for (const { site, look } of items.filter((item) => item.site >= 0).sort((a, b) => a.site - b.site)) {
    const [what, where] = [looks[look - 1]?.name, names[site]];
    const heading = where ? (what ?? "You are at") : `Row ${String(rows.indexOf(sites[site]?.[1] ?? 0) + 1)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), where ?? what ?? ""]);
  }
  return [...[...groups].map(([heading, members]) => `${heading}: ${members.join(", ")}.`), about].join(" ");
}
