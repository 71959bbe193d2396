// Finds the sites of a canvas by pointer and by arrow key.

import type { Canvas } from "../core/protocol.js";
import { required } from "./page.js";

/** Returns the site at a point, or -1. */
export function siteAt({ sites, reach }: Canvas, [x, y]: Point): number {
  return sites.findIndex(({ centre }) => Math.abs(centre[0] - x) <= reach && Math.abs(centre[1] - y) <= reach);
}

/**
 * Returns the sites that a pointer has crossed on its way between two points. A site whose corner it has only cut is
 * left out, so that a diagonal stroke does not paint the sites beside it.
 */
export function sitesAlong({ sites, reach }: Canvas, from: Point, to: Point): number[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const crossed = sites.flatMap(({ centre: [x, y] }, site) => {
    const projection = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
    const share = Math.min(Math.max(projection, 0), 1);
    return Math.hypot(from[0] + share * dx - x, from[1] + share * dy - y) < reach ? [{ site, share }] : [];
  });
  return crossed.sort((a, b) => a.share - b.share).map(({ site }) => site);
}

/**
 * Returns the site to which an arrow key leads, or `from` at an edge. Left and right keep to the row. Up and down go to
 * the nearest site of the next row, since the dark squares of a draughts board have no neighbour straight above.
 */
export function neighbour({ sites, reach }: Canvas, from: number, [dx, dy]: Point): number {
  const [x, y] = required(sites[from]).centre;
  const ahead = sites.flatMap(({ centre }, site) => {
    const along = (centre[0] - x) * dx + (centre[1] - y) * dy;
    const aside = (centre[0] - x) * dy + (centre[1] - y) * dx;
    return along > 0 && (dy !== 0 || aside === 0) ? [{ site, along, aside: Math.abs(aside), x: centre[0] }] : [];
  });
  // A tie goes to the site in the same pair of columns, so that the path zigzags instead of drifting to one side.
  const left = sites.reduce((least, { centre }) => Math.min(least, centre[0]), x);
  const pairOf = (x: number) => Math.floor((x - left) / (4 * reach));
  const drift = (other: { x: number }) => Math.abs(pairOf(other.x) - pairOf(x));
  return ahead.sort((a, b) => a.along - b.along || a.aside - b.aside || drift(a) - drift(b))[0]?.site ?? from;
}
