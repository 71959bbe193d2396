// Finds the moves that a drag or a tap on a tile means: those that bring the tile to the pointer.

/* global sure */
/* exported difference, Drag */

/** A drag that reaches no other cell counts from this length, and within about 50° of a tile's way. */
const LEAST_FLICK = 14;
const LEAST_COSINE = 0.64;

/** @type {(a: Point, b: Point) => Point} */
const difference = (a, b) => [a[0] - b[0], a[1] - b[1]];

/**
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => number} measure
 */
function least(choices, measure) {
  return choices.map((choice) => ({ choice, size: measure(choice) })).sort((a, b) => a.size - b.size)[0]?.choice;
}

/** @type {(move: Move, site: number) => number | undefined} */
const destination = (move, site) => move.sends?.find(([from]) => from === site)?.[1];

class Drag {
  /**
   * They are shown at once, and made when the pointer is let go.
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
   * One move from the origin is better than several, so that a pancake can be dragged past others.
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
   * Where two rings share a way, it is the one on the pointer's side.
   * @param {Move[]} moves
   * @param {Point} pointer
   */
  nearest(moves, pointer) {
    return least(moves, ({ sends = [] }) => {
      const distances = sends.map(([from]) => Math.hypot(...difference(this.board.centre(from), pointer)));
      return distances.reduce((sum, distance) => sum + distance) / distances.length;
    });
  }

  /**
   * `undefined` if it was only a tap.
   * @param {Point} way From where the pointer went down to where it went up.
   */
  finish(way) {
    const length = Math.hypot(...way);
    if (this.pending.length > 0) return this.pending;
    if (length < LEAST_FLICK) return undefined;
    const misses = this.moves.flatMap((move) => {
      const to = destination(move, this.origin);
      if (to === undefined) return [];
      const [x, y] = move.slide ?? difference(this.board.centre(to), this.board.centre(this.origin));
      const cosine = (x * way[0] + y * way[1]) / Math.hypot(x, y) / length;
      return cosine < LEAST_COSINE ? [] : [{ move, miss: Math.hypot(x, y) / 1e4 - cosine }];
    });
    const best = least(misses, ({ miss }) => miss);
    return best ? [best.move] : [];
  }

  /** The narrowest move of this tile that undoes itself, since a tap has no direction. */
  flip() {
    const flips = this.moves.filter((move) => {
      const isOwnInverse = move.sends?.every(([from, to]) => destination(move, to) === from);
      return isOwnInverse && destination(move, this.origin) !== undefined;
    });
    const span = (/** @type {number[]} */ send) => {
      return Math.hypot(...difference(this.board.centre(sure(send[0])), this.board.centre(sure(send[1]))));
    };
    return least(flips, ({ sends = [] }) => Math.max(...sends.map(span)));
  }
}
