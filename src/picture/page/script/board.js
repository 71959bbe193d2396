// Puts a puzzle's picture together, and shows one view of its game after another.

import { alignment } from "./alignment.js";
import { byId, element, last, required } from "./dom.js";
import { Items } from "./items.js";
import { Marks } from "./marks.js";
import { say } from "./phrases.js";
import { scaled, siteAtPoint } from "./points.js";
import { scenesBetween } from "./scenes.js";
import { Tracks } from "./tracks.js";
import { Viewport } from "./viewport.js";
/** @import { Game } from "./games.js" */

/**
 * What the board is to show.
 * @typedef {object} View
 * @property {Puzzle} puzzle
 * @property {Game} game
 * @property {Position} position
 * @property {readonly Step[]} steps The steps that lead to the position.
 * @property {number[]} trail The chosen piece's square, followed by the squares of its hops so far.
 * @property {number[]} open The sites to which the reader may go next.
 * @property {Move} [hinted]
 * @property {boolean} isSolution Whether the steps are the solution's, and not the reader's.
 */

/** The least scale at which a graph can be read, since its names are then 11 pixels high; and an easy one. */
const GRAPH_SCALES = { least: 0.74, easy: 0.8 };
/** The same for other boards, as the width of a square in pixels. */
const SQUARE_PIXELS = { least: 16, easy: 30 };

/** Returns the element in which the board is drawn. */
export function boardElement() {
  return required(byId("board").querySelector("svg"));
}

/** @type {(name: string, markup?: string) => string} */
const layerMarkup = (name, markup = "") => `<g data-layer="${name}">${markup}</g>`;

/** @type {(caption: string, svg: string) => HTMLElement} */
const goalFigure = (caption, svg) =>
  element("figure", {}, element("figcaption", {}, caption), ...element("div", { innerHTML: svg }).children);

export class Board {
  svg = boardElement();
  /** @type {View | undefined} */
  view;
  /** @type {Move | undefined} */
  previewed;
  /** Whether a pointer is down on the board. The view does not move by itself meanwhile. */
  isHeld = false;
  /** The sites that were last brought into view, joined by commas. */
  followed = "";

  /**
   * @param {Picture} picture
   * @param {Position} start
   * @param {boolean} hasWalker
   */
  constructor(picture, start, hasWalker) {
    const { svg } = this;
    svg.setAttribute("aria-label", say("play-spoken-board"));
    byId("goals").title = say("play-resize-goals");
    this.picture = picture;
    this.tracks = new Tracks(picture, []);
    const layers = [
      layerMarkup("ground", picture.ground),
      ...["trail", "items", "choice", "hinted", "lit"].map((name) => layerMarkup(name)),
      layerMarkup("handles", picture.handles),
      layerMarkup("cover"),
    ];
    svg.innerHTML = layerMarkup("game", layers.join("")) + layerMarkup("alignment");
    const isGraph = svg.querySelector("[data-site]") !== null;
    const walker = hasWalker && !isGraph ? `<circle class="walker" r="${String(picture.reach * 0.7)}"/>` : "";
    const outlines = [...svg.querySelectorAll("[data-piece]")];
    this.items = new Items(picture, required(svg.querySelector("[data-layer=items]")), outlines, start, walker);
    this.marks = new Marks(picture, svg, this.items);
    const [{ least, easy }, unit] = isGraph ? [GRAPH_SCALES, 1] : [SQUARE_PIXELS, 2 * picture.reach];
    this.viewport = new Viewport(svg, picture.size, least / unit, easy / unit);
    const goals = picture.goals.map((goal, index, { length }) =>
      goalFigure(say("play-goal") + (length > 1 ? ` ${String(index + 1)}/${String(length)}` : ""), goal),
    );
    byId("goals").replaceChildren(...goals);
    byId("goals").hidden = goals.length === 0;
    byId("goals").classList.toggle("growing", goals.length === 0);
    const { width, height } = goals[0]?.querySelector("svg")?.viewBox.baseVal ?? {};
    this.viewport.goalSize = width && height ? [width, height] : picture.size;
  }

  get isZoomed() {
    return this.viewport.isZoomed;
  }

  /** Zooms in on where the play is, or shows the whole board. */
  set isZoomed(isZoomed) {
    this.viewport.wish = isZoomed ? this.viewport.easy : 0;
    this.centreOnPlay();
  }

  fit() {
    this.viewport.fit();
  }

  /** @param {number} site */
  centre(site) {
    return required(this.picture.sites[site]);
  }

  /** @param {View} view */
  show(view) {
    const [old, { game, position, puzzle }] = [this.view, view];
    const isNew = old?.game !== game;
    this.view = view;
    if (this.viewport.areGoalsLarge) this.viewport.toggleGoals();
    if (isNew) this.tracks = new Tracks(this.picture, puzzle.game?.type === "turns" ? puzzle.game.moves : []);
    const scenes = isNew ? [] : scenesBetween(this.tracks, old, view);
    if (scenes.length > 0) {
      this.items.play(scenes, position);
    } else if (position !== this.items.position && JSON.stringify(position) !== JSON.stringify(this.items.position)) {
      this.items.position = position;
      this.items.hold();
    }
    this.marks.show(view);
    this.marks.showMove("hinted", view, this.tracks, view.hinted);
    this.preview(this.previewed);
    if (puzzle.game?.type === "queues" && (isNew || old.position !== position)) this.align(view, puzzle.game.rows);
    if (!old) this.centreOnPlay();
    this.follow();
  }

  /**
   * Lights up what a move would do, if it is legal in the position on view.
   * @param {Move | undefined} move
   */
  preview(move) {
    const { view } = this;
    if (!view) return;
    const isLegal = move && view.game.moves(view.position).some(({ name }) => name === move.name);
    this.previewed = isLegal && !view.game.at(view.position).solved ? move : undefined;
    this.marks.showMove("lit", view, this.tracks, this.previewed);
  }

  /**
   * Lines up the strands of a sequence: in the place of the goals while letters are left, and then in the board's.
   * @param {View} view
   * @param {number[][]} rows
   */
  align(view, rows) {
    const left = view.position.items.filter(({ site }) => site >= 0).map(({ site }) => this.centre(site)[0]);
    const isDone = left.length === 0;
    const { markup, size } = alignment(this.picture, rows, view);
    const frame = `<svg aria-hidden="true" viewBox="0 0 ${size.join(" ")}" font-family="Helvetica, Arial, sans-serif">`;
    byId("goals").replaceChildren(goalFigure(say("play-string-so-far"), `${frame}${isDone ? "" : markup}</svg>`));
    byId("goals").hidden = isDone;
    this.marks.layer("game").setAttribute("display", isDone ? "none" : "inline");
    this.marks.layer("alignment").innerHTML = isDone ? markup : "";
    this.viewport.vacant = this.picture.size[0] - this.picture.reach - left.reduce((a, b) => Math.max(a, b), 0);
    this.viewport.size = isDone ? size : this.picture.size;
    this.fit();
  }

  /** The sites that the reader needs to see, the most important first. */
  get sitesInPlay() {
    if (!this.view) return [];
    const { game, position, steps, trail, open, hinted } = this.view;
    if (game.retraces) {
      const isNew = (/** @type {number} */ site) => steps.every(({ move }) => move.path?.[0] !== site);
      return [position.state, ...(hinted?.path ?? open.filter(isNew))];
    }
    const move = hinted ?? last(steps)?.move;
    return (hinted || trail.length === 0 ? move?.path : trail)?.slice().reverse() ?? hinted?.sends?.flat() ?? [];
  }

  centreOnPlay() {
    const [site = -1] = this.sitesInPlay;
    const isSequence = this.view?.puzzle.game?.type === "queues";
    this.viewport.centre = this.picture.sites[site] ?? scaled(this.picture.size, isSequence ? 0 : 0.5);
  }

  /** Brings the play into view if it has moved on. Otherwise the view stays where the reader has put it. */
  follow() {
    const sites = this.sitesInPlay;
    if (this.isHeld || sites.join() === this.followed) return;
    this.followed = sites.join();
    this.viewport.follow(sites.map((site) => this.centre(site)));
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(required(this.svg.getScreenCTM()).inverse());
    return [x, y];
  }

  /**
   * Returns the number in this attribute of the element under a pointer, or -1.
   * @param {{ clientX: number, clientY: number }} event
   * @param {"data-site" | "data-move"} name
   */
  numberAt({ clientX, clientY }, name) {
    return Number(document.elementFromPoint(clientX, clientY)?.closest(`#board [${name}]`)?.getAttribute(name) ?? -1);
  }

  /**
   * Returns the site under a pointer, or -1.
   * @param {{ clientX: number, clientY: number }} event
   */
  siteAt(event) {
    const node = this.numberAt(event, "data-site");
    return node >= 0 ? node : siteAtPoint(this.pointOf(event), this.picture.sites, this.picture);
  }
}
