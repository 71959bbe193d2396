// Scales the board to the stage. A board that is too large to be read whole is shown in part, and can be panned and
// zoomed.

import { byId, required } from "./dom.js";
import { say } from "./phrases.js";
import { between, clamp, minus, plus, scaled } from "./points.js";
import { Tween } from "./tween.js";

/** A board is drawn at up to MAX_SCALE, or larger if it needs that to be PHONE_WIDTH pixels wide. */
const MAX_SCALE = 2;
const PHONE_WIDTH = 400;
const MAX_SMALL_SCALE = 4;
/** Room is kept for a goal at this share of the board's scale, or at GOAL_SCALE if that is less. */
const GOAL_RATIO = 0.6;
const GOAL_SCALE = 0.75;
const GOAL_MARGIN = 10;
const CAPTION_HEIGHT = 24;
/** How far beyond its edge a board can be panned, so that the zoom button hides no part of it for good. */
const OVERPAN = 48;
const GLIDE_MILLISECONDS = 350;

const viewTween = new Tween();

export class Viewport {
  /**
   * The scale that the reader has chosen, which is 0 for the whole board.
   * @type {number | undefined}
   */
  wish;
  /**
   * The point of the picture that is in the middle while only a part is shown.
   * @type {Point}
   */
  centre = [0, 0];
  /** The size of the `svg` element in pixels. */
  room = /** @type {Point} */ ([0, 0]);
  /** The scale at which the whole board fits. */
  whole = 1;
  canZoom = false;
  /** The size of the goal for which room is kept. */
  goalSize = /** @type {Point} */ ([0, 0]);
  /** How much of the picture's width is empty on the right, so that the goals may have it. */
  vacant = 0;
  /** Whether the goals cover the whole stage. */
  areGoalsLarge = false;

  /**
   * @param {SVGSVGElement} svg
   * @param {Point} size
   * @param {number} least The least scale at which the board can be read. It opens in part rather than below that.
   * @param {number} easy A scale at which it is easy to read and to tap.
   */
  constructor(svg, size, least, easy) {
    viewTween.stop();
    this.svg = svg;
    this.size = size;
    this.least = least;
    this.easy = easy;
  }

  get scale() {
    const wish = this.wish ?? (this.whole < this.least ? this.easy : 0);
    return this.canZoom ? Math.max(wish, this.whole) : this.whole;
  }

  get isZoomed() {
    return this.scale > this.whole;
  }

  /** Scales the board to the stage, with the goals beside or below it, whichever leaves the board larger. */
  fit() {
    const [stage, [width, height]] = [byId("stage"), this.size];
    const [across, down] = [stage.clientWidth, stage.clientHeight];
    const goals = byId("goals");
    /** @type {(length: number, board: number, goal: number) => number} */
    const spare = (length, board, goal) =>
      Math.max((length * board) / (board + GOAL_RATIO * goal), length - GOAL_SCALE * goal);
    const narrow = goals.hidden ? across : spare(across - GOAL_MARGIN, width, this.goalSize[0]);
    const low = goals.hidden ? down : spare(down - CAPTION_HEIGHT, height, this.goalSize[1]);
    const [beside, below] = [Math.min(narrow / width, down / height), Math.min(across / width, low / height)];
    const isBeside = beside > below;
    this.whole = Math.min(Math.max(beside, below), clamp(PHONE_WIDTH / width, MAX_SCALE, MAX_SMALL_SCALE));
    this.canZoom = this.whole > 0 && this.whole < Math.max(this.least, this.easy * 0.8);
    /** @type {Point} */
    const all = isBeside ? [narrow, down] : [across, low];
    this.room = this.canZoom ? all : scaled(this.size, this.whole);
    stage.classList.toggle("beside", isBeside);
    byId("zoom").hidden = !this.canZoom;
    setSize(this.svg, this.room);
    const overlap = isBeside && !this.canZoom ? this.vacant * this.whole : 0;
    const rest = minus([across, down], isBeside ? [this.room[0] - overlap, 0] : [0, this.room[1]]);
    goals.style.marginLeft = `${String(-overlap)}px`;
    goals.setAttribute("aria-expanded", String(this.areGoalsLarge));
    if (this.areGoalsLarge) fitGoals([across, down], MAX_SMALL_SCALE);
    else fitGoals(rest, Math.min((this.canZoom ? this.easy : this.whole) * 0.75, 1));
    this.moveTo(this.centre);
  }

  toggleGoals() {
    this.areGoalsLarge = !this.areGoalsLarge;
    this.fit();
  }

  /**
   * Returns the point nearest to `centre` on which the view may be centred.
   * @param {Point} centre
   * @returns {Point}
   */
  bounded(centre) {
    const along = (/** @type {0 | 1} */ axis) => {
      const [middle, half] = [this.size[axis] / 2, this.room[axis] / 2 / this.scale];
      const play = this.isZoomed && middle > half ? middle - half + OVERPAN / this.scale : 0;
      return clamp(centre[axis], middle - play, middle + play);
    };
    return [along(0), along(1)];
  }

  /** @param {Point} centre */
  moveTo(centre) {
    viewTween.stop();
    this.draw(centre);
  }

  /** @param {Point} centre */
  draw(centre) {
    const { size, scale, isZoomed } = this;
    if (isZoomed) this.centre = this.bounded(centre);
    const extent = this.canZoom ? scaled(this.room, 1 / scale) : size;
    const corner = this.canZoom ? plus(this.bounded(centre), extent, -0.5) : minus(size, size);
    this.svg.setAttribute("viewBox", [...corner, ...extent].join(" "));
    byId("stage").classList.toggle("zoomed", isZoomed);
    // The edges beyond which the board goes on are shaded.
    const [left, top, right, bottom] = [...corner, ...minus(size, plus(corner, extent))].map((beyond) => beyond > 1);
    for (const [side, hasMore] of Object.entries({ left, top, right, bottom })) {
      byId("board").classList.toggle(`more-${side}`, hasMore);
    }
    // The button has a small map of the board, with the part that is on view.
    const zoom = byId("zoom");
    if (zoom.children.length === 0) zoom.innerHTML = '<svg aria-hidden="true"><path/><path/></svg><span></span>';
    const [map, label] = [required(zoom.firstElementChild), required(zoom.lastElementChild)];
    map.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    map.firstElementChild?.setAttribute("d", boxOutline([0, 0], size));
    const part = [corner, plus(corner, extent)].map(
      ([x, y]) => /** @type {Point} */ ([clamp(x, 0, size[0]), clamp(y, 0, size[1])]),
    );
    map.lastElementChild?.setAttribute("d", boxOutline(required(part[0]), required(part[1])));
    label.textContent = say(isZoomed ? "play-show-all" : "play-zoom-in");
  }

  /**
   * Pans and zooms, so that what is at one point of the screen comes to another and grows by `factor`.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  drag(from, to, factor = 1) {
    if (!this.canZoom) return;
    const { x, y, width, height } = this.svg.getBoundingClientRect();
    const middle = plus([x, y], [width, height], 0.5);
    const held = plus(this.bounded(this.centre), minus(from, middle), 1 / this.scale);
    const scale = Math.min(this.scale * factor, this.easy * 2.5);
    if (factor !== 1) this.wish = scale > this.whole ? scale : 0;
    this.moveTo(plus(held, minus(to, middle), -1 / this.scale));
  }

  /**
   * If one of the points is near the edge of the view or beyond it, glides to their middle, or as near to it as
   * leaves the first well in view.
   * @param {Point[]} points
   */
  follow(points) {
    const [first] = points;
    if (!first || !this.isZoomed) return;
    const [from, inner] = [this.centre, scaled(this.room, 0.32 / this.scale)];
    const isInside = (/** @type {Point} */ [x, y]) =>
      Math.abs(x - from[0]) < inner[0] && Math.abs(y - from[1]) < inner[1];
    if (points.every(isInside)) return;
    const along = (/** @type {0 | 1} */ axis) => {
      const places = points.map((point) => point[axis]);
      return clamp(
        (Math.min(...places) + Math.max(...places)) / 2,
        first[axis] - inner[axis],
        first[axis] + inner[axis],
      );
    };
    const to = this.bounded([along(0), along(1)]);
    viewTween.start(GLIDE_MILLISECONDS, (share) => this.draw(between(from, to, share)));
  }
}

/** @type {(from: Point, to: Point) => string} */
const boxOutline = ([left, top], [right, bottom]) =>
  `M${[left, top, right, top, right, bottom, left, bottom].join(" ")}z`;

/**
 * @param {Element} svg
 * @param {Point} size
 */
function setSize(svg, [width, height]) {
  svg.setAttribute("width", String(Math.floor(width)));
  svg.setAttribute("height", String(Math.floor(height)));
}

/**
 * Scales each goal to fit the room that the board leaves. If there are several, the reader may have to scroll to some.
 * @param {Point} room
 * @param {number} maxScale
 */
function fitGoals([width, height], maxScale) {
  const goals = byId("goals");
  Object.assign(goals.style, { maxWidth: `${String(width)}px`, maxHeight: `${String(height)}px` });
  for (const goal of goals.querySelectorAll("svg")) {
    const whole = goal.viewBox.baseVal;
    const scale = Math.min(maxScale, (width - GOAL_MARGIN) / whole.width, (height - CAPTION_HEIGHT) / whole.height);
    setSize(goal, scaled([whole.width, whole.height], Math.max(0, scale)));
  }
}
