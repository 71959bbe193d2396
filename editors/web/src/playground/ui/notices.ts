// Short messages in a corner of the page.

import { reasonOf } from "../../panel/host.js";
import { button, byId, element, icon, prose, sentences } from "./dom.js";

const SHOWN_FOR_MS = 7000;
const MAX_NOTICES = 3;

interface Options {
  /** A notice that is "news" goes away by itself. The others stay until they are dismissed. */
  kind?: "news" | "lasting" | "error";
  action?: { label: string; run: () => void };
}

export function notify(message: string, { kind = "news", action }: Options = {}): void {
  const notices = byId("notices");
  const notice = element("div", { className: `notice ${kind}` }, element("p", {}, ...prose(message)));
  const dismiss = () => notice.remove();
  if (action) notice.append(button(action.label, action.run));
  notice.append(element("button", { className: "quiet", ariaLabel: "Dismiss", onclick: dismiss }, icon("close")));
  if (kind === "news") setTimeout(dismiss, SHOWN_FOR_MS);

  [...notices.children].find((other) => other.textContent === notice.textContent)?.remove();
  if (notices.children.length >= MAX_NOTICES) (notices.querySelector(".news") ?? notices.firstElementChild)?.remove();
  notices.append(notice);
}

export const messageOf = (error: unknown) => sentences(reasonOf(error));

/** Runs something that the author has asked for, and tells them if it fails. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => notify(messageOf(error), { kind: "error" }));
}
