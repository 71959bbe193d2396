// Turns a player's attempt into a small JSON value, and back.

/** @import { Player } from "./player.js" */

/**
 * @typedef {object} Saved
 * @property {string[]} [moves] The steps of an unfinished attempt, with the defence's replies.
 * @property {string[]} [undone] The further steps that Undo would bring back.
 * @property {number} [helped] When the reader last had help, in milliseconds since 1970.
 */

/**
 * Identifies a move among those of its position. Two captures may have one name, but not one path.
 * @param {Move} move
 */
export const moveId = ({ name, path }) => path?.join("-") ?? name;

/**
 * @param {Player} player
 * @returns {Saved | undefined}
 */
export function savedOf({ attempt, help, result }) {
  const ids = (/** @type {readonly Step[]} */ steps) => steps.map(({ move }) => moveId(move));
  const { lastRewind } = attempt;
  const moves = attempt.own.length > 0 ? ids(attempt.steps) : [];
  const saved = {
    ...(!result && moves.length > 0 && { moves }),
    ...(!result && lastRewind && { undone: ids(lastRewind.steps.slice(moves.length)) }),
    ...(help.lastGiven > 0 && { helped: help.lastGiven }),
  };
  return Object.keys(saved).length > 0 ? saved : undefined;
}

/**
 * Replays a saved attempt for as long as its moves are legal and the defence still answers as it did.
 * @param {Player} player
 * @param {unknown} saved
 */
export function restoreSaved({ attempt, help }, saved) {
  const { moves, undone, helped } = /** @type {Record<string, unknown>} */ (saved ?? {});
  const [kept, more] = [Array.isArray(moves) ? moves : [], Array.isArray(undone) ? undone : []];
  for (const [count, id] of [...kept, ...more].entries()) {
    const move = count === attempt.steps.length && attempt.moves.find((other) => moveId(other) === id);
    if (move) attempt.make(move);
    const replies = attempt.steps[count]?.isReply ? attempt.game.moves(attempt.after(count)) : [];
    const defence = replies.findIndex((reply) => moveId(reply) === id);
    if (defence > 0) attempt.defendWith(count, defence);
    const step = attempt.steps[count];
    if (!step || moveId(step.move) !== id) break;
  }
  const extra = attempt.steps.slice(kept.length).filter((step) => !step.isReply).length;
  if (extra > 0) attempt.rewind(extra);
  if (typeof helped === "number" && helped > 0) help.lastGiven = Math.min(helped, Date.now());
}
