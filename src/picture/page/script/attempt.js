// A line of play: the reader's own, or the solution.

import { last, required } from "./dom.js";
import { ONE } from "./games.js";
import { Powers } from "./powers.js";
/** @import { Game } from "./games.js" */

export class Attempt {
  /**
   * The steps so far. The array is replaced and never changed, so that an earlier one can be put back.
   * @type {readonly Step[]}
   */
  steps = [];
  /**
   * The lines that `rewind` has cut short, latest first, each with the number of steps that it left.
   * @type {{ steps: readonly Step[], count: number }[]}
   */
  rewinds = [];
  /**
   * For each state in which the defence has left its first move, the index of the one that it now plays.
   * @type {Map<number, number>}
   */
  defences = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.powers = new Powers(game.hasFixedMoves ? game.moves(game.start) : []);
    this.addReplies();
  }

  /**
   * Plays the moves with these names from the start, skipping any that is not legal.
   * @param {Game} game
   * @param {string[]} names
   */
  static ofLine(game, names) {
    /** @type {Step[]} */
    const steps = [];
    for (const name of names) {
      const before = last(steps)?.position ?? game.start;
      const move = game.moves(before).find((other) => other.name === name);
      if (move) steps.push({ move, position: game.after(before, move), isReply: game.at(before).reply ?? false });
    }
    return Object.assign(new Attempt(game), { steps });
  }

  /**
   * Returns the position after the first `count` steps.
   * @param {number} count
   */
  after(count) {
    return this.steps[count - 1]?.position ?? this.game.start;
  }

  get position() {
    return this.after(this.steps.length);
  }

  get state() {
    return this.game.at(this.position);
  }

  /** The moves that the reader may make now. */
  get moves() {
    const { solved, moves = [] } = this.state;
    return solved ? [] : moves;
  }

  /** The reader's steps, without the defence's replies. */
  get own() {
    return this.steps.filter((step) => !step.isReply);
  }

  get cost() {
    return this.own.reduce((sum, { move }) => sum + (move.cost ?? ONE), 0n);
  }

  /**
   * Makes a move. If one move does the same as the last move and this one, it takes their place. A move to a place that
   * a route has passed rewinds the route to there.
   * @param {Move} move
   */
  make(move) {
    const merged = this.chainWith(move) ?? this.powers.merged(last(this.steps)?.move, move);
    if (merged) {
      this.steps = this.steps.slice(0, -1);
      merged.forEach((whole) => this.make(whole));
      return;
    }
    const position = this.game.after(this.position, move);
    const passed = this.game.retraces ? this.countAt(position.state) : -1;
    if (passed < 0) this.steps = [...this.steps, { move, position, isReply: false }];
    else if (passed < this.steps.length) this.rewind(this.steps.length - passed);
    this.addReplies();
  }

  /**
   * Returns the number of steps after which the attempt was first in this state, or -1 if it never was.
   * @param {number} state
   */
  countAt(state) {
    return [this.game.start, ...this.steps.map((step) => step.position)].findIndex((at) => at.state === state);
  }

  /**
   * Returns the moves that take the place of the last one and this one, if the game joins the two.
   * @param {Move} move
   */
  chainWith(move) {
    const step = last(this.steps);
    if (!step?.move.path || step.isReply) return undefined;
    return this.game.joined(this.after(this.steps.length - 1), step.move, move);
  }

  /** Plays the defence's moves until it is the reader's turn or play is over. */
  addReplies() {
    while (this.state.reply) {
      const move = required(this.moves[this.defences.get(this.position.state) ?? 0]);
      this.steps = [...this.steps, { move, position: this.game.after(this.position, move), isReply: true }];
    }
  }

  /** How many steps come before the last reply that the author's variations have another to follow, or -1 if none do. */
  get lastFork() {
    const hasAnother = this.steps.map(({ move, isReply }, count) => {
      return isReply && move !== last(this.game.moves(this.after(count)));
    });
    return hasAnother.lastIndexOf(true);
  }

  /**
   * Takes back all but the first `count` steps, and has the defence reply there with the move at `index`.
   * @param {number} count
   * @param {number} index
   */
  defendWith(count, index) {
    this.defences.set(this.after(count).state, index);
    this.steps = this.steps.slice(0, count);
    this.addReplies();
  }

  /** Goes back to the last fork, where the defence now plays the next of the author's variations. */
  defendAnotherWay() {
    const count = this.lastFork;
    const played = required(this.steps[count]).move;
    this.defendWith(count, this.game.moves(this.after(count)).indexOf(played) + 1);
  }

  /**
   * Takes back the reader's last `count` moves, each with its replies.
   * @param {number} count
   */
  takeBack(count) {
    const first = this.own.slice(-count)[0];
    if (first) this.steps = this.steps.slice(0, this.steps.indexOf(first));
  }

  /**
   * Takes back the reader's last `count` moves in a way that `undo` can reverse.
   * @param {number} count
   */
  rewind(count) {
    const { steps } = this;
    this.takeBack(count);
    if (this.steps !== steps) this.rewinds.unshift({ steps, count: this.steps.length });
  }

  /** The rewind that has led to the present position, if one has. */
  get lastRewind() {
    const now = this.steps;
    return this.rewinds.find(({ steps, count }) => count === now.length && steps[count - 1] === last(now));
  }

  /** Reverses the last rewind if no move has followed it, and otherwise takes back a move. */
  undo() {
    const { lastRewind } = this;
    if (!lastRewind) return this.takeBack(1);
    this.steps = lastRewind.steps;
    this.rewinds = this.rewinds.filter((other) => other !== lastRewind);
  }
}
