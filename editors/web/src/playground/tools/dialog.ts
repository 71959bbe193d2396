// The dialog in which a task is set up, runs, can be cancelled, and shows its result.

import type { Platform } from "../../core/index.js";
import { runTask } from "../../core/index.js";
import type { Progress, Task, TaskResult } from "../../core/task.js";
import { byId, prose, sentences } from "../ui/dom.js";
import { messageOf, notify } from "../ui/notices.js";

export interface Job {
  title: string;
  /** What the task is about. */
  subject: string;
  /** The id of the fieldset with its options. */
  options?: string;
  /** The label of the button that starts the task. */
  verb: string;
  /** Whether the author sets the options first. Otherwise the task starts at once. */
  asksFirst?: boolean;
  /** Whether the task starts again whenever an option is changed. Its options then stay open while it runs. */
  followsOptions?: boolean;
  task(): Task | Promise<Task>;
  /** Draws the output. A job without this makes something to keep. */
  render?(output: string): Node;
  /** The label of the button that keeps an output that is incomplete, or has warnings. */
  keep?: string;
}

const dialog = byId("task", HTMLDialogElement);
const start = byId("task-start");
const keep = byId("task-keep");
const cancel = byId("task-cancel");
const bar = byId("task-progress", HTMLProgressElement);

/** Resolves when the dialog closes, with the output if it is to be kept. */
export function runJob(platform: Platform, job: Job): Promise<string | null> {
  if (dialog.open) throw new Error("Close the open dialog first.");
  byId("task-title").textContent = job.title;
  byId("task-subject").textContent = job.subject;
  start.textContent = job.verb;
  keep.textContent = job.keep ?? "";
  for (const options of dialog.querySelectorAll("fieldset")) options.hidden = options.id !== job.options;

  let running: AbortController | undefined;
  // The dialog may be open again by the time that this job's task has stopped.
  let isClosed = false;
  let kept: string | null = null;
  const finish = ({ output, summary }: TaskResult) => {
    kept = output;
    dialog.close();
    if (summary) notify(sentences(summary));
  };
  const run = async () => {
    running?.abort();
    const own = (running = new AbortController());
    showResult(job, null);
    const stopClock = showRunning(job);
    const result = await execute(platform, job, own.signal);
    stopClock();
    if (isClosed || running !== own) return;
    showResult(job, result);
    keep.onclick = () => finish(result);
    if (job.keep && result.output !== null && result.isComplete && !result.diagnostics) finish(result);
    else if (!isChoosing()) (keep.hidden ? start : keep).focus();
  };

  cancel.onclick = () => running?.abort();
  byId("task-form").onsubmit = (event) => {
    event.preventDefault();
    void run();
  };
  byId("task-form").onchange = ({ target }) => {
    if (job.followsOptions && target instanceof Element && target.closest("fieldset")) void run();
  };
  showResult(job, null);
  dialog.showModal();
  if (job.asksFirst) dialog.querySelector<HTMLElement>("fieldset:enabled input")?.focus();
  else void run();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      isClosed = true;
      running?.abort();
      resolve(kept);
    };
  });
}

/** A task that has been cancelled or has crashed gets a result that says so. */
async function execute(platform: Platform, job: Job, signal: AbortSignal): Promise<TaskResult> {
  const onProgress = ({ done, total }: Progress) => {
    Object.assign(bar, { max: total, value: done });
    byId("task-count").textContent = `${inDigits(done)} of ${inDigits(total)}`;
  };
  try {
    return await runTask(platform, await job.task(), { signal, onProgress });
  } catch (error) {
    const summary = signal.aborted ? "Cancelled." : messageOf(error);
    return { output: null, summary, isComplete: false, diagnostics: "" };
  }
}

/** A survey's total can be too large to be exact, or to fit. */
const inDigits = (count: number) => count.toLocaleString("en", { notation: count < 1e15 ? "standard" : "scientific" });

/** Whether the focus is on an option that can be changed. */
const isChoosing = () => document.activeElement?.closest("fieldset:enabled") != null;

function setRunning(job: Job, isRunning: boolean): void {
  byId("task-running").hidden = cancel.hidden = !isRunning;
  start.hidden = isRunning;
  // A disabled fieldset is also left out of the form's validation.
  for (const options of dialog.querySelectorAll("fieldset"))
    options.disabled = options.hidden || (isRunning && !job.followsOptions);
}

/** Returns a function that stops the clock. */
function showRunning(job: Job): () => void {
  setRunning(job, true);
  if (!isChoosing()) cancel.focus();
  bar.removeAttribute("value");
  byId("task-count").textContent = "Working…";
  const started = performance.now();
  const tick = () => (byId("task-clock").textContent = `${Math.floor((performance.now() - started) / 1000)} s`);
  tick();
  const clock = setInterval(tick, 250);
  return () => clearInterval(clock);
}

function showResult(job: Job, result: TaskResult | null): void {
  const { output = null, summary = "", diagnostics = "", isComplete = false } = result ?? {};
  setRunning(job, false);
  byId("task-summary").replaceChildren(...prose(sentences(summary)));
  byId("task-summary").className = isComplete ? "" : "incomplete";
  byId("task-diagnostics").textContent = diagnostics;
  byId("task-diagnostics").hidden = !diagnostics;
  byId("task-output").replaceChildren(output === null ? "" : (job.render?.(output) ?? ""));
  keep.hidden = !job.keep || output === null;
  start.classList.toggle("primary", keep.hidden);
}
