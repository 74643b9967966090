// Which program a spec is run on, and what that program is called beside its mark.

import { baseName, type Content } from "../../cores/support/files.ts";
import { sameVersion } from "../../harness/edits/draft.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import type { FileSet } from "../../harness/program/folder.ts";
import { mainName } from "../../harness/program/job.ts";
import { machineOfFile, partsOf } from "../../harness/program/programs-among.ts";
import { loadInBackground } from "./background-load.ts";
import { editsOf, findEntry, moveProgram } from "./bench.ts";
import { type Entry, isOwn } from "./entry.ts";
import { fitsSpec, openFiles, withProgramFiles } from "./given-files.ts";

/** A program that the spec cannot test gets a place of its own, where it waits for its spec to be chosen. */
export async function openToTest(files: FileSet, shown: Entry): Promise<Entry | undefined> {
  const opened = await openFiles(files, fitsSpec(shown, files) ? shown : undefined, "test");
  const work = opened && workBeside(opened, files);
  return work ? openFiles(work, opened, "test") : opened;
}

/** A students' copy holds its starter code, so a program that comes with it is the student's own work. */
function workBeside({ spec, path }: Entry, given: FileSet): FileSet | undefined {
  if (!given.has(path) || spec?.job.path !== path || !spec.scenarios.some(({ points }) => points > 0)) return undefined;
  const others = [...given].filter(([name]) => !isSpecPath(name));
  const isWork = ([name, content]: [string, Content]): boolean =>
    machineOfFile(name, content) === spec.job.machine &&
    !spec.provided.has(baseName(name)) &&
    !partsOf(spec.job, new Map([[name, content]]));
  return others.some(isWork) ? new Map(others) : undefined;
}

/** When another spec is chosen, the user's program goes along, unless that spec is testing one of theirs already. */
export async function carryTo(id: string, from: Entry): Promise<void> {
  const to = await loadInBackground(() => findEntry(id));
  if (!from.spec || !to?.spec?.scenarios.length || from.spec.job.machine !== to.spec.job.machine) return;
  const waiting = from.spec.scenarios.length === 0;
  const isFree = !isUsers(to) && !to.unedited;
  if (!isUsers(from) || !(waiting || isFree)) return;
  const job = editsOf(from).base.peek();
  // The files that the old spec provided are not the user's.
  const files = new Map([...job.files].filter(([name]) => !from.spec?.provided.has(name)));
  const carried = await loadInBackground(() => withProgramFiles(to, files, mainName(job)));
  const isThere = carried.spec && sameVersion(carried.spec.job, to.spec.job) && isUsers(to) && !from.unedited;
  if (!isThere) moveProgram(from, carried, !waiting || isSpecPath(from.path) || from.source !== "opened");
}

/** The program is the user's, and did not come with the spec. */
function isUsers(entry: Entry): boolean {
  return isOwn(entry) && !!entry.spec && !isSpecPath(entry.spec.job.path) && !isSpecsOwn(entry);
}

function isSpecsOwn({ path, overrides, spec }: Entry): boolean {
  return isSpecPath(path) && overrides.program === undefined && !!spec?.scenarios.length;
}

export function testedName(entry: Entry): string {
  const { spec, source, files, title, unedited } = entry;
  if (!spec || source === "earlier") return title;
  const name = mainName(spec.job) + (unedited && source !== "created" ? " (edited)" : "");
  const isMarked = spec.scenarios.some(({ points }) => points > 0);
  const kind = isMarked ? "model answer" : "program";
  if (source !== "served" && !files.has((unedited?.spec ?? spec).job.path)) return `${name}, the shipped ${kind}`;
  return isMarked && isSpecsOwn(entry) ? `${name}, the spec's own program` : name;
}
