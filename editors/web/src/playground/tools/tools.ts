// The tools for the puzzle or layout under the cursor: generating levels, surveying, and watching searches.

import type { Platform } from "../../core/index.js";
import type { Preview } from "../../core/protocol.js";
import type { Sort } from "../../core/task.js";
import { addFiles } from "../adding.js";
import { askAbout, cursorOf } from "../editor/connection.js";
import type { Editor } from "../editor/editor.js";
import { freeName, nameFrom } from "../files/names.js";
import { chosenSearch, offerSearches } from "../search/choosing.js";
import { stepper } from "../search/stepper.js";
import { byId } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { notify } from "../ui/notices.js";
import { runJob } from "./dialog.js";
import { inputOf } from "./input.js";
import { comparisonTable, surveyTable } from "./tables.js";

type Tool = (platform: Platform, editor: Editor, block: Preview) => Promise<unknown>;

const field = (id: string) => byId(id, HTMLInputElement);
const subjectOf = ({ keyword, name }: Preview) => `${keyword} ${name}`;
const sourceOf = ({ keyword, name }: Preview) => (keyword === "layout" ? { layout: name } : { puzzle: name });

const generate: Tool = async (platform, editor, block) => {
  const hasTiles = ["layout", "rotation", "sliding"].includes(block.keyword);
  byId("distinct-option").hidden = !hasTiles;
  offerSearches("counted-search", block.keyword);
  const workload = () => {
    const [search, nodes] = [chosenSearch("counted-search"), field("nodes").value];
    return search && { search, nodes };
  };
  const text = await runJob(platform, {
    title: "Generate levels",
    subject: subjectOf(block),
    options: "generate-options",
    verb: "Generate",
    asksFirst: true,
    keep: "Open these levels",
    task: () => ({
      type: "generate",
      input: inputOf(editor, field("generate-timeout").valueAsNumber),
      from: sourceOf(block),
      number: field("number").valueAsNumber,
      cost: field("cost").value.trim() || undefined,
      difficulty: field("difficulty").value.trim() || undefined,
      workload: workload(),
      sort: byId("sort", HTMLSelectElement).value as Sort,
      unique: field("unique").checked,
      distinct: hasTiles && field("distinct").checked,
      seed: field("seed").value ? field("seed").valueAsNumber : Math.floor(Math.random() * 1e6),
    }),
  });
  const name = freeName(nameFrom(`${block.name}-levels`), (other) => editor.folder.texts.has(other));
  if (text !== null) await addFiles(editor, new Map([[name, text]]));
};

const survey: Tool = (platform, editor, block) =>
  runJob(platform, {
    title: "Survey",
    subject: subjectOf(block),
    options: "survey-options",
    verb: "Survey again",
    task: () => ({ type: "explore", input: inputOf(editor), from: sourceOf(block), count: field("count").checked }),
    render: surveyTable,
  });

const compare: Tool = (platform, editor, block) =>
  runJob(platform, {
    title: "Compare searches",
    subject: subjectOf(block),
    verb: "Compare again",
    task: () => ({ type: "compare", input: inputOf(editor), puzzle: block.name }),
    render: comparisonTable,
  });

const step: Tool = (platform, editor, block) => {
  const lists = ["first-search", "second-search"];
  for (const id of lists) offerSearches(id, block.keyword, true);
  const searches = () => lists.flatMap((id) => chosenSearch(id, field("weight").value) ?? []);
  return runJob(platform, {
    title: "Step through a search",
    subject: subjectOf(block),
    options: "step-options",
    verb: "Start again",
    followsOptions: true,
    task: () => ({ type: "record", input: inputOf(editor), puzzle: block.name, searches: searches() }),
    render: stepper,
  });
};

const forPuzzles =
  (tool: Tool): Tool =>
  async (platform, editor, block) => {
    if (block.keyword === "layout") notify(`${subjectOf(block)} has no board to search. Put the cursor in a puzzle.`);
    else await tool(platform, editor, block);
  };

export function setUpTools(platform: Platform, editor: Editor): void {
  const atCursor = (tool: Tool) => async () => {
    const block = await askAbout<Preview>(editor.view, "puz/preview", cursorOf(editor.view));
    if (block) await tool(platform, editor, block);
    else notify("This file has no puzzle or layout yet.");
  };
  menuButton("tools", "Tools", () => [
    { label: "Generate levels…", detail: "New puzzles like this one, of the cost you choose", run: atCursor(generate) },
    { label: "Survey", detail: "How many boards of these tiles or pieces have each cost", run: atCursor(survey) },
    {
      label: "Step through a search",
      detail: "Its frontier and its tree, or two side by side",
      run: atCursor(forPuzzles(step)),
    },
    {
      label: "Compare searches",
      detail: "Breadth-first, A* and others on this puzzle",
      run: atCursor(forPuzzles(compare)),
    },
  ]);
}
