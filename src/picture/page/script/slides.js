// The moves of pieces that slide in a tray. This module also runs in the worker: see worker.js.

/** @import { Problem } from "./problems.js" */

/**
 * Lists where a piece can go in one step from `site`, each as the sites that it passes. The shortest way is taken, and of
 * those the first in the order down, left, right, up, by which puz names the step.
 * @param {TrayRecord} tray
 * @param {SlidingPiece} piece
 * @param {number} site
 * @param {(square: number) => boolean} isEmpty
 */
export function slidePaths({ width, height, metric }, { offsets, directions }, site, isEmpty) {
  const strides = { d: width, l: -1, r: 1, u: -width };
  const paths = [{ letters: "", path: [site] }];
  /** @type {(from: number, letter: string, to: number) => boolean} */
  const fits = (from, letter, to) =>
    offsets.every((offset) => {
      const [column, square] = [(from + offset) % width, to + offset];
      const isInside =
        letter === "l" ? column > 0 : letter === "r" ? column < width - 1 : square >= 0 && square < width * height;
      return isInside && (isEmpty(square) || offsets.includes(square - site));
    });
  // An array's iterator also visits the paths that are added during the loop.
  for (const { letters, path } of paths) {
    const from = path[path.length - 1] ?? site;
    for (const letter of letters === "" || metric === "routes"
      ? directions
      : metric === "slides"
        ? letters.slice(-1)
        : "") {
      const to = from + strides[/** @type {"d" | "l" | "r" | "u"} */ (letter)];
      if (fits(from, letter, to) && paths.every((other) => other.path[other.path.length - 1] !== to)) {
        paths.push({ letters: letters + letter, path: [...path, to] });
      }
    }
  }
  return paths.slice(1);
}

/**
 * Returns the number by which the search knows a move from one site to another.
 * @param {number[]} path
 */
export function slideNumber(path) {
  return 256 * (path[0] ?? 0) + (path[path.length - 1] ?? 0);
}

/**
 * States a sliding puzzle for the search. A board has 0 on each empty square. A piece's first square has a number that
 * like pieces share, unless the goal names them, and any other square has 255.
 * @param {TrayRecord} tray
 * @param {number[]} sites The site at which each of the tray's pieces starts.
 * @returns {Problem}
 */
export function slidesProblem(tray, sites) {
  const { width, height, walls, pieces } = tray;
  const keys = pieces.map(({ offsets, directions, goal }) => JSON.stringify([offsets, directions, goal]));
  const kinds = keys.map((key) => keys.indexOf(key) + 1);
  /** @type {(bytes: Uint8Array, at: number, kind: number) => void} */
  const put = (bytes, at, kind) =>
    pieces[kind - 1]?.offsets.forEach((offset) => (bytes[at + offset] = offset ? 255 : kind));
  const boardOf = (/** @type {number[]} */ places) => {
    const board = new Uint8Array(width * height).map((_, square) => (walls.includes(square) ? 255 : 0));
    places.forEach((site, piece) => put(board, site, kinds[piece] ?? 0));
    return board;
  };
  /** @type {(bytes: Uint8Array, from: number, to: number, origin: number, landing: number) => void} */
  const slide = (bytes, from, to, origin, landing) => {
    const kind = bytes[from + origin] ?? 0;
    bytes.copyWithin(to, from, from + width * height);
    for (const offset of pieces[kind - 1]?.offsets ?? []) bytes[to + origin + offset] = 0;
    put(bytes, to + landing, kind);
  };
  const homes = pieces.flatMap(({ goal }, piece) =>
    goal === undefined ? [] : [/** @type {[number, number]} */ ([goal, piece + 1])],
  );
  const isWhole = homes.length === pieces.length;
  const scores = new Float64Array(256 * width * height);
  for (let site = 0; site < width * height; site++) {
    for (const [goal, kind] of homes) {
      const away =
        Math.abs((site % width) - (goal % width)) + Math.abs(Math.floor(site / width) - Math.floor(goal / width));
      scores[256 * site + kind] = away * (away + 6);
    }
  }
  return {
    start: boardOf(sites),
    moveCount: pieces.every(({ offsets }) => offsets.length === 1) ? 4 : 8,
    legal(bytes, at, isBackward) {
      const [moves, isEmpty] = [
        /** @type {number[]} */ ([]),
        (/** @type {number} */ square) => bytes[at + square] === 0,
      ];
      // Only a piece of several squares, or one beside an empty square, needs a closer look.
      for (let site = 0; site < width * height; site++) {
        const piece = pieces[(bytes[at + site] ?? 0) - 1];
        if (
          !piece ||
          !(
            piece.offsets.length > 1 ||
            isEmpty(site - 1) ||
            isEmpty(site + 1) ||
            isEmpty(site - width) ||
            isEmpty(site + width)
          )
        )
          continue;
        for (const { path } of slidePaths(tray, piece, site, isEmpty))
          moves.push(slideNumber(isBackward ? path.reverse() : path));
      }
      return moves;
    },
    step: (bytes, from, to, move) => slide(bytes, from, to, move >> 8, move % 256),
    ...(isWhole && { unstep: (bytes, from, to, move) => slide(bytes, from, to, move % 256, move >> 8) }),
    ends: isWhole ? [boardOf(homes.map(([goal]) => goal))] : [],
    roots: (board) => [board],
    tests: isWhole ? [] : [{ tiles: homes, groups: [] }],
    scores,
    depth: 8 * width * height,
  };
}
