// The dialog for a new file: blank ones, the starters of `puz new`, and the shipped collections.

import type { Example } from "../core/task.js";
import { addFiles } from "./adding.js";
import { BLANKS } from "./blanks.js";
import type { Editor } from "./editor/editor.js";
import { freeName, nameFrom } from "./files/names.js";
import { withUsedFiles } from "./files/uses.js";
import { byId, element, icon, prose } from "./ui/dom.js";
import { attempt } from "./ui/notices.js";

export function setUpGallery(editor: Editor): void {
  const dialog = byId("gallery", HTMLDialogElement);
  const card = (picture: Element, title: string, summary: string, open: () => Promise<void>) => {
    const words = element("span", {}, element("strong", {}, title), element("small", {}, ...prose(summary)));
    const onclick = () => {
      dialog.close();
      attempt(() => open().then(() => editor.offerFocus()));
    };
    return element("button", { className: "card", onclick }, picture, words);
  };

  for (const { stem, title, summary, text, ...blank } of BLANKS) {
    const name = () => freeName(nameFrom(stem), (other) => editor.folder.texts.has(other));
    byId("blanks").append(card(icon(blank.icon), title, summary, () => addFiles(editor, new Map([[name(), text]]))));
  }

  const showExamples = (examples: Example[]) => {
    const texts = new Map(examples.map(({ name, text }) => [name, text]));
    const exampleCard = ({ name, title, summary, thumbnail }: Example) => {
      // In an `img`, a drawing can neither run a script nor disturb the page's styles.
      const picture = element("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(thumbnail)}` });
      const open = async () => addFiles(editor, await withUsedFiles(editor.connection, texts, [name]));
      return Object.assign(card(picture, title, summary, open), { name });
    };
    for (const group of ["starter", "collection"]) {
      byId(`${group}s`).replaceChildren(...examples.filter((example) => example.group === group).map(exampleCard));
    }
  };

  byId("open-gallery").onclick = byId("new-file").onclick = () => {
    dialog.showModal();
    if (byId("starters").querySelector(".card")) return;
    fetchExamples().then(showExamples, () => {
      byId("starters").textContent = "The examples could not be loaded. Check your connection, and open this again.";
    });
  };
}

async function fetchExamples(): Promise<Example[]> {
  return (await (await fetch("gallery.json")).json()) as Example[];
}
