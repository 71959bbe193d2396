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
  const value = String(blanks.n ?? blanks.side ?? "");
  const fits = (/** @type {string} */ wanted) =>
    wanted[0] === "*" ? value.endsWith(wanted.slice(1)) : value === wanted;
  const [, text = ""] = phrases[key]?.find(([values]) => values.length === 0 || values.some(fits)) ?? [];
  return text.replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => String(blanks[name] ?? ""));
}
