// A line of play: the reader's own, or the solution.

import { required } from "./dom.js";
import { ONE } from "./games.js";
/** @import { Game } from "./games.js" */

export class Attempt {
  /**
   * The steps so far. The array is replaced and never changed, so that an earlier one can be put back.
   * @type {readonly Step[]}
   */
  steps = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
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
      const before = steps.at(-1)?.position ?? game.start;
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

  /** @param {Move} move */
  make(move) {
    const chain = this.chainWith(move);
    if (chain) this.steps = this.steps.slice(0, -1);
    const position = this.game.after(this.position, chain ?? move);
    const passed = this.game.retraces ? this.countAt(position.state) : -1;
    const step = { move: chain ?? move, position, isReply: false };
    this.steps = passed < 0 ? [...this.steps, step] : this.steps.slice(0, passed);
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
   * Finds the single move whose path is that of the last move followed by this one, as in a chain of jumps.
   * @param {Move} move
   */
  chainWith({ path = [] }) {
    const last = this.steps.at(-1);
    if (!last?.move.path || last.isReply) return undefined;
    const whole = [...last.move.path, ...path.slice(1)].join();
    return this.game.moves(this.after(this.steps.length - 1)).find((other) => other.path?.join() === whole);
  }

  /** Plays the defence's moves until it is the reader's turn or play is over. */
  addReplies() {
    while (this.state.reply) {
      const move = required(this.moves[0]);
      this.steps = [...this.steps, { move, position: this.game.after(this.position, move), isReply: true }];
    }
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
   * Finds the latest position of the attempt in which a good move is known. Returns the move's name, and how many of
   * the reader's moves must be taken back first.
   * @param {Attempt} solution
   */
  hint(solution) {
    const known = new Map(solution.steps.map(({ move }, count) => [this.game.key(solution.after(count)), move.name]));
    for (let count = this.steps.length, back = 0; count >= 0; count--) {
      const position = this.after(count);
      const { reply, hint = known.get(this.game.key(position)) } = this.game.at(position);
      if (hint !== undefined && !reply) return { name: hint, back };
      if (this.steps[count - 1]?.isReply === false) back++;
    }
    return undefined;
  }
}
