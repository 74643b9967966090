/** Marks as a CSV file that a course system imports: a new one, or the teacher's own export with the marks filled in. */
import Papa from "papaparse";
import type { Content } from "../../cores/support/files.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { decodeText } from "../../cores/support/text.ts";
import { UsageError } from "../errors.ts";
import { inertText, toCsv } from "../output/markup.ts";
import { foldName } from "../program/folder.ts";
import type { CourseSystem, Who } from "./downloads/claim.ts";
import type { Grade } from "./grade.ts";
import { remarksOn } from "./reports.ts";

export const GRADEBOOKS = ["canvas", "moodle", "blackboard", "brightspace"] as const;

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
  const advice = "export the gradebook from your course system, and have it filled in (--fill)";
  if (!GRADEBOOKS.some((each) => each === system)) {
    throw new UsageError(`cannot tell which gradebook to write for; name it (--system), or ${advice}`);
  }
  // Only the students who are in no group have no number. A group's number would give its mark to somebody else.
  if (system === "moodle" && download === system && students.some(({ id }) => id === undefined))
    throw new UsageError(`these submissions are by groups, but Moodle imports marks by student; ${advice}`);
  const hasNumbers = students.every(({ login }) => login !== undefined);
  const needsIds = system === "canvas" || system === "moodle";
  const hasKeys = needsIds
    ? download === system && students.some(({ id }) => id !== undefined)
    : download === undefined || download === "blackboard" || (download === system && hasNumbers);
  if (!hasKeys) throw new UsageError(`the submissions' names do not say how ${system} knows each student; ${advice}`);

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
      "this file is for Moodle in English, and not for work in groups; for those, have the grading worksheet filled in (--fill)",
    ];
  if (system === "blackboard" && !BLACKBOARD_COLUMN.test(title))
    return [
      "Blackboard will make a new text column, worth 0 points; to use the assignment's own column, have an export filled in (--fill)",
    ];
  return [];
}

/** A teacher's export. `people` are the rows below the header that are about somebody. */
interface Sheet {
  system: CourseSystem;
  header: string[];
  people: string[][];
}

const KEY_COLUMNS = /^(ID|SIS (User|Login) ID|User ?name|OrgDefinedId|Student ID|ID number|Display ID|E-?mail.*)$/i;
const NAME_COLUMNS = /^(Student|Full name|(First|Last) name|Surname)$/i;
const SAKAI_GRADE = 4;
const PARTICIPANT = /^(\D+?) ?(\d+)$/;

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
    const matches = matchesIn(sheet, request.download);
    const claims = new Map<string[], Grade[]>();
    for (const grade of grades) for (const row of matches(grade)) claims.set(row, [...(claims.get(row) ?? []), grade]);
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
        "left as they were, with no submission",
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

function sheetOf(rows: string[][]): Sheet | undefined {
  // Sakai puts a title and an empty line before the header, and so may a teacher.
  const top = rows.length > 2 && rows[1].join("") === "" && rows[2].length >= 5 ? 2 : 0;
  const header = (rows[top] ?? []).map((each) => each.trim());
  const below = rows.slice(top + 1).filter((row) => row.join("").trim() !== "");
  if (header[0]?.includes("Student") && header[1]?.includes("ID"))
    return { system: "canvas", header, people: below.filter((row) => row[1]) };
  if (header.some((each) => /^(End-of-Line Indicator|OrgDefinedId)$/.test(each)))
    return { system: "brightspace", header, people: below };
  if (header.includes("Username")) return { system: "blackboard", header, people: below };
  const isWorksheet = header.length > 2 && below.length > 0 && below.every((row) => PARTICIPANT.test(row[0]));
  // A login such as `alee5` looks like Moodle's `Participant 5`, but has no space.
  const isSakai = top > 0 && !below.some((row) => PARTICIPANT.test(row[0]) && row[0].includes(" "));
  return isSakai || isWorksheet ? { system: isSakai ? "sakai" : "moodle", header, people: below } : undefined;
}

/** Where the marks go. A column is never guessed if another assignment's marks could be overwritten. */
function gradeColumn(
  { system, header, people }: Sheet,
  { title, isTitleGiven }: GradebookRequest,
  file: string,
): number {
  const titleOf = (heading: string): string =>
    foldName(heading.replace(/ \(\d+\)$| ?\[.*\] ?\|\d+$| ?\|\d+$| Points Grade.*$/, "").trim());
  const named = header.flatMap((each, at) => (each === title || titleOf(each) === foldName(title) ? at : []));
  if (named.length === 1) return named[0];
  if (system === "sakai") return SAKAI_GRADE;
  if (system === "moodle" && !isTitleGiven) {
    // The headers are translated, but the grade always comes just before the maximum, which is the same in every row.
    const maximum = header.findIndex(
      (_, at) =>
        people.every((row) => /^\d+[.,]\d+$/.test(row[at]) && row[at] === people[0][at]) &&
        !/^\d+[.,]\d+$/.test(people[0][at + 1] ?? ""),
    );
    const at = header.includes("Grade") ? header.indexOf("Grade") : maximum - 1;
    if (at > 0) return at;
  }
  const columns = header.flatMap((each, at) => (/ \(\d+\)$|\|\d+$| Points Grade/.test(each) ? at : []));
  const isEmpty = (at: number): boolean => people.every((row) => !/\d/.test(row[at] ?? ""));
  if (columns.length === 1 && !isTitleGiven && isEmpty(columns[0])) return columns[0];
  const choices = (columns.length > 0 ? columns.map((at) => header[at]) : header).map((each) => `"${each}"`);
  throw new UsageError(`${file} has no single column "${title}"; name the column (--column): ${listOf(choices, "or")}`);
}

/** How to find the most that a row's mark may be, where the export says. */
function pointsPossible(
  { system, header }: Sheet,
  rows: string[][],
  column: number,
): (row: string[]) => string | undefined {
  if (system === "moodle") return (row) => /^\d+([.,]\d+)?$/.exec(row[column + 1] ?? "")?.[0];
  if (system === "canvas") return () => rows.find((row) => !row[1] && /^\d/.test(row[column] ?? ""))?.[column];
  return () => /(?:Total Pts: |MaxPoints:)(\d+(?:\.\d+)?)/.exec(header[column])?.[1];
}

function nameIn({ system, header }: Sheet, row: readonly string[]): string {
  if (system === "moodle" && !header.includes("Full name")) return row[1];
  return row.filter((_, at) => NAME_COLUMNS.test(header[at])).join(" ");
}

/** The rows that a grade belongs in: one, or one for each member of a group, or none if there is any doubt. */
function matchesIn(sheet: Sheet, download: CourseSystem | undefined): (who: Who) => string[][] {
  const { system, header, people } = sheet;
  const indexBy = (keysOf: (row: string[]) => string[]): ((key?: string) => string[][]) => {
    const index = new Map<string, string[][]>();
    for (const row of people)
      for (const key of new Set(keysOf(row).map(foldName))) if (key) index.set(key, [...(index.get(key) ?? []), row]);
    return (key = "") => index.get(foldName(key)) ?? [];
  };
  const words = (name: string): string => (foldName(name).match(/[\p{L}\d]+/gu) ?? []).sort().join(" ");
  const bare = ({ student, id }: Who): string => student.replace(` (${id})`, "");
  const byName = indexBy((row) => [words(nameIn(sheet, row))]);

  if (download === "canvas" && system === "canvas") {
    const byId = indexBy((row) => [row[1]]);
    return ({ id }) => byId(id);
  }
  if (download === "moodle" && system === "moodle") {
    const byNumber = indexBy((row) => [PARTICIPANT.exec(row[0])?.[2] ?? ""]);
    const byCell = indexBy((row) => row.slice(2));
    // A group's number may be some participant's too, so a group is looked for by its name first.
    return (who) => (byCell(bare(who)).length > 0 ? byCell(bare(who)) : byNumber(who.id));
  }
  const isKey = (at: number): boolean => KEY_COLUMNS.test(header[at]) || (system === "sakai" && at < 2);
  const byKey = indexBy((row) => row.flatMap((cell, at) => (isKey(at) ? cell.replace(/^#/, "") : [])));
  // The numbers of Canvas, Moodle and Brightspace are in no other list, where an equal one would be somebody else's.
  const isIdShared = download === "sakai" || download === "gradescope";
  return (who) => {
    const found = [byKey(isIdShared ? who.id : ""), byKey(who.login), byKey(who.student), byName(words(bare(who)))];
    const rows = found.find((each) => each.length > 0) ?? [];
    return rows.length === 1 ? rows : [];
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
