// Finds the moves that a drag or a tap on a tile means: those that bring the tile to the pointer.

import { required } from "./dom.js";
/** @import { Board } from "./board.js" */

/** A drag that reaches no other cell is a flick if it is at least this long, in the units of the picture. */
const MIN_FLICK = 14;
/** A flick makes a move only if it is within about 50° of the direction in which the move sends the tile. */
const MIN_COSINE = 0.64;

/** @type {(a: Point, b: Point) => Point} */
export const difference = (a, b) => [a[0] - b[0], a[1] - b[1]];

/**
 * Returns the first of the choices with the least measure.
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => number} measure
 */
function minBy(choices, measure) {
  return choices.map((choice) => ({ choice, size: measure(choice) })).sort((a, b) => a.size - b.size)[0]?.choice;
}

/** @type {(move: Move, site: number) => number | undefined} */
const destination = (move, site) => move.sends?.find(([from]) => from === site)?.[1];

export class Drag {
  /**
   * The moves of the drag so far. They are shown at once, and made when the pointer is released.
   * @type {Move[]}
   */
  pending = [];

  /**
   * @param {Board} board
   * @param {Move[]} moves
   * @param {number} origin
   */
  constructor(board, moves, origin) {
    this.board = board;
    this.moves = moves;
    this.origin = origin;
    this.site = origin;
  }

  /**
   * Extends the drag to `site`, if a move takes the tile there. One move from the origin is preferred to several, so
   * that a pancake can be dragged past others.
   * @param {number} site
   * @param {Point} pointer
   */
  reach(site, pointer) {
    if (site < 0 || site === this.site) return;
    const [direct, onward] = [this.origin, this.site].map((from) => {
      const leading = this.moves.filter((move) => destination(move, from) === site);
      return leading.find((move) => move === this.pending.at(-1)) ?? this.nearest(leading, pointer);
    });
    if (site === this.origin) this.pending = [];
    else if (direct) this.pending = [direct];
    else if (onward) this.pending.push(onward);
    else return;
    this.site = site;
  }

  /**
   * Returns the move whose cells are nearest to the pointer on average. This decides between two rings that share a
   * stretch.
   * @param {Move[]} moves
   * @param {Point} pointer
   */
  nearest(moves, pointer) {
    return minBy(moves, ({ sends = [] }) => {
      const distances = sends.map(([from]) => Math.hypot(...difference(this.board.centre(from), pointer)));
      return distances.reduce((sum, distance) => sum + distance) / distances.length;
    });
  }

  /**
   * Returns the moves that the drag or the flick means, or `undefined` if it was only a tap.
   * @param {Point} way The vector from where the pointer went down to where it went up.
   */
  finish(way) {
    const length = Math.hypot(...way);
    if (this.pending.length > 0) return this.pending;
    if (length < MIN_FLICK) return undefined;
    const misses = this.moves.flatMap((move) => {
      const to = destination(move, this.origin);
      if (to === undefined) return [];
      const [x, y] = move.slide ?? difference(this.board.centre(to), this.board.centre(this.origin));
      const cosine = (x * way[0] + y * way[1]) / Math.hypot(x, y) / length;
      return cosine < MIN_COSINE ? [] : [{ move, miss: Math.hypot(x, y) / 1e4 - cosine }];
    });
    const best = minBy(misses, ({ miss }) => miss);
    return best ? [best.move] : [];
  }

  /**
   * Returns the move that a tap means. A tap has no direction, so only a move of this tile that is its own inverse
   * will do. Of those, it is the one whose longest displacement is shortest.
   */
  tapMove() {
    const flips = this.moves.filter((move) => {
      const isOwnInverse = move.sends?.every(([from, to]) => destination(move, to) === from);
      return isOwnInverse && destination(move, this.origin) !== undefined;
    });
    const span = (/** @type {number[]} */ send) => {
      return Math.hypot(...difference(this.board.centre(required(send[0])), this.board.centre(required(send[1]))));
    };
    return minBy(flips, ({ sends = [] }) => Math.max(...sends.map(span)));
  }
}
