// The theme and the limits on searches.

import type { Settings } from "../core/protocol.js";
import { recall, remember } from "./files/web-storage.js";
import { byId } from "./ui/dom.js";
import { Signal } from "./ui/signal.js";

const form = byId("settings-form", HTMLFormElement);
const theme = form.elements.namedItem("theme") as RadioNodeList;
const fields = { timeout: byId("timeout", HTMLInputElement), memory: byId("memory", HTMLInputElement) };

/** The limits that are in force. The form holds their defaults and their bounds. */
export const limits: Settings = { timeout: fields.timeout.valueAsNumber, memory: fields.memory.valueAsNumber };
export const limitsChanged = new Signal();

/** Takes the values of the form. A field that is not valid goes back to the value in force. */
function apply(): void {
  document.documentElement.dataset.theme = theme.value;
  const before = JSON.stringify(limits);
  for (const name of ["timeout", "memory"] as const) {
    if (fields[name].validity.valid) limits[name] = fields[name].valueAsNumber;
    else fields[name].valueAsNumber = limits[name];
  }
  if (JSON.stringify(limits) !== before) limitsChanged.emit();
}

function load(): void {
  const stored = Object(recall("settings")) as { theme?: string } & Partial<Settings>;
  theme.value = stored.theme ?? theme.value;
  fields.timeout.value = String(stored.timeout ?? limits.timeout);
  fields.memory.value = String(stored.memory ?? limits.memory);
  apply();
}

export function setUpSettings(): void {
  const dialog = byId("settings", HTMLDialogElement);
  const save = () => {
    apply();
    remember("settings", { theme: theme.value, ...limits });
  };
  load();
  byId("open-settings").onclick = () => dialog.showModal();
  byId("themes").onchange = save;
  form.onsubmit = save;
  dialog.onclose = save;
  // Another tab has changed the settings.
  addEventListener("storage", () => dialog.open || load());
}
