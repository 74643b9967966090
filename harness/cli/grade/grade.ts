import { UsageError } from "../../errors.ts";
import { type Grade, gradeOf, remarkOf } from "../../grading/grade.ts";
import { gradesHtml } from "../../grading/html-report.ts";
import { gradesCsv, gradescopeResults } from "../../grading/reports.ts";
import { summaryOf } from "../../grading/statistics.ts";
import { printable } from "../../scenario/explain.ts";
import { withoutPictures } from "../../scenario/results.ts";
import { DiskHost, writeAtomically } from "../io/disk.ts";
import { EXIT, plural, print, say } from "../io/terminal.ts";
import { runOnWorkers } from "../pool.ts";
import { type CommonFlags, openTarget } from "../target.ts";
import { findClass, oneSubmission } from "./submissions.ts";
import type { Submission } from "./submissions-files.ts";

export interface GradeFlags extends CommonFlags {
  csv?: string;
  html?: string;
  gradescope?: string;
  json?: boolean;
  jobs?: number;
  timeout: number;
}

const BAR_WIDTH = 30;
const NAME_WIDTH = 40;
const REMARK_WIDTH = 200;
const NAMED_FILES = 10;

export async function grade(specName: string, folder: string, flags: GradeFlags): Promise<number> {
  const spec = await openTarget(specName, flags, new DiskHost());
  if (spec.scenarios.length === 0) throw new UsageError(`${specName} has no scenarios to grade with`);
  const submissions = flags.gradescope === undefined ? classIn(folder, spec.job.machine) : [oneSubmission(folder)];

  const grades: Grade[] = [];
  const tasks = submissions.map((submission) => ({ ...submission, spec: specName, flags }));
  showProgress(0, tasks.length);
  await runOnWorkers("grade", tasks, {
    jobs: flags.jobs,
    timeoutMs: flags.timeout * 1000,
    warmUp: { student: "", parts: [], spec: specName, flags },
    lost: ({ student, id, note }, cause) =>
      gradeOf(spec, { student, id, note, error: `grading was stopped: ${cause}` }),
    onResult: (result) => grades.push(result),
    onProgress: (done) => showProgress(done, tasks.length),
  });

  if (flags.json) print(JSON.stringify({ spec: spec.path, title: spec.title, grades }, withoutPictures, 2));
  else print(`${table(grades)}\n${summaryOf(grades)}`);
  const unasked = [flags.csv, flags.html, flags.gradescope, flags.json].every((each) => each === undefined);
  const outputs: [string | undefined, () => string][] = [
    [unasked ? "grades.csv" : flags.csv, () => gradesCsv(grades)],
    [unasked ? "grades.html" : flags.html, () => gradesHtml(spec.title, grades)],
    [flags.gradescope, () => gradescopeResults(grades[0])],
  ];
  for (const [path, content] of outputs) {
    if (path === undefined) continue;
    writeAtomically(path, content());
    say(`wrote ${path}`);
  }
  return EXIT.fine;
}

function classIn(folder: string, machine: string): Submission[] {
  const { submissions, skipped } = findClass(folder, machine);
  const names = `${skipped.slice(0, NAMED_FILES).join(", ")}${skipped.length > NAMED_FILES ? ", …" : ""}`;
  if (skipped.length > 0) say(printable(`left out ${plural(skipped.length, "file")} with no program: ${names}`));
  if (submissions.length === 0) throw new UsageError(`there are no submissions in ${folder}`);
  return submissions;
}

function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY) return;
  const filled = Math.round((BAR_WIDTH * done) / total);
  process.stderr.write(
    done < total ? `\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}` : "\r\x1b[K",
  );
}

function table(grades: readonly Grade[]): string {
  const width = Math.min(NAME_WIDTH, Math.max(...grades.map(({ student }) => student.length)));
  const row = (grade: Grade): string => {
    const remark = remarkOf(grade, ({ name, points, outOf }) => `${name} ${points}/${outOf}`);
    return `${grade.student.padEnd(width)}  ${`${grade.points}/${grade.outOf}`.padStart(9)}  ${remark.slice(0, REMARK_WIDTH)}`;
  };
  return grades.map((each) => printable(row(each)).trimEnd()).join("\n");
}
