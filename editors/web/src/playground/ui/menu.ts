// The page's one menu, which is filled each time that it opens.

import { byId, element, prose } from "./dom.js";
import { attempt } from "./notices.js";

export interface MenuItem {
  label: string;
  /** A second line, under the label. */
  detail?: string;
  /** The keys that do the same. */
  keys?: string;
  run: () => unknown;
}

interface Box {
  left: number;
  top: number;
  bottom: number;
}

/** The least distance in pixels between the menu and the edge of the window. */
const MARGIN = 8;

const menu = byId("menu");
const entries = () => [...menu.querySelectorAll("button")];

/** Opens the menu below `anchor`, or above it if there is more room there. */
export function showMenu(label: string, items: MenuItem[], anchor: Box): void {
  menu.hidePopover();
  menu.ariaLabel = label;
  menu.replaceChildren(...items.map(entry));
  const [above, below] = [anchor.top - 2 * MARGIN, innerHeight - anchor.bottom - 2 * MARGIN];
  Object.assign(menu.style, { left: "0", maxHeight: `${Math.max(above, below)}px` });
  menu.showPopover();
  const { offsetWidth: width, offsetHeight: height } = menu;
  menu.style.left = `${Math.max(MARGIN, Math.min(anchor.left, innerWidth - width - MARGIN))}px`;
  menu.style.top = `${height <= below || below >= above ? anchor.bottom + MARGIN / 2 : anchor.top - height - MARGIN / 2}px`;
  entries()[0]?.focus();
}

function entry({ label, detail, keys, run }: MenuItem): HTMLElement {
  const onclick = () => {
    menu.hidePopover();
    attempt(run);
  };
  const words = element("span", {}, ...prose(label), detail ? element("small", {}, detail) : "");
  return element("button", { role: "menuitem", onclick }, words, keys ? element("kbd", {}, keys) : "");
}

/** Makes a button open the menu, or close it if the button has opened it. */
export function menuButton(id: string, label: string, items: () => MenuItem[]): void {
  const opener = byId(id, HTMLButtonElement);
  Object.assign(opener, { ariaHasPopup: "menu", popoverTargetElement: menu });
  opener.onclick = (event) => {
    event.preventDefault();
    if (menu.matches(":popover-open") && menu.ariaLabel === label) {
      menu.hidePopover();
      return;
    }
    menu.hidePopover();
    // The browser gives the focus back to the element that had it when the menu opened.
    opener.focus();
    const found = items();
    if (found.length > 0) showMenu(label, found, opener.getBoundingClientRect());
  };
}

menu.onkeydown = (event) => {
  const all = entries();
  const at = all.findIndex((other) => other === document.activeElement);
  const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) all.at(next)?.focus();
  else if (event.key === "Tab") menu.hidePopover();
  else return;
  event.preventDefault();
};

// A click in the picture's frame does not reach this page, but takes the focus from it.
addEventListener("blur", () => menu.hidePopover());
addEventListener("resize", () => menu.hidePopover());
