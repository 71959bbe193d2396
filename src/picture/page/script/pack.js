// The page's puzzles, their links, and the reader's scores.

import { byId, required } from "./dom.js";
import { parseCost } from "./games.js";
import { filesOf } from "./puzzles.js";

export const files = filesOf(/** @type {Data} */ (JSON.parse(required(byId("data").textContent))));
export const puzzles = files.flatMap((file) => file.puzzles);

/**
 * Finds the puzzle that a link such as `#FILE/NAME` names. If the file has moved, a file with the same stem will do,
 * and failing that the only puzzle of that name.
 * @param {string} link
 */
export function puzzleAt(link) {
  // Browsers and mail programs differ in which characters they escape, so links are compared unescaped.
  const unescaped = (/** @type {string} */ text) =>
    new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get("_");
  const parts = link.slice(1).split("/").map(unescaped);
  const name = parts.pop();
  const [path, named] = [parts.join("/"), puzzles.filter(({ record }) => record.name === name)];
  const stem = (/** @type {string} */ text) => text.split("/").at(-1);
  return (
    named.find((puzzle) => puzzle.file === path) ??
    named.find((puzzle) => stem(puzzle.file) === stem(path)) ??
    (named.length === 1 ? named[0] : undefined)
  );
}

/**
 * The values that could not be stored, because the browser has no storage or no room in it. They last until the page
 * is closed.
 * @type {Map<string, string | null>}
 */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/**
 * Returns the key under which a puzzle's score is stored. A changed puzzle has another stamp, and so no score. Saved
 * scores are lost if this format changes.
 * @param {Puzzle} puzzle
 */
export const scoreKey = ({ record }) => `puz/${String(record.stamp)}/${record.name}`;

/** @param {Puzzle} puzzle */
export function scoreOf(puzzle) {
  return /^\d+(\.\d{1,6})?$/.exec(recall(scoreKey(puzzle)) ?? "")?.[0];
}

/**
 * @param {Puzzle} puzzle
 * @param {string} score
 */
export function keepIfBetter(puzzle, score) {
  const best = scoreOf(puzzle);
  if (best === undefined || parseCost(score) < parseCost(best)) remember(scoreKey(puzzle), score);
}
