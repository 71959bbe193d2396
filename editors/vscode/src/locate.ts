import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

export type Location = { program: string } | { problem: string };

/**
 * Finds the program that the setting `puz.path` names: a full path, or a name on `searchPath`.
 * If the setting is empty and there is no `puz` on `searchPath`, the result is undefined.
 * Relative paths are never followed, since they could lead into an untrusted workspace.
 */
export function locate(setting: string, searchPath: string): Location | undefined {
  const name = setting.trim().replace(/^~(?=[\\/])/, () => homedir()) || "puz";

  if (path.isAbsolute(name)) {
    const program = spellings(name).find(isProgram);
    return program
      ? { program }
      : { problem: `There is no program at ${name}. Correct the setting puz.path, or clear it.` };
  }
  if (path.basename(name) !== name) {
    return { problem: `The setting puz.path must be a full path, not ${name}.` };
  }

  const program = searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => spellings(path.join(folder, name)))
    .find(isProgram);
  if (program) return { program };
  return setting.trim()
    ? { problem: `${name} is not on the PATH. Correct the setting puz.path, or clear it.` }
    : undefined;
}

function spellings(file: string): string[] {
  return process.platform === "win32" ? [`${file}.exe`, file] : [file];
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
