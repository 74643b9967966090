import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { decodeIn } from "../../../cores/support/code-pages.ts";
import { extensionOf } from "../../../cores/support/files.ts";
import { plural } from "../../../cores/support/numerals.ts";
import { printable } from "../../../cores/support/printable.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { readAssignment } from "../../grading/assignment.ts";
import { type Reading, readSubmission } from "../../grading/contents.ts";
import type { CourseSystem } from "../../grading/downloads/claim.ts";
import { findClass } from "../../grading/find-class.ts";
import { type Grade, remarkOf } from "../../grading/grade.ts";
import { gradeClass, readingFor } from "../../grading/grade-class.ts";
import { feedbackPages, gradesHtml } from "../../grading/html-report.ts";
import { gradeAsData, gradesCsv, gradescopeResults } from "../../grading/reports.ts";
import type { Roster } from "../../grading/roster.ts";
import { summaryOf } from "../../grading/statistics.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { readProgram } from "../../program/job.ts";
import { withoutPictures } from "../../scenario/results.ts";
import type { Spec } from "../../spec/spec.ts";
import { destinationOf, isFolder } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { checkOutputs } from "../io/output-checks.ts";
import { clearProgress, progressBar } from "../io/progress.ts";
import { EXIT, print, printJson, say } from "../io/terminal.ts";
import { type CommonFlags, locate, overridesOf } from "../target.ts";
import { startThread } from "../threads.ts";
import { diskTree } from "./disk-tree.ts";
import { openJournal } from "./journal-file.ts";
import { type Output, protectSubmissions, writeOutputs } from "./outputs.ts";

export interface GradeFlags extends CommonFlags {
  csv?: string;
  html?: string;
  gradescope?: string;
  feedback?: string;
  gradebook?: string;
  system?: CourseSystem;
  fill?: string;
  column?: string;
  similarity?: string;
  starter?: string[];
  codePage?: string;
  json?: boolean;
  jobs?: number;
  timeout: number;
}

const NAME_WIDTH = 40;
const REMARK_WIDTH = 200;
const NAMED_FILES = 10;

export async function grade(specName: string, folder: string, given: GradeFlags): Promise<number> {
  const flags = withDefaults(given);
  const written = [flags.csv, flags.html, flags.gradescope, flags.gradebook, flags.similarity, flags.feedback];
  const host = new DiskHost(written);
  const path = locate(specName, host);
  if (!isSpecPath(path)) throw new UsageError(`${specName} has no scenarios to grade with`);
  const { assignment, spec } = readAssignment(path, host, overridesOf(flags));
  const reading = readingFor(spec, flags.codePage);
  const roster = flags.gradescope === undefined ? classIn(folder, reading, flags) : oneSubmission(folder, flags);
  const { students } = roster;

  const outputs = await outputsFor(spec, roster, reading, host, flags);
  const submissions = students.flatMap(({ parts }) => parts.flatMap(({ tree }) => tree.place ?? []));
  // A second run for Gradescope finds the first one's results, if they were written into the submission.
  const guarded = outputs.filter((each) => each.path !== flags.gradescope || extensionOf(each.path) !== ".json");
  const destinations = outputs.map((each) => ({ ...each, keepsReadOnly: true }));
  checkOutputs(destinations, [...host.inputs, ...(isFolder(folder) ? [] : [folder]), ...(roster.records ?? [])]);
  protectSubmissions(guarded, submissions);

  const { journal, remove } = openJournal(journalPath(outputs, folder), assignment);
  const showProgress = progressBar(students.length, "graded");
  let resumed = 0;
  showProgress(0);
  const grades = await gradeClass(students, {
    assignment,
    spec,
    reading,
    journal,
    screenshots: (flags.html ?? flags.feedback) !== undefined,
    startThread: () => startThread("grade"),
    jobs: flags.jobs ?? availableParallelism(),
    seconds: flags.timeout,
    onProgress(progress) {
      resumed = progress.resumed;
      if (progress.retrying !== undefined) {
        clearProgress();
        say(`the program of ${progress.retrying} was stopped; grading it again, with more time`);
      }
      showProgress(progress.done);
    },
  });
  if (resumed > 0) say(`reused ${plural(resumed, "mark")} from an earlier run that did not finish`);

  const isWritten = await writeOutputs(outputs, grades);
  if (flags.json) printJson({ spec: spec.path, title: spec.title, grades: grades.map(gradeAsData) }, withoutPictures);
  else print(`${table(grades)}\n${summaryOf(grades)}`);
  const left = grades.filter(({ notGraded }) => notGraded !== undefined).map(({ student }) => student);
  if (left.length > 0) say(`not graded, and left without a mark: ${left.join("; ")}`);
  if (isWritten && left.length === 0) remove();
  return isWritten ? EXIT.fine : EXIT.usage;
}

function withDefaults(flags: GradeFlags): GradeFlags {
  const { csv, html, gradescope, json, system, fill, column, starter, codePage } = flags;
  if (codePage !== undefined && decodeIn(codePage, new Uint8Array()) === undefined)
    throw new UsageError(
      `there is no code page ${codePage}; try 437, 850, 852, 866, 1252, gbk, big5, shift_jis or euc-kr`,
    );
  const isUnasked = [csv, html, gradescope, json].every((each) => each === undefined);
  return {
    ...(isUnasked && { csv: "grades.csv", html: "grades.html" }),
    ...((system ?? fill ?? column) !== undefined && { gradebook: "gradebook.csv" }),
    ...(starter && { similarity: "similarity.html" }),
    ...flags,
  };
}

async function outputsFor(
  spec: Spec,
  roster: Roster,
  reading: Reading,
  host: DiskHost,
  flags: GradeFlags,
): Promise<Output[]> {
  const { students, system: download } = roster;
  const outputs: Output[] = [];
  const add = (path: string | undefined, make: Output["make"], isFolder = false): void => {
    if (path !== undefined) outputs.push({ path, make, isFolder });
  };
  add(flags.csv, gradesCsv);
  add(flags.html, (grades) => gradesHtml(spec.title, grades));
  add(flags.gradescope, (grades) => gradescopeResults(grades[0]));
  if (flags.gradebook !== undefined) {
    const { gradebookWriter } = await import("../../grading/gradebook.ts");
    const { column, system, fill } = flags;
    const exported = fill === undefined ? undefined : { name: fill, content: readProgram(fill, host) };
    const request = { title: column ?? spec.title, isTitleGiven: column !== undefined, download, system, exported };
    const write = gradebookWriter(request, students);
    add(flags.gradebook, (grades) => {
      const { content, notes } = write(grades);
      for (const note of notes) say(note);
      return content;
    });
  }
  add(flags.feedback, (grades) => feedbackPages(spec.title, grades), true);
  const starters = new Map(flags.starter?.map((path) => [path, readProgram(path, host)]));
  add(flags.similarity, async (grades) => {
    const { similarityHtml } = await import("../../grading/similarity-report.ts");
    return similarityHtml(spec, reading, students, grades, starters);
  });
  return outputs;
}

/** Beside the first report, or else in the working folder. It is hidden, so it is never taken for a submission. */
function journalPath(outputs: readonly Output[], folder: string): string {
  const beside = outputs.map(({ path }) => dirname(path)).find((each) => isFolder(each) && each !== "/dev") ?? ".";
  return join(beside, `.${basename(realpathSync(folder)).slice(0, 60)}.grading`);
}

function classIn(folder: string, reading: Reading, { feedback }: GradeFlags): Roster {
  if (!existsSync(folder)) throw new UsageError(`cannot find ${folder}`);
  if (!isFolder(folder) && extensionOf(folder) !== ".zip") throw new UsageError(`${folder} is not a folder or a zip`);
  let roster: Roster;
  try {
    roster = findClass(diskTree(realpathSync(folder, "buffer"), reading.codePage), reading);
  } catch (error) {
    throw new UsageError(`cannot read ${folder}: ${messageOf(error)}`);
  }
  // The feedback of an earlier run may be in the class's folder, and is not a student.
  const pages = feedback === undefined ? undefined : destinationOf(feedback);
  const students = roster.students.filter(
    (each) => !pages || each.parts[0]?.tree.place !== pages || readSubmission(each, reading).files.size > 0,
  );
  const { skipped } = roster;
  const names = `${skipped.slice(0, NAMED_FILES).join(", ")}${skipped.length > NAMED_FILES ? ", …" : ""}`;
  if (skipped.length > 0) say(printable(`left out ${plural(skipped.length, "file")} with no program: ${names}`));
  if (students.length === 0) throw new UsageError(`there are no submissions in ${folder}`);
  return { ...roster, students };
}

/** A file, zip or folder that is all one student's. */
function oneSubmission(given: string, { codePage }: GradeFlags): Roster {
  if (!existsSync(given)) throw new UsageError(`cannot find ${given}`);
  const listed = basename(realpathSync(given));
  const tree = diskTree(realpathSync(given, "buffer"), codePage);
  return {
    students: [{ student: listed, parts: [{ tree, name: tree.kind === "folder" ? "" : listed, listed }] }],
    skipped: [],
  };
}

function table(grades: readonly Grade[]): string {
  const width = Math.min(NAME_WIDTH, Math.max(...grades.map(({ student }) => student.length)));
  const row = (grade: Grade): string => {
    const mark = `${grade.notGraded === undefined ? grade.points : "-"}/${grade.outOf}`;
    return `${grade.student.padEnd(width)}  ${mark.padStart(9)}  ${remarkOf(grade).slice(0, REMARK_WIDTH)}`;
  };
  return grades.map((each) => printable(row(each)).trimEnd()).join("\n");
}
