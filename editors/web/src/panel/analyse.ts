// The mode Analyse: a position, and what each of its moves comes to. A click on a move plays it, for either side.

import type { Analysis } from "../core/protocol.js";
import { byId, dim, element, setText } from "./page.js";

export class AnalyseView {
  private readonly root = byId("analyse");
  private readonly list = byId("moves");
  /** The moves to the position that is shown. */
  private shown: string[] = [];
  private svg: string | null = null;

  /** `goTo` asks the host for the position after some moves. */
  constructor(private readonly goTo: (after: string[]) => void) {
    byId("step-back").onclick = () => this.goTo(this.shown.slice(0, -1));
    byId("to-start").onclick = () => this.goTo([]);
  }

  setAnalysis({ steps, record, svg, situation, searching, moves }: Analysis): void {
    const isNewPosition = steps.join() !== this.shown.join();
    this.shown = steps;
    if (svg !== this.svg) byId("position").innerHTML = (this.svg = svg) ?? "";
    setText(byId("situation"), searching ? `${situation} Searching…` : situation);
    setText(byId("played"), record);
    for (const id of ["step-back", "to-start"]) dim(byId(id), steps.length === 0);

    // The buttons are reused, so that a new analysis spoils neither the focus nor a click that is under way.
    const hadFocus = this.list.contains(document.activeElement);
    const old = new Map([...this.list.querySelectorAll("button")].map((button) => [button.value, button]));
    const items = moves.map(({ step, status, value, line }) => {
      const button = old.get(step) ?? this.newButton(step);
      button.dataset.status = status;
      [step, value, line].forEach((text, index) => setText(button.children[index] as HTMLElement, text));
      return button.parentElement ?? button;
    });
    if (items.length === this.list.children.length && items.every((item, at) => item === this.list.children[at]))
      return;
    const focused = isNewPosition ? items[0]?.firstElementChild : document.activeElement;
    this.list.replaceChildren(...items);
    if (isNewPosition) this.list.scrollTop = 0;
    if (hadFocus) (focused instanceof HTMLElement ? focused : byId("step-back")).focus({ preventScroll: true });
  }

  /** A stale view shows a puzzle that the text no longer describes. It is dimmed, and takes no input. */
  draw(isVisible: boolean, isStale: boolean): void {
    this.root.hidden = !isVisible;
    this.root.inert = isStale;
  }

  private newButton(step: string): HTMLButtonElement {
    const onclick = () => this.goTo([...this.shown, step]);
    const button = element(
      "button",
      { value: step, onclick },
      element("b", {}),
      element("span", {}),
      element("small", {}),
    );
    element("li", {}, button);
    return button;
  }
}
