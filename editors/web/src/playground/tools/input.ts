import type { Input } from "../../core/task.js";
import type { Editor } from "../editor/editor.js";
import { uriOf } from "../files/names.js";
import { limits } from "../settings.js";

/** What a task about the file in view needs. */
export function inputOf({ uri, folder }: Editor, timeout = limits.timeout): Input {
  const texts = Object.fromEntries([...folder.texts].map(([name, text]) => [uriOf(name), text]));
  return { uri, texts, settings: { ...limits, timeout } };
}
