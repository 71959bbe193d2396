// The page's puzzles, their links, and the reader's scores.

/* global byId, required, parseCost */
/* exported puzzles, files, puzzleAt, recall, remember, scoreKey, scoreOf, keepIfBetter */

const data = /** @type {Data} */ (JSON.parse(required(byId("data").textContent)));

/** @type {Puzzle[]} */
const puzzles = [];

const files = data.files.map(({ name: file, puzzles: records }) => {
  const folder = file.split("/").map(encodeURIComponent).join("/");
  const own = records.map((record, place) => ({
    record,
    file,
    index: puzzles.length + place,
    title: record.title ?? record.name,
    link: `#${folder}/${encodeURIComponent(record.name)}`,
    words: /** @type {Words} */ (data.parts[record.words]),
    answer: /** @type {Answer} */ (data.parts[record.answer]),
    picture: /** @type {Picture | undefined} */ (data.parts[record.picture ?? -1]),
    game: /** @type {GameRecord | undefined} */ (data.parts[record.game ?? -1]),
  }));
  for (const puzzle of own) puzzles.push(puzzle);
  return { name: file, puzzles: own };
});

/**
 * Finds the puzzle that a link such as `#FILE/NAME` names. If the file has moved, a file with the same stem will do,
 * and failing that the only puzzle of that name.
 * @param {string} link
 */
function puzzleAt(link) {
  // Browsers and mail programs differ in which characters they escape, so links are compared unescaped.
  const unescaped = (/** @type {string} */ text) =>
    new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get("_");
  const parts = link.slice(1).split("/").map(unescaped);
  const name = parts.pop();
  const [path, named] = [parts.join("/"), puzzles.filter(({ record }) => record.name === name)];
  const stem = (/** @type {string} */ text) => text.split("/").at(-1);
  return (
    named.find((puzzle) => puzzle.file === path) ??
    named.find((puzzle) => stem(puzzle.file) === stem(path)) ??
    (named.length === 1 ? named[0] : undefined)
  );
}

/**
 * The values that could not be stored, because the browser has no storage or no room in it. They last until the page
 * is closed.
 * @type {Map<string, string | null>}
 */
const unstored = new Map();

/** @param {string} key */
function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

/**
 * Returns the key under which a puzzle's score is stored. A changed puzzle has another stamp, and so no score. Saved
 * scores are lost if this format changes.
 * @param {Puzzle} puzzle
 */
const scoreKey = ({ record }) => `puz/${String(record.stamp)}/${record.name}`;

/** @param {Puzzle} puzzle */
function scoreOf(puzzle) {
  return /^\d+(\.\d{1,6})?$/.exec(recall(scoreKey(puzzle)) ?? "")?.[0];
}

/**
 * @param {Puzzle} puzzle
 * @param {string} score
 */
function keepIfBetter(puzzle, score) {
  const best = scoreOf(puzzle);
  if (best === undefined || parseCost(score) < parseCost(best)) remember(scoreKey(puzzle), score);
}
