// Runs puz in workers without the playground around it: in a browser. The environment variable PUZ
// names the native command, and dist/ must be built.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { PROJECT, WEB } from "../scripts/paths.js";

const REFRESH = "workspace/inlayHint/refresh";

export const SHIPPED = join(PROJECT, "puzzles");
export const uriOf = (name) => `file:///${encodeURIComponent(name)}`;

/** The texts of a folder's `.puz` files, by their URIs. */
export function textsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".puz"));
  return Object.fromEntries(names.map((name) => [uriOf(name), readFileSync(join(folder, name), "utf8")]));
}

const entryPoints = [join(WEB, "src/core/index.ts")];
const [core] = (await build({ entryPoints, bundle: true, globalName: "core", write: false })).outputFiles;

/** Visits an empty page of the site, and gives it the globals `core`, with the exports of src/core, and `platform`. */
export async function visit(page, site) {
  await page.goto(`${site.origin}/empty.html`);
  await page.addScriptTag({ content: core.text });
  const urls = { wasm: `${site.address}puz.wasm`, worker: `${site.address}worker.js` };
  await page.evaluate((urls) => void (window.platform = window.core.browserPlatform(urls)), urls);
}

export const runTaskIn = (page, task) => page.evaluate((task) => window.core.runTask(window.platform, task), task);

/** A client of a language server. `connect` takes the handler of the server's messages, and returns a way to send. */
export class Client extends EventEmitter {
  lastId = 0;
  version = 0;

  static async start(connect, settings = {}) {
    const client = new Client();
    client.send = await connect((message) => client.emit(message.method ?? `response ${message.id}`, message));
    const capabilities = { workspace: { inlayHint: { refreshSupport: true } } };
    await client.request("initialize", { capabilities, initializationOptions: settings });
    return client;
  }

  notify(method, params) {
    return this.send({ jsonrpc: "2.0", method, params });
  }

  async request(method, params) {
    const id = ++this.lastId;
    const response = once(this, `response ${id}`);
    await this.send({ jsonrpc: "2.0", id, method, params });
    const [{ result, error }] = await response;
    if (error) throw new Error(error.message);
    return result;
  }

  open(uri, text) {
    return this.notify("textDocument/didOpen", { textDocument: { uri, text, version: ++this.version } });
  }

  /** Returns the labels of a file's hints, once no search is running for them. */
  async answers(uri) {
    const range = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
    for (;;) {
      const refreshed = new Promise((resolve) => this.removeAllListeners(REFRESH).once(REFRESH, resolve));
      const hints = await this.request("textDocument/inlayHint", { textDocument: { uri }, range });
      const labels = hints.map(({ label }) => label);
      if (!labels.some((label) => label.includes("solving"))) return labels;
      await refreshed;
    }
  }
}

/** Connects a `Client` to a server in a page that `visit` has prepared. */
export const inPage = (page) => async (receive) => {
  await page.exposeFunction("receive", receive);
  await page.evaluate(() => void (window.server = new window.core.Server(window.platform, window.receive)));
  return (message) => page.evaluate((message) => window.server.send(message), message);
};

/** Connects a `Client` to `puz lsp`, which runs until it is sent `exit`. */
export function native(receive) {
  const server = spawn(process.env.PUZ, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  let unread = Buffer.alloc(0);
  server.stdout.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40)));) {
      const end = head[0].length + Number(head[1]);
      if (unread.length < end) return;
      receive(JSON.parse(unread.toString("utf8", head[0].length, end)));
      unread = unread.subarray(end);
    }
  });
  return (message) => {
    const body = JSON.stringify(message);
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
}
