// Writes the static site into dist/. scripts/core.ts must have run.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { gallery } from "./gallery.js";
import { DIST, WASM, WEB } from "./paths.js";

const source = (path: string) => join(WEB, "src", path);

/** Every script is a classic one, since VS Code starts a worker from no other. */
const bundle = (paths: string[], options: BuildOptions = {}) =>
  build({
    entryPoints: paths.map(source),
    entryNames: "[name]",
    outdir: DIST,
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    loader: { ".html": "text", ".puz": "text" },
    // wasm-bindgen names its module of imports twice.
    logOverride: { "duplicate-object-key": "silent" },
    ...options,
  });

rmSync(DIST, { recursive: true, force: true });
await bundle(["playground/main.ts", "playground/style.css", "panel/panel.ts", "panel/panel.css", "core/worker.ts"]);
for (const page of ["playground/index.html", "panel/panel.html"]) cpSync(source(page), join(DIST, basename(page)));
cpSync(source("playground/static"), DIST, { recursive: true });
cpSync(WASM, join(DIST, "puz.wasm"));
writeFileSync(join(DIST, "gallery.json"), gallery());

const files = readdirSync(DIST).sort();
const hash = files.reduce((sum, name) => sum.update(readFileSync(join(DIST, name))), createHash("sha256"));
const define = { FILES: JSON.stringify(files), VERSION: JSON.stringify(hash.digest("hex").slice(0, 16)) };
await bundle(["playground/service-worker.ts"], { define });
