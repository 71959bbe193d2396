// The mode Play: the published page's player, which keeps its place when the preview changes.

import { byId, dim, Input, Player, playerMarkup } from "./page.js";

export class PlayView {
  private readonly root = byId("play");
  private readonly input: Input;
  private player: Player | undefined;
  /** The puzzle that is to be shown. The player may still have an older one, if the view is hidden or being pressed. */
  private wanted: Puzzle | undefined;
  /** The wanted puzzle as JSON. */
  private json = "";
  /** Identifies the file and the position of the wanted puzzle, and of the player's. */
  private readonly positions = { wanted: "", played: "" };
  private isPressed = false;
  /**
   * The moves that the author has played, and the step of the solution that they have asked for. These outlast a
   * preview that cannot show them, as while a draughts problem is being solved again.
   */
  private place = { moves: [] as Move[], revealed: -1 };
  /** What the player had when `place` was last brought up to date. */
  private seen: { steps: readonly Step[]; revealed: number } | undefined;

  constructor(writeSolution: (steps: string[]) => void) {
    this.root.insertAdjacentHTML("afterbegin", playerMarkup);
    this.input = new Input();
    byId("write").onclick = () => {
      const steps = this.player && solutionOf(this.player);
      if (steps) writeSolution(steps);
    };

    // A new player replaces the tiles and the buttons, which would spoil a drag or a click that is under way.
    this.root.addEventListener("pointerdown", () => (this.isPressed = true));
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        setTimeout(() => {
          this.isPressed = false;
          this.catchUp();
        });
      });
    }
  }

  /** The moves that lead to the position on the board: of the author's play, or of the solution. */
  get steps(): string[] {
    if (!this.player || this.positions.played !== this.positions.wanted) return [];
    const { attempt, solution, revealed } = this.player;
    return (revealed < 0 ? attempt.steps : solution.steps.slice(0, revealed)).map(({ move }) => move.name);
  }

  setPuzzle(file: string, puzzle: Puzzle): void {
    const json = JSON.stringify([file, puzzle]);
    if (json === this.json) return;
    this.json = json;
    this.wanted = puzzle;
    this.positions.wanted = JSON.stringify([file, puzzle.record.stamp]);
  }

  /** A stale view shows a puzzle that the text no longer describes. It is dimmed, and takes no input. */
  draw(isVisible: boolean, isStale: boolean): void {
    this.root.hidden = !isVisible;
    this.root.inert = isStale;
    this.catchUp();
  }

  private catchUp(): void {
    const { root, wanted } = this;
    if (wanted && wanted !== this.player?.puzzle && !root.hidden && !this.isPressed) this.open(wanted);
    const listener = root.hidden || root.inert ? undefined : this.player;
    if (listener === this.input.player) return;
    this.input.sendTo(listener);
    listener?.board?.fit();
  }

  private open(puzzle: Puzzle): void {
    const buttons = () => [...byId("tray").querySelectorAll("button")];
    const focused = buttons().findIndex((button) => button.matches(":focus"));
    const old = this.positions.played === this.positions.wanted ? this.player : undefined;
    this.notePlace(old);
    this.player?.close();

    const player = new Player(puzzle, (player) => dim(byId("write"), !solutionOf(player)));
    replay(player, this.place.moves);
    player.revealed = Math.min(this.place.revealed, player.solution.steps.length);
    const board = this.player && looksAlike(this.player, player) ? this.player.board : undefined;
    player.open(board);
    this.keepZoom(player);
    if (document.hasFocus()) buttons()[focused]?.focus({ preventScroll: true });

    this.player = player;
    this.positions.played = this.positions.wanted;
    this.seen = { steps: player.attempt.steps, revealed: player.revealed };
  }

  /** Keeps the scale that the author has chosen while they edit one puzzle, though its picture changes. */
  private keepZoom({ board, puzzle }: Player): void {
    const old = this.player;
    if (!board || !old?.board || old.puzzle.record.name !== puzzle.record.name) return;
    const { wish, centre } = old.board.viewport;
    Object.assign(board.viewport, { wish, centre });
    board.fit();
  }

  /** Notes what the author has done with `player` since it was opened, or starts afresh if there is none. */
  private notePlace(player: Player | undefined): void {
    if (!player) {
      this.place = { moves: [], revealed: -1 };
      return;
    }
    if (player.attempt.steps !== this.seen?.steps) this.place.moves = player.attempt.own.map(({ move }) => move);
    if (player.revealed !== this.seen?.revealed) this.place.revealed = player.revealed;
  }
}

/** Whether the players differ at most in which tiles or pieces stand where, and in their words and answers. */
function looksAlike(...players: [Player, Player]): boolean {
  const [one, other] = players.map(({ puzzle: { picture, game }, game: { start } }) =>
    JSON.stringify([picture, start.items.length, game?.type === "turns" ? game.moves : game?.type]),
  );
  return one === other;
}

/** Makes the moves, which come from another version of the puzzle, for as long as they are legal. */
function replay(player: Player, moves: Move[]): void {
  const { attempt } = player;
  for (const { name, path } of moves) {
    const move = attempt.moves.find((other) => other.name === name && other.path?.join() === path?.join());
    if (!move) break;
    attempt.make(move);
  }
  player.shown = attempt.steps.length;
}

/** Returns the steps that have been played, if they are on view and have solved the puzzle. */
function solutionOf({ attempt, game, puzzle, isPlaying }: Player): string[] | undefined {
  if (!isPlaying || !attempt.state.solved || attempt.steps.length === 0) return undefined;
  const start = game.retraces ? puzzle.picture?.names[game.start.state] : undefined;
  const names = attempt.steps.map(({ move }) => move.name);
  return start === undefined ? names : [start, ...names];
}
