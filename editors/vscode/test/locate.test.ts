import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { locate, type Location } from "../src/locate";

const folder = mkdtempSync(path.join(tmpdir(), "puz-"));
const program = path.join(folder, "puz");
writeFileSync(program, "", { mode: 0o755 });
after(() => {
  rmSync(folder, { recursive: true });
});

function problem(location: Location | undefined): string {
  assert.ok(location, "there is no problem");
  return "problem" in location ? location.problem : assert.fail(`found ${location.program}`);
}

test("the program is found on the PATH or by the setting", () => {
  assert.deepEqual(locate("", [path.join(folder, "absent"), folder].join(path.delimiter)), { program });
  assert.deepEqual(locate(program, ""), { program });
});

test("a missing program is a problem only if the setting names it", () => {
  assert.equal(locate("", ""), undefined);
  assert.match(problem(locate("puz", "")), /not on the PATH.*puz\.path/);
});

test("a wrong setting does not fall back on the PATH", () => {
  assert.match(problem(locate(path.join(folder, "absent"), folder)), /no program at/);
  assert.match(problem(locate(folder, folder)), /no program at/);
});

test("relative paths are not followed", () => {
  assert.match(problem(locate(path.relative(".", program), "")), /full path/);
  assert.equal(locate("", path.relative(".", folder)), undefined);
});
