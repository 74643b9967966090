import type { Files } from "../../../cores/support/files.ts";
import { looksBinary } from "../../../cores/support/text.ts";
import { UsageError } from "../../errors.ts";
import { type Grade, gradeOf, isBetter } from "../../grading/grade.ts";
import { folderOf } from "../../program/folder.ts";
import { mainFiles } from "../../program/main-files.ts";
import type { ScenarioResult } from "../../scenario/results.ts";
import { ScenarioRunner } from "../../scenario/runner.ts";
import { type Spec, withProgram } from "../../spec/spec.ts";
import { DiskHost } from "../io/disk.ts";
import { type CommonFlags, openTarget } from "../target.ts";
import { type Contents, readSubmission, type Submission } from "./submissions-files.ts";

export interface GradeTask extends Submission {
  spec: string;
  flags: CommonFlags;
}

/** Students hand in drafts and the skeleton too. The likeliest few are all graded, and the best one counts. */
const CANDIDATES = 4;
const NAMED_FILES = 5;

/** A worker grades with one spec all its life. */
let loaded: Promise<{ spec: Spec; host: DiskHost }> | undefined;

export async function gradeSubmission(task: GradeTask): Promise<Grade> {
  loaded ??= (async () => {
    const host = new DiskHost();
    return { spec: await openTarget(task.spec, task.flags, host), host };
  })();
  const { spec, host } = await loaded;
  const { student, id, note } = task;
  const contents = readSubmission(task);
  const candidates = mainFiles(contents.files, spec.job);
  if (candidates.length === 0) return gradeOf(spec, { student, id, note, error: whyNoSource(contents) });

  const tried = candidates.slice(0, CANDIDATES);
  const choice = `the best of ${tried.length < candidates.length ? `${tried.length} of ` : ""}${candidates.length} source files`;
  const notes = [note, candidates.length > 1 && choice, contents.problems[0]].filter(Boolean).join("; ");
  let best: Grade | undefined;
  for (const file of tried) {
    const outcome = await runFile(file, contents.files, spec, host);
    const grade = gradeOf(spec, { student, id, note: notes || undefined, file, ...outcome });
    if (!best || isBetter(grade, best)) best = grade;
    if (best.points === best.outOf) break;
  }
  return best as Grade;
}

function whyNoSource({ files, documents, problems }: Contents): string {
  if (problems.length > 0) return problems.join("\n");
  const names = [...files.keys(), ...documents];
  if (names.length === 0) return "no source file: the submission is empty";
  return `no source file among ${names.slice(0, NAMED_FILES).join(", ")}${names.length > NAMED_FILES ? ", …" : ""}`;
}

async function runFile(
  file: string,
  files: Contents["files"],
  spec: Spec,
  host: Files,
): Promise<{ results: ScenarioResult[] } | { error: string }> {
  const content = files.get(file) as Uint8Array;
  if (content.length === 0) return { error: `${file} is empty` };
  try {
    const runner = new ScenarioRunner(withProgram(spec, file, folderOf(files)), { files: host });
    const results: ScenarioResult[] = [];
    for (const scenario of spec.scenarios) results.push(await runner.test(scenario));
    return { results };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { error: looksBinary(content) ? `${file} is not a program for this machine` : error.message };
  }
}
