/** Works out whose each file of a class is, from the names that course systems give them. */
import { groupBy } from "../../cores/support/collections.ts";
import { blackboard } from "./downloads/blackboard.ts";
import { brightspace, UNREAD_TIME } from "./downloads/brightspace.ts";
import { canvas } from "./downloads/canvas.ts";
import type { Claim, CourseSystem, Layout, Listed } from "./downloads/claim.ts";
import { gradescope } from "./downloads/gradescope.ts";
import { moodle } from "./downloads/moodle.ts";
import { sakai } from "./downloads/sakai.ts";

export interface Student extends Omit<Claim, "attempt"> {
  system?: CourseSystem;
}

export interface Roster {
  students: Student[];
  /** Files that are nobody's work. */
  skipped: string[];
  /** The places on the disk of the course system's own files, such as receipts. */
  records?: string[];
  /** The one that named the files, if any did. */
  system?: CourseSystem;
}

/** Canvas is last, because its names are the easiest to mistake. */
const LAYOUTS: Record<CourseSystem, Layout> = { gradescope, moodle, blackboard, brightspace, sakai, canvas };

/** `isWork` says whether a file that no course system named is a submission by itself. */
export function rosterOf(listing: readonly Listed[], isWork: (listed: Listed) => boolean): Roster {
  const students: Student[] = [];
  const records: string[] = [];
  let left = listing;
  for (const [system, layout] of Object.entries(LAYOUTS) as [CourseSystem, Layout][]) {
    const claims = left.map(layout(left));
    const known = claims.flatMap((each) => each ?? []);
    // A student's name may change between two attempts, but Brightspace's number does not.
    const byStudent = groupBy(known, ({ student, id, login }) => [
      JSON.stringify(system === "brightspace" ? id : [student, id, login]),
    ]);
    for (const own of byStudent.values()) students.push({ ...studentOf(own), system });
    const isRecord = (_: Listed, index: number): boolean =>
      claims[index]?.every(({ parts }) => parts.length === 0) ?? false;
    records.push(...left.filter(isRecord).flatMap(({ tree }) => tree.place ?? []));
    left = left.filter((_, index) => claims[index] === undefined);
  }

  const system = students[0]?.system;
  const skipped: string[] = [];
  for (const listed of left) {
    const { name, tree } = listed;
    if (tree.kind === "folder") students.push({ student: name, parts: [{ tree, name: "", listed: name }] });
    else if (!isWork(listed)) skipped.push(name);
    else students.push({ student: name.replace(/(\.tar)?\.[^.]+$/, ""), parts: [{ tree, name, listed: name }] });
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return {
    students: withDistinctNames(students).sort((a, b) => compare(a.student, b.student)),
    skipped,
    records,
    system,
  };
}

function studentOf(claims: readonly Claim[]): Student {
  const attempts = [...new Set(claims.map(({ attempt }) => attempt))].sort();
  const counted = claims.filter(({ attempt }) => attempt === attempts.at(-1));
  const [{ student, id, login }] = counted;
  const hasSeveral = attempts.length > 1;
  const isUnordered = hasSeveral && attempts.some((attempt) => attempt?.startsWith(UNREAD_TIME));
  const unordered = `the dates of the ${attempts.length} attempts cannot be read; remove all but the last`;
  return {
    student,
    id,
    login,
    note: claims.find(({ note }) => note)?.note ?? (hasSeveral ? `the last of ${attempts.length} attempts` : undefined),
    doubt: isUnordered ? unordered : claims.find(({ doubt }) => doubt)?.doubt,
    parts: counted.flatMap(({ parts }) => parts),
  };
}

function withDistinctNames(students: readonly Student[]): Student[] {
  const byName = groupBy(students, ({ student }) => [student]);
  return students.map((each) => {
    if (byName.get(each.student)?.length === 1) return each;
    const key = each.id ?? each.login;
    return { ...each, student: key ? `${each.student} (${key})` : (each.parts[0]?.listed ?? each.student) };
  });
}
