// Draws what is marked on the board: the route so far, the chosen piece, and a move that is hinted or previewed.

import { last, required } from "./dom.js";
import { Slides, takenSites } from "./games.js";
import { clamp, distance, minBy, minus, plus, rotated, unitVector } from "./points.js";
import { pointOnLeg } from "./tracks.js";
/** @import { View } from "./board.js" */
/** @import { Items } from "./items.js" */
/** @import { Leg, Track, Tracks } from "./tracks.js" */

/** How far the arrow of a flip may bow out from the line between its ends. */
const MAX_BULGE = 70;

/** @type {(points: Point[]) => string} */
const polyline = (points) => `M${points.map((point) => point.join(" ")).join("L")}`;

/** @type {(target: Element, name: string) => string[]} */
const listedIn = (target, name) => target.getAttribute(name)?.split(" ") ?? [];

export class Marks {
  /**
   * @param {Picture} picture
   * @param {SVGSVGElement} svg
   * @param {Items} items
   */
  constructor(picture, svg, items) {
    this.picture = picture;
    this.items = items;
    const all = (/** @type {string} */ selector) => [...svg.querySelectorAll(selector)];
    this.layer = (/** @type {string} */ name) => required(svg.querySelector(`[data-layer=${name}]`));
    this.nodes = all("[data-site]");
    this.edges = all("[data-ways]");
    this.tracksAndHandles = all("[data-track], [data-move]");
    /** The thickness of a mark's line. */
    this.width = Math.min(picture.reach / 7, 3.2);
  }

  /** @param {number} site */
  centre(site) {
    return required(this.picture.sites[site]);
  }

  /**
   * Shows the route so far, the chosen site, and the sites that can be moved to. A graph's nodes and edges get CSS
   * classes, and other boards get lines, rings and dots.
   * @param {View} view
   */
  show({ puzzle, game, position, steps, trail, open, isSolution }) {
    const { reach, solved } = this.picture;
    const traced = game instanceof Slides ? [] : steps.slice(puzzle.words.duel ? -1 : 0);
    const paths = [...traced.map(({ move }) => move.path ?? []), trail];
    const chosen = game.retraces ? [position.state] : trail.slice(-1);
    this.markGraph("chosen", chosen);
    this.markGraph("open", open);
    this.markGraph("walked", [], paths);
    this.layer("cover").innerHTML = (isSolution && solved) || "";
    if (this.nodes.length > 0) return;
    const lines = paths
      .filter((path) => path.length > 1)
      .map((path) => polyline(path.map((site) => this.centre(site))));
    this.layer("trail").innerHTML = `<path d="${lines.join("")}" stroke-width="${String(reach * 0.4)}"/>`;
    const dots = game.hasDirections ? [] : open.map((site) => this.circle("open", site, 0.35));
    const rings = game.retraces ? [] : chosen.map((site) => this.circle("chosen", site, 0.92));
    this.layer("choice").innerHTML = [...rings, ...dots].join("");
  }

  /**
   * Gives a class to these nodes and edges of a graph, and takes it from the others.
   * @param {string} name
   * @param {number[]} sites
   * @param {number[][]} paths
   */
  markGraph(name, sites, paths = []) {
    const ways = new Set(paths.map((path) => path.join("-")));
    for (const node of this.nodes) node.classList.toggle(name, sites.includes(Number(node.getAttribute("data-site"))));
    for (const edge of this.edges)
      edge.classList.toggle(
        name,
        listedIn(edge, "data-ways").some((way) => ways.has(way)),
      );
  }

  /**
   * Shows what a move would do, or stops showing it.
   * @param {"hinted" | "lit"} name The class that the marks get.
   * @param {View} view
   * @param {Tracks} tracks
   * @param {Move} [move]
   */
  showMove(name, { game, position }, tracks, move) {
    const { path = [] } = move ?? {};
    this.layer("game").classList.remove("dragged");
    const turn = move?.sends && tracks.of(move);
    this.lightItems(name, position, turn?.track);
    this.lightTrack(name, tracks, turn?.track, turn && move);
    this.markGraph(name, path.slice(1), [path]);
    if (turn) this.layer(name).innerHTML = this.trackArrows(turn.track, turn.steps);
    else if (move && game instanceof Slides) this.layer(name).innerHTML = this.slideArrow(path, game.squares(position));
    else if (path.length > 1 && this.nodes.length === 0)
      this.layer(name).innerHTML = this.pathArrow(path, game.retraces);
    else this.layer(name).innerHTML = move && !move.path ? this.takenLetters(position, game.after(position, move)) : "";
  }

  /**
   * Returns a frame round each letter of a sequence that leaves the board between two positions.
   * @param {Position} before
   * @param {Position} after
   */
  takenLetters(before, after) {
    return takenSites(before, after)
      .map((site) => this.frame("", site))
      .join("");
  }

  /**
   * Shows a drag: its track, the handle of the move that it would make, and the site where its tile would land.
   * @param {Tracks} tracks
   * @param {Track} track
   * @param {Move | undefined} move
   * @param {number} landing
   */
  showDrag(tracks, track, move, landing) {
    this.layer("game").classList.add("dragged");
    this.lightItems("lit", this.items.position, track);
    this.lightTrack("lit", tracks, track, move);
    this.layer("lit").innerHTML = this.frame("landing", landing);
  }

  /**
   * Gives a class to the drawing of a track and to the handle that turns it as `move` does, and takes it from the
   * others.
   * @param {string} name
   * @param {Tracks} tracks
   * @param {Track} [track]
   * @param {Move} [move]
   */
  lightTrack(name, tracks, track, move) {
    const turnOf = (/** @type {string} */ index) => tracks.of(required(tracks.moves[Number(index)]));
    const way = move && tracks.of(move);
    for (const target of this.tracksAndHandles) {
      const isTrack = track && listedIn(target, "data-track").some((index) => turnOf(index).track === track);
      const [handle] = way ? listedIn(target, "data-move").map(turnOf) : [];
      const isHandle = way && handle?.track === way.track && handle.steps * way.steps > 0;
      target.classList.toggle(name, Boolean(isTrack || isHandle));
    }
  }

  /**
   * Gives a class to the tiles on a track, and takes it from the others. Stickers that lie on one plate, which then has
   * a face above its rim, leave the class to the plate.
   * @param {string} name
   * @param {Position} position
   * @param {Track} [track]
   */
  lightItems(name, position, track) {
    const { elements, outlines } = this.items;
    const plates = outlines.filter(({ outline }) => outline.children.length > 1);
    const tiles = position.items.map(({ site }, index) => ({ site, outline: elements[index] }));
    for (const { site, outline } of plates.length > 0 ? plates : tiles) {
      outline?.classList.toggle(name, track?.carries(site) ?? false);
    }
  }

  /**
   * Returns an arrow for each leg of a track, or for the ends of a flip. A power also gets the number of its steps.
   * @param {Track} track
   * @param {number} steps
   */
  trackArrows({ legs, order, move }, steps) {
    const span = (/** @type {Leg} */ leg) => distance(leg.start, leg.end);
    const longest = required(minBy(legs, (leg) => -span(leg)));
    const shown = order === 2 && move.spin ? legs.filter((leg) => span(leg) > span(longest) - 2) : legs;
    const { reach } = this.picture;
    const arrows = shown.map((leg) => {
      const [start, way] = steps > 0 ? [leg.start, leg.exit] : [leg.end, leg.entry];
      if (way)
        return this.arrow([0.5, 1.3].map((length) => plus(start, unitVector(way), Math.sign(steps) * length * reach)));
      // The arrow stops short of both centres, which leaves the labels clear.
      const gap = Math.min(0.3, (0.55 * reach) / span(leg));
      // A long arc is flattened, so that it stays on the board.
      const most = 4 * Math.atan((2 * MAX_BULGE) / span(leg));
      const arc = { ...leg, bend: order === 2 ? clamp(leg.bend, -most, most) : leg.bend };
      const points = Array.from({ length: 17 }, (_, index) => pointOnLeg(arc, gap + ((1 - 2 * gap) * index) / 16));
      return this.arrow(steps > 0 ? points : points.reverse());
    });
    const corner = plus(required(legs[0]).start, [reach, -reach], 0.5).join(" ");
    const count = Math.abs(steps);
    return arrows.join("") + (count > 1 ? `<text transform="translate(${corner})">×${String(count)}</text>` : "");
  }

  /**
   * Returns an arrow along a path, and a ring round what is to be tapped: the piece, or the walker's next square.
   * @param {number[]} path
   * @param {boolean} isWalk
   */
  pathArrow(path, isWalk) {
    const points = path.map((site) => this.centre(site));
    const [first, second] = [required(points[0]), required(points[1])];
    const start = plus(first, unitVector(minus(second, first)), this.picture.reach * 0.9);
    return this.circle("", required(path[Number(isWalk)]), 0.9) + this.arrow([start, ...points.slice(1)]);
  }

  /**
   * Returns the mean of the centres of some sites.
   * @param {number[]} sites
   */
  middle(sites) {
    return sites.reduce((sum, site) => plus(sum, this.centre(site), 1 / sites.length), /** @type {Point} */ ([0, 0]));
  }

  /**
   * Draws the way of a sliding piece, from beside its label.
   * @param {number[]} path
   * @param {number[][]} pieces The squares of each piece.
   */
  slideArrow(path, pieces) {
    const shift = minus(this.middle(pieces.find(([first]) => first === path[0]) ?? []), this.centre(required(path[0])));
    const [first, ...others] = path.map((site) => plus(this.centre(site), shift));
    const way = unitVector(minus(required(others[0]), required(first)));
    return this.arrow([plus(required(first), way, this.picture.reach * 0.55), ...others]);
  }

  /**
   * Returns an arrow through these points. It has a border, so that it shows on tiles of any colour.
   * @param {Point[]} points
   */
  arrow(points) {
    const tip = required(last(points));
    const back = unitVector(minus(required(points[points.length - 2]), tip));
    const barb = (/** @type {number} */ angle) => plus(tip, rotated(back, angle), this.width * 2.6);
    const outline = polyline(points) + polyline([barb(0.7), tip, barb(-0.7)]);
    /** @type {(name: string, width: number) => string} */
    const stroke = (name, width) => `<path class="${name}" d="${outline}" stroke-width="${String(width)}"/>`;
    return stroke("border", this.width * 2) + stroke("arrow", this.width);
  }

  /**
   * @param {string} name
   * @param {number} site
   */
  frame(name, site) {
    const { reach, wide = reach } = this.picture;
    const [x, y] = minus(this.centre(site), [wide, reach]);
    const box = Object.entries({ x, y, width: 2 * wide, height: 2 * reach, rx: reach / 2, "stroke-width": this.width });
    return `<rect class="${name}" ${box.map(([key, value]) => `${key}="${String(value)}"`).join(" ")}/>`;
  }

  /**
   * @param {string} name
   * @param {number} site
   * @param {number} size The radius, as a share of the picture's reach.
   */
  circle(name, site, size) {
    const place = `transform="translate(${this.centre(site).join(" ")})" stroke-width="${String(this.width * size)}"`;
    return `<circle class="${name}" r="${String(this.picture.reach * size)}" ${place}/>`;
  }
}
