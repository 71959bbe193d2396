// The page's data, as ../mod.rs and its neighbours write it. A site is a cell, a square or a node, by its number.

type Point = [x: number, y: number];

interface Data {
  files: { name: string; puzzles: PuzzleRecord[] }[];
  /** What puzzles may share. Each of their records names its parts by their places here. */
  parts: (Words | Picture | GameRecord | Answer)[];
}

interface PuzzleRecord {
  name: string;
  title?: string;
  author?: string;
  notes?: string[];
  stamp: number;
  /** For each site, its item's look, counted from 1; or 0. */
  items?: number[];
  steps: string[];
  line?: string[];
  level?: number;
  words: number;
  picture?: number;
  game?: number;
  answer: number;
}

interface Words {
  task: string;
  rules: string;
  unit: string | null;
  notice?: string;
  duel?: boolean;
  /** The first move is the second of its pair. */
  second?: boolean;
}

interface Answer {
  says: string;
  best: string | null;
  proved: boolean;
}

interface Picture {
  size: Point;
  ground: string;
  sites: Point[];
  reach: number;
  names: string[];
  looks: { name: string; svg: string }[];
  goals: string[];
  diagrams: string[];
  solved?: string;
  about: string;
}

/** It has `sends` if it moves many tiles, and a `path` if it moves one piece. */
interface Move {
  name: string;
  sends?: [from: number, to: number][];
  slide?: Point;
  path?: number[];
  takes?: number[];
  crowns?: boolean;
  next?: number;
  cost?: bigint;
}

interface State {
  moves?: Move[];
  reply?: boolean;
  hint?: string;
  solved?: boolean;
  says?: string;
}

/** These sites have these looks, and the sites of each group have one look. */
interface Goal {
  tiles: [site: number, look: number][];
  groups: number[][];
}

/** A goal also counts when it is turned by the permutations `upTo`. */
type TurnsRecord = { type: "turns"; moves: Move[]; goals: Goal[]; upTo: number[][] };
type WalkRecord = {
  type: "walk";
  start: number;
  targets: number[];
  ways: [to: number, cost: string][][];
  directions: boolean;
};
type GameRecord = TurnsRecord | WalkRecord | { type: "queues"; rows: number[][] } | { type: "states"; states: State[] };

// What the script makes of it.

interface Item {
  /** -1 once it has left the board. */
  site: number;
  look: number;
}

interface Position {
  items: Item[];
  state: number;
}

interface Step {
  move: Move;
  position: Position;
  isReply: boolean;
}

/** A puzzle with its parts looked up. */
interface Puzzle {
  record: PuzzleRecord;
  file: string;
  /** Among all, from 0. */
  index: number;
  title: string;
  link: string;
  words: Words;
  answer: Answer;
  picture?: Picture;
  game?: GameRecord;
}
