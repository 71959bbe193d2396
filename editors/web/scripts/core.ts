// Compiles puz to WebAssembly, and writes it with its JavaScript bindings into generated/.

import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { GENERATED, PROJECT, WEB } from "./paths.js";

const TRIPLE = "wasm32-unknown-unknown";
/** The searches recurse, and the linker's default is 1 MiB. */
const STACK_BYTES = 16 << 20;

const target = resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target");

/** Cargo explains its own failures, a missing target included, so no stack trace is added. */
function cargo(words: string[], env = {}): void {
  const { status, error } = spawnSync("cargo", words, {
    cwd: PROJECT,
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  if (error) console.error(`Building the playground needs Rust, but cargo could not be run (${error.message}).`);
  if (status !== 0) process.exit(1);
}

const library = ["--lib", "--crate-type=cdylib", "--no-default-features", "--features=web"];
cargo(["rustc", "--locked", ...library, "--profile=web", `--target=${TRIPLE}`], {
  RUSTFLAGS: `-C target-feature=+simd128 -C link-arg=-zstack-size=${STACK_BYTES}`,
});

const bindgen = [`--manifest-path=${join(WEB, "bindgen", "Cargo.toml")}`, `--target-dir=${join(target, "bindgen")}`];
const module = join(target, TRIPLE, "web", "puz.wasm");
cargo(["run", "--locked", ...bindgen, "--example=puz-bindgen", "--", module, GENERATED]);
