/** Works out whose each file of a class is, from the names that Canvas, Moodle and Blackboard give them. */

export interface Listed {
  name: string;
  kind: "folder" | "archive" | "program" | "other";
}

export interface Student {
  student: string;
  /** The course system's number for the student. */
  id?: string;
  note?: string;
  /** `path` is as listed, and `name` is what the student called it: empty for the submission's own folder. */
  parts: { path: string; name: string }[];
}

export interface Roster {
  students: Student[];
  /** Files that are nobody's work. */
  skipped: string[];
  /** Whether a course system named any of the files. */
  exported: boolean;
}

/** The groups of a pattern below. Blackboard's receipts and Moodle's folders have no `file`. */
type Claim = { student: string } & Partial<Record<"id" | "late" | "attempt" | "file", string>>;

const MOODLE = /^(?<student>.+)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.+)?)?$/s;
/** Its `student` begins with the assignment's title. */
const BLACKBOARD = /^(?<student>.+?)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$/s;
const CANVAS = /^(?<student>\D.*?)_(?<late>LATE_|late_)?(?<id>\d{3,})_\d+_(?<file>.+)$/s;

export function rosterOf(listing: readonly Listed[]): Roster {
  // `lab_2611_1_ann.s` and `lab_2611_2_bo.s` are not one Canvas user's files.
  const canvasIds = listing.flatMap(({ name }) => CANVAS.exec(name)?.groups?.id ?? []);
  const patterns = [MOODLE, BLACKBOARD, ...(canvasIds.length === 1 || new Set(canvasIds).size > 1 ? [CANVAS] : [])];

  const claimed = new Map<string, (Claim & Listed)[]>();
  const loose: Student[] = [];
  const skipped: string[] = [];
  for (const { name, kind } of listing) {
    const claim = patterns.map((pattern) => pattern.exec(name)?.groups).find(Boolean) as Claim | undefined;
    if (claim) {
      const key = `${claim.student}/${claim.id}`;
      claimed.set(key, [...(claimed.get(key) ?? []), { ...claim, name, kind }]);
    } else if (kind === "other") skipped.push(name);
    else if (kind === "folder") loose.push({ student: name, parts: [{ path: name, name: "" }] });
    else loose.push({ student: name.replace(/(\.tar)?\.[^.]+$/, ""), parts: [{ path: name, name }] });
  }

  const groups = [...claimed.values()];
  const title = sharedTitle(groups.filter(([{ attempt }]) => attempt).map(([{ student }]) => student));
  const students = withDistinctNames([...groups.map((claims) => studentOf(claims, title)), ...loose]);
  students.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true }));
  return { students, skipped, exported: groups.length > 0 };
}

function studentOf(claims: readonly (Claim & Listed)[], title: string): Student {
  const [{ student, id, attempt }] = claims;
  const attempts = [...new Set(claims.map((each) => each.attempt))].sort();
  const lastAttempt = attempts.length > 1 ? `the last of ${attempts.length} attempts` : undefined;
  return {
    student: attempt ? student.slice(title.length) : student,
    id,
    note: claims.some(({ late }) => late) ? "late" : lastAttempt,
    parts: claims
      .filter((each) => each.attempt === attempts.at(-1) && (each.file || each.kind === "folder"))
      .map(({ name, file = "" }) => ({ path: name, name: file })),
  };
}

/** Titles and user names may both have underscores, so the title is as much as all the names begin with. */
function sharedTitle([first = "", ...others]: readonly string[]): string {
  const beginnings = Array.from(first.matchAll(/_/g), ({ index }) => first.slice(0, index + 1));
  return beginnings.findLast((each) => others.every((other) => other.startsWith(each))) ?? "";
}

function withDistinctNames(students: readonly Student[]): Student[] {
  const uses = new Map<string, number>();
  for (const { student } of students) uses.set(student, (uses.get(student) ?? 0) + 1);
  return students.map((each) => {
    if (uses.get(each.student) === 1) return each;
    return { ...each, student: each.id ? `${each.student} (${each.id})` : (each.parts[0]?.path ?? each.student) };
  });
}
