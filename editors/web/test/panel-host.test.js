import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { PanelHost } from "../src/panel/host.ts";

/** An editor whose file has one puzzle on each line, and whose server answers only when `settle` is called. */
class Editor {
  lines = ["first", "second"];
  line = 0;
  version = 1;
  requests = [];
  posted = [];
  host = new PanelHost(this, (message) => this.posted.push(message));

  cursor() {
    return { uri: "file:///a.puz", version: this.version, position: { line: this.line, character: 0 } };
  }

  request(method, { position, change }) {
    const edits = [{ range: { start: position, end: position }, newText: change?.brush }];
    const result = method === "puz/edit" ? edits : { name: this.lines[position.line].split(" ")[0] };
    return new Promise((resolve) => this.requests.push(() => resolve(result)));
  }

  apply(uri, version, [{ range, newText }]) {
    if (version !== this.version) return false;
    this.lines[range.start.line] += ` ${newText}`;
    this.version++;
    this.host.refresh();
    return true;
  }

  undo() {
    this.lines[0] = this.lines[0].replace(/ \w+$/, "");
    this.version++;
    this.host.refresh();
  }

  paint(name, brush) {
    this.host.receive({ type: "edit", file: "file:///a.puz", name, change: { type: "paint", sites: [0], brush } });
  }

  moveTo(line) {
    this.line = line;
    this.host.refresh();
  }

  /** Answers requests until there are no more, and returns what the panel has been sent in the meantime. */
  async settle() {
    while (this.requests.length > 0) {
      assert.equal(this.requests.length, 1, "only one request is in flight");
      this.requests.pop()();
      await setImmediate();
    }
    return this.posted.splice(0).map((message) => message.preview?.name ?? message.refusal ?? message.type);
  }
}

async function showingFirst() {
  const editor = new Editor();
  editor.host.receive({ type: "ready" });
  assert.deepEqual(await editor.settle(), ["first"]);
  return editor;
}

test("moves of the cursor during a request lead to one more preview, of the last place", async () => {
  const editor = await showingFirst();
  for (const line of [0, 1, 0, 1]) editor.moveTo(line);
  assert.deepEqual(await editor.settle(), ["first", "second"]);
});

test("queued changes stay with their puzzle when the cursor leaves it", async () => {
  const editor = await showingFirst();
  for (const brush of ["a", "b", "c"]) editor.paint("first", brush);
  editor.moveTo(1);
  assert.deepEqual(await editor.settle(), ["first", "edited", "first", "edited", "second", "edited"]);
  assert.deepEqual(editor.lines, ["first a b c", "second"]);
});

test("undo waits for the changes that were made before it", async () => {
  const editor = await showingFirst();
  editor.paint("first", "a");
  editor.paint("first", "b");
  editor.host.receive({ type: "undo" });
  editor.paint("first", "c");
  await editor.settle();
  assert.deepEqual(editor.lines, ["first a c", "second"]);
});

test("a change is refused if another puzzle is shown by then, or if the text changes under it", async () => {
  const editor = await showingFirst();
  editor.moveTo(1);
  editor.paint("first", "a");
  assert.match((await editor.settle()).at(-1), /has left first/);
  editor.paint("second", "b");
  editor.version++;
  assert.match((await editor.settle()).at(-1), /text changed/);
  assert.deepEqual(editor.lines, ["first", "second"]);
});
