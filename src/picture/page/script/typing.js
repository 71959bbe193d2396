// Finds the move whose name is being typed.

/* exported Typist */

class Typist {
  text = "";
  /**
   * The steps before the name began. A whole name is made at once, and replaced if it grows into another.
   * @type {readonly Step[]}
   */
  before = [];
  /**
   * Those of the moves that were open then.
   * @type {Move[]}
   */
  moves = [];

  /**
   * A name in the same letter case comes first.
   * @param {string} text
   * @param {Move[]} moves
   */
  static matching(text, moves) {
    const exact = moves.filter(({ name }) => name.startsWith(text));
    return exact.length > 0 ? exact : moves.filter(({ name }) => name.toLowerCase().startsWith(text.toLowerCase()));
  }

  /** Those that the text may still become, unless it is a whole name. */
  get pending() {
    const found = this.text === "" ? [] : Typist.matching(this.text, this.moves);
    return found.some(({ name }) => name.length === this.text.length) ? [] : found;
  }

  /**
   * Whether the key is part of a name.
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
