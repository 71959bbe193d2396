// The status below the board, with the button that it may offer, and the four fixed controls.

import { byId, dim, setText } from "./dom.js";
import { markOverflow } from "./overflow.js";
import { say } from "./phrases.js";
import { onPress } from "./taps.js";
import { hintText, numbered, statusText } from "./wording.js";
/** @import { Player } from "./player.js" */

/**
 * @param {Player} player
 * @param {readonly Step[]} steps The steps that are shown.
 * @param {string} [message] What to show in place of the usual status.
 */
export function drawStatus(player, steps, message = usualMessage(player)) {
  const [line, record] = [byId("message"), byId("record")];
  const [wasSaid, isRecordNew] = [line.textContent === message, drawRecord(record, player, steps)];
  setText(line, message);
  line.classList.toggle("quiet", player.help.phase === "thinking");
  drawOffer(player);
  // Measuring lays the page out, so it waits for the frame: one gesture may make many moves.
  requestAnimationFrame(() => {
    if (!wasSaid) line.scrollTop = 0;
    markOverflow(line);
    markOverflow(record);
    if (isRecordNew) record.scrollLeft = record.scrollWidth;
  });
}

/** @param {Player} player */
function usualMessage(player) {
  const { typist, help } = player;
  if (typist.text !== "" || player.isWaiting) return `${typist.text}…`;
  if (help.phase === "unasked") return statusText(player);
  return help.phase === "thinking" ? say("play-thinking") : hintText(player, help.hint);
}

/**
 * Writes the steps, and returns whether they have changed. Those that are there already stay, so that a screen reader
 * reads only the new ones.
 * @param {HTMLElement} record
 * @param {Player} player
 * @param {readonly Step[]} steps
 */
function drawRecord(record, { puzzle, game }, steps) {
  const start = game.retraces ? [puzzle.picture?.names[game.start.state] ?? ""] : [];
  const names = numbered(puzzle, [...start, ...steps.map(({ move }) => move.name)]);
  const texts = names.map((name, index) => (index === 0 ? "" : game.retraces ? " → " : " ") + name);
  const nodes = [...record.childNodes];
  let same = 0;
  while (same < nodes.length && nodes[same]?.textContent === texts[same]) same++;
  for (const node of nodes.slice(same)) node.remove();
  for (const text of texts.slice(same)) record.append(text);
  return same < Math.max(nodes.length, texts.length);
}

/**
 * Returns the one thing that the status offers to do, if there is any.
 * @param {Player} player
 * @returns {[label: string, act: () => void] | undefined}
 */
function offerOf(player) {
  const { puzzle, attempt, help } = player;
  const back = help.hint && "back" in help.hint ? help.hint.back : 0;
  const isStuck = attempt.own.length > 0 && attempt.moves.length === 0;
  if (player.revealed >= 0 || player.isWaiting) return undefined;
  if (player.result)
    return attempt.lastFork < 0 ? undefined : [say("play-next-defence"), () => player.defendAnotherWay()];
  if (back > 0) return [say("play-go-back"), () => player.goBack(back)];
  if (puzzle.words.duel && isStuck) return [say("play-take-back"), () => player.undo()];
  return mayBeImpossible(player) ? [say("play-call-impossible"), () => player.claim()] : undefined;
}

/**
 * Whether all that the reader is shown leaves it open that the puzzle has no solution. This must not depend on whether
 * it has one, or the offer would give that away.
 * @param {Player} player
 */
function mayBeImpossible({ puzzle: { words, answer, game }, isInDoubt }) {
  if (answer.withheld) return false;
  const isSandbox = game?.type === "turns" && game.goals.length === 0;
  return !game || (words.duel ? words.asks === true : (isInDoubt || answer.best === null) && !isSandbox);
}

/** @param {Player} player */
function drawOffer(player) {
  const [button, [label = "", act] = []] = [byId("offer"), offerOf(player)];
  if (!act && document.activeElement === button) byId("message").focus({ preventScroll: true });
  button.hidden = !act;
  setText(button, label);
  if (act) onPress(button, act);
}

/** @param {Player} player */
export function drawControls(player) {
  const { attempt, revealed, isPlaying } = player;
  const hasBegun = attempt.own.length > 0 || player.isEntering || player.isClaimed;
  /** @type {[id: string, label: string, isOpen: boolean, act: () => void][]} */
  const controls =
    revealed < 0
      ? [
          ["undo", say("play-undo"), hasBegun || attempt.lastRewind !== undefined, () => player.undo()],
          ["restart", say("play-restart"), hasBegun, () => player.restart()],
          ["hint", say("play-hint"), isPlaying && !attempt.state.solved, () => player.hint()],
          ["reveal", say("play-solution"), true, () => player.reveal(0)],
        ]
      : [
          ["undo", say("play-step-back"), revealed > 0, () => player.step(-1)],
          ["restart", say("play-rewind"), revealed > 0, () => player.reveal(0)],
          ["hint", say("play-step-forward"), revealed < player.solution.steps.length, () => player.step(1)],
          ["reveal", say("play-hide"), true, () => player.reveal(-1)],
        ];
  for (const [id, label, isOpen, act] of controls) {
    setText(byId(id), label);
    dim(byId(id), !isOpen);
    byId(id).hidden = player.puzzle.answer.withheld === true && ["hint", "reveal"].includes(id);
    // A double tap would open the solution and close it again, but Undo twice must undo twice.
    if (id === "reveal") onPress(byId(id), act);
    else byId(id).onclick = act;
  }
}
