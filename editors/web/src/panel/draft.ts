// A canvas as it will be once the host has made the changes that it has been sent.

import type { Canvas, Change } from "../core/protocol.js";
import { required } from "./page.js";

export class Draft {
  /** For each change that the host has not yet answered, the brushes that it gives to sites, and its choice. */
  private waiting: { brushes: Map<number, string>; choice?: { name: string; value: string } }[] = [];

  constructor(public canvas: Canvas) {}

  /** Notes a change that has been sent. Returns the function to call when the host has answered it. */
  add(change: Change): () => void {
    const entry = { brushes: this.effectOf(change), choice: change.type === "choose" ? change : undefined };
    this.waiting.push(entry);
    return () => (this.waiting = this.waiting.filter((other) => other !== entry));
  }

  brushAt(site: number): string {
    const latest = this.waiting.findLast(({ brushes }) => brushes.has(site));
    return latest?.brushes.get(site) ?? required(this.canvas.sites[site]).brush;
  }

  chosen({ name, value }: Canvas["choices"][number]): string {
    return this.waiting.findLast(({ choice }) => choice?.name === name)?.choice?.value ?? value;
  }

  /** Returns the sites that are not empty. */
  occupied(): number[] {
    return [...this.canvas.sites.keys()].filter((site) => this.brushAt(site) !== this.canvas.eraser);
  }

  /** Returns where a site is and what it holds, in words. */
  describe(site: number): string {
    const name = this.brushAt(site);
    const label = this.canvas.brushes.find((brush) => brush.name === name)?.label ?? name;
    return `${required(this.canvas.sites[site]).label}: ${label}`;
  }

  private effectOf(change: Change): Map<number, string> {
    if (change.type === "paint") return new Map(change.sites.map((site) => [site, change.brush]));
    if (change.type !== "swap") return new Map();
    const [one, other] = change.sites;
    return new Map([
      [one, this.brushAt(other)],
      [other, this.brushAt(one)],
    ]);
  }
}
