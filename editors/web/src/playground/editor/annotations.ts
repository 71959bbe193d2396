// Keeps something that the server says about the whole text, such as its colours, up to date.

import { type Extension, RangeSet, type RangeValue, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import { unlessFailed } from "./connection.js";

/** How long an edit waits before the server is asked, so that diagnostics and the picture come first. */
const DELAY_MS = 60;

export interface Annotations<Value extends RangeValue> {
  /** Holds the last ranges that have arrived, and moves them along with the text. */
  field: StateField<RangeSet<Value>>;
  extension: Extension;
  /** Asks again, though the text has not changed. */
  refresh(view: EditorView): void;
}

/** `fetch` returns null if the text has changed while it waited. */
export function annotations<Value extends RangeValue>(
  fetch: (view: EditorView) => Promise<RangeSet<Value> | null>,
): Annotations<Value> {
  const arrived = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty as RangeSet<Value>,
    update: (ranges, { effects, changes }) =>
      effects.reduce((kept, effect) => (effect.is(arrived) ? effect.value : kept), ranges.map(changes)),
  });

  const plugin = ViewPlugin.define((view) => {
    let [isAsking, isStale] = [false, false];
    let timer: number | undefined;
    // Only one request is under way at a time, so that they cannot pile up on a large file.
    const ask = async () => {
      [timer, isAsking, isStale] = [undefined, true, false];
      const ranges = await unlessFailed(fetch(view));
      if (ranges) view.dispatch({ effects: arrived.of(ranges) });
      isAsking = false;
      askIfStale(DELAY_MS);
    };
    const askIfStale = (delay: number) => {
      if (isStale && !isAsking) timer ??= window.setTimeout(() => void ask(), delay);
    };
    const refresh = (delay: number) => {
      isStale = true;
      askIfStale(delay);
    };
    refresh(0);
    return {
      refresh,
      update: ({ docChanged }) => docChanged && refresh(DELAY_MS),
      destroy() {
        isStale = false;
        clearTimeout(timer);
      },
    };
  });
  return { field, extension: [field, plugin], refresh: (view) => view.plugin(plugin)?.refresh(0) };
}
