/** The files that `grade` writes. They are checked before it starts, and one that fails does not lose the others. */

import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import type { Content } from "../../../cores/support/files.ts";
import { plural } from "../../../cores/support/numerals.ts";
import { UsageError } from "../../errors.ts";
import type { Grade } from "../../grading/grade.ts";
import { destinationOf, writeAtomically } from "../io/disk.ts";
import { say } from "../io/terminal.ts";

export interface Output {
  path: string;
  isFolder?: boolean;
  /** A file's content, or a folder's files by name. */
  make(grades: readonly Grade[]): Content | Map<string, Content> | Promise<Content>;
}

/** `submissions` are the students' files and folders. */
export function protectSubmissions(outputs: readonly Output[], submissions: readonly string[]): void {
  const handedIn = submissions.map(destinationOf);
  for (const { path } of outputs) {
    const destination = destinationOf(path);
    const isHandedIn = handedIn.some((each) => `${destination}${sep}`.startsWith(each + sep));
    if (isHandedIn && existsSync(path)) throw new UsageError(`cannot write ${path}: that would replace a submission`);
  }
}

/** Returns whether all were written. */
export async function writeOutputs(outputs: readonly Output[], grades: readonly Grade[]): Promise<boolean> {
  let isComplete = true;
  for (const { path, make } of outputs) {
    try {
      const made = await make(grades);
      if (made instanceof Map) for (const [name, content] of made) writeAtomically(join(path, name), content);
      else writeAtomically(path, made);
      say(made instanceof Map ? `wrote ${plural(made.size, "page")} in ${path}` : `wrote ${path}`);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      say(error.message);
      isComplete = false;
    }
  }
  return isComplete;
}
