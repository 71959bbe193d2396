// Small helpers for the document.

/* exported sure, byId, element, dim, setText */

/**
 * @template T
 * @param {T | null | undefined} value
 */
function sure(value) {
  if (value === null || value === undefined) throw new Error("the page is incomplete");
  return value;
}

/** @param {string} id */
function byId(id) {
  return sure(document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) made.append(child);
  return made;
}

/**
 * A disabled control would lose the keyboard's focus, so this only looks it.
 * @param {Element} control
 * @param {boolean} dimmed
 */
function dim(control, dimmed) {
  control.setAttribute("aria-disabled", String(dimmed));
}

/**
 * A screen reader repeats a live region that is set again, even to the same text.
 * @param {Element} target
 * @param {string} text
 */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
