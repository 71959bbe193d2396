// Finds ways to the goal. This module runs in the worker: see worker.js.

import { meetsGoal } from "./games.js";
import { SearchTree } from "./tree.js";
/** @import { Problem } from "./problems.js" */

/** Searches the positions of one puzzle, and remembers every way that it finds. */
export class WayFinder {
  /**
   * The boards from which a way is known, each with its next move and the number of moves left. That number falls
   * along every way and is never raised, so following the moves cannot lead round in a circle.
   * @type {Map<string, { board: Uint8Array, move: number, left: number }>}
   */
  known = new Map();

  /**
   * @param {Problem} problem
   * @param {number[]} line The stored solution.
   * @param {number} capacity How many positions each end of a search may hold.
   */
  constructor(problem, line, capacity) {
    const { start, moveCount, step, unstep, legal, ends } = problem;
    this.problem = problem;
    this.capacity = capacity;
    /** The search backward from the goals, which is kept from one hint to the next. */
    this.goalSide = new SearchTree(start.length, unstep ? capacity : 1, moveCount, unstep ?? step, (bytes, at) =>
      legal?.(bytes, at, true),
    );
    for (const end of ends) this.goalSide.addRoot(end);
    this.learn(start, line);
  }

  /**
   * Returns the best move that is known after these moves, or else how many of them to take back.
   * @param {number[]} history
   */
  advise(history) {
    const boards = this.boardsAlong(this.problem.start, history).reverse();
    const [board = this.problem.start] = boards;
    // Most hints need only a small search. Where a way is known already, it is all that is tried.
    const isCheapest = this.search(board, this.capacity / 32);
    if (!isCheapest && !this.known.has(board.join())) this.search(board, this.capacity, true);
    const back = boards.findIndex((earlier) => this.known.has(earlier.join()));
    return { move: this.known.get(board.join())?.move, back };
  }

  /**
   * Searches from both ends, and learns the way that it finds. Returns whether that way is proved to be a cheapest.
   * @param {Uint8Array} board
   * @param {number} limit How many positions each end may hold.
   * @param {boolean} [isLast] Whether to settle for any way, if no cheapest one is found.
   */
  search(board, limit, isLast) {
    const { start, moveCount, step, unstep, legal, roots, tests, scores, depth } = this.problem;
    if (unstep) this.goalSide.grow(limit);
    const starts = roots(board);
    // Testing a board against many goals takes as long as making many moves. There is always room for one move.
    limit = Math.floor(limit / (1 + tests.length / 8)) + starts.length * (1 + moveCount);
    const tree = new SearchTree(start.length, starts.length + Math.max(limit, depth), moveCount, step, (bytes, at) =>
      legal?.(bytes, at, false),
    );
    /** Grows the tree layer by layer, until it meets the goal side or stops growing. */
    const meet = (/** @type {(layer: number) => void} */ grow) => {
      tree.clear();
      for (const root of starts) tree.addRoot(root);
      for (let first = 0, layer = 0; first < tree.count; layer++) {
        const way = this.bestWay(tree, first);
        const isWhole = tree.expanded === first;
        if (way) return { way, isWhole };
        first = tree.count;
        grow(layer);
      }
      return undefined;
    };

    const exact = meet(() => tree.grow(limit, tree.count));
    if (exact && (exact.isWhole || isLast)) this.learn(board, exact.way);
    if (exact?.isWhole || !isLast) return exact?.isWhole;

    this.join(board, tree);
    // The beam is as wide as `limit` positions and three times as many moves allow.
    const width = Math.max(1, Math.floor((limit * Math.min(1, 3 / moveCount)) / depth));
    const layers = Math.min(depth, (8 * limit) / moveCount);
    const beam = exact ?? meet((layer) => layer < layers && tree.growBest(width, scores));
    if (beam) this.learn(board, beam.way);
    return false;
  }

  /**
   * Returns the shortest way to a goal through the nodes of `tree` from `first` on, which are all equally deep.
   * @param {SearchTree} tree
   * @param {number} first
   */
  bestWay(tree, first) {
    const { goalSide, problem } = this;
    let [best, nearest] = [-1, Infinity];
    for (let node = first; node < tree.count; node++) {
      if (problem.tests.length > 0 && meetsGoal(problem.tests, (site) => tree.bytes[tree.offset(node) + site])) {
        return tree.trail(node).reverse();
      }
      // The goal side is numbered breadth first, so a lower number is never farther from a goal.
      const met = goalSide.match(tree, node);
      if (met >= 0 && met < nearest) [best, nearest] = [node, met];
    }
    return best < 0 ? undefined : [...tree.trail(best).reverse(), ...goalSide.trail(nearest)];
  }

  /**
   * Learns the best way from `board` that joins a known one within 6 moves. A longer join is likely just to retrace
   * the reader's moves, which one tap does better.
   * @param {Uint8Array} board
   * @param {SearchTree} tree A search from `board`.
   */
  join(board, tree) {
    for (const { board: other, left } of [...this.known.values()]) {
      const node = tree.find(other);
      const way = tree.trail(node).reverse();
      if (node >= 0 && way.length <= 6) this.learn(board, way, left);
    }
  }

  /**
   * @param {Uint8Array} from
   * @param {number[]} way
   * @param {number} beyond How many moves are left at the end of `way`.
   */
  learn(from, way, beyond = 0) {
    const boards = this.boardsAlong(from, way);
    way.forEach((move, count) => {
      const [board, left] = [boards[count] ?? from, way.length - count + beyond];
      if (left < (this.known.get(board.join())?.left ?? Infinity)) this.known.set(board.join(), { board, move, left });
    });
  }

  /**
   * Returns `board`, and the board after each of the moves.
   * @param {Uint8Array} board
   * @param {number[]} moves
   */
  boardsAlong(board, moves) {
    const [size, bytes] = [board.length, new Uint8Array(board.length * (moves.length + 1))];
    bytes.set(board);
    const after = moves.map((move, count) => {
      const to = (count + 1) * size;
      this.problem.step(bytes, to - size, to, move);
      return bytes.subarray(to, to + size);
    });
    return [board, ...after];
  }
}

/**
 * For each node of a graph, lists the nodes that come next on its cheapest ways to a target. Of equally cheap ways
 * only those with the fewest steps count, so that free steps cannot lead round in a circle.
 * @param {(readonly [to: number, cost: bigint])[][]} ways
 * @param {number[]} targets
 */
export function bestSteps(ways, targets) {
  const weigh = (/** @type {bigint} */ cost) => cost * BigInt(ways.length) + 1n;
  /** @type {[from: number, weight: bigint][][]} */
  const arrivals = ways.map(() => []);
  ways.forEach((steps, from) => steps.forEach(([to, cost]) => arrivals[to]?.push([from, weigh(cost)])));
  const distances = new Map(targets.map((target) => [target, 0n]));
  /** @type {number[][]} */
  const best = ways.map(() => []);
  // This is the Bellman-Ford algorithm. The Map is its queue, whose iterator also visits what is added during the loop.
  const queue = new Map(distances);
  for (const [node, beyond] of queue) {
    queue.delete(node);
    for (const [from, weight] of arrivals[node] ?? []) {
      const [distance, old] = [beyond + weight, distances.get(from)];
      if (distance === old) best[from]?.push(node);
      if (old !== undefined && distance >= old) continue;
      best[from] = [node];
      distances.set(from, distance);
      queue.set(from, distance);
    }
  }
  return best;
}
