// Finds the move whose name is being typed.

/** @import { Attempt } from "./attempt.js" */

export class Typist {
  text = "";
  /**
   * The attempt's steps from before the name began. A move is made as soon as its name is complete, and is replaced
   * if more keys turn the name into a longer one.
   * @type {readonly Step[]}
   */
  before = [];
  /**
   * The moves that were legal when the name began.
   * @type {Move[]}
   */
  moves = [];

  /**
   * Returns the moves whose names start with `text`. Letter case is ignored only if no name matches exactly.
   * @param {string} text
   * @param {Move[]} moves
   */
  static matching(text, moves) {
    const exact = moves.filter(({ name }) => name.startsWith(text));
    return exact.length > 0 ? exact : moves.filter(({ name }) => name.toLowerCase().startsWith(text.toLowerCase()));
  }

  /** The moves whose names the text may still become. There are none if it is already a whole name. */
  get pending() {
    const found = this.text === "" ? [] : Typist.matching(this.text, this.moves);
    return found.some(({ name }) => name.length === this.text.length) ? [] : found;
  }

  /**
   * Handles a key, makes the move if its name is now complete, and returns whether the key is part of a name.
   * @param {string} key
   * @param {Attempt} attempt
   */
  type(key, attempt) {
    const starts = Typist.matching(key, attempt.moves).length > 0;
    const goesOn = this.text !== "" && Typist.matching(this.text + key, this.moves).length > 0;
    const isWhole = attempt.moves.some(({ name }) => name.toLowerCase() === key.toLowerCase());
    if (goesOn && (!isWhole || this.pending.length > 0)) this.text += key;
    else if (starts) Object.assign(this, { text: key, before: attempt.steps, moves: attempt.moves });
    else return false;
    attempt.steps = this.before;
    const move = Typist.matching(this.text, this.moves).find(({ name }) => name.length === this.text.length);
    if (move) attempt.make(move);
    return true;
  }
}
