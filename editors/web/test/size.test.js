import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST } from "../scripts/paths.js";

test("the whole site is at most 2.5 MB once compressed", (context) => {
  const sizes = readdirSync(DIST).map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes with gzip`);
  assert.ok(total <= 2_500_000, `${total} bytes`);
});
