import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { nodePlatform } from "../../web/src/core/node";
import { type Preview, PREVIEW_CHANGED } from "../../web/src/core/protocol";
import { startServer } from "../src/transports";

const dist = path.join(__dirname, "../dist");
const LAYOUT = "layout three {\n    cells { a b c }\n    move R (a b c)\n    goal { 1 2 3 }\n}\n";
const PUZZLE = 'use "../shapes/three.puz"\n\nrotation one {\n    layout three\n    board { 2 3 1 }\n}\n';

for (const root of ["file:///my%20pack", "vscode-vfs://github/owner/pack"]) {
  test(`the bundled server answers a file that uses another, in ${root}`, { timeout: 120_000 }, async (context) => {
    const tables = mkdtempSync(path.join(tmpdir(), "puz-"));
    const platform = nodePlatform({ wasm: `${dist}/puz.wasm`, worker: `${dist}/node-worker.js`, tables });
    const { reader, writer } = startServer(platform);
    const server = createMessageConnection(reader, writer);
    context.after(() => {
      server.end();
      rmSync(tables, { recursive: true });
    });

    const uri = `${root}/levels/one.puz`;
    const needed = new Promise<{ uri: string }>((resolve) => server.onNotification("puz/needFile", resolve));
    server.listen();
    const { capabilities } = await server.sendRequest<{ capabilities: { experimental: { preview: unknown } } }>(
      "initialize",
      { processId: null, rootUri: root, capabilities: {} },
    );
    assert.ok(capabilities.experimental.preview);
    await server.sendNotification("initialized", {});
    const textDocument = { uri, languageId: "puz", version: 1, text: PUZZLE };
    await server.sendNotification("textDocument/didOpen", { textDocument });
    assert.deepEqual(await needed, { uri: `${root}/shapes/three.puz` });
    await server.sendNotification("puz/file", { ...(await needed), text: Buffer.from(LAYOUT) });

    for (;;) {
      const changed = new Promise((resolve) => server.onNotification(PREVIEW_CHANGED, resolve));
      const params = { textDocument: { uri }, position: { line: 3, character: 0 } };
      const { state, answer, problems } = await server.sendRequest<Preview>("puz/preview", params);
      assert.deepEqual(problems, []);
      if (state !== "searching") {
        assert.match(answer, /^cost 1: R\b/);
        break;
      }
      await changed;
    }
  });
}
