import { element } from "../../../../src/picture/page/script/dom.js";

/** Shows a sentence of the server's, in which backticks enclose code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}
