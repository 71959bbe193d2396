// The fragment of a share link. Links are stored data, whose format docs/playground.md describes: a later version must
// go on reading version 1.

import { faultOfName, type Texts } from "./names.js";

const MAX_MEBIBYTES = 4;
const MAX_BYTES = MAX_MEBIBYTES << 20;
const MAX_FILES = 100;
const LIMITS = `A link holds at most ${MAX_MEBIBYTES} MiB of text, in at most ${MAX_FILES} files.`;
const DAMAGED = "This link is damaged or cut short, so it cannot be opened. Ask for it again, and copy all of it.";

export interface Shared {
  /** The first file is the one to show. */
  files: Texts;
  /** The cursor's offset in the first file. */
  cursor: number;
}

export const isLink = (fragment: string) => /^#v\d/.test(fragment);

export async function encodeLink({ files, cursor }: Shared): Promise<string> {
  const json = new Blob([JSON.stringify({ files: [...files].map(([name, text]) => ({ name, text })), cursor })]);
  if (json.size > MAX_BYTES || files.size > MAX_FILES) {
    throw new Error(`This is too large to share as a link. ${LIMITS} Download the file and send that instead.`);
  }
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Rejects with a sentence for the visitor if the link cannot be opened. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const [, version, base64 = ""] = /^#v(\d+)=?(.*)/.exec(fragment) ?? [];
  if (version !== "1") throw new Error("This link was made by a newer version of the playground.");
  let content: unknown;
  try {
    const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = await inflate(packed);
    content = json && JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(json));
  } catch {
    throw new Error(DAMAGED);
  }
  const { files, cursor } = Object(content) as { files?: unknown; cursor?: unknown };
  if (content === undefined || (Array.isArray(files) && files.length > MAX_FILES)) {
    throw new Error(`This link is too large to open. ${LIMITS}`);
  }
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) throw new Error(DAMAGED);
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  if (texts.size < files.length || !Number.isInteger(cursor)) throw new Error(DAMAGED);
  return { files: texts, cursor: Math.max(0, cursor as number) };
}

function isFile(file: unknown): file is { name: string; text: string } {
  const { name, text } = Object(file) as { name?: unknown; text?: unknown };
  return typeof name === "string" && typeof text === "string" && faultOfName(name) === null;
}

/** How many compressed bytes are inflated at once. Each can grow about a thousandfold. */
const SLICE = 4096;

/** Returns undefined as soon as the result passes the limit. */
async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer | undefined> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull: (stream) =>
      offset < packed.length ? stream.enqueue(packed.slice(offset, (offset += SLICE))) : stream.close(),
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).arrayBuffer();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
