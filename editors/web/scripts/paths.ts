import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const PROJECT = join(WEB, "..", "..");
export const GENERATED = join(WEB, "generated");
export const WASM = join(GENERATED, "puz_bg.wasm");
export const DIST = join(WEB, "dist");
