// Finds the move that taps on squares mean: a piece, and then where it goes, at once or hop by hop.

import { last } from "./dom.js";
import { say } from "./phrases.js";

/** @type {(move: Move, trail: number[]) => boolean} */
const follows = ({ path = [] }, trail) => trail.every((site, place) => path[place] === site);

export class Picker {
  /**
   * The chosen piece's square, followed by the squares of its hops so far.
   * @type {number[]}
   */
  trail = [];

  /** @param {Move[]} moves */
  constructor(moves) {
    this.moves = moves.filter((move) => move.path);
    const origins = new Set(this.moves.flatMap(({ path = [] }) => path.slice(0, 1)));
    if (origins.size === 1) this.trail = [...origins];
  }

  /** The squares to which the chosen piece can go next. */
  get open() {
    const { trail } = this;
    const onward = trail.length > 0 ? this.moves.filter((move) => follows(move, trail)) : [];
    return onward.flatMap(({ path = [] }) => path.slice(trail.length, trail.length + 1));
  }

  /**
   * Handles a tap on `site`. Returns the move if it is now complete, a message if the tap is refused, and otherwise
   * `undefined`.
   * @param {number} site
   * @param {boolean} isOccupied
   * @returns {Move | string | undefined}
   */
  pick(site, isOccupied) {
    // A capture may end where it began, but a tap on the chosen piece must not make it.
    if (site === last(this.trail)) return undefined;
    const trail = [...this.trail, site];
    if (this.open.includes(site)) {
      this.trail = trail;
      return this.moves.find((move) => move.path?.length === trail.length && follows(move, trail));
    }
    const arriving = this.moves.filter((move) => follows(move, this.trail) && last(move.path ?? []) === site);
    const passing =
      this.trail.length > 0 ? arriving : [...arriving, ...this.moves.filter(({ path }) => path?.[1] === site)];
    const [origin, ...others] = new Set(passing.map(({ path }) => path?.[0]));
    if (others.length > 0) return say("play-which-piece");
    if (origin !== undefined && this.trail.length === 0) {
      this.trail = [origin];
      return this.pick(site, isOccupied);
    }
    if (new Set(arriving.map(({ next }) => next)).size > 1) return say("play-which-way");
    if (arriving.length > 0) return arriving[0];
    if (this.moves.some(({ path }) => path?.[0] === site)) {
      this.trail = [site];
      return undefined;
    }
    const rule = this.moves.every(({ takes }) => takes) ? ` ${say("play-must-capture")}` : "";
    return say(isOccupied ? "play-cannot-move" : "play-no-such-move") + rule;
  }
}
