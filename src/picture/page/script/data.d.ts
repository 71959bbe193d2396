// The page's data, as ../mod.rs and its neighbours write it. A site is a cell, a square or a node, given by its
// number. An item is a tile or a piece, and its look is how it is drawn. ../record.rs and ../stage.rs explain the
// fields.

type Point = [x: number, y: number];

/** For each key, its forms: the value for which each is meant, and its text. */
type Phrases = Record<string, [value: string, text: string][]>;

interface Data {
  phrases: Phrases;
  /** A file's `title` and `notes` are what its author says to its readers. */
  files: { name: string; title?: string; notes?: string[]; puzzles: Columns }[];
  /** The pieces that puzzles may share. A puzzle's record refers to its parts by their indices here. */
  parts: (Words | Picture | GameRecord | Answer)[];
}

interface PuzzleRecord {
  name: string;
  title?: string;
  author?: string;
  notes?: string[];
  stamp: number;
  /** For each site, the look of the item that starts there, counted from 1; or 0 if it is empty. */
  items?: number[];
  steps: string[];
  line?: string[];
  level?: number;
  words: number;
  picture?: number;
  game?: number;
  answer: number;
}

/** A record as it is stored, with a character for each item. */
type StoredRecord = Omit<PuzzleRecord, "items"> & { items: string };
/** A file's records, as a list for each field. A list has `null` for each record that lacks the field. */
type Columns = { [Field in keyof StoredRecord]?: (StoredRecord[Field] | null)[] };

interface Words {
  task: string;
  rules: string;
  unit: string | null;
  notice?: string;
  /** The task asks whether there is a solution. */
  asks?: boolean;
  duel?: boolean;
  /** The side to move is the one that moves second, so the first move is numbered `1…`. */
  second?: boolean;
}

interface Answer {
  says: string;
  best: string | null;
  proved: boolean;
  /** The puzzle is proved to have no solution. */
  refuted?: boolean;
  /** The page is an exercise, and offers no hint and no solution. */
  withheld?: boolean;
}

interface Picture {
  size: Point;
  /**
   * What lies under the items. In it, `data-track` marks a track with the indices of the moves that run on it, and
   * `data-piece` marks the outline of a piece with one of its sites.
   */
  ground: string;
  /** What lies over the items: the handles, each with the index of its move in `data-move`. */
  handles?: string;
  sites: Point[];
  /** How far from a site's centre its tile reaches; and how far sideways, if the tile is wider than it is high. */
  reach: number;
  wide?: number;
  /** How many sites each row has as the author wrote it, if the picture does not show them in rows. */
  rows?: number[];
  names: string[];
  /** The first element of a tile's look is its body, and the rest is its label. Both are centred on the origin. */
  looks: { name: string; svg: string }[];
  goals: string[];
  diagrams: string[];
  solved?: string;
  about: string;
}

/** A move has `sends` if it permutes tiles, and a `path` if it moves one piece. */
interface Move {
  name: string;
  sends?: [from: number, to: number][];
  /** For each of `sends`, the angle in degrees of the clockwise arc that the tile travels. 0 is a straight line. */
  bends?: number[];
  /** The step by which the move slides its lines. A tile that is sent the other way wraps round its line's ends. */
  slide?: Point;
  /** The tiles turn as one about this point, clockwise. Their bodies and their pieces' outlines turn with them. */
  spin?: [x: number, y: number, degrees: number];
  /** This move is a power: it equals `times` repetitions of the move whose index is `move`. */
  repeats?: [move: number, times: number];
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

/** A goal is met when each site in `tiles` has its look, and the sites within each group all have the same look. */
interface Goal {
  tiles: [site: number, look: number][];
  groups: number[][];
}

/** A goal also counts when it is permuted by any sequence of the permutations `upTo`. */
type TurnsRecord = { type: "turns"; moves: Move[]; goals: Goal[]; upTo: number[][] };
type WalkRecord = {
  type: "walk";
  start: number;
  targets: number[];
  ways: [to: number, cost: string][][];
  directions: boolean;
  /** Whether the maze allows diagonal steps. */
  diagonals?: boolean;
};
/** A piece's site is that of its first square, and `offsets` lead from there to all its squares. */
type SlidingPiece = { name: string; offsets: number[]; directions: string; goal?: number };
type TrayRecord = {
  type: "slides";
  width: number;
  height: number;
  walls: number[];
  pieces: SlidingPiece[];
  metric: "steps" | "slides" | "routes";
};
type GameRecord =
  TurnsRecord | WalkRecord | TrayRecord | { type: "queues"; rows: number[][] } | { type: "states"; states: State[] };

// The types that the script builds from the data.

interface Item {
  /** The item's site, or -1 once it has left the board. */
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
  /** The puzzle's index among those of all files, from 0. */
  index: number;
  title: string;
  link: string;
  words: Words;
  answer: Answer;
  picture?: Picture;
  game?: GameRecord;
}
