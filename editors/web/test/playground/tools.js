// The gallery, opening and importing, and the tools.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./harness.js";
import { HARD, TURN, WHEELS, WORDS } from "./samples.js";

const PDN = '[Event "Café"]\n[FEN "W:W24,25,32:B9,18,20"]\n\n1. 25-21 20x27 2. 32x5 *\n';
const ROADS = 'graph g { edges { a -> "<b>"; "<b>" -> c; a -> c: 3 }; from a; to c; estimates { "<b>": 1 } }';
const KSOLVE = "Name tiny\nSet P 3 1\nSolved\nP\n1 2 3\nEnd\nMove A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd\n";

export function tools(world) {
  test("an example brings the files that it uses, and replaces none", async () => {
    const tab = await world.visit({ "layouts.puz": WHEELS });
    await tab.click("#open-gallery");
    await tab.page.waitForSelector("#collections img");
    await tab.page.$$eval(".card img", (images) => Promise.all(images.map((image) => image.decode())));
    await tab.click('#collections [name="rings.puz"]');
    await tab.shows("#tabs button", ["layouts.puz", "layouts-2.puz", "rings.puz"]);
    await tab.hasText(/use "layouts-2.puz"/);
    await tab.panelShows("#answer", /^cost 3/);
    assert.equal((await tab.stored())["layouts.puz"], WHEELS);
  });

  test("files are opened, imported and downloaded", async () => {
    const tab = await world.visit({ "turn.puz": WORDS });
    await tab.pick({
      "turn.puz": Buffer.from(`\ufeff${TURN.replaceAll("\n", "\r\n")}`, "utf16le"),
      "wheels.puz": WHEELS,
    });
    await tab.shows("#tabs button", ["turn.puz", "turn-2.puz", "wheels.puz"]);
    await tab.shows(".answer", /^cost 2/);
    assert.deepEqual(await tab.download(() => tab.choose("#download", "Text")), { name: "turn-2.puz", text: TURN });
    assert.match((await tab.download(() => tab.choose("#download", "Booklet"))).text, /<svg/);

    await tab.drop({ "tiny.tws": KSOLVE, "cases.scr": "ScrambleAlg mixed\nA B\nEnd\n" });
    await tab.shows("#tabs [aria-current]", "tiny.puz");
    await tab.shows(".answer", /^cost 2/);

    await tab.pick({ "book.pdn": Buffer.from(PDN, "latin1") });
    await tab.shows("#task-diagnostics", /UTF-8/);
    await tab.page.select("#encoding", "windows-1252");
    await tab.page.select("#rules", "english");
    await tab.click("#task-start");
    await tab.hasText(/title "Café"/);
    await tab.shows(".answer", /^cost 2.*25-21/);
    assert.match((await tab.download(() => tab.choose("#download", "PDN"))).text, /W:W24,25,32:B9,18,20/);
    assert.equal((await tab.stored())["turn-2.puz"], TURN);
  });

  test("a survey and a comparison are tables", async () => {
    const tab = await world.visit({ "turn.puz": TURN, "wheels.puz": WHEELS });
    await tab.choose("#tools", "Survey");
    await tab.shows(".facts dd", /^\d+\n20\n20\n/);
    const boards = await tab.texts("#task tbody td:nth-child(2)");
    assert.equal(
      boards.reduce((sum, count) => sum + Number(count), 0),
      20,
    );
    await tab.press("Escape");
    await tab.choose("#tools", "Compare");
    await tab.shows("#task tbody th", [
      "Breadth-first",
      "Depth-first",
      "Iterative deepening",
      "Uniform-cost",
      "Greedy",
      "A*",
      "IDA*",
    ]);
    await tab.shows("#task tbody tr:first-child td:nth-child(2)", "2");
  });

  test("two searches are stepped through side by side, forward and back", async () => {
    const tab = await world.visit({ "roads.puz": ROADS });
    await tab.choose("#tools", "Step through");
    await tab.shows(".stepper .row span", "Step 0 of 1");
    await tab.page.select("#first-search", "ucs");
    await tab.page.select("#second-search", "weighted");
    await tab.shows(".searches h3", ["Uniform-cost search", "Weighted A* (W=2)"]);
    await tab.click(".stepper button", "Forward");
    await tab.shows(".frontier li", ['"<b>" (1)', "c (3)", "c (3)", '"<b>" (3)']);
    await tab.click(".stepper button", "Forward");
    await tab.shows(".searches section:first-child .tree .discarded text", ["c", "g=3"]);
    await tab.shows(".searches section:last-child p", /found a c at cost 3, which is not the cheapest/);
    assert.deepEqual(await tab.accessibilityFaults(), []);
    await tab.click(".stepper button", "Back");
    await tab.shows(".tree .current text:not(.values)", ["a", "a"]);
    await tab.page.setViewport({ width: 360, height: 700 });
    await eventually(() => tab.page.$eval("#task .content", (box) => box.scrollWidth - box.clientWidth), 0);
  });

  test("a search on a board shows the board of each node", async () => {
    const tab = await world.visit({ "turn.puz": TURN, "wheels.puz": WHEELS });
    await tab.choose("#tools", "Step through");
    await tab.shows(".searches h3", "Breadth-first search");
    await tab.page.select("#first-search", "ids");
    await tab.shows(".searches h3", "Iterative deepening");
    const board = () => tab.page.$eval(".picture img", (image) => image.src);
    const start = await board();
    await tab.page.focus(".stepper input");
    await tab.press("End");
    await tab.shows(".searches p", /^Limit 2: .* which is the cheapest/);
    assert.notEqual(await board(), start);
    await tab.page.select("#first-search", "bidirectional");
    await tab.shows("#task-summary", /does not suit this puzzle/);
  });

  test("a maze is imported, and exercises are made from it and downloaded", async () => {
    const tab = await world.visit({ "turn.puz": WORDS });
    await tab.pick({ "bog.txt": "0 0 1 0\n0 1 0 0\n0 0 0 0\n" });
    await tab.page.waitForSelector("#task[open]");
    await tab.page.select("#format", "grid");
    await tab.fill("#from", "r1c1");
    await tab.fill("#to", "r3c4\n");
    await tab.shows(".answer", /^cost 5/);
    await tab.choose("#tools", "Generate");
    await tab.page.waitForSelector('#task[open] #counted-search [value="bfs"]');
    await tab.page.select("#counted-search", "bfs");
    await tab.fill("#number", "3");
    await tab.fill("#nodes", "6..9\n");
    await tab.hasText(/graph bog-3/);
    assert.doesNotMatch((await tab.download(() => tab.choose("#download", "Exercise booklet"))).text, /Solutions/);
  });

  test("a task can be cancelled, and one that gives up shows what it has", async () => {
    const tab = await world.visit({ "hard.puz": HARD });
    await tab.click("#open-settings");
    await tab.fill("#timeout", "1\n");
    await tab.choose("#tools", "Generate");
    await tab.fill("#generate-timeout", "3600");
    await tab.fill("#cost", "30\n");
    await tab.click("#task-cancel");
    await tab.shows("#task-summary", "Cancelled.");
    await tab.fill("#cost", "many\n");
    await tab.shows("#task-summary", /many|cost/);
    await tab.press("Escape");

    await tab.choose("#tools", "Survey");
    // This is 25 factorial, which no float holds.
    await tab.shows(".facts dd", /^unknown\n.*\n15,511,210,043,330,985,984,000,000\n/);
    await eventually(async () => Object.keys(await tab.stored()), ["hard.puz"]);
  });
}
