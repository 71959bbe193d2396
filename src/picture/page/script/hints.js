// Finds a good move from where the reader is.

import { slideNumber } from "./slides.js";
import { HintWorker } from "./worker.js";
/** @import { Attempt } from "./attempt.js" */
/** @import { Game } from "./games.js" */
/** @import { SearchTask } from "./worker.js" */

/**
 * A move of the present position, or how many of the reader's moves to take back first.
 * @typedef {{ move: Move } | { back: number }} Hint
 */

/** How many steps back along a route are hinted one by one. More are taken back at once. */
const MAX_RETRACED = 3;

const hintWorker = new HintWorker();

export class Hinter {
  /** Identifies the latest question, which is the only one that is answered. */
  ticket = 0;
  /** @type {SearchTask | undefined} */
  task;
  /**
   * For each state of a route or a crossing, the states that come next on its cheapest ways.
   * @type {number[][] | undefined}
   */
  best;

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game
   * @param {Attempt} solution
   */
  constructor(puzzle, game, solution) {
    this.puzzle = puzzle;
    this.game = game;
    this.solution = solution;
  }

  /**
   * Resolves to undefined if no way is known from any position of the attempt. Never resolves if it is cancelled, or
   * if another hint is asked for first.
   * @param {Attempt} attempt
   * @returns {Promise<Hint | undefined>}
   */
  async find(attempt) {
    const ticket = ++this.ticket;
    const hint = await this.choose(attempt);
    return ticket === this.ticket ? hint : new Promise(() => {});
  }

  cancel() {
    this.ticket++;
  }

  /** @param {Attempt} attempt */
  choose(attempt) {
    const { game, words, answer } = this.puzzle;
    if (words.duel) return this.inDuel(attempt);
    if (!game || answer.refuted) return undefined;
    this.task ??= this.taskOf(game);
    return "ways" in this.task ? this.inGraph(attempt, this.task) : this.onBoard(attempt, this.task);
  }

  /**
   * Draughts is not searched. Its good moves are the solution's, and those that are stored beside it.
   * @param {Attempt} attempt
   * @returns {Hint | undefined}
   */
  inDuel(attempt) {
    const { game, solution } = this;
    const line = new Map(solution.steps.map(({ move }, count) => [solution.after(count).state, move.name]));
    for (let count = attempt.steps.length, back = 0; count >= 0; count--) {
      const position = attempt.after(count);
      const { reply, moves = [], hint = line.get(position.state) } = game.at(position);
      const move = moves.find(({ name }) => name === hint);
      if (move && !reply) return back > 0 ? { back } : { move };
      if (attempt.steps[count - 1]?.isReply === false) back++;
    }
    return undefined;
  }

  /**
   * @param {Attempt} attempt
   * @param {SearchTask} task
   * @returns {Promise<Hint | undefined>}
   */
  async inGraph(attempt, task) {
    const best = (this.best ??= /** @type {number[][] | undefined} */ (await this.ask(task, []))) ?? [];
    const route = [this.game.start, ...attempt.steps.map(({ position }) => position)].map(({ state }) => state);
    const nextAt = (/** @type {number} */ count) => best[route[count] ?? 0] ?? [];
    // Finds where a cheapest way leaves the route, after going back along it or out of a dead end.
    let count = attempt.steps.length;
    while (count >= 0) {
      const passed = nextAt(count).map((next) => (this.game.retraces ? route.lastIndexOf(next, count) : -1));
      if (passed.includes(-1)) break;
      count = Math.min(count - 1, ...passed);
    }
    if (count < 0) return undefined;
    const back = attempt.steps.length - count;
    const moves = attempt.moves.filter(({ next = 0 }) => nextAt(attempt.steps.length).includes(next));
    // A jump that continues the last one costs nothing.
    const move = moves.find((other) => attempt.chainWith(other)) ?? moves.find(({ next = 0 }) => !route.includes(next));
    return moves[0] && back <= MAX_RETRACED ? { move: move ?? moves[0] } : { back };
  }

  /**
   * @param {Attempt} attempt
   * @param {SearchTask} task
   * @returns {Promise<Hint | undefined>}
   */
  async onBoard(attempt, task) {
    const advice = await this.ask(task, this.numbersOf(attempt));
    const { move: number = -1, back = -1 } = /** @type {{ move?: number, back?: number }} */ (advice ?? {});
    const move = attempt.moves.find((other) => this.numberOf(other) === number);
    return move ? { move } : back > 0 ? { back } : undefined;
  }

  /** @type {(task: SearchTask, history: number[]) => Promise<unknown>} */
  ask(task, history) {
    const { ticket } = this;
    return hintWorker.ask(task, history, () => ticket === this.ticket);
  }

  /**
   * Returns the number by which the search knows a move: a slide has one for its sites, and any other move its index.
   * @param {Move} move
   */
  numberOf({ name, path }) {
    return path ? slideNumber(path) : this.game.moves(this.game.start).findIndex((other) => other.name === name);
  }

  /** @param {Attempt} attempt */
  numbersOf({ steps }) {
    return steps.map(({ move }) => this.numberOf(move));
  }

  /**
   * @param {GameRecord} record
   * @returns {SearchTask}
   */
  taskOf(record) {
    if (record.type === "walk") return record;
    if (record.type === "states") {
      const ways = record.states.map(({ moves = [] }) =>
        moves.map(({ next = 0 }) => /** @type {[number, string]} */ ([next, "1"])),
      );
      return { ways, targets: record.states.flatMap(({ solved }, state) => (solved ? [state] : [])) };
    }
    const { items: looks = [] } = this.puzzle.record;
    const [moves, line] = [this.game.moves(this.game.start), this.numbersOf(this.solution)];
    if (record.type === "slides") {
      const siteOf = (/** @type {string} */ name) =>
        looks.findIndex((look) => this.puzzle.picture?.looks[look - 1]?.name === name);
      return { tray: record, sites: record.pieces.map(({ name }) => siteOf(name)), line };
    }
    const { goals = [] } = /** @type {{ goals?: Goal[] }} */ (this.game);
    if (record.type === "turns") return { looks, moves, goals, line };
    // A sequence has a move for each look, in their order.
    const rows = record.rows.map((row) => row.map((site) => (looks[site] ?? 0) - 1));
    return { rows, moveCount: moves.length, line };
  }
}
