// Writes dist/: the extension for Node.js and for a browser, and the server and the panel from the playground's build.

import { cpSync, existsSync, rmSync } from "node:fs";
import { build } from "esbuild";

const PLAYGROUND = "../web/dist";
const SHARED = ["puz.wasm", "worker.js", "panel.js", "panel.css"];

if (!SHARED.every((name) => existsSync(`${PLAYGROUND}/${name}`))) {
  console.error(
    'The extension includes files from the playground. Run "npm ci && npm run build" in editors/web first.',
  );
  process.exit(1);
}

const bundle = (platform, entryPoints) =>
  build({
    entryPoints,
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    // wasm-bindgen names its module of imports twice.
    logOverride: { "duplicate-object-key": "silent" },
    external: ["vscode"],
    format: "cjs",
    loader: { ".html": "text" },
    minify: true,
    platform,
    target: "es2022",
  });

rmSync("dist", { recursive: true, force: true });
await bundle("node", ["src/node.ts", "../web/src/core/node-worker.ts"]);
await bundle("browser", ["src/browser.ts"]);
for (const name of SHARED) cpSync(`${PLAYGROUND}/${name}`, `dist/${name}`);
