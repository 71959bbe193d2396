// Texts that several tests use.

export const WORDS = "sequence words {\n    strands { stone notes }\n}\n";

export const WHEELS = `layout wheels {
    cells { a b c; d e f }
    move L/L' (a b e d)
    move R/R' (b c f e)
    goal { x x x; ? ? ? }
}
`;

export const TURN = `use "wheels.puz"

rotation turn {
    layout wheels
    board { o x o; x x o }
}
`;

/** A 5×5 Loopover that no search can finish. */
export const HARD = (() => {
  const five = [0, 1, 2, 3, 4];
  const line = (cell) => five.map(cell).join(" ");
  const grid = (cell) => five.map((row) => line((column) => cell(5 * row + column))).join("; ");
  return `rotation hard {
    layout big
    board { 6 16 22 14 1 5 20 10 9 13 24 12 3 8 21 23 0 2 15 19 11 4 17 18 7 }
}
layout big {
    cells { ${grid((index) => `c${index}`)} }
${five.map((row) => `    move R${row}/L${row} (${line((column) => `c${5 * row + column}`)})`).join("\n")}
${five.map((column) => `    move D${column}/U${column} (${line((row) => `c${5 * row + column}`)})`).join("\n")}
    goal { ${grid((index) => index)} }
}
`;
})();
