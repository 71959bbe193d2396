// Draws the tree and the map of a search.

import { shape } from "../ui/dom.js";
import type { Recording, SearchMap, Standing } from "./recording.js";

/** The height of a node's box, and the room that it takes with the gap below it. */
const [BOX_HEIGHT, ROW_HEIGHT] = [34, 40];
const LEVEL_GAP = 22;
/** About how wide a character of a box is. */
const CHARACTER_WIDTH = 7.2;
const MAX_NAME_LENGTH = 18;
/** If a site has several nodes, it shows the standing that comes last here. */
const PRECEDENCE: Standing[] = ["discarded", "leaf", "taken", "waiting", "current", "goal"];

export const imageOf = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

const clipped = (name: string) => (name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH - 1)}…` : name);

/** The tree grows to the right. Each leaf has a row, and a parent stands in the middle of its descendants' rows. */
export function drawTree({ nodes }: Recording, standings: Map<number, Standing>): SVGElement {
  const shown = [...standings].flatMap(([index, standing]) => {
    const node = nodes[index];
    return node ? [{ ...node, index, standing, name: clipped(node.name), rows: 0, nextRow: 0, x: 0, y: 0 }] : [];
  });
  const byIndex = new Map(shown.map((node) => [node.index, node]));
  const forest = { rows: 0, nextRow: 0 };
  for (const node of [...shown].reverse()) (byIndex.get(node.parent ?? -1) ?? forest).rows += node.rows ||= 1;
  const longest = Math.max(...shown.map(({ name, values }) => Math.max(name.length, values.length)));
  const width = Math.round(longest * CHARACTER_WIDTH + 12);

  const parts = shown.flatMap((node) => {
    const parent = byIndex.get(node.parent ?? -1);
    node.nextRow = (parent ?? forest).nextRow;
    (parent ?? forest).nextRow += node.rows;
    node.x = parent ? parent.x + width + LEVEL_GAP : 4;
    node.y = (node.nextRow + node.rows / 2) * ROW_HEIGHT;
    const box = shape(
      "g",
      { class: node.standing, transform: `translate(${node.x + width / 2} ${node.y})` },
      shape("rect", { x: -width / 2, y: -BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: 6 }),
      shape("text", { y: -3 }, node.name),
      shape("text", { y: 11, class: "values" }, node.values),
    );
    if (!parent) return [box];
    return [shape("path", { d: `M${parent.x + width} ${parent.y}h${LEVEL_GAP / 2}V${node.y}H${node.x}` }), box];
  });
  const style = `width:${Math.max(...shown.map(({ x }) => x)) + width + 4}px;height:${forest.rows * ROW_HEIGHT}px`;
  return shape("svg", { style, role: "img", "aria-label": `A tree of ${shown.length} nodes` }, ...parts);
}

/** Tints each site by the standing of its nodes, and draws a line through the sites of `path`. */
export function drawMap(
  { svg, size: [width, height], boxes }: SearchMap,
  sites: [site: number, standing: Standing][],
  path: number[],
): SVGElement {
  const ranked = sites.sort(([, a], [, b]) => PRECEDENCE.indexOf(a) - PRECEDENCE.indexOf(b));
  const tints = [...new Map(ranked)].map(([site, standing]) => {
    const [[x, y], [across, down]] = boxes[site] ?? [
      [0, 0],
      [0, 0],
    ];
    const box = { x: x - across / 2, y: y - down / 2, width: across, height: down, rx: across === down ? 0 : 8 };
    return shape("rect", { ...box, class: standing });
  });
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The map, with the nodes that have been reached" },
    shape("image", { href: imageOf(svg), width, height }),
    ...tints,
    shape("polyline", { points: path.map((site) => boxes[site]?.[0].join()).join(" ") }),
  );
}
