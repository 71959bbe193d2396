// What the editor does with the language server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo } from "./harness.js";
import { HARD, TURN, WHEELS, WORDS } from "./samples.js";

export function editing(world) {
  test("typing brings completions, indentation, colours, diagnostics, fixes and the answer", async () => {
    const tab = await world.visit({ "a.puz": "sequence words " });
    await tab.cursorAfter("words ");
    await tab.type("{\nstr");
    await tab.shows(".cm-completionLabel", ["strands"]);
    await tab.click(".cm-completionLabel");
    await tab.type("stone notes");
    await tab.press("Control+End");
    await tab.type("\n}");
    await tab.hasText("sequence words {\n    strands {\n        stone notes\n    }\n}");
    await tab.shows(".answer", /^cost 8/);
    await tab.shows(".token-keyword", ["sequence", "strands"]);

    await tab.cursorAfter("notes\n    }");
    await tab.type("\nexpect cost 7");
    await tab.shows("#problems", "1 error");
    await tab.choose("#problems", "the cheapest solution costs 8, not 7");
    await tab.shows(".cm-diagnostic p", /costs 8, not 7/);
    await tab.click(".cm-diagnostic .action");
    await tab.hasText(/\n {4}expect cost 8\n/);
    await tab.shows("#problems", "No errors");

    await tab.click("#actions[aria-busy=false] button", "Record the answer");
    await tab.hasText(/expect solution/);
    await tab.press("Control+z");
    await tab.hasText(/expect cost 8\n}$/);
    await tab.press("Control+.");
    await tab.shows("#menu :focus", "Record the answer");
    await tab.press("Enter");
    await tab.hasText(/expect solution/);
  });

  test("the editor formats, comments, explains, folds and searches, and Tab leaves it", async () => {
    const tab = await world.visit({ "a.puz": "sequence   words {\nstrands { stone   notes }\n}\n" });
    await tab.choose("#edit", "Format");
    await tab.hasText(WORDS);
    await tab.cursorAfter("stra");
    await tab.press("Control+i");
    await tab.shows(".explanation", /strands \{ WORD… \}The words that the answer must contain/);
    await tab.press("Escape");
    await tab.shows(".explanation", []);
    await tab.page.hover(".token-keyword");
    await tab.shows(".explanation pre", "sequence");
    await tab.press("Control+/");
    await tab.hasText(/\n {4}# strands/);
    await tab.press("Control+z", "Control+f");
    await tab.type("notes");
    await tab.shows(".cm-searchMatch", ["notes"]);
    await tab.press("Escape", "Tab");
    assert.equal(await tab.page.evaluate(() => document.activeElement.closest("#editor")), null);
    await tab.click(".cm-gutterElement:not([style*=hidden]) .fold.open");
    await tab.shows(".cm-foldPlaceholder", ["…"]);
    await tab.hasText(WORDS);
  });

  test("files use one another, and renaming reaches those that are not in view", async () => {
    const tab = await world.visit({ "turn.puz": TURN, "wheels.puz": WHEELS });
    await tab.shows(".answer", /^cost 2/);
    await tab.cursorAfter("layout whe");
    await tab.choose("#edit", "Go to the definition");
    await tab.shows("#tabs [aria-current]", "wheels.puz");
    await tab.choose("#edit", "Go to a use");
    await eventually(async () => (await tab.texts("#menu small")).sort(), ["turn.puz, line 4", "wheels.puz, line 1"]);
    await tab.press("Escape", "F2");
    await tab.page.waitForSelector("#question[open]");
    await tab.type("two-wheels\n");
    await tab.hasText(/^layout two-wheels/);

    await tab.choose("#file", "Rename");
    await tab.type("turn\n");
    await tab.shows("#question-refusal", "There is already a file called turn.puz.");
    await tab.fill("#question-input", "my #1 100% café\n");
    await tab.shows("#tabs button", ["my #1 100% café.puz", "turn.puz"]);
    await tab.click("#tabs button", "turn");
    const renamed = TURN.replace("layout wheels", "layout two-wheels");
    await tab.hasText(renamed.replace("wheels.puz", "my #1 100% café.puz"));
    await tab.shows(".answer", /^cost 2/);
    // Undo takes back the layout's name, but not the file's, which has no old name any more.
    await tab.click("#undo");
    await tab.hasText(TURN.replace("wheels.puz", "my #1 100% café.puz"));
    await tab.shows("#problems", "1 error");
    await tab.click("#redo");
    await tab.shows("#problems", "No errors");

    // A file keeps its history under a new name and out of view.
    await tab.click("#tabs button", "my");
    await tab.click("#undo");
    await tab.hasText(WHEELS);
    await tab.click("#redo");
    await tab.choose("#file", "Delete");
    await tab.click("#question-submit");
    await tab.shows("#tabs button", ["turn.puz"]);
    await tab.shows("#problems", /error/);
    await eventually(async () => Object.keys(await tab.stored()), ["turn.puz"]);
  });

  test("a server that cannot start is explained, and the text can still be edited and saved", async () => {
    world.site.changes["puz.wasm"] = () => "not WebAssembly";
    const tab = await world.tab();
    await tab.page.goto(world.site.address + linkTo({ "a.puz": WORDS }));
    await tab.shows(".notice.error p", /The checker has stopped/);
    await tab.hasText(WORDS);
    await tab.cursorAfter("notes");
    await tab.type("!");
    await eventually(() => tab.stored(), { "a.puz": WORDS.replace("notes", "notes!") });
    // CodeMirror's client throws the failed start again for each notification.
    await tab.page.close();
    tab.complaints = [];
  });

  test("a long search does not hold up typing, and obeys the time limit", async () => {
    const tab = await world.visit({ "a.puz": WORDS + HARD });
    await tab.click("#open-settings");
    await tab.fill("#timeout", "3600\n");
    await tab.shows(".answer", /^cost 8.*\nsolving/);
    await tab.cursorAfter("notes");
    await tab.type(" q");
    await tab.shows(".answer", /^cost 9.*\nsolving/);
    await tab.panelShows("#answer", /^cost 9/);
    await tab.click("#open-settings");
    await tab.fill("#timeout", "0.5\n");
    await tab.shows(".answer", /\ngave up/);
    await tab.reload();
    assert.equal(await tab.page.$eval("#timeout", ({ value }) => value), "0.5");
  });
}
