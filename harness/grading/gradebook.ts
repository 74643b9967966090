/** Marks as a CSV file that a course system imports: a new one, or the teacher's own export with the marks filled in. */

import Papa from "papaparse";
import { groupBy } from "../../cores/support/collections.ts";
import type { Content } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { UsageError } from "../errors.ts";
import { inertText, toCsv } from "../output/markup.ts";
import type { CourseSystem, Who } from "./downloads/claim.ts";
import { gradeColumn, matchesIn, nameIn, pointsPossible, sheetOf } from "./exported-sheet.ts";
import type { Grade } from "./grade.ts";
import { remarksOn } from "./reports.ts";

const GRADEBOOKS = ["canvas", "moodle", "blackboard", "brightspace"] as const;

/** Blackboard finds a column by the number at the end of its header. */
const BLACKBOARD_COLUMN = /\|\d+$/;

export interface GradebookRequest {
  /** The assignment's name in the gradebook. */
  title: string;
  /** The title was given by the teacher, so no other column will do. */
  isTitleGiven?: boolean;
  /** The system that the class was downloaded from. */
  download?: CourseSystem;
  /** The system to make a new file for, if it is not that one. */
  system?: CourseSystem;
  exported?: { name: string; content: Content };
}

/** `notes` say who got no mark, and what else the teacher has to know. */
export type GradebookWriter = (grades: readonly Grade[]) => { content: Content; notes: string[] };

/** Throws a `UsageError` at once if the file cannot be made, so that nobody waits for the grading first. */
export function gradebookWriter(request: GradebookRequest, students: readonly Who[]): GradebookWriter {
  if (request.download === "canvas" && students.every(({ id }) => id === undefined))
    throw new UsageError("an anonymous download does not say who each student is, so no gradebook can be made from it");
  return request.exported ? fillingIn(request, request.exported) : newSheet(request, students);
}

function newSheet({ title, download, system = download }: GradebookRequest, students: readonly Who[]): GradebookWriter {
  const advice = "export the gradebook from your course system, and give that file to be filled in (--fill)";
  if (!GRADEBOOKS.some((each) => each === system)) {
    throw new UsageError(
      `cannot tell which course system the gradebook is for; name the system (--system), or ${advice}`,
    );
  }
  // Only the students who are in no group have no number. A group's number would give its mark to somebody else.
  if (system === "moodle" && download === system && students.some(({ id }) => id === undefined))
    throw new UsageError(`these submissions are by groups, but Moodle imports marks by student; ${advice}`);
  const hasNumbers = students.every(({ login }) => login !== undefined);
  const needsIds = system === "canvas" || system === "moodle";
  const hasKeys = needsIds
    ? download === system && students.some(({ id }) => id !== undefined)
    : download === undefined || download === "blackboard" || (download === system && hasNumbers);
  if (!hasKeys)
    throw new UsageError(
      `the submissions' names do not include the identifier that ${system} uses for each student; ${advice}`,
    );

  return (all) => {
    const grades = all.filter(({ id, notGraded }) => notGraded === undefined && (!needsIds || id !== undefined));
    const rows = (cells: (grade: Grade) => (string | number)[]): (string | number)[][] => grades.map(cells);
    const { outOf } = all[0];
    const sheets: Partial<Record<CourseSystem, (string | number)[][]>> = {
      canvas: [
        ["Student", "ID", "Section", title],
        ["Points Possible", "", "", outOf],
        ...rows(({ student, id = "", points }) => [student, id, "", points]),
      ],
      moodle: [
        ["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"],
        ...rows((grade) => [`Participant ${grade.id}`, grade.student, grade.points, "", remarksOn(grade)]),
      ],
      blackboard: [
        ["Username", BLACKBOARD_COLUMN.test(title) ? title : `${title} [Total Pts: ${outOf}]`],
        ...rows(({ student, points }) => [student, points]),
      ],
      brightspace: [
        [hasNumbers ? "OrgDefinedId" : "Username", `${title} Points Grade`, "End-of-Line Indicator"],
        ...rows(({ student, login, points }) => [login ?? student, points, "#"]),
      ],
    };
    const left = all.filter((grade) => !grades.includes(grade));
    return {
      content: toCsv(sheets[system as CourseSystem] ?? []),
      notes: [...noteOn("not in the gradebook", namesOf(left)), ...cautionsFor(system, title)],
    };
  };
}

/** What can go wrong when a new file is imported, and cannot be told from the download. */
function cautionsFor(system: CourseSystem | undefined, title: string): string[] {
  if (system === "moodle")
    return [
      "this file is for Moodle in English, and not for work in groups; otherwise, give the grading worksheet to be filled in (--fill)",
    ];
  if (system === "blackboard" && !BLACKBOARD_COLUMN.test(title))
    return [
      "Blackboard will make a new text column, worth 0 points; to use the assignment's own column, give an exported gradebook to be filled in (--fill)",
    ];
  return [];
}

function fillingIn(request: GradebookRequest, { name, content }: { name: string; content: Content }): GradebookWriter {
  const { text: whole, encoding, byteOrderMark } = decodeText(content);
  // This line is only for Excel, and no course system would import it.
  const text = whole.replace(/^"?sep=."?\n/i, "");
  const headerLine = text.split("\n").find((line) => /[,;\t].*[,;\t]/.test(line)) ?? text;
  const delimiter = /[,;\t]/.exec(headerLine.replace(/"[^"]*"/g, ""))?.[0] ?? ",";
  const { data: rows, errors } = Papa.parse<string[]>(text.replace(/\n$/, ""), { delimiter });
  if (errors.length > 0)
    throw new UsageError(
      `${name}:${(errors[0].row ?? 0) + (text === whole ? 1 : 2)}: this is not CSV: ${errors[0].message}`,
    );
  const sheet = sheetOf(rows);
  if (!sheet) throw new UsageError(`${name} is not an export from Canvas, Moodle, Blackboard, Brightspace or Sakai`);
  const column = gradeColumn(sheet, request, name);
  const possible = pointsPossible(sheet, rows, column);

  return (grades) => {
    const claims = groupBy(grades, matchesIn(sheet, request.download));
    const comments = sheet.header.indexOf("Feedback comments");
    const placed = new Set<Grade>();
    const filled = rows.map((row) => {
      const [grade, rival] = claims.get(row) ?? [];
      if (!grade || rival || grade.notGraded !== undefined) return row;
      placed.add(grade);
      const cells = sheet.header.map((_, at) => row[at] ?? "");
      const hasDecimalComma = /^\d+,\d+$/.test(possible(row) ?? "") && sheet.system === "moodle";
      cells[column] = String(grade.points).replace(".", hasDecimalComma ? "," : ".");
      if (comments >= 0 && !cells[comments]) cells[comments] = inertText(remarksOn(grade));
      return cells;
    });
    const outOf = Number(possible(sheet.people[0] ?? [])?.replace(",", ".") || grades[0].outOf);
    const notes = [
      ...noteOn(`no mark in ${name} for`, namesOf(grades.filter((grade) => !placed.has(grade)))),
      ...noteOn(
        "these students have no submission, so their rows are unchanged",
        sheet.people.filter((row) => !claims.has(row)).map((row) => nameIn(sheet, row) || row[0]),
      ),
      ...(outOf && outOf !== grades[0].outOf
        ? [`the marks are out of ${grades[0].outOf}, but the column is out of ${outOf}`]
        : []),
    ];
    const csv = `${Papa.unparse(filled, { delimiter })}\r\n`;
    if (encoding.startsWith("utf-16")) return { content: utf16(`\ufeff${csv}`), notes };
    return { content: byteOrderMark ? `\ufeff${csv}` : csv, notes };
  };
}

function namesOf(grades: readonly Grade[]): string[] {
  return grades.map(({ student }) => student);
}

function noteOn(what: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${what}: ${names.join("; ")}`] : [];
}

/** Blackboard exports UTF-16. */
function utf16(text: string): Uint8Array {
  return Uint8Array.from({ length: 2 * text.length }, (_, at) => text.charCodeAt(at >> 1) >> (8 * (at & 1)));
}
