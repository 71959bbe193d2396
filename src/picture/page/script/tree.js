// The positions that a search has reached. This module runs in the worker: see worker.js.

/**
 * Makes a move. It reads the board that starts at `from` in `bytes`, and writes the next one at `to`.
 * @typedef {(bytes: Uint8Array, from: number, to: number, move: number) => void} Stepper
 */

/** A set of boards, each with the move that first reached it. The boards, or nodes, are numbered as they are added. */
export class SearchTree {
  count = 0;
  /** How many nodes, from the first, have had all their moves made. */
  expanded = 0;

  /**
   * @param {number} size How many bytes a board has.
   * @param {number} capacity
   * @param {number} moveCount
   * @param {Stepper} step
   * @param {(bytes: Uint8Array, at: number) => number[] | undefined} legal The moves of a board, unless it has them all.
   */
  constructor(size, capacity, moveCount, step, legal) {
    const all = Array.from({ length: moveCount }, (_, move) => move);
    this.movesAt = (/** @type {number} */ node) => legal(this.bytes, this.offset(node)) ?? all;
    this.moveCount = moveCount;
    this.step = step;
    this.width = Math.ceil(size / 4);
    // A board is written after the last node, and becomes a node only if it is new.
    this.words = new Int32Array((capacity + 1) * this.width);
    this.bytes = new Uint8Array(this.words.buffer);
    this.parents = new Int32Array(capacity);
    this.moves = new Uint16Array(capacity);
    /** A hash table of the nodes, counted from 1. */
    this.slots = new Int32Array(2 * capacity);
  }

  clear() {
    this.count = this.expanded = 0;
    this.slots.fill(0);
  }

  /**
   * Returns the slot that has, or would have, the board of a node of `tree`.
   * @param {SearchTree} tree
   * @param {number} node
   */
  slotOf({ words: theirs }, node) {
    const { width, words, slots } = this;
    const at = node * width;
    let hash = 0;
    for (let i = 0; i < width; i++) {
      hash = Math.imul(hash ^ (theirs[at + i] ?? 0), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (let slot = (hash >>> 2) % slots.length; ; slot = (slot + 1) % slots.length) {
      const other = ((slots[slot] ?? 0) - 1) * width;
      if (other < 0) return slot;
      let i = 0;
      while (i < width && words[other + i] === theirs[at + i]) i++;
      if (i === width) return slot;
    }
  }

  /**
   * Returns the node that has the same board as a node of `tree`, or -1.
   * @param {SearchTree} tree
   * @param {number} node
   */
  match(tree, node) {
    return (this.slots[this.slotOf(tree, node)] ?? 0) - 1;
  }

  /**
   * Returns the node that has this board, or -1.
   * @param {Uint8Array} board
   */
  find(board) {
    this.bytes.set(board, this.offset(this.count));
    return this.match(this, this.count);
  }

  /** @param {number} node */
  offset(node) {
    return node * this.width * 4;
  }

  /** @param {Uint8Array} board */
  addRoot(board) {
    if (this.find(board) < 0) this.keep(-1, 0);
  }

  /**
   * Writes the board that a move leads to after the last node, and returns its offset in `bytes`.
   * @type {(node: number, move: number) => number}
   */
  write(node, move) {
    const to = this.offset(this.count);
    this.step(this.bytes, this.offset(node), to, move);
    return to;
  }

  /**
   * Adds the board that was written last, unless it is there already.
   * @type {(parent: number, move: number) => void}
   */
  keep(parent, move) {
    const slot = this.slotOf(this, this.count);
    if (this.slots[slot]) return;
    this.parents[this.count] = parent;
    this.moves[this.count] = move;
    this.slots[slot] = ++this.count;
  }

  /**
   * Grows breadth first, until `end` nodes are expanded. It stops early at `limit` nodes, or at 8 times as many moves.
   * @param {number} limit
   */
  grow(limit, end = limit) {
    const most = Math.min(end, (8 * limit) / this.moveCount);
    for (; this.expanded < Math.min(most, this.count); this.expanded++) {
      const moves = this.movesAt(this.expanded);
      if (this.count + moves.length > limit) break;
      for (const move of moves) {
        this.write(this.expanded, move);
        this.keep(this.expanded, move);
      }
    }
  }

  /**
   * Expands the last layer, as a beam search does: it keeps only the `most` new boards with the lowest scores.
   * @param {number} most
   * @param {Float64Array} scores What each value of each byte adds to a board's score, at `256 * index + value`.
   */
  growBest(most, scores) {
    const { bytes, expanded, count } = this;
    const [parents, moves] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (let node = expanded; node < count; node++) {
      for (const move of this.movesAt(node)) parents[moves.push(move) - 1] = node;
    }
    const ranks = Float64Array.from(moves, (move, child) => {
      let score = 0;
      for (let i = 0, at = this.write(parents[child] ?? 0, move); i < scores.length; i += 256) {
        score += scores[i + (bytes[at++] ?? 0)] ?? 0;
      }
      return score * moves.length + child;
    });
    for (const rank of ranks.sort()) {
      if (this.count >= count + most) break;
      const [parent = 0, move = 0] = [parents[rank % moves.length], moves[rank % moves.length]];
      this.write(parent, move);
      this.keep(parent, move);
    }
    this.expanded = count;
  }

  /**
   * Returns the moves between a node and its root, starting at the node.
   * @param {number} node
   */
  trail(node) {
    const moves = [];
    for (let parent; (parent = this.parents[node] ?? -1) >= 0; node = parent) moves.push(this.moves[node] ?? 0);
    return moves;
  }
}
