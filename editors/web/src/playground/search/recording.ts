// A traced search as the core records it, and what is known of it after some of its steps.

type Point = [number, number];

export interface Recording {
  /** The name of the search. */
  title: string;
  /** How it ended, worded as for a terminal. */
  ending: string;
  /** How many nodes it took in all. Only the first of them may have steps. */
  taken: number;
  /** A parent comes before its children. */
  nodes: SearchNode[];
  steps: Step[];
  /** The picture of a graph or a maze. */
  map: SearchMap | null;
  /** The board at the start, as a step has it. */
  start: string | null;
}

export interface SearchNode {
  name: string;
  /** Its values in brief, such as "140+253=393". */
  values: string;
  /** What a list of the frontier says of it. */
  entry: string;
  parent: number | null;
  /** Each iteration of an iterative search has a tree of its own. Any other search has only iteration 0. */
  iteration: number;
  /** Its index among the boxes of the map. */
  site: number | null;
}

/** The taking of one node. Nodes are given by their indices. */
export interface Step {
  node: number;
  says: string;
  /** Whether the node is cut off or closes a cycle. */
  isLeaf: boolean;
  /** The goal, if it is found in this step. */
  goal: number | null;
  /** The nodes that have left the frontier for cheaper ones. */
  discarded: number[];
  /** The first nodes of the frontier afterwards. */
  frontier: number[];
  frontierSize: number;
  /** A whole `svg` element with the node's board, if the puzzle has boards. */
  board: string | null;
}

export interface SearchMap {
  /** A whole `svg` element. */
  svg: string;
  size: Point;
  /** The centre and the size of each node or square. */
  boxes: [Point, Point][];
  /** The sites of the solution that the search has found. */
  route: number[];
}

export type Standing = "waiting" | "discarded" | "leaf" | "taken" | "current" | "goal";

/** The standing of each node of the present tree after the first `count` steps, in the order of the nodes. */
export function standingsAfter({ nodes, steps }: Recording, count: number): Map<number, Standing> {
  const last = steps[count - 1];
  const iteration = nodes[last?.node ?? 0]?.iteration;
  const [left, taken] = [new Map<number, Standing>(), new Set<number>()];
  for (const step of steps.slice(0, count)) {
    taken.add(step.node);
    left.set(step.node, step === last ? "current" : step.isLeaf ? "leaf" : "taken");
    for (const node of step.discarded) left.set(node, "discarded");
    if (step.goal !== null) left.set(step.goal, "goal");
  }
  const standings = new Map<number, Standing>();
  nodes.forEach((node, index) => {
    const isGenerated = node.iteration === iteration && (node.parent === null || taken.has(node.parent));
    if (isGenerated) standings.set(index, left.get(index) ?? "waiting");
  });
  return standings;
}
