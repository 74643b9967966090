// The class that is being graded. It outlasts the view, so that a visit to Debug loses nothing.

import { signal } from "@preact/signals";
import { bytesOf, extensionOf } from "../../cores/support/files.ts";
import { messageOf } from "../../harness/errors.ts";
import { readAssignment } from "../../harness/grading/assignment.ts";
import { type Reading, readSubmission } from "../../harness/grading/contents.ts";
import { findClass } from "../../harness/grading/find-class.ts";
import type { Grade } from "../../harness/grading/grade.ts";
import { DEFAULT_SECONDS, gradeClass, readingFor } from "../../harness/grading/grade-class.ts";
import type { Roster } from "../../harness/grading/roster.ts";
import { fileWith, treeOf } from "../../harness/grading/tree.ts";
import type { Thread } from "../../harness/lanes.ts";
import { isSpecPath } from "../../harness/program/file-set.ts";
import { type FileSet, folderOf } from "../../harness/program/folder.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { threadOf } from "../machine/threads.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { addOpened } from "../programs/bench.ts";
import { openEntry } from "../programs/entry.ts";
import { withShipped } from "../programs/shipped.ts";
import { linkTo } from "../shell/route.ts";
import { askBeforeLeavingIf } from "../ui/leaving.ts";

export interface Graded {
  spec: Spec;
  reading: Reading;
  roster: Roster;
  grades: Grade[];
}

const MOST_THREADS = 8;

export const chosenSpec = signal<{ path: string; files: FileSet } | undefined>(undefined);
export const chosenClass = signal<FileSet | undefined>(undefined);
export const state = signal<{ problem?: string; progress?: { done: number; total: number }; graded?: Graded }>({});
let running = new AbortController();

// Students' work is not stored in the browser, so the page asks before it is lost.
askBeforeLeavingIf(() => Boolean(state.peek().graded || state.peek().progress));

/** A spec comes with the files that it uses. A zip among them, or any files without a spec, are the class. */
export function takeFiles(given: FileSet): void {
  const path = [...given.keys()].find((each) => isSpecPath(each) && !each.endsWith("submission_metadata.yml"));
  if (path === undefined) {
    takeClass(given);
    return;
  }
  const zips = new Map([...given].filter(([name]) => extensionOf(name) === ".zip"));
  if (zips.size > 0) chosenClass.value = zips;
  takeSpec(path, new Map([...given].filter(([name]) => !zips.has(name))));
}

export function takeSpec(path: string, files: FileSet): void {
  chosenSpec.value = { path, files };
  start();
}

export function takeClass(files: FileSet): void {
  chosenClass.value = files;
  start();
}

async function start(): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const [given, handedIn] = [chosenSpec.peek(), chosenClass.peek()];
  state.value = {};
  if (!given) return;
  try {
    const { assignment, spec } = readAssignment(given.path, withShipped(folderOf(given.files)));
    if (!handedIn) return;
    const reading = readingFor(spec);
    const roster = findClass(
      treeOf(Array.from(handedIn, ([path, each]) => [path.normalize(), fileWith(bytesOf(each))])),
      reading,
    );
    const total = roster.students.length;
    if (total === 0) throw new Error("There are no submissions in the class's files.");
    const onProgress = ({ done }: { done: number }): void => {
      state.value = { progress: { done, total } };
    };
    onProgress({ done: 0 });
    const jobs = Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS);
    const grades = await gradeClass(roster.students, {
      assignment,
      spec,
      reading,
      startThread,
      jobs,
      seconds: DEFAULT_SECONDS,
      signal,
      onProgress,
    });
    if (!signal.aborted) state.value = { graded: { spec, reading, roster, grades } };
  } catch (error) {
    if (!signal.aborted) state.value = { problem: messageOf(error) };
  }
}

function startThread(): Thread {
  return threadOf(new Worker(new URL("./grade-worker.ts", import.meta.url), { type: "module" }));
}

/** Opens Debug on a student's program: where a scenario fails, or else at its start. */
export async function debug({ spec, reading, roster, grades }: Graded, grade: Grade, scenario?: number): Promise<void> {
  const { files: own } = readSubmission(roster.students[grades.indexOf(grade)], reading);
  const folder = `submission of ${grade.student.replace(/[\\/]/g, "_")}/`;
  const files = new Map([
    ...(chosenSpec.peek()?.files ?? []),
    ...Array.from(own, ([path, each]) => [folder + path, each] as const),
  ]);
  const program = folder + grade.file;
  const entry = await loadInBackground(() =>
    openEntry({ id: program, path: spec.path, files, overrides: { program } }),
  );
  addOpened(entry, false);
  location.hash = linkTo("debug", {
    entry: entry.id,
    ...(scenario !== undefined && { scenario: spec.scenarios[scenario].name }),
  });
}
