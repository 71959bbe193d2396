// The mode Edit: turns pointers and keys on the board into changes, and shows each change before the host has made it.

import type { Canvas, Change } from "../core/protocol.js";
import { Choices } from "./choices.js";
import { Draft } from "./draft.js";
import { Easel } from "./easel.js";
import { neighbour, siteAt, sitesAlong } from "./geometry.js";
import { byId, dim, setText } from "./page.js";
import { Palette } from "./palette.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** One pointer's action on the board, from when it goes down on the site `origin` until it goes up. */
interface Stroke {
  pointer: number;
  origin: number;
  last: Point;
  sites: Set<number>;
}

export class EditView {
  private readonly root = byId("edit");
  private readonly easel = new Easel();
  private readonly palette = new Palette(() => this.cancel());
  private readonly choices = new Choices((change) => this.submit(change));
  private draft: Draft | undefined;
  private stroke: Stroke | undefined;
  /** The site that Move has picked up with a click or a key, and that the next one swaps. */
  private held: number | undefined;

  /** `send` asks the host for a change, and resolves when the host has answered. */
  constructor(private readonly send: (change: Change) => Promise<unknown>) {
    const { svg } = this.easel;
    svg.addEventListener("pointerdown", (event) => this.start(event));
    svg.addEventListener("pointermove", (event) => this.extend(event));
    svg.addEventListener("pointerup", (event) => this.finish(event));
    svg.addEventListener("pointercancel", () => this.cancel());
    svg.addEventListener("keydown", (event) => {
      if (this.press(event)) event.preventDefault();
    });
    byId("clear").onclick = () => {
      const [sites = [], brush = null] = [this.draft?.occupied(), this.draft?.canvas.eraser];
      if (brush !== null && sites.length > 0) this.submit({ type: "paint", sites, brush });
    };
  }

  setCanvas(canvas: Canvas, isNewPuzzle: boolean): void {
    // What is under way refers to sites by their indices, which mean nothing on another board.
    if (!isNewPuzzle && this.draft?.canvas.sites.length === canvas.sites.length) {
      this.draft.canvas = canvas;
    } else {
      this.draft = new Draft(canvas);
      this.stroke = this.held = undefined;
      this.easel.drop();
    }
  }

  /** A stale view shows a board that the text no longer describes. It is dimmed, and takes no input. */
  draw(isVisible: boolean, isStale: boolean): void {
    this.root.hidden = !isVisible;
    this.root.inert = isStale;
    this.redraw();
  }

  private redraw(): void {
    const { draft, stroke } = this;
    if (!draft || this.root.hidden) return;
    this.palette.draw(draft.canvas);
    this.choices.draw(draft);
    byId("clear").hidden = draft.canvas.eraser === null;
    dim(byId("clear"), draft.occupied().length === 0);

    const sites = [...(stroke?.sites ?? [])];
    const brush = this.brushFor(draft, sites);
    if (brush === null) this.easel.draw(draft, new Map(), this.held ?? stroke?.origin);
    else this.easel.draw(draft, new Map(sites.map((site) => [site, brush])), undefined);
  }

  /** Returns what a stroke over these sites paints: a single site that already holds the chosen brush is erased. */
  private brushFor(draft: Draft, [first, ...others]: number[]): string | null {
    const { brush } = this.palette;
    const isRepeated = first !== undefined && others.length === 0 && draft.brushAt(first) === brush;
    return isRepeated ? (draft.canvas.eraser ?? brush) : brush;
  }

  private start(event: PointerEvent): void {
    if (!this.draft || event.button !== 0 || !event.isPrimary) return;
    const last = this.easel.pointOf(event);
    const origin = siteAt(this.draft.canvas, last);
    if (origin < 0) {
      this.cancel();
      return;
    }
    this.stroke = { pointer: event.pointerId, origin, last, sites: new Set([origin]) };
    this.easel.svg.setPointerCapture(event.pointerId);
    this.easel.current = origin;
    this.redraw();
  }

  private extend(event: PointerEvent): void {
    const { draft, stroke } = this;
    if (!draft || event.pointerId !== stroke?.pointer) return;
    const [point, count] = [this.easel.pointOf(event), stroke.sites.size];
    if (this.palette.brush !== null) {
      for (const site of sitesAlong(draft.canvas, stroke.last, point)) stroke.sites.add(site);
      if (stroke.sites.size > count) this.redraw();
    } else if (draft.brushAt(stroke.origin) !== draft.canvas.eraser) {
      this.easel.carry(draft.canvas, draft.brushAt(stroke.origin), point);
    }
    stroke.last = point;
  }

  private finish(event: PointerEvent): void {
    const { draft, stroke } = this;
    if (!draft || event.pointerId !== stroke?.pointer) return;
    this.extend(event);
    this.stroke = undefined;
    this.easel.drop();
    const end = siteAt(draft.canvas, stroke.last);
    if (this.palette.brush !== null) this.paint(draft, [...stroke.sites]);
    else if (end === stroke.origin) this.pick(draft, end);
    else if (end >= 0 && draft.brushAt(stroke.origin) !== draft.canvas.eraser) this.swap(draft, stroke.origin, end);
    this.redraw();
  }

  private cancel(): void {
    this.stroke = this.held = undefined;
    this.easel.drop();
    this.redraw();
  }

  /** Handles a key on a site, and returns whether it did anything. */
  private press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const { draft, easel } = this;
    if (!draft || ctrlKey || metaKey || altKey) return false;
    const way = ARROWS[key];
    if (way) {
      easel.focus(neighbour(draft.canvas, easel.current, way));
    } else if (key === "Home" || key === "End") {
      easel.focus(key === "Home" ? 0 : draft.canvas.sites.length - 1);
    } else if (key === " " || key === "Enter") {
      if (this.palette.brush === null) this.pick(draft, easel.current);
      else this.paint(draft, [easel.current]);
    } else if (key === "Delete" || key === "Backspace") {
      this.paint(draft, [easel.current], draft.canvas.eraser);
    } else if (key === "Escape" && (this.stroke || this.held !== undefined)) {
      this.cancel();
    } else {
      return false;
    }
    return true;
  }

  private paint(draft: Draft, sites: number[], brush = this.brushFor(draft, sites)): void {
    if (brush === null || sites.every((site) => draft.brushAt(site) === brush)) return;
    this.submit({ type: "paint", sites, brush });
    announce(
      sites.length > 2 ? `${sites.length} places painted` : sites.map((site) => draft.describe(site)).join(", "),
    );
  }

  /** Handles a click or a key with the tool Move: the first picks a site up, and the second swaps it with another. */
  private pick(draft: Draft, site: number): void {
    if (this.held !== undefined) {
      this.swap(draft, this.held, site);
    } else if (draft.brushAt(site) !== draft.canvas.eraser) {
      this.held = site;
      announce(`Picked up ${draft.describe(site)}. Choose where it goes.`);
    }
    this.redraw();
  }

  private swap(draft: Draft, from: number, to: number): void {
    this.held = undefined;
    if (from !== to) this.submit({ type: "swap", sites: [from, to] });
    announce(from === to ? "Put back" : `${draft.describe(to)}, ${draft.describe(from)}`);
  }

  private submit(change: Change): void {
    const settle = this.draft?.add(change);
    this.redraw();
    void this.send(change).then(() => {
      settle?.();
      this.redraw();
    });
  }
}

function announce(text: string): void {
  setText(byId("announcement"), text);
}
