// States a rotation or a sequence puzzle for the search. This module runs in the worker: see worker.js.

/** @import { Stepper } from "./tree.js" */

/**
 * A puzzle whose positions are boards of bytes, and whose moves are numbered and cost the same.
 * @typedef {object} Problem
 * @property {Uint8Array} start
 * @property {number} moveCount How many moves there are, or about how many are `legal` on one board.
 * @property {(bytes: Uint8Array, at: number, isBackward: boolean) => number[]} [legal] Lists the moves that can be made
 *   or taken back on the board that starts at `at`. Without it, all can.
 * @property {Stepper} step
 * @property {Stepper} [unstep] Takes a move back.
 * @property {Uint8Array[]} ends The boards at which a search ends.
 * @property {(board: Uint8Array) => Uint8Array[]} roots The boards at which a search from `board` starts.
 * @property {Goal[]} tests The goals that `ends` does not list. Each board is tested against them.
 * @property {Float64Array} scores Guides a beam search: see `SearchTree.growBest`.
 * @property {number} depth How many moves a beam search may look ahead.
 */

/**
 * A board has each site's look. A goal is listed as *patterns*: boards with 0 on the sites that do not matter. To meet
 * them, a search starts from every way to blank the tiles that a pattern has no use for. If there would be more than
 * `most` such ways, or 32 times as many patterns, it tests each board instead.
 * @param {number[]} looks
 * @param {Move[]} moves
 * @param {Goal[]} goals
 * @param {number} most
 * @returns {Problem}
 */
export function turnsProblem(looks, moves, goals, most) {
  const start = Uint8Array.from(looks);
  const kinds = [...new Set(looks)];
  const patterns = goalPatterns(looks, goals, 32 * most);
  // Patterns that need the same tiles share their roots.
  const needs = [...new Map(patterns.map((pattern) => [pattern.slice().sort().join(), pattern])).values()];
  /** Counts the roots for a pattern, which is a product of binomial coefficients. */
  const rootCount = (/** @type {Uint8Array} */ pattern) =>
    kinds.reduce((product, look) => {
      const had = sitesWith(start, look).length;
      return sitesWith(pattern, look).reduce((ways, _, i) => (ways * (had - i)) / (i + 1), product);
    }, 1);
  let room = patterns.length > 32 * most ? -1 : most;
  const isListed = needs.every((pattern) => (room -= rootCount(pattern)) >= 0);

  /** @type {(board: Uint8Array, sites: number[], kept: number) => Uint8Array[]} */
  const blankings = (board, sites, kept) => {
    if (kept === sites.length) return [board];
    const [rest, blanked] = [sites.slice(1), board.map((look, site) => (site === sites[0] ? 0 : look))];
    return [...(kept > 0 ? blankings(board, rest, kept - 1) : []), ...blankings(blanked, rest, kept)];
  };
  /** @type {(board: Uint8Array, pattern: Uint8Array) => Uint8Array[]} */
  const rootsFor = (board, pattern) =>
    kinds.reduce(
      (roots, look) => roots.flatMap((root) => blankings(root, sitesWith(root, look), sitesWith(pattern, look).length)),
      [board],
    );
  /** @type {(isBackward: boolean) => Stepper} */
  const stepper = (isBackward) => {
    const size = start.length;
    const sources = new Uint8Array(moves.length * size).map((_, i) => i % size);
    moves.forEach(({ sends = [] }, move) => {
      for (const [from, to] of sends) sources[move * size + (isBackward ? from : to)] = isBackward ? to : from;
    });
    return (bytes, from, to, move) => {
      for (let i = 0; i < size; i++) bytes[to + i] = bytes[from + (sources[move * size + i] ?? 0)] ?? 0;
    };
  };

  return {
    start,
    moveCount: moves.length,
    step: stepper(false),
    unstep: stepper(true),
    ends: isListed ? patterns : [],
    roots: (board) => [board, ...(isListed ? needs.flatMap((pattern) => rootsFor(board, pattern)) : [])],
    tests: isListed ? [] : goals,
    scores: tileScores(patterns[0] ?? start, moves),
    depth: 40,
  };
}

/**
 * @param {ArrayLike<number>} board
 * @param {number} look
 */
export function sitesWith(board, look) {
  const sites = [];
  for (let site = 0; site < board.length; site++) if (board[site] === look) sites.push(site);
  return sites;
}

/**
 * Lists the ways to meet the goals with these tiles. It stops once it has more than `most`.
 * @param {number[]} looks
 * @param {Goal[]} goals
 * @param {number} most
 */
export function goalPatterns(looks, goals, most) {
  const supply = new Map(looks.map((look) => [look, sitesWith(looks, look).length]));
  /** @type {Uint8Array[]} */
  const patterns = [];
  /** @type {(pattern: Uint8Array, groups: number[][]) => void} */
  const fill = (pattern, [group, ...others]) => {
    if (!group) return void patterns.push(pattern);
    for (const [look, count] of supply) {
      if (patterns.length > most || group.some((site) => pattern[site] && pattern[site] !== look)) continue;
      const filled = pattern.slice();
      for (const site of group) filled[site] = look;
      if (sitesWith(filled, look).length <= count) fill(filled, others);
    }
  };
  for (const { tiles, groups } of goals) {
    const [pattern, spare] = [new Uint8Array(looks.length), new Map(supply)];
    for (const [site, look] of tiles) spare.set((pattern[site] = look), (spare.get(look) ?? 0) - 1);
    if (Math.min(...spare.values()) >= 0) fill(pattern, groups);
  }
  return patterns;
}

/**
 * Scores each tile on each site by how many moves it is from a site where `pattern` wants it.
 * @param {Uint8Array} pattern
 * @param {Move[]} moves
 */
export function tileScores(pattern, moves) {
  const scores = new Float64Array(256 * pattern.length).map((_, i) => i % 256 && 256);
  const sources = Array.from(pattern, () => new Set());
  for (const [from, to] of moves.flatMap(({ sends = [] }) => sends)) sources[to]?.add(from);
  for (const look of new Set(pattern.filter(Boolean))) {
    const distances = new Map(sitesWith(pattern, look).map((site) => [site, 0]));
    // A Map's iterator also visits the sites that are added during the loop.
    for (const [site, distance] of distances) {
      scores[256 * site + look] = distance;
      for (const from of sources[site] ?? []) if (!distances.has(from)) distances.set(from, distance + 1);
    }
  }
  return scores;
}

/**
 * A board has the number of letters that are left in each row.
 * @param {number[][]} rows The rows' letters, each as the number of the move that takes it.
 * @param {number} moveCount
 * @returns {Problem}
 */
export function queuesProblem(rows, moveCount) {
  const start = Uint8Array.from(rows, (row) => row.length);
  const fronts = Int32Array.from({ length: 256 * rows.length }, (_, i) => {
    const row = rows[i >> 8] ?? [];
    return row[row.length - (i % 256)] ?? -1;
  });
  return {
    start,
    moveCount,
    step(bytes, from, to, move) {
      for (let i = 0; i < start.length; i++) {
        const left = bytes[from + i] ?? 0;
        bytes[to + i] = fronts[256 * i + left] === move ? left - 1 : left;
      }
    },
    ends: [new Uint8Array(rows.length)],
    roots: (board) => [board],
    tests: [],
    scores: Float64Array.from(fronts, (_, i) => (i % 256) ** 2),
    depth: rows.flat().length,
  };
}
