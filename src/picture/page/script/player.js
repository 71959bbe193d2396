// The puzzle on screen, which shows either the reader's attempt or a step of the solution. It draws in the
// elements of ../player.html, and gives their ancestor #puzzle the class "solved".

import { Attempt } from "./attempt.js";
import { Board } from "./board.js";
import { drawControls, drawStatus } from "./controls.js";
import { byId, last, setText } from "./dom.js";
import { gameOf, Slides } from "./games.js";
import { Help } from "./help.js";
import { Hinter } from "./hints.js";
import { Picker } from "./picking.js";
import { minus } from "./points.js";
import { moveId, restoreSaved, savedOf } from "./saving.js";
import { drawTray } from "./tray.js";
import { Typist } from "./typing.js";
import { costInDigits, denialText, described } from "./wording.js";

/** The pause before each reply of the defence is shown. */
const REPLY_MILLISECONDS = 550;

export class Player {
  typist = new Typist(this);
  picker = new Picker([]);
  /** How many steps of the solution are shown, or -1 while it is hidden. */
  revealed = -1;
  /** How many steps of the attempt are shown. This lags behind the attempt while the replies are shown one by one. */
  shown = 0;
  timer = 0;
  /** Identifies what the tray's buttons were made for, so that they are remade only when that changes. */
  trayKey = "";
  /** Whether the reader has rightly claimed that the puzzle is impossible. */
  isClaimed = false;
  /** Whether nothing may tell the reader if the puzzle has a solution, unless they ask. */
  isInDoubt = false;
  /**
   * The steps with which the reader finished unaided. A look at the solution afterwards does not spoil them.
   * @type {readonly Step[] | undefined}
   */
  unaided;
  /** @type {Board | undefined} */
  board;

  /**
   * @param {Puzzle} puzzle
   * @param {(player: Player) => void} onUpdate Called whenever `saved`, `result` or the step of the solution may have
   * changed.
   * @param {unknown} [saved] An earlier player's `saved`. Whatever is malformed or no longer legal in it is ignored.
   */
  constructor(puzzle, onUpdate, saved) {
    const { steps, line = steps } = puzzle.record;
    this.puzzle = puzzle;
    this.onUpdate = onUpdate;
    this.game = gameOf(puzzle);
    this.attempt = new Attempt(this.game);
    // A route's first step is its start, which is no move.
    this.solution = Attempt.ofLine(this.game, line.slice(Number(this.game.retraces)));
    this.help = new Help(new Hinter(puzzle, this.game, this.solution));
    restoreSaved(this, saved);
    if (this.attempt.own.length > 0) this.shown = this.attempt.steps.length;
  }

  get isPlaying() {
    return this.revealed < 0 && this.puzzle.game !== undefined && !this.isClaimed;
  }

  /** Whether the puzzle is impossible, and the reader is meant to find that out. */
  get isTrick() {
    return this.isInDoubt && this.puzzle.answer.refuted;
  }

  /** Whether a reply of the defence is still to be shown. */
  get isWaiting() {
    return this.revealed < 0 && this.shown < this.attempt.steps.length;
  }

  /** Whether a name is partly typed, or a piece is part of the way through a capture. */
  get isEntering() {
    return this.typist.text !== "" || this.picker.trail.length > 1;
  }

  /** A small JSON value that restores the attempt, or undefined if there is nothing to keep. */
  get saved() {
    return savedOf(this);
  }

  /** The score, once the puzzle is finished. */
  get result() {
    const { attempt, isClaimed } = this;
    if (!isClaimed && !attempt.state.solved) return undefined;
    const isHelped = this.help.lastGiven > 0 && attempt.steps !== this.unaided;
    return { cost: isClaimed ? "0" : costInDigits(attempt.cost), isHelped };
  }

  /**
   * Puts the puzzle on screen.
   * @param {Board} [board] The board that is there already, if it has the same picture and the same moves. Keeping it
   * spares the browser from laying it all out again.
   */
  open(board) {
    const { picture } = this.puzzle;
    byId("stage").classList.toggle("empty", !picture);
    this.board = board ?? (picture && new Board(picture, this.attempt.after(this.shown), this.game.retraces));
    this.trayKey = board ? "kept" : "";
    this.update();
    if (!board) this.board?.fit();
  }

  close() {
    clearTimeout(this.timer);
    this.typist.drop();
    this.help.dropHint();
  }

  /**
   * Makes those of the moves that are legal, and redraws. With no moves, it only drops any half-entered move.
   * @param {Move[]} moves
   */
  make(...moves) {
    if (moves.length > 0) this.typist.finish();
    else this.typist.drop();
    for (const move of this.attempt.powers.shortened(moves)) this.play(move);
    this.update();
  }

  /**
   * Makes a move if it is legal, without redrawing.
   * @param {Move} move
   */
  play(move) {
    const legal = this.isPlaying && this.attempt.moves.find((other) => moveId(other) === moveId(move));
    if (!legal) return;
    this.forgetOldHelp();
    this.attempt.make(legal);
  }

  /** Lets a new attempt count as unaided if the last help was long ago. Undo then cannot bring the helped one back. */
  forgetOldHelp() {
    if (this.attempt.own.length === 0 && this.help.expire()) this.attempt.rewinds = [];
  }

  /** Undoes the last thing that the reader did. */
  undo() {
    if (this.isClaimed) this.isClaimed = false;
    else if (!this.isEntering) this.attempt.undo();
    this.jump();
  }

  restart() {
    this.isClaimed = false;
    this.attempt.rewind(Infinity);
    if (this.attempt.defences.size > 0) {
      this.attempt.defences.clear();
      this.attempt.defendWith(0, 0);
    }
    this.jump();
  }

  /** Plays the next of the author's defences, once the reader has beaten this one. */
  defendAnotherWay() {
    this.shown = this.attempt.lastFork;
    this.attempt.defendAnotherWay();
    this.make();
  }

  /** Drops any half-entered move, and shows the attempt's position at once, with no pause for replies. */
  jump() {
    this.shown = this.attempt.steps.length;
    this.make();
  }

  /** Answers the reader's claim that the puzzle is impossible. */
  claim() {
    this.forgetOldHelp();
    this.isClaimed = this.puzzle.answer.refuted === true;
    this.make();
    if (!this.isClaimed) this.draw(denialText(this.puzzle));
  }

  async hint() {
    if (!this.isPlaying || this.result || this.help.phase === "thinking") return;
    this.jump();
    const answer = this.help.ask(this.attempt);
    this.draw();
    await answer;
    if (this.isTrick) this.help.note();
    this.onUpdate(this);
    this.draw();
  }

  /**
   * Takes back `count` moves, as a hint has advised, and gives the hint for that position.
   * @param {number} count
   */
  goBack(count) {
    this.attempt.rewind(count);
    this.hint();
  }

  /**
   * Shows the first `count` steps of the solution, or hides it if `count` is -1.
   * @param {number} count
   */
  reveal(count) {
    const { result, puzzle } = this;
    if (result?.isHelped === false) this.unaided = this.attempt.steps;
    if (count >= 0 && (puzzle.record.steps.length > 0 || puzzle.answer.refuted)) this.help.note();
    this.revealed = Math.min(count, this.solution.steps.length);
    this.make();
  }

  /**
   * Goes forward in the solution by this many steps, or back if it is negative.
   * @param {number} by
   */
  step(by) {
    this.reveal(Math.max(0, this.revealed + by));
  }

  /**
   * Returns the move by one square that goes this way. If several pieces have one, it is that of the last to move.
   * @param {Point} way
   */
  toward(way) {
    const { board, attempt } = this;
    const moves = attempt.moves.filter(({ path: [from = 0, to = 0, ...further] = [] }) => {
      const step = board && minus(board.centre(to), board.centre(from));
      return further.length === 0 && step?.map(Math.sign).join() === way.join();
    });
    const arrival = last(last(attempt.steps)?.move.path ?? []);
    return moves.length === 1 ? moves[0] : moves.find(({ path }) => path?.[0] === arrival);
  }

  /** @param {Point} way */
  walk(way) {
    const move = this.toward(way);
    if (move) this.make(move);
  }

  toggleZoom() {
    if (!this.board) return;
    this.board.isZoomed = !this.board.isZoomed;
    this.board.fit();
  }

  /** Drops any hint, tells the owner of the player, and redraws. It must be called after any change to the attempt. */
  update() {
    const { attempt } = this;
    this.help.dropHint();
    this.picker = new Picker(this.isPlaying && !(this.game instanceof Slides) ? attempt.moves : []);
    const lastOwn = attempt.steps.map((step) => step.isReply).lastIndexOf(false) + 1;
    this.shown = Math.min(Math.max(this.shown, lastOwn), attempt.steps.length);
    this.onUpdate(this);
    this.draw();
    this.board?.preview(this.typist.named());
  }

  /** @param {string} [message] What to show in place of the usual status. */
  draw(message) {
    const { revealed, isWaiting } = this;
    const [line, count] = revealed < 0 ? [this.attempt, this.shown] : [this.solution, revealed];
    const steps = line.steps.slice(0, count);
    const isBusy = isWaiting || this.help.phase === "thinking" || this.typist.named() !== undefined;
    clearTimeout(this.timer);
    if (isWaiting) this.timer = setTimeout(() => (this.shown++, this.draw()), REPLY_MILLISECONDS);
    byId("stage").setAttribute("aria-busy", String(isBusy));
    byId("puzzle").classList.toggle("solved", revealed < 0 && !isWaiting && this.result !== undefined);
    this.drawBoard(steps, line.after(count));
    drawTray(this);
    drawControls(this);
    drawStatus(this, steps, message);
  }

  /**
   * @param {readonly Step[]} steps
   * @param {Position} reached The position after the steps.
   */
  drawBoard(steps, reached) {
    const { board, picker, puzzle, game } = this;
    if (!board) return setText(byId("description"), "");
    const [trail, open] = this.isPlaying && !this.isWaiting ? [picker.trail, picker.open] : [[], []];
    // A piece that is part of the way through a capture stands at the end of its trail.
    const items = reached.items.map((item) => (item.site === trail[0] ? { ...item, site: last(trail) ?? -1 } : item));
    const [position, hinted] = [trail.length > 1 ? { ...reached, items } : reached, this.help.hintedMove];
    board.show({ puzzle, game, position, steps, trail, open, hinted, isSolution: this.revealed >= 0 });
    setText(byId("description"), described(board.picture, position));
  }
}
