/** Grades a class on other threads. The command and the viewer differ only in how they start a thread. */
import { listOf } from "../../cores/support/suggest.ts";
import { messageOf } from "../errors.ts";
import { type Lane, newLanes, shareOut, type Thread } from "../lanes.ts";
import { optionPaths } from "../program/job.ts";
import { mainFiles } from "../program/main-files.ts";
import { Cancelled } from "../slices.ts";
import type { Spec } from "../spec/spec.ts";
import type { Assignment } from "./assignment.ts";
import { type Contents, type Reading, readSubmission } from "./contents.ts";
import { type Grade, isBetter, type Marks, marksOf } from "./grade.ts";
import type { Journal } from "./journal.ts";
import type { GradingRequest, GradingSetup, MarkedFile } from "./marker.ts";
import type { Student } from "./roster.ts";

export interface ClassRun {
  assignment: Assignment;
  spec: Spec;
  reading: Reading;
  startThread(): Thread;
  jobs: number;
  /** The real time that one file may take at the first try. */
  seconds: number;
  /** False if no report will show them. */
  screenshots?: boolean;
  journal?: Journal;
  /** Once it is aborted, the run rejects with `Cancelled`. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Progress {
  done: number;
  /** Of those that are done, how many were taken from the journal. */
  resumed: number;
  /** Who is being tried again. */
  retrying?: string;
}

export const DEFAULT_SECONDS = 60;
/** The second try has the computer to itself, and this many times as long. */
const PATIENCE = 4;
/** Students hand in drafts and the skeleton too. The likeliest few are all graded, and the best one counts. */
const CANDIDATES = 8;
const NAMED_FILES = 5;

export function readingFor({ job, scenarios }: Spec, codePage?: string): Reading {
  const options = [job.options, ...scenarios.map(({ settings }) => settings.options ?? {})];
  return { machine: job.machine, codePage, expected: options.flatMap((each) => optionPaths(job.machine, each)) };
}

export async function gradeClass(students: readonly Student[], run: ClassRun): Promise<Grade[]> {
  const { assignment, spec, reading, journal, signal, screenshots = true } = run;
  const lanes = newLanes(run.jobs, run.startThread, { assignment, screenshots } satisfies GradingSetup);
  const grades: Grade[] = [];
  const progress = { done: 0, resumed: 0 };
  const stopped: number[] = [];

  const grade = async (index: number, lane: Lane, isLastTry: boolean): Promise<void> => {
    const { student, id, login, note, doubt } = students[index];
    const contents = readSubmission(students[index], reading);
    const key = journal?.keyOf(contents, screenshots) ?? "";
    const earlier = doubt ? marksOf(spec, { notGraded: doubt }) : journal?.find(key);
    const seconds = Math.round(1000 * run.seconds * (isLastTry ? PATIENCE : 1)) / 1000;
    const ask = (request: GradingRequest): Promise<MarkedFile> =>
      signal?.aborted ? Promise.reject(new Cancelled()) : lane.ask(request, seconds);
    const marks = earlier ?? (await markSubmission(spec, contents, ask));
    if (signal?.aborted) throw new Cancelled();
    if (!earlier && marks.notGraded !== undefined && !isLastTry) {
      stopped.push(index);
      return;
    }
    if (!earlier && marks.notGraded === undefined) journal?.add(key, marks);
    grades[index] = { student, id, login, ...marks, note: [note, marks.note].filter(Boolean).join("; ") || undefined };
    progress.done++;
    if (earlier && !doubt) progress.resumed++;
    run.onProgress?.({ ...progress });
  };

  signal?.addEventListener("abort", () => {
    for (const lane of lanes) lane.stop();
  });
  await shareOut(students, lanes, (_, lane, index) => grade(index, lane, false));
  await shareOut(stopped, lanes.slice(0, 1), (index, lane) => {
    run.onProgress?.({ ...progress, retrying: students[index].student });
    return grade(index, lane, true);
  });
  return grades;
}

async function markSubmission(
  spec: Spec,
  contents: Contents,
  ask: (request: GradingRequest) => Promise<MarkedFile>,
): Promise<Marks> {
  const { files, problems } = contents;
  const candidates = mainFiles(files, spec.job);
  if (candidates.length === 0) return marksOf(spec, { error: whyNoSource(contents) });

  let best: MarkedFile | undefined;
  let failure: string | undefined;
  for (const file of candidates.slice(0, CANDIDATES)) {
    try {
      const marked = await ask({ file, files });
      if (!best || isBetter(marked, best)) best = marked;
      if (best.points === best.outOf) break;
    } catch (error) {
      failure ??= `${file} was stopped because ${messageOf(error)}`;
    }
  }
  // A file that was stopped might have earned more than any other, unless another has earned all.
  if (!best || (failure !== undefined && best.points < best.outOf)) {
    const least = best?.points ? `; ${best.file} earns ${best.points}` : "";
    return marksOf(spec, { notGraded: `${failure}${least}` });
  }
  const { linked, ...marks } = best;
  const count = candidates.filter((path) => !linked.includes(path)).length;
  const notes = [
    count > 1 && `the best of ${count > CANDIDATES ? `${CANDIDATES} of ` : ""}${count} source files`,
    linked.length > 0 && `linked with ${listOf(linked, "and")}`,
    problems[0],
  ];
  return { ...marks, note: notes.filter(Boolean).join("; ") || undefined };
}

function whyNoSource({ files, documents, problems }: Contents): string {
  if (problems.length > 0) return problems.join("\n");
  const names = [...files.keys(), ...documents];
  if (names.length === 0) return "no source file: the submission is empty";
  return `no source file among ${names.slice(0, NAMED_FILES).join(", ")}${names.length > NAMED_FILES ? ", …" : ""}`;
}
