// Reads the four sorts of move list. None knows a puzzle's rules: puz lists every move and every goal.

/* global sure */
/* exported ONE, parseCost, gameOf */

/** A cost of 1. Costs are whole millionths, so that they add up exactly. */
const ONE = 1000000n;

/** @param {string} digits */
function parseCost(digits) {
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

/** One that has no moves, and that the others extend. */
class Game {
  /** Its moves are the same in every position. */
  hasFixedMoves = false;
  /** A move to a state that was passed before takes back all since. */
  retraces = false;
  /** Its moves go up, down, left and right. */
  hasDirections = false;

  /** @param {number[]} looks For each site. */
  constructor(looks) {
    /** @type {Position} */
    this.start = { items: looks.map((look, site) => ({ site, look })).filter(({ look }) => look > 0), state: 0 };
  }

  /** @type {(position: Position) => State} */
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
      if (site === path[0]) return { site: sure(path.at(-1)), look: look + Number(crowns) };
      return { site: takes.includes(site) ? -1 : site, look };
    });
    return { items, state: next };
  }

  /**
   * The same for two positions that differ only by swaps of like tiles.
   * @param {Position} position
   */
  key({ items, state }) {
    return `${String(state)} ${items
      .map(({ site, look }) => site * 256 + look)
      .sort()
      .join()}`;
  }
}

/**
 * The goals, and all that the permutations `upTo` make of them.
 * @param {TurnsRecord} record
 */
function allGoals({ goals, upTo }) {
  const keyOf = (/** @type {Goal} */ { tiles, groups }) =>
    JSON.stringify([tiles.map(String).sort(), groups.map((group) => group.map(String).sort()).sort()]);
  const all = new Map(goals.map((goal) => [keyOf(goal), goal]));
  // The loop also comes to the goals that it adds.
  for (const { tiles, groups } of all.values()) {
    for (const sends of upTo) {
      /** @type {Goal} */
      const turned = {
        tiles: tiles.map(([site, look]) => [sure(sends[site]), look]),
        groups: groups.map((group) => group.map((site) => sure(sends[site]))),
      };
      all.set(keyOf(turned), turned);
    }
  }
  return [...all.values()];
}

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
    const solved = this.goals.some(
      ({ tiles, groups }) =>
        tiles.every(([site, look]) => looks.get(site) === look) &&
        groups.every((group) => new Set(group.map((site) => looks.get(site))).size === 1),
    );
    return { moves: this.record.moves, solved };
  }

  /** @type {Game["after"]} */
  after(position, move) {
    const sends = new Map(move.sends);
    return moved(position, ({ site }) => sends.get(site) ?? site);
  }
}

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
    this.fronts = new Map(rows.flatMap((row) => row.map((site) => [site, sure(row[0])])));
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
    return sure(this.states[state]);
  }
}

/** Its one item is the walker, and its state the walker's site. */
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
    const moves = sure(this.record.ways[state]).map(([next, cost]) => {
      return { name: sure(this.names[next]), path: [state, next], next, cost: parseCost(cost) };
    });
    return { moves, solved: this.record.targets.includes(state) };
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {Game}
 */
function gameOf({ record: { items = [] }, game, picture }) {
  switch (game?.type) {
    case "turns":
      return new Turns(items, game);
    case "queues":
      return new Queues(items, game.rows, sure(picture));
    case "states":
      return new States(items, game.states);
    case "walk":
      return new Walk(game, sure(picture));
    default:
      return new Game(items);
  }
}
