// Finds and makes elements. Strings always become text, and never markup.

import { element } from "../../../../../src/picture/page/script/dom.js";

export { element };
export { prose } from "../../panel/prose.js";

export function byId<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no fitting element #${id}.`);
  return found as T;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", onclick, className }, label);
}

/** Makes an SVG element. */
export function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** One of the icons that index.html defines. */
export function icon(name: string): SVGElement {
  return shape("svg", { "aria-hidden": "true" }, shape("use", { href: `#icon-${name}` }));
}

/** The first letter of an ordinary word, and not of a file's name. */
const FIRST_LETTER = /^[a-z](?=[a-z]*(?:[,:;]? |$))/;

/** The core words its messages for a terminal, without capitals or full stops. This makes each line a sentence. */
export function sentences(message: string): string {
  const lines = message.split("\n").map((line) => line.trim());
  const sentence = (line: string) =>
    line.replace(FIRST_LETTER, (first) => first.toUpperCase()) + (/[.?!]$/.test(line) ? "" : ".");
  return lines.filter(Boolean).map(sentence).join(" ");
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function list(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
