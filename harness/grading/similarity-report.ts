import { baseName } from "../../cores/support/files.ts";
import { escapeMarkup } from "../output/markup.ts";
import { courseFiles } from "../program/file-set.ts";
import type { FileSet } from "../program/folder.ts";
import { mainContent } from "../program/job.ts";
import { isLibrary } from "../program/linking.ts";
import { isProgramPath, mainFiles } from "../program/main-files.ts";
import type { Spec } from "../spec/spec.ts";
import { type Reading, readSubmission } from "./contents.ts";
import type { Grade } from "./grade.ts";
import { page } from "./html-report.ts";
import type { Student } from "./roster.ts";
import {
  LEAST_PERCENT,
  MOST_PAIRS,
  RUN_LENGTH,
  type Side,
  type SimilarPair,
  similarPairs,
  type Work,
} from "./similarity.ts";

const SHOWN_LINES = 600;

/** The `grades` are those of the `students`. Without `starters`, the spec's own program is taken as the starter code. */
export function similarityHtml(
  spec: Spec,
  reading: Reading,
  students: readonly Student[],
  grades: readonly Grade[],
  starters: FileSet,
): string {
  const { job, provided, title } = spec;
  // The members of a group share one folder.
  const owners = new Map(students.map((student, index) => [student.parts[0]?.tree, index]));
  const works = [...owners.values()].map((index) =>
    workOf(spec, readSubmission(students[index], reading).files, grades[index]),
  );
  const own = starters.size > 0 ? starters.values() : [mainContent(job)];
  const pairs = similarPairs(job.machine, works, [...own, ...provided.values(), ...courseFiles(job).values()]);

  const starter = starters.size > 0 ? [...starters.keys()].map(baseName).join(", ") : "the spec's own program";
  const count =
    pairs.length === 0
      ? "No two submissions are alike"
      : pairs.length === MOST_PAIRS
        ? `The ${MOST_PAIRS} closest pairs`
        : `${pairs.length} ${pairs.length === 1 ? "pair" : "pairs"} among ${works.length} submissions`;
  const method = `<div class="panel"><h2>${count}</h2><p class="quiet">A pair is listed if at least ${LEAST_PERCENT}% of one student's own lines are also in the other's work, in runs of ${RUN_LENGTH} or more. Labels, registers, comments and spacing make no difference. The starter code (${escapeMarkup(starter)}) is left out. Short tasks have few good answers, so read a pair before you judge it. This report changes no mark.</p></div>`;
  return page(title, "Similarity", [method, ...pairs.map(pair)].join("\n"));
}

/** The file that was graded and those that it may use, but no drafts. */
function workOf({ job }: Spec, files: FileSet, { student, file }: Grade): Work {
  const drafts = mainFiles(files, job).filter((path) => !isLibrary(job.machine, files.get(path) ?? ""));
  const isSource = (path: string): boolean => isProgramPath(path, job.machine) && !path.endsWith(".txt");
  return {
    student,
    files: new Map([...files].filter(([path]) => path === file || (isSource(path) && !drafts.includes(path)))),
  };
}

function pair({ percent, sides }: SimilarPair, index: number): string {
  const names = escapeMarkup(sides.map(({ student }) => student).join(" and "));
  const summary = `<summary><strong>${names}</strong> <span class="score part">${percent}%</span></summary>`;
  return `<details class="panel"${index === 0 ? " open" : ""}>${summary}<div class="sides">${sides.map(side).join("")}</div></details>`;
}

function side({ student, statements, shared }: Side): string {
  const lines = statements.slice(0, SHOWN_LINES).map((statement, at) => {
    const { file, line, text } = statement;
    const heading = file === statements[at - 1]?.file ? "" : `<strong>${escapeMarkup(file)}</strong>\n`;
    const code = escapeMarkup(text.trim().slice(0, 200));
    return `${heading}<span class="quiet">${String(line).padStart(4)}</span>  ${shared.has(statement) ? `<mark>${code}</mark>` : code}`;
  });
  if (statements.length > SHOWN_LINES) lines.push(`and ${statements.length - SHOWN_LINES} more lines`);
  const facts = `<span class="quiet">${shared.size} of ${statements.length} lines</span>`;
  return `<div><h3>${escapeMarkup(student)} ${facts}</h3><pre tabindex="0">${lines.join("\n")}</pre></div>`;
}
