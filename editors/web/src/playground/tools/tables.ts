// Draws the JSON records of a survey and of a comparison as tables.

import { SEARCHES } from "../search/choosing.js";
import { element } from "../ui/dom.js";

interface Survey {
  complete: boolean;
  by_cost: string[];
  unique_by_cost?: string[];
  boards: string;
  arrangements: string;
  greatest_cost: string | null;
  symmetries: string | null;
}

interface Run {
  algorithm: string;
  estimate?: string;
  status: string;
  limit?: string;
  cost: string | null;
  cheapest: boolean | null;
  taken: string;
  generated: string;
  largest_frontier: string;
  branching_factor: string | null;
}

/** Reads a record from each line. Numbers become strings, since they may have more digits than a float holds. */
function records(lines: string): unknown[] {
  const quoted = lines.replace(/"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g, (text, number) => (number ? `"${text}"` : text));
  return quoted
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
}

const count = (digits: string | null | undefined) => (digits ? BigInt(digits).toLocaleString("en") : "unknown");

/** A bar for each value, in proportion to the greatest. */
function bars(values: string[]): HTMLElement[] {
  const greatest = values.reduce((most, value) => Math.max(most, Number(value)), 1);
  return values.map((value) => {
    const bar = element("span", { className: "bar", ariaHidden: "true" });
    bar.style.width = `${(100 * Number(value)) / greatest}%`;
    return bar;
  });
}

/** The first cell of a row is its heading, and the last holds its bar. */
function table(label: string, headings: string[], rows: (string | Node)[][]): HTMLElement {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)), element("td"));
  const row = ([first = "", ...others]: (string | Node)[]) =>
    element("tr", {}, element("th", { scope: "row" }, first), ...others.map((cell) => element("td", {}, cell)));
  const whole = element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(row)));
  return element("section", { className: "table", ariaLabel: label, tabIndex: 0 }, whole);
}

export function surveyTable(output: string): Node {
  const [survey] = records(output) as [Survey];
  const { by_cost: boards, unique_by_cost: unique } = survey;
  const facts = Object.entries({
    "Greatest cost": survey.complete ? (survey.greatest_cost ?? "none") : "unknown",
    [survey.complete ? "Solvable boards" : "Boards so far"]: count(survey.boards),
    Arrangements: count(survey.arrangements),
    Symmetries: count(survey.symmetries),
  }).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  const rows = bars(boards).map((bar, cost) => [
    String(cost),
    count(boards[cost]),
    ...(unique ? [count(unique[cost])] : []),
    bar,
  ]);
  const headings = ["Cost", "Boards", ...(unique ? ["Unique"] : [])];
  return element("div", {}, element("dl", { className: "facts" }, ...facts), table("Boards by cost", headings, rows));
}

function shortfall({ status, limit }: Run): string {
  return limit === "depth" ? "stopped" : status.replace("-", " ") + (limit ? ` (${limit})` : "");
}

export function comparisonTable(output: string): Node {
  const runs = records(output) as Run[];
  const takenBars = bars(runs.map((run) => run.taken));
  const rows = runs.map((run, index) => [
    (SEARCHES[run.algorithm] ?? run.algorithm) + (run.estimate ? `, ${run.estimate}` : ""),
    run.cost ?? shortfall(run),
    run.cheapest === null ? "" : run.cheapest ? "yes" : "no",
    run.branching_factor === null ? "" : Number(run.branching_factor).toFixed(2),
    count(run.largest_frontier),
    count(run.generated),
    count(run.taken),
    takenBars[index] ?? "",
  ]);
  const headings = ["Search", "Cost", "Cheapest", "b*", "Largest frontier", "Generated", "Taken"];
  const legend =
    "A node is generated when a step reaches it, and taken when the search turns to it. The bars show those taken. " +
    "b* is the effective branching factor.";
  return element("div", {}, table("Searches", headings, rows), element("small", {}, legend));
}
