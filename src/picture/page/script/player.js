// The puzzle on screen: the reader's attempt, or a step of the solution.

/* global Attempt, Board, drawControls, drawTray, byId, setText, difference, gameOf */
/* global keepIfBetter, Picker, Typist, costInDigits, counted, described, numbered, standing */
/* exported Player */

const REPLY_MILLISECONDS = 550;

class Player {
  typist = new Typist();
  picker = new Picker([]);
  /** How many steps of the solution are shown, or -1 while it is hidden. */
  revealed = -1;
  /** How many of the attempt's are. Replies come one by one. */
  shown = 0;
  timer = 0;
  /** What the tray's buttons were made for. */
  listed = "";
  /** @type {Board | undefined} */
  board;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { steps, line = steps } = puzzle.record;
    this.puzzle = puzzle;
    this.game = gameOf(puzzle);
    this.attempt = new Attempt(this.game);
    // A route names its start too.
    this.solution = Attempt.ofLine(this.game, line.slice(Number(this.game.retraces)));
  }

  get isPlaying() {
    return this.revealed < 0 && this.puzzle.game !== undefined;
  }

  open() {
    const { picture } = this.puzzle;
    byId("stage").classList.toggle("empty", !picture);
    this.board = picture && new Board(picture, this.attempt.after(this.shown), this.game.retraces);
    this.listed = "";
    this.update();
    this.board?.fit();
  }

  close() {
    clearTimeout(this.timer);
  }

  /** @param {Move[]} moves */
  make(...moves) {
    for (const move of moves) {
      if (this.isPlaying && this.attempt.moves.some(({ name }) => name === move.name)) this.attempt.make(move);
    }
    this.typist.text = "";
    this.update();
  }

  /** @param {number} count Of the reader's moves. A piece that is half way through a capture is the first. */
  takeBack(count) {
    if (count > 1 || this.picker.trail.length < 2) this.attempt.takeBack(count);
    this.make();
  }

  /** @param {number} count Of the solution's steps to show, or -1 to hide it. */
  reveal(count) {
    this.revealed = Math.min(count, this.solution.steps.length);
    this.make();
  }

  /** @param {number} by */
  step(by) {
    this.reveal(Math.max(0, this.revealed + by));
  }

  /** @param {Point} way */
  toward(way) {
    return this.attempt.moves.find(({ path: [from = 0, to = 0] = [] }) => {
      return (
        this.board && difference(this.board.centre(to), this.board.centre(from)).map(Math.sign).join() === way.join()
      );
    });
  }

  /** @param {Point} way */
  walk(way) {
    const move = this.toward(way);
    if (move) this.make(move);
  }

  hint() {
    if (!this.isPlaying || this.attempt.state.solved) return;
    this.make();
    this.shown = this.attempt.steps.length;
    const hint = this.attempt.hint(this.solution);
    if (!hint) this.draw("There is no hint for this one.");
    else if (hint.back > 0) this.draw(`Hint: undo ${counted(hint.back, "move")}, and then try ${hint.name}.`);
    else
      this.draw(
        `Hint: try ${hint.name}.`,
        this.attempt.moves.find(({ name }) => name === hint.name),
      );
  }

  /** After any change of the attempt. */
  update() {
    const { attempt } = this;
    this.picker = new Picker(this.isPlaying ? attempt.moves : []);
    const lastOwn = attempt.steps.findLastIndex((step) => !step.isReply) + 1;
    this.shown = Math.min(Math.max(this.shown, lastOwn), attempt.steps.length);
    if (attempt.state.solved) keepIfBetter(this.puzzle, costInDigits(attempt.cost));
    this.draw();
  }

  /**
   * @param {string} [message] In place of the score.
   * @param {Move} [hinted]
   */
  draw(message, hinted) {
    const { puzzle, attempt, revealed } = this;
    const [line, count] = revealed < 0 ? [attempt, this.shown] : [this.solution, revealed];
    const isWaiting = revealed < 0 && count < attempt.steps.length;
    this.close();
    if (isWaiting) this.timer = setTimeout(() => (this.shown++, this.draw()), REPLY_MILLISECONDS);
    byId("stage").setAttribute("aria-busy", String(isWaiting));
    byId("puzzle").classList.toggle("solved", revealed < 0 && !isWaiting && attempt.state.solved === true);
    this.drawBoard(line, count, this.isPlaying && !isWaiting, hinted);
    drawTray(this, isWaiting, hinted);
    drawControls(this);
    const usual = revealed >= 0 ? puzzle.answer.says : (puzzle.words.notice ?? standing(puzzle, attempt));
    setText(byId("message"), message ?? (isWaiting ? "…" : usual));
    const names = numbered(
      puzzle,
      line.steps.slice(0, count).map(({ move }) => move.name),
    );
    const route = [this.board?.picture.names[this.game.start.state], ...names];
    setText(byId("record"), this.game.retraces ? route.slice(-40).join(" → ") : names.slice(-40).join(" "));
  }

  /**
   * @param {Attempt} line
   * @param {number} count Of its steps.
   * @param {boolean} isOpen To the reader's move.
   * @param {Move} [hinted]
   */
  drawBoard(line, count, isOpen, hinted) {
    const { board, picker, puzzle } = this;
    if (!board) return setText(byId("description"), "");
    const trail = isOpen ? picker.trail : [];
    const position = trail.length > 1 ? { ...line.position, items: this.hopped(trail) } : line.after(count);
    const paths = line.steps
      .slice(puzzle.words.duel ? Math.max(0, count - 1) : 0, count)
      .map(({ move }) => move.path ?? []);
    board.place(position);
    board.trace([...paths, trail].filter((path) => path.length > 1));
    board.mark({
      chosen: this.game.retraces ? [position.state] : trail.slice(-1),
      open: isOpen && !this.game.hasDirections ? picker.open : [],
      hinted: hinted?.path ?? hinted?.sends?.map(([from]) => from) ?? [],
    });
    if (this.revealed >= 0 && board.picture.solved) board.cover(board.picture.solved);
    setText(byId("description"), described(board.picture, position));
  }

  /** @param {number[]} trail Of a capture that is not finished. */
  hopped(trail) {
    return this.attempt.position.items.map((item) =>
      item.site === trail[0] ? { ...item, site: trail.at(-1) ?? -1 } : item,
    );
  }
}
