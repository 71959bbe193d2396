// The gallery, opening and importing, and the tools.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./harness.js";
import { HARD, TURN, WHEELS, WORDS } from "./samples.js";

const PDN = '[Event "Café"]\n[FEN "W:W24,25,32:B9,18,20"]\n\n1. 25-21 20x27 2. 32x5 *\n';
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
    await tab.shows("#task tbody th", ["Breadth-first", "Depth-first", "Iterative deepening", "Uniform-cost", "Greedy", "A*", "IDA*"]);
    await tab.shows("#task tbody tr:first-child td:nth-child(2)", "2");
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
