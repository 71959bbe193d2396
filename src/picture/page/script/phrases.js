// The table of words, as src/text/words has it.

/** @type {Phrases} */
let phrases = {};

/** @param {Data} data */
export function usePhrases(data) {
  phrases = data.phrases;
}

/**
 * Looks up an entry and fills its blanks.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function say(key, blanks = {}) {
  const [n, side] = [String(blanks.n ?? ""), blanks.side];
  const fits = (/** @type {string} */ value) => (value[0] === "*" ? n.endsWith(value.slice(1)) : value === n);
  const [, text = ""] = phrases[key]?.find(([value]) => fits(value) || value === side) ?? [];
  return text.replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => String(blanks[name] ?? ""));
}
