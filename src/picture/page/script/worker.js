// The worker in which hints are searched for. A page that is opened from the disk cannot load a script, so the worker
// is made from the source of the functions and classes in `workerSource`. They may use nothing but each other, and a
// class must not name itself: a bundler would then give it two names.

import { meetsGoal, parseCost } from "./games.js";
import { goalPatterns, queuesProblem, sitesWith, tileScores, turnsProblem } from "./problems.js";
import { slideNumber, slidePaths, slidesProblem } from "./slides.js";
import { SearchTree } from "./tree.js";
import { bestSteps, WayFinder } from "./ways.js";

/**
 * A puzzle as the worker is given it. A `line` is the stored solution, as the numbers of its moves.
 * @typedef {{ looks: number[], moves: Move[], goals: Goal[], line: number[] }
 *   | { rows: number[][], moveCount: number, line: number[] }
 *   | { tray: TrayRecord, sites: number[], line: number[] }
 *   | { ways: [to: number, cost: string][][], targets: number[] }} SearchTask
 */

/** How much memory each of the two ends of a search may use. The work is bounded in proportion. */
const SEARCH_BYTES = 20_000_000;

/**
 * Returns the function that answers for one puzzle. A graph's answer is its `bestSteps`.
 * @param {SearchTask} task
 * @param {number} bytes
 * @returns {(history: number[]) => unknown}
 */
export function adviserFor(task, bytes) {
  if ("ways" in task) {
    const ways = task.ways.map((steps) => steps.map(([to, cost]) => /** @type {const} */ ([to, parseCost(cost)])));
    return () => bestSteps(ways, task.targets);
  }
  // A position takes its board, in whole words, and 14 bytes of the tree's other arrays.
  const size = "tray" in task ? task.tray.width * task.tray.height : ("rows" in task ? task.rows : task.looks).length;
  const capacity = Math.floor(bytes / (4 * Math.ceil(size / 4) + 14));
  const problem =
    "tray" in task
      ? slidesProblem(task.tray, task.sites)
      : "rows" in task
        ? queuesProblem(task.rows, task.moveCount)
        : turnsProblem(task.looks, task.moves, task.goals, capacity >> 8);
  const finder = new WayFinder(problem, task.line, capacity);
  return (history) => finder.advise(history);
}

/** @param {number} bytes */
function serveHints(bytes) {
  /** @type {ReturnType<typeof adviserFor>} */
  let advise;
  onmessage = ({ data: { task, history } }) => {
    if (task) advise = adviserFor(task, bytes);
    postMessage(advise(history));
  };
}

function workerSource() {
  const problems = [parseCost, sitesWith, goalPatterns, tileScores, turnsProblem, queuesProblem];
  const slides = [slidePaths, slideNumber, slidesProblem];
  const parts = [...problems, ...slides, SearchTree, meetsGoal, WayFinder, bestSteps, adviserFor, serveHints];
  const definitions = parts.map((part) => `const ${part.name} = ${String(part)};`);
  return `"use strict"; ${definitions.join("")} ${serveHints.name}(${String(SEARCH_BYTES)});`;
}

/** All puzzles share one worker, which starts at the first question and holds only the last puzzle that asked. */
export class HintWorker {
  /** @type {Worker | undefined} */
  worker;
  /** @type {SearchTask | undefined} */
  task;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /**
   * Asks once the earlier questions are answered. The answer is undefined if the question is no longer wanted by
   * then, or if the worker fails, as it may for lack of memory.
   * @param {SearchTask} task
   * @param {number[]} history
   * @param {() => boolean} isWanted
   */
  ask(task, history, isWanted) {
    return (this.queue = this.queue.then(() => (isWanted() ? this.post(task, history) : undefined)));
  }

  /** @type {(task: SearchTask, history: number[]) => Promise<unknown>} */
  post(task, history) {
    const worker = (this.worker ??= new Worker(
      URL.createObjectURL(new Blob([workerSource()], { type: "text/javascript" })),
    ));
    worker.postMessage({ task: task === this.task ? undefined : task, history });
    this.task = task;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => {
        worker.terminate();
        resolve((this.worker = this.task = undefined));
      };
    });
  }
}
