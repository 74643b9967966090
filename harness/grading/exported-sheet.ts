/** Finds the way round a gradebook that a teacher has exported: its system, the column for the marks, and each student's row. */

import { groupBy } from "../../cores/support/collections.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { UsageError } from "../errors.ts";
import { foldName } from "../program/folder.ts";
import type { CourseSystem, Who } from "./downloads/claim.ts";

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

export function sheetOf(rows: string[][]): Sheet | undefined {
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
export function gradeColumn(
  { system, header, people }: Sheet,
  { title, isTitleGiven }: { title: string; isTitleGiven?: boolean },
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
export function pointsPossible(
  { system, header }: Sheet,
  rows: string[][],
  column: number,
): (row: string[]) => string | undefined {
  if (system === "moodle") return (row) => /^\d+([.,]\d+)?$/.exec(row[column + 1] ?? "")?.[0];
  if (system === "canvas") return () => rows.find((row) => !row[1] && /^\d/.test(row[column] ?? ""))?.[column];
  return () => /(?:Total Pts: |MaxPoints:)(\d+(?:\.\d+)?)/.exec(header[column])?.[1];
}

export function nameIn({ system, header }: Sheet, row: readonly string[]): string {
  if (system === "moodle" && !header.includes("Full name")) return row[1];
  return row.filter((_, at) => NAME_COLUMNS.test(header[at])).join(" ");
}

/** The rows that a grade belongs in: one, or one for each member of a group, or none if there is any doubt. */
export function matchesIn(sheet: Sheet, download: CourseSystem | undefined): (who: Who) => string[][] {
  const { system, header, people } = sheet;
  const indexBy = (keysOf: (row: string[]) => string[]): ((key?: string) => string[][]) => {
    const index = groupBy(people, (row) => new Set(keysOf(row).map(foldName).filter(Boolean)));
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
