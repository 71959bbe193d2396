// Converts between the protocol's lines and columns and CodeMirror's offsets. Both count UTF-16 code units.

import { ChangeSet, Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";

export function positionOf(doc: Text, offset: number): lsp.Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** A position beyond its line, or beyond the text, means the end of that line or text. */
export function offsetOf(doc: Text, { line, character }: lsp.Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function rangeOf(doc: Text, { from, to }: { from: number; to: number }): lsp.Range {
  return { start: positionOf(doc, from), end: positionOf(doc, to) };
}

export function spanOf(doc: Text, { start, end }: lsp.Range): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function changesOf(doc: Text, edits: lsp.TextEdit[]) {
  return edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }));
}

export function edited(text: string, edits: lsp.TextEdit[]): string {
  const doc = Text.of(text.split("\n"));
  return ChangeSet.of(changesOf(doc, edits), doc.length).apply(doc).toString();
}

/** One change that turns `before` into `after`, and leaves alone the start and the end that they share. */
export function difference(before: string, after: string) {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
