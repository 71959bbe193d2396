import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { before, test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const extension = path.join(__dirname, "..");
const puzzles = path.join(extension, "../../puzzles");
let grammar: IGrammar;

before(async () => {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const file = path.join(extension, "syntaxes/puz.tmLanguage.json");
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(file, "utf8"), file)),
  });
  grammar = (await registry.loadGrammar("source.puz")) ?? assert.fail("the grammar did not load");
});

/** Tokenizes `source`. The result lists the texts whose innermost scope starts with a prefix. */
function highlight(source: string): (prefix: string) => string[] {
  const tokens: { text: string; scope: string }[] = [];
  let stack = INITIAL;
  for (const line of source.split(/\r?\n/)) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push({ text: line.slice(startIndex, endIndex), scope: scopes.at(-1) ?? "" });
    }
  }
  assert.equal(stack.depth, 1, "something is still open at the end");
  return (prefix) => tokens.filter(({ scope }) => scope.startsWith(prefix)).map(({ text }) => text);
}

const shipped = readdirSync(puzzles, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".puz"));

test("there are shipped puzzles to check", () => {
  assert.notEqual(shipped.length, 0);
});

for (const file of shipped) {
  test(`every block, statement and comment of ${file} is found`, () => {
    const source = readFileSync(path.join(puzzles, file), "utf8");
    const texts = highlight(source);
    // These files are formatted, so indentation tells what a line is without the grammar.
    assert.deepEqual(texts("storage.type"), source.match(/^\w+(?= .*\{)/gm) ?? []);
    assert.deepEqual(texts("keyword.other"), source.match(/(?<=^ {4})(?:up to|\w+)/gm) ?? []);
    assert.deepEqual(texts("comment"), source.match(/(?<=^(?:[^"#\n]|"(?:\\.|[^"\\\n])*")*)#.*/gm) ?? []);
    assert.deepEqual(texts("invalid"), []);
  });
}

test("no word is reserved", () => {
  const texts = highlight("graph to {\nedges {\nfrom -> to: 1.5\ngraph -- title\n}\nfrom from\nto to\nto-do\n}");
  assert.deepEqual(texts("keyword.other"), ["edges", "from", "to"]);
  assert.deepEqual(texts("storage.type"), ["graph"]);
  assert.deepEqual(texts("keyword.operator"), ["->", "--"]);
  assert.deepEqual(texts("constant.numeric"), ["1.5"]);
});

test("letter case and the place of braces are free", () => {
  const texts = highlight("SEQUENCE été\n{\nStrands\n{\nto\n}\n}\nsequence b { strands { x }; EXPECT Cost 1 }");
  assert.deepEqual(texts("entity.name.type"), ["été", "b"]);
  assert.deepEqual(texts("keyword"), ["Strands", "strands", "EXPECT"]);
  assert.deepEqual(texts("variable.other.constant"), ["Cost"]);
});

test("missing braces spoil one puzzle only", () => {
  const texts = highlight("rotation a {\nlayout rings\nboard {\n1 2\ngraph b {\nfrom x\n}");
  assert.deepEqual(texts("storage.type"), ["rotation", "graph"]);
  assert.deepEqual(texts("keyword"), ["layout", "board", "from"]);
});

test("a string hides syntax, and ends on its line", () => {
  const texts = highlight('use "a.puz"\ngraph a {\ntitle "# } \\" \\q\nfrom C# # why\n}');
  assert.deepEqual(texts("keyword"), ["use", "title", "from"]);
  assert.deepEqual(texts("constant.character.escape"), ['\\"']);
  assert.deepEqual(texts("invalid"), ["\\q", "#"]);
  assert.deepEqual(texts("comment"), ["# why"]);
});

test("layouts have moves, gaps and wildcards", () => {
  const texts = highlight("layout a { move L/L' (a b) (c d); goal { x.y . ? }; goal same 1 2 }");
  assert.deepEqual(texts("entity.name.function"), ["L", "L'"]);
  assert.deepEqual(texts("punctuation.separator.gap"), ["."]);
  assert.deepEqual(texts("constant.language"), ["?"]);
  assert.deepEqual(texts("constant.numeric"), []);
});

test("moves have powers and parts, and rotations vary their layout", () => {
  const texts = highlight(
    "layout a { move U (a b) powers; move Z = U powers U; up to Z; colours { r: red } }\n" +
      "rotation b { scramble U; without Z; expect count 2 up to order; expect unique up to order }",
  );
  assert.deepEqual(texts("keyword.other").join(), "move,move,up to,colours,scramble,without,expect,expect");
  assert.deepEqual(texts("entity.name.function"), ["U", "Z", "U", "powers", "U"]);
  assert.deepEqual(texts("variable.other.constant"), ["powers", "count", "up to order", "unique up to order"]);
});

test("wins have rules, positions and depths", () => {
  const texts = highlight('checkers a { rules english; fen "W:W31:B1"; goal win in 3; expect no-cook in 4 }');
  assert.deepEqual(texts("keyword"), ["rules", "fen", "goal", "expect"]);
  assert.deepEqual(texts("variable.other.constant"), ["english", "win", "in", "no-cook", "in"]);
  assert.deepEqual(texts("constant.numeric"), ["3", "4"]);
});

test("gains have an amount and a depth", () => {
  const texts = highlight("checkers a { goal gain 2 in 3; expect no-idle; expect last-move }");
  assert.deepEqual(texts("variable.other.constant"), ["gain", "in", "no-idle", "last-move"]);
  assert.deepEqual(texts("constant.numeric"), ["2", "3"]);
});

test("studies have outcomes", () => {
  const texts = highlight("checkers a { goal white wins; expect no-dual }\ncheckers b { goal draw }");
  assert.deepEqual(texts("variable.other.constant"), ["white wins", "no-dual", "draw"]);
});

test("a file has a title and notes", () => {
  const texts = highlight('title "A # B"\nuse "a.puz"; NOTE "graph g {"\ngraph g { note "x" }');
  assert.deepEqual(texts("keyword.control.introduction"), ["title", "NOTE"]);
  assert.deepEqual(texts("keyword.other"), ["note"]);
  assert.deepEqual(texts("storage.type"), ["graph"]);
  assert.deepEqual(texts("comment"), []);
});

test("layouts have a geometry", () => {
  const texts = highlight(
    "layout a { places { a: 0 1 }; circle a b; oval c d; grid hexagonal; tiles bars; labels hidden; labels round }",
  );
  assert.deepEqual(texts("keyword.other").join(), "places,circle,oval,grid,tiles,labels,labels");
  assert.deepEqual(texts("variable.other.constant"), ["hexagonal", "bars", "hidden"]);
});
