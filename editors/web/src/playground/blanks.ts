// Files that start from nothing.

export const blankProblem = (name: string) => `checkers ${name} {
    rules english
    goal win
    expect no-cook
}
`;

export const BLANKS = [
  { stem: "untitled", icon: "file", title: "Empty file", summary: "Type any puzzle.", text: "" },
  {
    stem: "problem",
    icon: "draughts",
    title: "Draughts problem",
    summary: "Set up the pieces by clicking.",
    text: `# Click the board to place the pieces.\n${blankProblem("problem")}`,
  },
  {
    stem: "maze",
    icon: "maze",
    title: "Maze",
    summary: "Paint walls and costs.",
    text: `# Choose Edit beside the maze to paint it.
graph maze {
    maze {
        S . . . . . .
        . . . . . . .
        . . . X . . .
        . . . X . . .
        . . . . . . .
        . . . . . . G
    }
}
`,
  },
];
