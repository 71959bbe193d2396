// Plays the five sorts of game that puz writes. Except for pieces that slide, puz lists every move and every goal.

import { last, required } from "./dom.js";
import { slidePaths } from "./slides.js";

/** A cost of 1. Costs are whole millionths, so that they add up exactly. */
export const ONE = 1000000n;

/**
 * Reads a decimal cost, such as "0.3", as millionths.
 * @param {string} digits
 */
export function parseCost(digits) {
  const [whole = "", fraction = ""] = digits.split(".");
  return BigInt(whole + fraction.padEnd(6, "0"));
}

/**
 * @param {Position} position
 * @param {(item: Item) => number} siteOf
 * @returns {Position}
 */
function moved(position, siteOf) {
  return { ...position, items: position.items.map((item) => ({ ...item, site: siteOf(item) })) };
}

/**
 * Returns the sites whose items leave the board between two positions.
 * @param {Position} before
 * @param {Position} after
 */
export function takenSites(before, after) {
  return before.items.filter(({ site }, index) => site >= 0 && after.items[index]?.site === -1).map(({ site }) => site);
}

/**
 * Whether a board meets one of the goals. This function also runs in the worker: see worker.js.
 * @param {Goal[]} goals
 * @param {(site: number) => number | undefined} lookAt
 */
export function meetsGoal(goals, lookAt) {
  return goals.some(
    ({ tiles, groups }) =>
      tiles.every(([site, look]) => lookAt(site) === look) &&
      groups.every((group) => group.every((site) => lookAt(site) === lookAt(group[0] ?? site))),
  );
}

/** The base of the five sorts of game. By itself it has no moves, and stands for a puzzle that cannot be played. */
export class Game {
  /** Whether the moves are the same in every position. */
  hasFixedMoves = false;
  /** Whether a move back to an earlier state takes back all the moves since then, as on a route. */
  retraces = false;
  /** Whether moves are chosen as up, down, left and right, as in a maze. */
  hasDirections = false;

  /** @param {number[]} looks For each site, the look of the item that starts there, or 0 if it is empty. */
  constructor(looks) {
    /** @type {Position} */
    this.start = { items: looks.map((look, site) => ({ site, look })).filter(({ look }) => look > 0), state: 0 };
  }

  /**
   * Returns the moves of a position, and whether it is solved.
   * @type {(position: Position) => State}
   */
  at() {
    return {};
  }

  /** @param {Position} position */
  moves(position) {
    return this.at(position).moves ?? [];
  }

  /** @type {(position: Position, move: Move) => Position} */
  after(position, { path = [], takes = [], crowns = false, next = 0 }) {
    const items = position.items.map(({ site, look }) => {
      if (site === path[0]) return { site: required(last(path)), look: look + Number(crowns) };
      return { site: takes.includes(site) ? -1 : site, look };
    });
    return { items, state: next };
  }

  /**
   * Returns the moves that stand for `earlier`, which was made in `before`, and `later` together, if they are fewer: a
   * chain of jumps that has the paths of both.
   * @type {(before: Position, earlier: Move, later: Move) => Move[] | undefined}
   */
  joined(before, { path: first = [] }, { path = [] }) {
    const whole = [...first, ...path.slice(1)].join();
    const chain = this.moves(before).find((other) => other.path?.join() === whole);
    return chain && [chain];
  }
}

/**
 * Returns the goals and all their images under the group that the permutations `upTo` generate.
 * @param {TurnsRecord} record
 */
function allGoals({ goals, upTo }) {
  const keyOf = (/** @type {Goal} */ { tiles, groups }) =>
    JSON.stringify([tiles.map(String).sort(), groups.map((group) => group.map(String).sort()).sort()]);
  const all = new Map(goals.map((goal) => [keyOf(goal), goal]));
  // A Map's iterator also visits the goals that are added during the loop.
  for (const { tiles, groups } of all.values()) {
    for (const sends of upTo) {
      /** @type {Goal} */
      const turned = {
        tiles: tiles.map(([site, look]) => [required(sends[site]), look]),
        groups: groups.map((group) => group.map((site) => required(sends[site]))),
      };
      all.set(keyOf(turned), turned);
    }
  }
  return [...all.values()];
}

/** A rotation puzzle: each move permutes the sites. */
class Turns extends Game {
  hasFixedMoves = true;

  /**
   * @param {number[]} looks
   * @param {TurnsRecord} record
   */
  constructor(looks, record) {
    super(looks);
    this.record = record;
    this.goals = allGoals(record);
  }

  /** @param {Position} position */
  at({ items }) {
    const looks = new Map(items.map(({ site, look }) => [site, look]));
    return { moves: this.record.moves, solved: meetsGoal(this.goals, (site) => looks.get(site)) };
  }

  /** @type {Game["after"]} */
  after(position, move) {
    const sends = new Map(move.sends);
    return moved(position, ({ site }) => sends.get(site) ?? site);
  }
}

/**
 * A sequence puzzle: each row is a queue, and a move takes its letter from the front of every row that starts with
 * it.
 */
class Queues extends Game {
  hasFixedMoves = true;

  /**
   * @param {number[]} looks
   * @param {number[][]} rows
   * @param {Picture} picture
   */
  constructor(looks, rows, picture) {
    super(looks);
    this.names = picture.looks.map(({ name }) => name);
    this.fronts = new Map(rows.flatMap((row) => row.map((site) => [site, required(row[0])])));
  }

  /** @param {Position} position */
  at({ items }) {
    return { moves: this.names.map((name) => ({ name })), solved: items.every(({ site }) => site < 0) };
  }

  /** @type {Game["after"]} */
  after(position, move) {
    const taken = position.items.filter(({ look }) => this.names[look - 1] === move.name).map(({ site }) => site);
    return moved(position, ({ site }) => {
      const front = this.fronts.get(site);
      if (front === undefined || !taken.includes(front)) return site;
      return site === front ? -1 : site - 1;
    });
  }
}

/** A crossing or a draughts puzzle: every position is listed with its moves. */
class States extends Game {
  /**
   * @param {number[]} looks
   * @param {State[]} states
   */
  constructor(looks, states) {
    super(looks);
    this.states = states;
  }

  /** @param {Position} position */
  at({ state }) {
    return required(this.states[state]);
  }
}

/** Pieces that slide in a tray. An item's site is that of the piece's first square. */
export class Slides extends Game {
  /**
   * The number of each position that has been met, by its sites, and the moves of the last one that was asked about.
   * @type {Map<string, number>}
   */
  numbers = new Map();
  /** @type {{ position: Position, state: State } | undefined} */
  latest;

  /**
   * @param {number[]} looks
   * @param {TrayRecord} tray
   * @param {Picture} picture
   */
  constructor(looks, tray, picture) {
    super(looks);
    this.tray = tray;
    /** The piece of each item. */
    this.pieces = this.start.items.map(({ look }) =>
      required(tray.pieces.find(({ name }) => name === picture.looks[look - 1]?.name)),
    );
    this.start = this.numbered(this.start.items);
  }

  /** @param {Item[]} items */
  numbered(items) {
    const key = items.map(({ site }) => site).join();
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size);
    return { items, state: required(this.numbers.get(key)) };
  }

  /**
   * Returns the squares that each item covers.
   * @param {Position} position
   */
  squares({ items }) {
    return items.map(({ site }, index) => required(this.pieces[index]).offsets.map((offset) => site + offset));
  }

  /** @param {Position} position */
  at(position) {
    if (this.latest?.position === position) return this.latest.state;
    const covered = new Set([...this.tray.walls, ...this.squares(position).flat()]);
    const placed = position.items.map(({ site }, index) => ({ site, piece: required(this.pieces[index]) }));
    const moves = placed.flatMap(({ site, piece }) =>
      slidePaths(this.tray, piece, site, (square) => !covered.has(square)).map(({ letters, path }) => ({
        name: `${piece.name}-${letters}`,
        path,
      })),
    );
    moves.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    this.latest = {
      position,
      state: { moves, solved: placed.every(({ site, piece }) => (piece.goal ?? site) === site) },
    };
    return this.latest.state;
  }

  /** @type {Game["after"]} */
  after(position, move) {
    return this.numbered(super.after(position, move).items);
  }

  /**
   * Where a move may be longer than a square, two moves of one piece count as the one that does the same, or as none.
   * @type {Game["joined"]}
   */
  joined(before, { path: first = [] }, { path = [] }) {
    if (this.tray.metric === "steps" || last(first) !== path[0]) return undefined;
    if (first[0] === last(path)) return [];
    const whole = this.moves(before).find(
      ({ path: other = [] }) => other[0] === first[0] && last(other) === last(path),
    );
    return whole && [whole];
  }
}

/** A route through a graph or a maze. The only item is the walker, and the state is the walker's site. */
class Walk extends Game {
  retraces = true;

  /**
   * @param {WalkRecord} record
   * @param {Picture} picture
   */
  constructor(record, picture) {
    super([]);
    this.start = { items: [{ site: record.start, look: 0 }], state: record.start };
    this.record = record;
    this.names = picture.names;
    this.hasDirections = record.directions;
  }

  /** @param {Position} position */
  at({ state }) {
    const moves = required(this.record.ways[state]).map(([next, cost]) => {
      return { name: required(this.names[next]), path: [state, next], next, cost: parseCost(cost) };
    });
    return { moves, solved: this.record.targets.includes(state) };
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {Game}
 */
export function gameOf({ record: { items = [] }, game, picture }) {
  switch (game?.type) {
    case "turns":
      return new Turns(items, game);
    case "queues":
      return new Queues(items, game.rows, required(picture));
    case "slides":
      return new Slides(items, game, required(picture));
    case "states":
      return new States(items, game.states);
    case "walk":
      return new Walk(game, required(picture));
    default:
      return new Game(items);
  }
}
