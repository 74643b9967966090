import { extensionOf } from "../../cores/support/files.ts";
import { isProgramPath, mainFiles } from "../program/main-files.ts";
import { type Reading, readSubmission } from "./contents.ts";
import { type Listed, partsOf } from "./downloads/claim.ts";
import { type Roster, rosterOf, type Student } from "./roster.ts";
import { type Tree, type TreeFolder, visibleIn, zipTree } from "./tree.ts";

const MAX_CLASS_BYTES = 1024 * 1024 * 1024;
/** Folders around the one that has the students in it. */
const MAX_WRAPPERS = 8;
/** More sources, folders and zips than this, side by side, are a class. */
const MOST_PARTS = 10;
const ARCHIVES = /\.(zip|rar|7z|tgz|gz|tar)$/i;
/** What `gh classroom clone` calls the folder of a class. */
const CLASSROOM = /-submissions$/;

/** `download` is a folder or a zip, from a course system or with a file, folder or zip for each student. */
export function findClass(download: Tree, reading: Reading, depth = 0): Roster {
  const listing = visibleIn(opened(download, reading)).map(([name, tree]) => ({ name, tree }));
  const outer = rosterOf(listing, (listed) => isWork(listed, reading));
  if (outer.students.length !== 1 || outer.system || depth >= MAX_WRAPPERS) return outer;

  // A lone folder or zip is either a wrapper around the class, or a class of one.
  const [only] = outer.students;
  const [{ tree, listed }] = only.parts;
  if (tree.kind !== "folder" && extensionOf(listed) !== ".zip") return outer;
  try {
    const inner = findClass(tree, reading, depth + 1);
    const count = inner.students.length;
    const isNamedAsClass = inner.system !== undefined || (CLASSROOM.test(listed) && count > 0);
    return isNamedAsClass || count > MOST_PARTS || (count > 1 && !isOneProgram(only, reading)) ? inner : outer;
  } catch {
    // The student's row says why it cannot be read.
    return outer;
  }
}

function opened(tree: Tree, { codePage }: Reading): TreeFolder {
  if (tree.kind === "folder") return tree;
  if (tree.kind === "other") throw new Error("it is not a folder or a zip");
  if (tree.size <= MAX_CLASS_BYTES) return zipTree(tree.read(), codePage);
  throw new Error(`it is over the limit of ${MAX_CLASS_BYTES >> 20} MB; unpack it, and grade the folder`);
}

function isOneProgram(student: Student, reading: Reading): boolean {
  const { files, problems } = readSubmission(student, reading);
  const mains = mainFiles(files, { machine: reading.machine, path: "" });
  return problems.length === 0 && mains.length <= 1;
}

function isWork(listed: Listed, reading: Reading): boolean {
  const { name, tree } = listed;
  if (tree.kind === "other") return false;
  if (ARCHIVES.test(name)) return true;
  if (![".txt", ""].includes(extensionOf(name))) return isProgramPath(name, reading.machine);
  const { files } = readSubmission({ parts: partsOf(listed, name) }, reading);
  return mainFiles(files, { machine: reading.machine, path: "" }).length > 0;
}
