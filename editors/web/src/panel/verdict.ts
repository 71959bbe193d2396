// The puzzle's state, problems and answer, in a box whose size does not depend on them.

import type { Preview } from "../core/protocol.js";
import { byId, element, setText } from "./page.js";
import { prose } from "./prose.js";

type Tone = "plain" | "good" | "warning" | "bad";

const STATES: Record<Preview["state"], [label: string, tone: Tone]> = {
  invalid: ["Error", "bad"],
  valid: ["Valid", "good"],
  searching: ["Solving…", "plain"],
  solved: ["Proved", "good"],
  unsolvable: ["No solution", "plain"],
  "gave-up": ["Gave up", "warning"],
  failed: ["Not as expected", "bad"],
};

/** A puzzle that is solved but cooked must not look as if all is well. */
const WARNING: [label: string, tone: Tone] = ["Warning", "warning"];

export function drawVerdict({ state, problems, answer, canvas }: Preview): void {
  // An empty board is an error in the text, but in the picture it is where everyone starts.
  if (state === "invalid" && canvas?.sites.every(({ brush }) => brush === canvas.eraser)) {
    draw("Empty board", "plain", [], "Choose what to place, and click on the board.");
    return;
  }
  const [label, tone] = problems.length > 0 && STATES[state][1] === "good" ? WARNING : STATES[state];
  const count = problems.length > 1 ? ` · ${problems.length} faults` : "";
  // The label already says that a search is running, and which way it has ended.
  const detail = answer.replace(/^(solving…|unsolvable: |gave up: )/, "");
  draw(label + count, problems.length > 0 && tone !== "bad" ? "warning" : tone, problems, detail);
}

/** Explains why there is no preview. */
export function drawFailure(reason: string): void {
  draw("No picture", "bad", [reason], "");
}

function draw(label: string, tone: Tone, problems: string[], answer: string): void {
  const [box, list] = [byId("verdict"), byId("problems")];
  box.hidden = false;
  box.dataset.tone = tone;
  setText(byId("state"), label);
  setText(byId("answer"), answer);
  const items = problems.map((message) => element("li", {}, ...prose(message)));
  if (items.map((item) => item.textContent).join("") === list.textContent) return;
  list.replaceChildren(...items);
  box.scrollTop = 0;
}
