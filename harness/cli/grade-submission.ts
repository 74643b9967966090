import { type Files, pathBeside } from "../../cores/files.ts";
import { UsageError } from "../errors.ts";
import { type Grade, gradeOf } from "../grading/grade.ts";
import { optionPaths } from "../job.ts";
import { mainFiles } from "../main-files.ts";
import type { ScenarioResult } from "../scenario/results.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import type { Spec } from "../spec/spec.ts";
import { DiskHost } from "./disk.ts";
import { readSubmission, type Submission } from "./submissions.ts";
import { type CommonFlags, openTarget } from "./target.ts";

export interface GradeTask extends Submission {
  spec: string;
  flags: CommonFlags;
}

/** Students hand in drafts and the skeleton too. The likeliest few are all graded, and the best one counts. */
const CANDIDATES = 4;

/** A worker grades with one spec all its life. */
let loaded: Promise<{ spec: Spec; host: DiskHost }> | undefined;

export async function gradeSubmission({ student, path, ...task }: GradeTask): Promise<Grade> {
  loaded ??= (async () => {
    const host = new DiskHost();
    return { spec: await openTarget(task.spec, task.flags, host), host };
  })();
  const { spec, host } = await loaded;
  try {
    const files = readSubmission(path);
    const candidates = mainFiles(files, spec.job);
    if (candidates.length === 0)
      throw new UsageError(
        files.size > 0 ? `no source file among ${[...files.keys()].slice(0, 5).join(", ")}` : "no source file",
      );
    let best: Grade | undefined;
    for (const file of candidates.slice(0, CANDIDATES)) {
      const grade = await gradeFile(student, file, files, spec, host);
      if (!best || grade.points > best.points || (best.error && !grade.error)) best = grade;
      if (best.points === best.outOf) break;
    }
    return {
      ...(best as Grade),
      note: candidates.length > 1 ? `the best of ${candidates.length} source files` : undefined,
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return gradeOf(spec, { student, error: error.message });
  }
}

async function gradeFile(
  student: string,
  file: string,
  files: ReadonlyMap<string, Uint8Array>,
  spec: Spec,
  host: Files,
): Promise<Grade> {
  const own: Files = { read: (name) => files.get(pathBeside(file, name)) };
  const teachers = optionPaths(spec.job.machine, spec.job.options);
  const included: Files = { read: (name) => (teachers.includes(name) ? spec.job.files : own).read(name) };
  const job = { ...spec.job, path: file, content: files.get(file) as Uint8Array, files: included, disk: own };
  const runner = new ScenarioRunner({ ...spec, job }, { files: host });
  try {
    const results: ScenarioResult[] = [];
    for (const scenario of spec.scenarios) results.push(await runner.test(scenario));
    return gradeOf(spec, { student, file, results });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return gradeOf(spec, { student, file, error: error.message });
  }
}
