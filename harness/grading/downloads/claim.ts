import { decodeText } from "../../../cores/support/text.ts";
import { ifPossible } from "../../if-possible.ts";
import type { Tree } from "../tree.ts";

export type CourseSystem = "canvas" | "moodle" | "blackboard" | "brightspace" | "sakai" | "gradescope";

/** A file or folder at the top of a download. */
export interface Listed {
  name: string;
  tree: Tree;
}

export interface Who {
  student: string;
  /** The course system's number for the student. */
  id?: string;
  /** What else a gradebook may know the student by: a student number or an e-mail address. */
  login?: string;
}

/** `name` is what the student called it: empty for the submission's own folder. `listed` is its name in the download. */
export interface Part {
  tree: Tree;
  name: string;
  listed: string;
}

/** Whose a listed file or folder is. A receipt is somebody's, but has no parts. */
export interface Claim extends Who {
  parts: Part[];
  /** Later attempts sort later, and only the last one counts. */
  attempt?: string;
  note?: string;
  /** Why no mark can be given. */
  doubt?: string;
}

/** Given a download, it says whose each name is: nobody's if it is the system's own, and undefined if it is not known. */
export type Layout = (listing: readonly Listed[]) => (listed: Listed) => Claim[] | undefined;

/** A folder is all the student's, and so is a file that has a name of the student's in its own. */
export function partsOf({ name, tree }: Listed, file: string | undefined): Part[] {
  return file || tree.kind === "folder" ? [{ tree, name: file ?? "", listed: name }] : [];
}

const MAX_TEXT_BYTES = 32 * 1024 * 1024;

/** Empty if it cannot be read. */
export function textIn(tree: Tree | undefined): string {
  if (tree?.kind !== "file" || tree.size > MAX_TEXT_BYTES) return "";
  return ifPossible(() => decodeText(tree.read()).text) ?? "";
}
