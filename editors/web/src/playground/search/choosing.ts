// The lists in which a plain search is chosen.

import type { Search } from "../../core/task.js";
import { byId, element } from "../ui/dom.js";

export const SEARCHES: Record<string, string> = {
  bfs: "Breadth-first",
  dfs: "Depth-first",
  ids: "Iterative deepening",
  ucs: "Uniform-cost",
  bidirectional: "Bidirectional",
  greedy: "Greedy",
  astar: "A*",
  ida: "IDA*",
};
const WEIGHTED = "weighted";
/** A sliding puzzle has a second estimate, which follows the search's name in a value. */
const WITH_MISPLACED = ["greedy", "astar", "ida"];

/** Lists the searches for a block of this `keyword` after the list's fixed options, and keeps the choice if it can. */
export function offerSearches(id: string, keyword: string, hasWeight = false): void {
  const list = byId(id, HTMLSelectElement);
  const [chosen, choices] = [list.value, Object.entries(SEARCHES)];
  if (hasWeight) choices.push([WEIGHTED, "Weighted A*"]);
  for (const name of keyword === "sliding" ? WITH_MISPLACED : []) {
    choices.push([`${name} misplaced`, `${SEARCHES[name]}, by misplaced tiles`]);
  }
  const options = choices.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  list.replaceChildren(...list.querySelectorAll('[value=""]'), ...options);
}

/** The search that is chosen in a list, if any. Weighted A* gets this `weight`. */
export function chosenSearch(id: string, weight?: string): Search | undefined {
  const [algorithm, estimate] = byId(id, HTMLSelectElement).value.split(" ");
  if (algorithm === WEIGHTED) return { algorithm: "astar", weight };
  return algorithm ? { algorithm, estimate } : undefined;
}
