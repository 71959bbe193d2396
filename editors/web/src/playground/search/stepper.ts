// Steps through one search, or two side by side, forward and back.

import { dim } from "../../../../../src/picture/page/script/dom.js";
import { button, element, plural, sentences } from "../ui/dom.js";
import { drawMap, drawTree, imageOf } from "./drawing.js";
import { type Recording, type Standing, standingsAfter } from "./recording.js";

const KEY: [Standing, string][] = [
  ["waiting", "On the frontier"],
  ["current", "Just taken"],
  ["taken", "Taken"],
  ["leaf", "Cut off, or a cycle"],
  ["discarded", "Replaced by a cheaper way"],
  ["goal", "The goal"],
];

/** Returns the controls and a column for each recording in `output`. They all show the same number of steps. */
export function stepper(output: string): Node {
  const recordings = JSON.parse(output) as Recording[];
  const [columns, length] = [recordings.map(column), Math.max(...recordings.map(({ steps }) => steps.length))];
  const slider = element("input", { type: "range", min: "0", max: String(length), value: "0", ariaLabel: "Step" });
  const counter = element("span");
  const go = (count: number) => {
    slider.valueAsNumber = count;
    const reached = slider.valueAsNumber;
    counter.textContent = `Step ${reached} of ${length}`;
    dim(back, reached === 0);
    dim(forward, reached === length);
    for (const { show } of columns) show(reached);
  };
  const back = button("Back", () => go(slider.valueAsNumber - 1));
  const forward = button("Forward", () => go(slider.valueAsNumber + 1), "primary");
  slider.oninput = () => go(slider.valueAsNumber);
  go(0);
  return element(
    "div",
    { className: "stepper" },
    element("div", { className: "row" }, back, forward, slider, counter),
    element("div", { className: "searches" }, ...columns.map(({ section }) => section)),
    element("ul", { className: "key" }, ...KEY.map(([className, text]) => element("li", { className }, text))),
  );
}

function column(recording: Recording, index: number) {
  const { title, nodes, steps } = recording;
  const [says, picture] = [element("p", { role: "status" }), element("div", { className: "picture" })];
  const [heading, frontier] = [element("h4"), element("ol", { className: "frontier" })];
  const tree = element("div", { className: "tree", role: "region", ariaLabel: `Tree ${index + 1}`, tabIndex: 0 });
  const show = (wanted: number) => {
    const count = Math.min(wanted, steps.length);
    const [step, standings] = [steps[count - 1], standingsAfter(recording, count)];
    const waiting = step?.frontier ?? [...standings.keys()];
    const size = step?.frontierSize ?? waiting.length;
    says.textContent = account(recording, count);
    picture.replaceChildren(pictureOf(recording, count, standings));
    heading.textContent = `Frontier: ${plural(size, "node")}, the next first`;
    const entries = [...waiting.map((node) => nodes[node]?.entry ?? ""), ...(size > waiting.length ? ["…"] : [])];
    frontier.replaceChildren(...entries.map((entry) => element("li", { className: "waiting" }, entry)));
    tree.replaceChildren(drawTree(recording, standings));
    centreOnCurrent(tree);
  };
  const details = element("div", {}, heading, frontier, element("h4", {}, "Tree"), tree);
  return { show, section: element("section", {}, element("h3", {}, title), says, picture, details) };
}

function account({ steps, taken, ending }: Recording, count: number): string {
  const says = steps[count - 1]?.says ?? "no node has been taken yet";
  if (count < steps.length) return sentences(says);
  const cut = taken > count ? `only the first ${count} of ${plural(taken, "step")} are shown` : "";
  return sentences([says, cut, ending].join("\n"));
}

/** The map with the path to the node just taken, or at the end with the solution; or else that node's board. */
function pictureOf({ nodes, steps, taken, map, start }: Recording, count: number, standings: Map<number, Standing>) {
  const step = steps[count - 1];
  if (!map) {
    const board = step ? step.board : start;
    return board ? element("img", { src: imageOf(board), alt: "The board of the node just taken" }) : "";
  }
  const path = [];
  for (let node = nodes[step?.node ?? -1]; node; node = nodes[node.parent ?? -1]) path.push(node.site ?? 0);
  const sites = [...standings].map(([node, standing]): [number, Standing] => [nodes[node]?.site ?? 0, standing]);
  return drawMap(map, sites, count === taken ? map.route : path);
}

/** Scrolls only the tree, and not the dialog round it. */
function centreOnCurrent(tree: HTMLElement): void {
  const [node, frame] = [tree.querySelector(".current, .goal")?.getBoundingClientRect(), tree.getBoundingClientRect()];
  if (node) tree.scrollBy(node.right - frame.left - frame.width / 2, node.top - frame.top - frame.height / 2);
}
