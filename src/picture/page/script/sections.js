// The folding sections of the list, and the puzzles' cards in them. Only an open section has cards.

import { byId, element, last } from "./dom.js";
import { files } from "./pack.js";
import { say } from "./phrases.js";
import { isBegun, isInDoubt, scoreOf } from "./progress.js";
import { amount, isBest } from "./wording.js";

/** A section with more puzzles than this is divided into runs. */
const MOST_CARDS = 24;
/** The lengths that a run may have. A section takes the shortest that gives it no more than `MOST_RUNS`. */
const RUN_LENGTHS = [20, 100, 1000];
const MOST_RUNS = 12;

/** @param {string[]} notes */
export const paragraphs = (notes) => notes.map((text) => element("p", {}, text));

/**
 * Returns a bar that shows what share of some puzzles is solved.
 * @param {number} share
 */
export function progressBar(share) {
  const bar = element("span", { className: "bar" });
  bar.style.backgroundSize = `${String(100 * share)}%`;
  return bar;
}

/**
 * Returns the reader's score in words, or "" if there is none.
 * @param {Puzzle} puzzle
 */
export function scoreText(puzzle) {
  const score = scoreOf(puzzle);
  if (!score) return "";
  if (puzzle.words.duel || puzzle.answer.refuted) return say(score.isHelped ? "play-card-helped" : "play-card-solved");
  return say(score.isHelped ? "play-card-helped-score" : "play-card-score", { cost: score.cost });
}

/**
 * Returns the class, the sign and the entry for the meaning of the mark on a puzzle's card.
 * @param {Puzzle} puzzle
 * @returns {[state: string, sign: string, meaning: string]}
 */
function markOf(puzzle) {
  const score = scoreOf(puzzle);
  if (!score) return isBegun(puzzle) ? ["begun", "…", "play-card-begun"] : ["fresh", "", "play-card-fresh"];
  if (score.isHelped) return ["helped", "✓", "play-card-helped"];
  const hasStar = !puzzle.answer.refuted && isBest(puzzle, score.cost);
  return hasStar ? ["best", "★", "play-card-best"] : ["done", "✓", "play-card-solved"];
}

/**
 * @param {Puzzle} puzzle
 * @param {number} number The puzzle's number in its file.
 */
function puzzleCard(puzzle, number) {
  const [{ level = 0 }, { best, proved }, [state, sign, meaning]] = [puzzle.record, puzzle.answer, markOf(puzzle)];
  const isTold = !isInDoubt(puzzle);
  const facts = [isTold && best !== null && proved ? amount(puzzle, best) : "", scoreText(puzzle)].filter(Boolean);
  const dots = { className: "level", role: "img", "aria-label": say("play-card-difficulty", { n: level }) };
  const link = element(
    "a",
    { href: puzzle.link, className: state, tabIndex: -1 },
    element("span", { className: "mark", role: "img", "aria-label": say(meaning) }, sign || String(number)),
    element("span", { className: "name" }, puzzle.title),
    element(
      "small",
      {},
      isTold && level > 0 ? element("span", dots, "●".repeat(level).padEnd(5, "○")) : "",
      ...facts.map((fact) => element("span", {}, fact)),
    ),
  );
  return element("li", {}, link);
}

export class Sections {
  /**
   * The sections that the reader has opened or closed, by their depth and their first puzzle.
   * @type {Map<string, boolean>}
   */
  chosen = new Map();
  /** @type {Set<Puzzle>} */
  solved = new Set();

  /** @param {Puzzle | undefined} current The puzzle in play, whose sections are open at first. */
  constructor(current) {
    this.current = current;
  }

  /** @param {Set<Puzzle>} solved */
  draw(solved) {
    this.solved = solved;
    const drawn = files.flatMap(({ title, notes, puzzles }) =>
      files.length > 1 ? [this.section(title, notes, puzzles, 1, 0)] : this.contents(puzzles, 1, 0),
    );
    byId("files").replaceChildren(...drawn);
  }

  /**
   * @param {string} title
   * @param {string[]} notes
   * @param {Puzzle[]} members
   * @param {number} first The number of the first member in its file.
   * @param {number} depth How many sections lie round this one.
   * @returns {HTMLElement}
   */
  section(title, notes, members, first, depth) {
    const key = `${String(depth)} ${String(members[0]?.index)}`;
    const count = members.filter((puzzle) => this.solved.has(puzzle)).length;
    const tally = element("small", {}, say("play-part", { part: count, n: members.length }));
    const fold = element("button", { className: "fold" }, element("span", {}, title), tally);
    tally.append(progressBar(count / members.length));
    const body = element("div", {});
    const setOpen = (/** @type {boolean} */ isOpen) => {
      fold.setAttribute("aria-expanded", String(isOpen));
      body.replaceChildren(...(isOpen ? [...paragraphs(notes), ...this.contents(members, first, depth + 1)] : []));
      fold.onclick = () => (this.chosen.set(key, !isOpen), setOpen(!isOpen));
    };
    setOpen(this.chosen.get(key) ?? members.some((puzzle) => puzzle === this.current));
    return element("section", {}, element(depth === 0 ? "h2" : "h3", {}, fold), body);
  }

  /**
   * Returns the cards of some puzzles, or sections for runs of them if they are many.
   * @param {Puzzle[]} members
   * @param {number} first
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  contents(members, first, depth) {
    if (members.length <= MOST_CARDS) {
      const list = element("ol", {}, ...members.map((puzzle, place) => puzzleCard(puzzle, first + place)));
      // Tab stops at one card of each list, and the arrow keys reach the others.
      const stop = Math.max(0, this.current ? members.indexOf(this.current) : 0);
      list.querySelectorAll("a")[stop]?.removeAttribute("tabindex");
      return [list];
    }
    const length = RUN_LENGTHS.find((length) => members.length <= MOST_RUNS * length) ?? 10_000;
    return Array.from({ length: Math.ceil(members.length / length) }, (_, place) => {
      const [run, from] = [members.slice(place * length, (place + 1) * length), first + place * length];
      const title = run.length > 1 ? say("play-range", { first: from, last: from + run.length - 1 }) : String(from);
      return this.section(title, [], run, from, depth);
    });
  }
}

/**
 * Moves the focus among the headings and the cards with the arrow keys, Home and End.
 * @param {KeyboardEvent} event
 */
export function moveInList(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (byId("files").querySelectorAll("a, button"))];
  const here = stops.findIndex((stop) => stop === event.target);
  // Going up or down keeps to one column for as long as it stays in one list of cards.
  const beyond = (/** @type {HTMLElement[]} */ [from, ...others]) =>
    others.find((to) => !from?.closest("ol")?.contains(to) || to.offsetLeft === from.offsetLeft);
  const target = {
    ArrowLeft: stops[here - 1],
    ArrowRight: stops[here + 1],
    ArrowUp: beyond(stops.slice(0, here + 1).reverse()),
    ArrowDown: beyond(stops.slice(here)),
    Home: stops[0],
    End: last(stops),
  }[event.key];
  if (!target) return;
  event.preventDefault();
  for (const card of target.closest("ol")?.querySelectorAll("a") ?? []) card.tabIndex = card === target ? 0 : -1;
  target.focus();
}
