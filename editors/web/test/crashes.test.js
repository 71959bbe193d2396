// Workers that crash, are interrupted or are cancelled. These run in Node.js, on the platform of the VS Code extension.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { WASM, WEB } from "../scripts/paths.js";
import { runTask, Server } from "../src/core/index.js";
import { nodePlatform } from "../src/core/node.js";
import { Client, SHIPPED, textsIn, uriOf } from "./core-harness.js";

const folder = mkdtempSync(join(tmpdir(), "puz-workers-"));
after(() => rmSync(folder, { recursive: true }));
const worker = join(folder, "worker.cjs");
await build({
  entryPoints: [join(WEB, "src/core/node-worker.ts")],
  outfile: worker,
  bundle: true,
  platform: "node",
  logLevel: "error",
});
const platform = nodePlatform({ wasm: WASM, worker, tables: folder });

const URI = uriOf("a file.puz");
const pair = (name, strands) => `sequence ${name} { strands { ${strands} } }\n`;
const ANSWER = "cost 3: A B A, 2 solutions";
const forty = (item) => Array.from({ length: 40 }, (_, index) => item(index)).join(" ");
const cells = forty((cell) => `c${cell}`);
/** A shuffled ring that can only turn, or swap one pair. No search will finish it. */
const HARD = `layout ring { cells { ${cells} }; move R (${cells}); move S (c0 c1); goal { ${forty((tile) => tile + 1)} } }
rotation hard { layout ring; board { ${forty((cell) => ((cell * 17) % 40) + 1)} } }
`;

/** Starts a server whose workers pass each message that they get to `tamper`, which may return another. */
async function start(context, tamper, settings) {
  const spawn = (onMessage) => {
    const thread = platform.spawn(onMessage);
    return { ...thread, post: (message) => thread.post(tamper(message, onMessage) ?? message) };
  };
  const connect = (receive) => {
    const server = new Server({ ...platform, spawn }, receive);
    context.after(() => server.dispose());
    return (message) => server.send(message);
  };
  return Client.start(connect, settings);
}

test("a search that crashes is explained, and the next one works", async (context) => {
  let isBroken = true;
  // This order has no file, which makes a new searcher panic.
  const tamper = ({ type }) => (isBroken && type === "search" ? { type, order: new Uint8Array(25) } : undefined);
  const client = await start(context, tamper);
  const shown = once(client, "window/showMessage");
  client.open(URI, pair("one", "AB BC"));
  assert.match((await client.answers(URI))[0], /^gave up: .*the search crashed$/);
  assert.match((await shown)[0].params.message, /^A search has stopped, because it met a fault in puz \(.*first order/);

  isBroken = false;
  client.open(URI, pair("one", "AB BA"));
  assert.deepEqual(await client.answers(URI), [ANSWER]);
});

test("a server that crashes starts again with its files, but not for ever", async (context) => {
  let crashes = 0;
  const tamper = ({ message }, onMessage) => {
    if (message?.method !== "textDocument/hover") return;
    crashes++;
    onMessage({ type: "crash", reason: "the test says so" });
  };
  const client = await start(context, tamper);
  const messages = [];
  client.on("window/showMessage", ({ params }) => messages.push(params.message));
  const layouts = uriOf("layouts.puz");
  client.notify("puz/file", { uri: layouts, text: textsIn(SHIPPED)[layouts] });
  client.open(URI, `use "layouts.puz"\n${pair("one", "AB BA")}`);
  const hover = () => client.request("textDocument/hover", {});

  await assert.rejects(hover(), /The checker has stopped/);
  const [published] = await once(client, "textDocument/publishDiagnostics");
  assert.deepEqual([published.params.diagnostics, await client.answers(URI)], [[], [ANSWER]]);
  await assert.rejects(hover());
  await assert.rejects(hover());
  assert.equal(crashes, 2);
  assert.match(messages.join("\n"), /because the test says so.*started again\.\n.*when the text changes\.$/);

  client.open(URI, pair("two", "AB BA"));
  assert.deepEqual(await client.answers(URI), [ANSWER]);
});

test("a server that cannot be loaded fails its client's first request", async () => {
  const broken = { ...platform, module: () => Promise.reject(new Error("offline")) };
  const shown = [];
  const connect = (receive) => {
    const server = new Server(broken, (message) => (message.params ? shown.push(message.params) : receive(message)));
    return (message) => server.send(message);
  };
  await assert.rejects(Client.start(connect), /The checker has stopped/);
  assert.match(shown[0].message, /could not be loaded \(Error: offline\).*Reload to try again/);
});

test("a saved file is decoded as the command decodes it", async (context) => {
  const client = await start(context, () => undefined);
  const layout = "\uFEFFlayout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }";
  client.notify("puz/file", { uri: uriOf("ring.puz"), text: Buffer.from(layout, "utf16le") });
  client.open(URI, `use "ring.puz"\nrotation turned { layout ring; scramble R }`);
  assert.deepEqual(await client.answers(URI), ["cost 2: R R, unique"]);
});

test("an endless search delays no other answer, and ends with its puzzle", async (context) => {
  // The fifth try is the last, which has nearly all of the time.
  let [tries, lastTryBegins] = [0];
  const lastTry = new Promise((resolve) => (lastTryBegins = resolve));
  const tamper = ({ type }) => void (type === "search" && ++tries === 5 && lastTryBegins());
  const client = await start(context, tamper, { timeout: 1e6 });
  client.open(URI, HARD);
  await lastTry;
  client.open(uriOf("other.puz"), pair("one", "AB BA"));
  assert.deepEqual(await client.answers(uriOf("other.puz")), [ANSWER]);

  // With this setting the other puzzle's only try is in the slow lane, which must first be cleared.
  client.open(URI, pair("two", "AB BA"));
  client.notify("workspace/didChangeConfiguration", { settings: { timeout: 0.002 } });
  assert.equal((await client.answers(URI)).length, 1);
});

test("a task reports its progress, and can be cancelled", async () => {
  const input = { uri: URI, texts: { [URI]: pair("one", "AB BA") + HARD }, settings: { timeout: 1e6, memory: 64 } };
  const [controller, reports] = [new AbortController(), []];
  const onProgress = (progress) => (reports.push(progress), controller.abort());
  const task = { type: "export", input, format: "json", title: "" };
  await assert.rejects(runTask(platform, task, { signal: controller.signal, onProgress }), { name: "AbortError" });
  assert.deepEqual(reports, [{ done: 1, total: 2 }]);
});
