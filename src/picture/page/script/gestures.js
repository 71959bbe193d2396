// What one pointer does on the board, from when it goes down until it goes up.

import { last, required } from "./dom.js";
import { Drag } from "./dragging.js";
import { Slides } from "./games.js";
import { say } from "./phrases.js";
import { between, distance, minus } from "./points.js";
import { turningFrame, turningScene } from "./scenes.js";
import { Shove } from "./shoving.js";
/** @import { Board } from "./board.js" */
/** @import { Pull } from "./dragging.js" */
/** @import { Frame } from "./items.js" */
/** @import { Player } from "./player.js" */

/** The farthest that a pointer may move from where it went down, and still make a tap. */
const TAP_PIXELS = 8;
/** On a maze that can be panned, the farthest from the walker that a drag may start, and still lead it. */
const WALKER_PIXELS = 36;

/** @type {(event: MouseEvent) => Point} */
export const screenPoint = ({ clientX, clientY }) => [clientX, clientY];

/**
 * Returns the gesture that begins with this event, according to what is under the pointer.
 * @param {Player} player
 * @param {Board} board
 * @param {PointerEvent} down
 */
export function gestureAt(player, board, down) {
  const { attempt, game, picker } = player;
  if (!player.isPlaying || down.button !== 0 || attempt.moves.length === 0) return new Pan(player, board, down);
  // A reader who is quicker than the defence need not wait for it.
  if (player.shown < attempt.steps.length) {
    player.shown = attempt.steps.length;
    player.draw();
  }
  const [site, point] = [board.siteAt(down), board.pointOf(down)];
  const handle = attempt.moves[board.numberAt(down, "data-move")];
  if (handle) return new Press(player, board, down, handle);
  const drag = player.puzzle.game?.type === "turns" && Drag.at(board.tracks, attempt, site, point);
  if (drag && (site >= 0 || !board.isZoomed)) return new Turn(player, board, down, drag);
  if (game instanceof Slides) {
    const squares = game.squares(attempt.position);
    const index = squares.findIndex((covered) => covered.includes(site));
    return index < 0 ? new Pan(player, board, down) : new Slide(player, board, down, index, required(squares[index]));
  }
  if (game.hasDirections) {
    const away = distance(point, board.centre(attempt.position.state)) * board.viewport.scale;
    if (!board.isZoomed || away < WALKER_PIXELS) return new Lead(player, board, down);
  } else if (site === last(picker.trail) || picker.moves.some(({ path }) => path?.[0] === site)) {
    if (!game.retraces || !board.isZoomed) return new Carry(player, board, down);
  }
  return new Tap(player, board, down);
}

/** A drag that pans the board, if only a part of it is on view. It is also the base of the other gestures. */
export class Pan {
  /** Whether the pointer has gone too far for a tap. */
  isDrag = false;

  /**
   * @param {Player} player
   * @param {Board} board
   * @param {PointerEvent} down
   */
  constructor(player, board, down) {
    this.player = player;
    this.board = board;
    this.origin = board.siteAt(down);
    this.previous = screenPoint(down);
  }

  /** @param {PointerEvent} event */
  move(event) {
    this.isDrag ||= distance(screenPoint(event), this.previous) > TAP_PIXELS;
    if (!this.isDrag) return;
    this.drag(event);
    this.previous = screenPoint(event);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    this.board.viewport.drag(this.previous, screenPoint(event));
  }

  /** @type {(event: PointerEvent) => void} */
  finish() {
    this.cancel();
  }

  cancel() {
    this.board.preview(undefined);
  }
}

/** A tap on a letter, a square or a node. */
class Tap extends Pan {
  /** @param {PointerEvent} event */
  finish(event) {
    const { player, board, origin } = this;
    const { attempt, game } = player;
    const item = attempt.position.items.find(({ site }) => site === origin);
    // A drag from a piece that cannot move counts as a tap on it, so that the reader is told why.
    const hasLeft = board.siteAt(event) !== origin && (!item || game.hasFixedMoves);
    if (origin < 0 || (this.isDrag && (board.isZoomed || hasLeft))) return;
    const passed = game.retraces ? attempt.countAt(origin) : -1;
    if (game.hasFixedMoves) {
      player.make(...attempt.moves.filter((_, index) => index + 1 === item?.look));
    } else if (passed < 0) {
      if (game.hasDirections) this.runTo(origin);
      else this.pick(origin);
    } else if (passed < attempt.steps.length) {
      // A tap on a site that the route has passed goes back to it.
      attempt.rewind(attempt.steps.length - passed);
      player.make();
    }
  }

  /** @param {number} site */
  pick(site) {
    const { player } = this;
    const isOccupied = player.attempt.position.items.some((item) => item.site === site);
    const picked = player.picker.pick(site, isOccupied);
    if (typeof picked === "object") player.make(picked);
    else player.draw(picked);
  }

  /**
   * Walks toward `site` along a row or a column of a maze, as far as the way is open.
   * @param {number} site
   */
  runTo(site) {
    const { player, board } = this;
    for (let here = -1; here !== player.attempt.position.state;) {
      here = player.attempt.position.state;
      const [x, y] = minus(board.centre(site), board.centre(here));
      player.walk([Math.sign(x), Math.sign(y)]);
    }
  }
}

/** A drag that leads the walker through a maze. */
class Lead extends Tap {
  /** @param {PointerEvent} event */
  drag(event) {
    const site = this.board.siteAt(event);
    if (site >= 0) this.runTo(site);
  }

  /** @param {PointerEvent} event */
  finish(event) {
    if (!this.isDrag) super.finish(event);
  }
}

/** A drag that carries a piece to a square, or the walker to a node. */
class Carry extends Tap {
  /** @param {PointerEvent} event */
  drag(event) {
    const { player, board, origin } = this;
    if (origin !== last(player.picker.trail)) this.pick(origin);
    const [{ items }, at] = [board, board.pointOf(event)];
    items.hold({
      position: items.position,
      poses: ({ site }) => (site === origin ? [{ at, shape: "scale(1.2)" }] : []),
    });
  }

  /** @param {PointerEvent} event */
  finish(event) {
    const site = this.isDrag ? this.board.siteAt(event) : this.origin;
    if (site >= 0) this.pick(site);
    if (this.isDrag) this.cancel();
  }

  cancel() {
    this.board.items.hold();
  }
}

/** A drag or a tap that slides a piece in a tray. Its moves are made when it ends. */
class Slide extends Pan {
  /**
   * @param {Player} player
   * @param {Board} board
   * @param {PointerEvent} down
   * @param {number} index The index of the piece among the items.
   * @param {number[]} squares
   */
  constructor(player, board, down, index, squares) {
    super(player, board, down);
    this.shove = new Shove(player.game, board.picture, player.attempt.position, index);
    this.grip = board.pointOf(down);
    this.middle = board.marks.middle(squares);
    this.at = this.shove.home;
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { board, shove } = this;
    this.at = shove.follow(minus(board.pointOf(event), this.grip));
    board.items.hold(this.frame(this.at));
  }

  /** @param {Point} at */
  frame(at) {
    /** @type {Frame["poses"]} */
    const poses = (_, index) => (index === this.shove.index ? [{ at }] : []);
    return { position: this.board.items.position, poses };
  }

  finish() {
    const { player, shove } = this;
    const tapped = this.isDrag ? undefined : shove.tapped(minus(this.grip, this.middle));
    const moves = tapped ? [tapped] : shove.moves;
    if (moves.length > 0) player.make(...moves);
    else player.draw(shove.nudges.length === 0 ? say("play-cannot-move") : undefined);
    if (this.isDrag) this.cancel();
  }

  /** Lets the piece run to its square, from where the pointer has left it. */
  cancel() {
    const { items } = this.board;
    const end = this.board.centre(required(items.position.items[this.shove.index]).site);
    items.hold();
    items.play([{ size: 0.2, frame: (share) => this.frame(between(this.at, end, share)) }], items.position);
  }
}

/** A press on a handle, which makes its move only if it ends there too. */
class Press extends Pan {
  /**
   * @param {Player} player
   * @param {Board} board
   * @param {PointerEvent} down
   * @param {Move} handle
   */
  constructor(player, board, down, handle) {
    super(player, board, down);
    this.handle = handle;
    board.preview(handle);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const isOn = this.player.attempt.moves[this.board.numberAt(event, "data-move")] === this.handle;
    this.board.preview(isOn ? this.handle : undefined);
  }

  finish() {
    const { previewed } = this.board;
    this.cancel();
    if (previewed) this.player.make(previewed);
  }
}

/** A drag that moves tiles along a track. Its moves are shown as it goes, and made when it ends. */
class Turn extends Pan {
  /** @type {Pull | undefined} */
  pull;
  message = "";

  /**
   * @param {Player} player
   * @param {Board} board
   * @param {PointerEvent} down
   * @param {Drag} reading
   */
  constructor(player, board, down, reading) {
    super(player, board, down);
    this.reading = reading;
    board.preview(reading.followers.length === 0 ? reading.tapped : undefined);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { player, board, reading } = this;
    reading.extend(board.pointOf(event));
    this.pull = reading.pull();
    if (!this.pull) return;
    const { track, progress, steps, moves } = this.pull;
    const names = moves.map(({ name }) => name).join(" ");
    const message = moves.length > 0 ? say("play-let-go", { moves: names }) : say("play-no-move-yet");
    if (message !== this.message) player.draw((this.message = message));
    board.items.hold(turningFrame(track, board.items.position, progress));
    board.marks.showDrag(board.tracks, track, moves[0], track.legAt(reading.origin, steps).from);
  }

  finish() {
    const { player, pull } = this;
    const { tapped } = this.reading;
    super.cancel();
    if (pull && pull.moves.length > 0) player.make(...pull.moves);
    else if (pull) player.draw();
    else if (tapped) player.make(tapped);
    else player.draw(say("play-drag-a-tile"));
    if (pull) this.settle(pull.track, pull.steps - pull.progress);
  }

  cancel() {
    super.cancel();
    this.player.draw();
    if (this.pull) this.settle(this.pull.track, -this.pull.progress);
  }

  /**
   * Lets the tiles run the rest of the way, from where the pointer has left them.
   * @param {Pull["track"]} track
   * @param {number} steps
   */
  settle(track, steps) {
    const { items } = this.board;
    items.hold();
    items.play([turningScene(track, items.position, steps)], items.position);
  }
}
