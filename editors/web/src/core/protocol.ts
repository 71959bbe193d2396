// What the language server offers beyond the Language Server Protocol. docs/language-server.md is the reference.

export interface Position {
  line: number;
  character: number;
}

export interface TextEdit {
  range: { start: Position; end: Position };
  newText: string;
}

/** The parameters of the request `puz/preview`, whose result is a `Preview`, or null if the file has no block. */
export interface PreviewParams {
  textDocument: { uri: string };
  position: Position;
  /** Asks for the analysis of the position after these moves. */
  after?: string[];
}

/**
 * The parameters of the request `puz/edit`, whose result is a list of `TextEdit`. The request fails, with a sentence
 * for the author, if the change cannot be made or if the file is no longer at this version.
 */
export interface EditParams {
  textDocument: { uri: string; version: number };
  position: Position;
  change: Change;
}

/** The notification `puz/previewChanged` has no parameters. It says that the last preview may be out of date. */
export const PREVIEW_CHANGED = "puz/previewChanged";

/** The puzzle or the layout at a cursor, or else the nearest one. */
export interface Preview {
  /** The keyword of the block, such as "checkers" or "layout". */
  keyword: string;
  name: string;
  title: string | null;
  /** A layout without errors is "valid". A puzzle is "failed" if one of its expectations does not hold. */
  state: "invalid" | "valid" | "searching" | "solved" | "unsolvable" | "gave-up" | "failed";
  /** The answer in one line, much as its inlay hint has it. It is empty for a layout, and for a puzzle with errors. */
  answer: string;
  /** The messages of the block's errors and warnings, including the expectations that have failed. */
  problems: string[];
  /** The data of a published page that holds only this puzzle. A block with errors has none. */
  page: Data | null;
  /** The board as it can be edited, which it can even if the puzzle has errors. A graph, for one, has none. */
  canvas: Canvas | null;
  /** The analysis, if it was asked for and the block is a valid puzzle. */
  analysis: Analysis | null;
}

export interface Analysis {
  /** The moves that were asked for, up to the first that is illegal; and the same as a line of text. */
  steps: string[];
  record: string;
  /** A whole `svg` element that shows the position, unless it is too large. */
  svg: string | null;
  /** A sentence such as "Black to play." */
  situation: string;
  searching: boolean;
  /** Every legal move, best first, with what it comes to in words and the play that follows. */
  moves: { step: string; status: "solved" | "unsolvable" | "gave-up"; value: string; line: string }[];
}

export interface Canvas {
  size: Point;
  /** SVG markup for the whole board, with its pieces or tiles. */
  svg: string;
  /** The squares or cells that can be changed. `brush` names what each one holds, and `label` says where it is. */
  sites: { centre: Point; label: string; brush: string }[];
  /** How far a pointer may be from the centre of a site, along either axis, and still hit it. */
  reach: number;
  /** How far a pointer may be to the side of a site, if that differs from `reach`. */
  wide?: number;
  /** What a site can be given. `svg` is a whole `svg` element that shows it. */
  brushes: { name: string; label: string; svg: string }[];
  /** The name of the brush that leaves a site empty, or null if no site can be empty. */
  eraser: string | null;
  /** The other things about the position that can be chosen, such as the side to move. */
  choices: { name: string; label: string; value: string; options: { value: string; label: string }[] }[];
}

/** A change made in the picture. Sites are given by their indices in the canvas. */
export type Change =
  | { type: "paint"; sites: number[]; brush: string }
  | { type: "swap"; sites: [number, number] }
  | { type: "choose"; name: string; value: string }
  /** Writes `expect solution`. The steps are as the page names them: with both sides' moves, or a route's start. */
  | { type: "solution"; steps: string[] };

/** The parameters of `puz/file`, which only the WebAssembly server takes. Bytes are decoded, and null removes the file. */
export interface SavedFile {
  uri: string;
  text: string | Uint8Array | null;
}

/** The limits on searches. */
export interface Settings {
  /** Seconds for each puzzle. */
  timeout: number;
  /** MiB for the searches and tables of one worker. */
  memory: number;
}
