// The page's puzzles and their links.

import { byId, last, required } from "./dom.js";
import { usePhrases } from "./phrases.js";
import { filesOf } from "./puzzles.js";

const pageData = /** @type {Data} */ (JSON.parse(required(byId("data").textContent)));
usePhrases(pageData);

export const packTitle = document.title;
export const files = filesOf(pageData);
export const puzzles = files.flatMap((file) => file.puzzles);

/** @param {Puzzle} puzzle */
export const fileOf = (puzzle) => required(files.find((file) => file.puzzles.includes(puzzle)));

/**
 * Decodes the escapes in part of a link. Unlike `decodeURIComponent`, it accepts a stray `%`.
 * @param {string} text
 */
export const unescaped = (text) => new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get("_");

/**
 * Finds the puzzle that a link such as `#FILE/NAME` names. If the file has moved, a file with the same stem will do,
 * and failing that the only puzzle of that name.
 * @param {string} link
 */
export function puzzleAt(link) {
  // Browsers and mail programs differ in which characters they escape, so links are compared unescaped.
  const parts = link.slice(1).split("/").map(unescaped);
  const name = parts.pop();
  const [path, named] = [parts.join("/"), puzzles.filter(({ record }) => record.name === name)];
  const stem = (/** @type {string} */ text) => last(text.split("/"));
  return (
    named.find((puzzle) => puzzle.file === path) ??
    named.find((puzzle) => stem(puzzle.file) === stem(path)) ??
    (named.length === 1 ? named[0] : undefined)
  );
}
