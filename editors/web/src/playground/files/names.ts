// The names of files, which all lie in one folder.

export const EXTENSION = ".puz";
const MAX_LENGTH = 200;
const FORBIDDEN = /[/\\\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;

/** The texts of some files, by their names. */
export type Texts = ReadonlyMap<string, string>;

/** `folder` is empty, or ends in a slash. */
export const uriOf = (name: string, folder = "") => `file:///${folder}${encodeURIComponent(name)}`;

export const nameOf = (uri: string) => decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));

export const stemOf = (name: string) => name.replace(/\.[^.]*$/, "");

/** Says why a file cannot have this name, if it cannot. */
export function faultOfName(name: string): string | null {
  if (!name.endsWith(EXTENSION) || name === EXTENSION) return `A file needs a name, which ends in ${EXTENSION}.`;
  if (name.startsWith(".")) return "A name cannot start with a dot.";
  if (name.search(FORBIDDEN) >= 0) return "A name cannot hold a slash, a backslash or a control character.";
  return name.length > MAX_LENGTH ? `A name has at most ${MAX_LENGTH} characters.` : null;
}

/** A valid name that is as near to `stem` as can be. */
export function nameFrom(stem: string): string {
  const short = stem.normalize().slice(0, MAX_LENGTH / 2);
  return (short.replace(FORBIDDEN, "-").replace(/^\.+/, "") || "untitled") + EXTENSION;
}

/** The first of `a.puz`, `a-2.puz`, `a-3.puz` and so on that is not taken. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${stemOf(nameFrom(stemOf(name)))}-${number}${EXTENSION}`;
  return free;
}
