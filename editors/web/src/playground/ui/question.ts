// Asks the author for a name, or to confirm something.

import { byId, prose } from "./dom.js";
import { messageOf } from "./notices.js";

interface Question {
  title: string;
  explanation?: string;
  /** The field to fill in. The first `selected` characters of its value are selected, or else all. */
  field?: { label: string; value: string; selected?: number };
  verb: string;
  /** Acts on the answer. If it throws, the dialog stays open and shows why. */
  act: (answer: string) => unknown;
}

export function ask({ title, explanation = "", field, verb, act }: Question): void {
  const dialog = byId("question", HTMLDialogElement);
  const input = byId("question-input", HTMLInputElement);
  const refusal = byId("question-refusal");
  byId("question-title").textContent = title;
  byId("question-explanation").textContent = explanation;
  byId("question-label").textContent = field?.label ?? "";
  byId("question-submit").textContent = verb;
  byId("question-field").hidden = input.disabled = !field;
  input.value = field?.value ?? "";
  refusal.replaceChildren();

  byId("question-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await act(input.value.trim());
      dialog.close();
    } catch (error) {
      refusal.replaceChildren(...prose(messageOf(error)));
    }
  };
  dialog.showModal();
  input.setSelectionRange(0, field?.selected ?? input.value.length);
}
