/** Marks one file of a submission. This is what runs on the other threads, under Node and in a page. */

import { type Files, pathBeside } from "../../cores/support/files.ts";
import { looksBinary } from "../../cores/support/text.ts";
import { formatDiagnostics, SourceErrors, UsageError } from "../errors.ts";
import { type Answerer, answererOf } from "../lanes.ts";
import { linkedBy } from "../program/file-set.ts";
import { type FileSet, folderOf, foldName } from "../program/folder.ts";
import { build, type Job, mainName } from "../program/job.ts";
import { forStudent } from "../scenario/for-student.ts";
import type { ScenarioResult } from "../scenario/results.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { jobFor, type Spec, withProgram } from "../spec/spec.ts";
import { type Assignment, openAssignment } from "./assignment.ts";
import { type Marks, marksOf } from "./grade.ts";

export interface GradingSetup {
  assignment: Assignment;
  screenshots: boolean;
}

/** One file to mark, and the whole submission that it is in. */
export type GradingRequest = { file: string; files: FileSet };

export interface MarkedFile extends Marks {
  /** Other files of the submission that were linked with it. */
  linked: string[];
}

export function gradingAnswerer(): Answerer {
  return answererOf(async ({ assignment, screenshots }: GradingSetup) => {
    const { spec, files } = openAssignment(assignment);
    return (request: GradingRequest) => markFile(request, spec, files, screenshots);
  });
}

async function markFile(
  { file, files }: GradingRequest,
  spec: Spec,
  pictures: Files,
  screenshots: boolean,
): Promise<MarkedFile> {
  const unrun = (error: string): MarkedFile => ({ ...marksOf(spec, { file, error }), linked: [] });
  const content = files.get(file) ?? "";
  if (content.length === 0) return unrun(`${file} is empty`);
  let job: Job | undefined;
  try {
    const tested = withProgram(spec, file, folderOf(files));
    job = tested.job;
    const results: ScenarioResult[] = [];
    const runner = new ScenarioRunner(tested, {
      files: pictures,
      // Reports show only the first failure of each task.
      needsScreenshot: ({ task, hidden }) =>
        screenshots && !hidden && !results.some((each) => each.failure && each.task === task),
    });
    for (const scenario of tested.scenarios)
      results.push(forStudent(await runner.test(scenario), teachersFiles(jobFor(tested, scenario), files)));
    const linked = linkedBy(job).map((name) => pathBeside(file, name));
    return { ...marksOf(spec, { file, results }), linked: linked.filter((path) => files.has(path)) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // A mistake in the spec is not the student's, so it must not become a mark.
    if (error instanceof SourceErrors && job && build(job).ok)
      throw new Error(`the spec has a mistake: ${error.message.split("\n")[0]}`);
    if (looksBinary(content)) return unrun(`${file} is not a program for this machine`);
    return unrun(job && !build(job).ok ? buildErrors(job, files) : error.message);
  }
}

/** The files of the job that are not as the student handed them in. */
function teachersFiles(job: Job, handedIn: FileSet): string[] {
  const own = new Set(handedIn.values());
  return [...job.files].flatMap(([name, content]) => (own.has(content) ? [] : name));
}

/** An error in a file of the teacher's is given without its line. */
function buildErrors(job: Job, handedIn: FileSet): string {
  const { diagnostics, sources } = build(job);
  const withheld = new Set(teachersFiles(job, handedIn).map(foldName));
  const shown = Object.entries(sources).filter(([name]) => !withheld.has(foldName(name)));
  const placed = diagnostics.map((each) => ({ ...each, file: each.file || mainName(job) }));
  return formatDiagnostics(placed, Object.fromEntries(shown), job.path);
}
