// The work that is done on request, apart from the language server: what the command's subcommands do.

import type { Settings } from "./protocol.js";

/** The text of a file that a task is about, and those of the files that it may use. The keys of `texts` are URIs. */
export interface Input {
  uri: string;
  texts: Record<string, string>;
  settings: Settings;
}

/** What generated puzzles are sorted by. The default is their cost. */
export type Sort = "cost" | "difficulty";

/** A plain search, by the values of the command's `--algorithm`, `--estimate` and `--weight`. */
export interface Search {
  algorithm: string;
  estimate?: string;
  weight?: string;
}

export type Task =
  /** Makes the text of a new `.puz` file. `cost` is written as for `puz generate`: "5", "6..9" or "1..max". */
  | {
      type: "generate";
      input: Input;
      from: { puzzle: string } | { layout: string };
      number: number;
      cost?: string;
      /** A range such as "4..7.5", "4.." or "..7.5". */
      difficulty?: string;
      /** How many nodes a search must take, as a range such as "8..12". */
      workload?: { search: Search; nodes: string };
      sort?: Sort;
      unique: boolean;
      distinct: boolean;
      seed: number;
    }
  /** Makes one "survey" record in JSON, as `puz explore --format json` does. */
  | { type: "explore"; input: Input; from: { puzzle: string } | { layout: string }; count: boolean }
  /** Makes a line with a "run" record in JSON for each search, as `puz compare --format json` does. */
  | { type: "compare"; input: Input; puzzle: string }
  /** Makes a list in JSON with a recording of each search. */
  | { type: "record"; input: Input; puzzle: string; searches: Search[] }
  /** Solves all the puzzles of a file, and makes a document of them. A page or booklet of `exercises` has no solutions. */
  | { type: "export"; input: Input; format: "page" | "booklet" | "json" | "pdn"; title: string; exercises?: boolean }
  /** Decodes a file that the author has opened, and converts it to the text of a `.puz` file if it is not one. */
  | {
      type: "import";
      format: "puz" | "pdn" | "ksolve" | "rush-hour" | "grid" | "edges";
      file: Upload;
      /** A label of the Encoding Standard, such as "windows-1252". The default is UTF-8. */
      encoding?: string;
      /** For PDN, the game of the records that do not name theirs, such as "english". */
      rules?: string;
      /** For PDN, whether wins become studies, whose lines need not be the quickest. */
      study?: boolean;
      /** For PDN, whether the records are played games, of whose shots puzzles are to be made. */
      shots?: boolean;
      /** For ksolve, a file of scrambles. */
      scrambles?: Upload;
      /** For a grid, the squares of the ends, such as "r1c1". For edges, their nodes. */
      from?: string;
      to?: string;
      /** For a grid, the characters of its walls. */
      walls?: string;
      /** For edges, whether they are one-way. */
      directed?: boolean;
    };

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export interface TaskResult {
  /** What the task has made, or null if it could make nothing. It may be incomplete, as `summary` then says. */
  output: string | null;
  /** A line or two on what was done, or on why it could not be, worded as for a terminal. */
  summary: string;
  /** Whether the task did all that was asked, without an error and without giving up. */
  isComplete: boolean;
  /** The errors and warnings as the command prints them, with their lines of source. They need a fixed-width font. */
  diagnostics: string;
}

/** How much of a task is done. A task whose size is not known reports no progress. */
export interface Progress {
  done: number;
  total: number;
}

/** An entry of `gallery.json`, which the build writes. */
export interface Example {
  /** A file name, such as "wins.puz". Examples that `use` others do so by these names. */
  name: string;
  group: "starter" | "collection";
  title: string;
  summary: string;
  text: string;
  /** A whole `svg` element with the first puzzle's board, in colours for a light background. */
  thumbnail: string;
}
