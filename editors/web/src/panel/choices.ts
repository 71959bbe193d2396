// The menus for what else can be chosen about a position, such as the side to move.

import type { Change } from "../core/protocol.js";
import type { Draft } from "./draft.js";
import { byId, element, required } from "./page.js";

export class Choices {
  private menus: HTMLSelectElement[] = [];
  private json = "";

  constructor(private readonly onChange: (change: Change) => void) {}

  /** The menus are remade only if their options change, so that they keep the focus and stay open. */
  draw(draft: Draft): void {
    const { choices } = draft.canvas;
    const json = JSON.stringify(choices.map(({ name, label, options }) => [name, label, options]));
    if (json !== this.json) {
      this.json = json;
      this.menus = choices.map(({ name, label, options }) => {
        const items = options.map(({ value, label }) => element("option", { value }, label));
        const menu = element("select", { ariaLabel: label }, ...items);
        menu.onchange = () => this.onChange({ type: "choose", name, value: menu.value });
        return menu;
      });
      const labels = this.menus.map((menu) => element("label", {}, element("small", {}, menu.ariaLabel ?? ""), menu));
      byId("choices").replaceChildren(...labels);
    }
    choices.forEach((choice, index) => {
      const [menu, value] = [required(this.menus[index]), draft.chosen(choice)];
      if (menu.value !== value) menu.value = value;
    });
  }
}
