// The tools below the board: Move, and a radio button for each brush.

import type { Canvas } from "../core/protocol.js";
import { byId, element, setText } from "./page.js";

export class Palette {
  /** The name of the chosen brush, or null for the tool Move. */
  brush: string | null = null;
  private canvas: Canvas | undefined;
  private json = "";

  constructor(private readonly onChange: () => void) {}

  /** The chosen tool is kept for as long as the canvas offers it and has the same eraser. */
  draw(canvas: Canvas): void {
    const { brushes, eraser } = canvas;
    const isOffered = this.brush === null || brushes.some(({ name }) => name === this.brush);
    if (!isOffered || eraser !== this.canvas?.eraser) {
      this.brush = eraser === null ? null : (brushes.find(({ name }) => name !== eraser)?.name ?? null);
    }
    this.canvas = canvas;
    this.advise();

    const json = JSON.stringify([brushes, eraser]);
    if (json === this.json) return;
    this.json = json;
    const root = byId("palette");
    const hadFocus = document.hasFocus() && root.contains(document.activeElement);
    const move = this.tool(null, "Move", byId("move-icon").innerHTML);
    const others = brushes.map(({ name, label, svg }) =>
      this.tool(name, label, name === eraser ? byId("eraser-icon").innerHTML : svg),
    );
    root.replaceChildren(move, ...others);
    if (hadFocus) root.querySelector<HTMLElement>(":checked")?.focus();
  }

  private tool(brush: string | null, label: string, svg: string): HTMLElement {
    const onchange = () => {
      this.brush = brush;
      this.advise();
      this.onChange();
    };
    return element(
      "label",
      { title: label },
      element("input", { type: "radio", name: "tool", ariaLabel: label, checked: brush === this.brush, onchange }),
      element("span", { ariaHidden: "true", innerHTML: svg }),
    );
  }

  private advise(): void {
    byId("edit").classList.toggle("moving", this.brush === null);
    setText(byId("advice"), this.advice());
  }

  private advice(): string {
    const brush = this.canvas?.brushes.find(({ name }) => name === this.brush);
    const eraser = this.canvas?.eraser ?? null;
    if (!brush) return eraser === null ? "Drag one tile onto another to swap them." : "Drag anything to move it.";
    if (brush.name === eraser) return "Click or drag to erase.";
    const label = brush.label.charAt(0).toUpperCase() + brush.label.slice(1);
    return eraser === null ? `${label}: click or drag to paint.` : `${label}: click to place, and again to remove.`;
  }
}
