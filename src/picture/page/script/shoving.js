// Follows the pointer with a sliding piece, as far as the other pieces let it go.

import { last, required } from "./dom.js";
import { clamp, dot, minBy, minus, plus, scaled } from "./points.js";
/** @import { Game } from "./games.js" */

/** A piece that has been dragged by this share of a square goes on to the next when it is let go. */
const LEAST_SHOVE = 0.25;

export class Shove {
  /**
   * The moves by one square that have brought the piece to where it is, each with the position after it.
   * @type {{ move: Move, position: Position }[]}
   */
  steps = [];
  /** @type {{ move: Move, share: number } | undefined} */
  leaning;

  /**
   * @param {Game} game
   * @param {Picture} picture
   * @param {Position} start
   * @param {number} index The index of the piece among the items.
   */
  constructor(game, picture, start, index) {
    this.game = game;
    this.picture = picture;
    this.start = start;
    this.index = index;
    this.home = this.centre;
  }

  get position() {
    return last(this.steps)?.position ?? this.start;
  }

  /** The centre of the piece's first square, in the last position that it has reached. */
  get centre() {
    return required(this.picture.sites[required(this.position.items[this.index]).site]);
  }

  /** The moves of the piece by one square, each with its length and direction in the picture. */
  get nudges() {
    const { site } = required(this.position.items[this.index]);
    const moves = this.game.moves(this.position).filter(({ path = [] }) => path[0] === site && path.length === 2);
    return moves.map((move) => ({
      move,
      way: minus(required(this.picture.sites[move.path?.[1] ?? site]), this.centre),
    }));
  }

  /**
   * Takes the piece toward the point that lies at `offset` from where it started, and returns where it is to be drawn.
   * @param {Point} offset
   */
  follow(offset) {
    for (;;) {
      const rest = minus(plus(this.home, offset), this.centre);
      const tries = this.nudges.map(({ move, way }) => ({ move, way, share: dot(rest, way) / dot(way, way) }));
      const best = minBy(tries, ({ share }) => -share);
      this.leaning = best;
      if (!best || best.share <= 0.55)
        return best ? plus(this.centre, scaled(best.way, clamp(best.share, 0, 1))) : this.centre;
      this.take(best.move);
    }
  }

  /**
   * Makes a move. If that brings the piece back to a place where it has been, the moves since then are dropped.
   * @param {Move} move
   */
  take(move) {
    const position = this.game.after(this.position, move);
    const passed = [this.start, ...this.steps.map((step) => step.position)].findIndex(
      ({ state }) => state === position.state,
    );
    this.steps = passed < 0 ? [...this.steps, { move, position }] : this.steps.slice(0, passed);
  }

  /** The moves that the drag has come to. */
  get moves() {
    const isFlick = this.steps.length === 0 && this.leaning && this.leaning.share > LEAST_SHOVE;
    return isFlick && this.leaning ? [this.leaning.move] : this.steps.map(({ move }) => move);
  }

  /**
   * Returns the move that a tap at `offset` from the piece's middle means: its only one, or the one toward that side.
   * @param {Point} offset
   */
  tapped(offset) {
    return minBy(this.nudges, ({ way }) => -dot(offset, way))?.move;
  }
}
