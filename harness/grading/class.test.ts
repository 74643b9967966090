import { expect, test } from "vitest";
import { decodeNames, ZIP_GUESSES } from "../../cores/support/code-pages.ts";
import { bytesOf } from "../../cores/support/files.ts";
import { launch } from "../index.ts";
import { encodePng } from "../output/picture.ts";
import { projectFile } from "../testing/command.ts";
import { hostWith } from "../testing/specs.ts";
import { readAssignment } from "./assignment.ts";
import { findClass } from "./find-class.ts";
import { gradeClass, readingFor } from "./grade-class.ts";
import { gradebookWriter } from "./gradebook.ts";
import { feedbackPages } from "./html-report.ts";
import { JOURNAL_HEADER, Journal, readJournal } from "./journal.ts";
import { gradingAnswerer } from "./marker.ts";
import { similarPairs } from "./similarity.ts";
import { fileWith, treeOf } from "./tree.ts";

const prints = (number) => `li $a0, ${number}\nli $v0, 1\nsyscall\n`;
const COURSE = {
  "spec.yaml": `version: 1
title: Lab 3
program: model.s
scenarios: [{ name: prints, points: 10, steps: [run: { until: { status: exited }, ms: 10 }, expect: { console: "7" }] }]`,
  "model.s": '.include "course.s"\n',
  "course.s": prints(7),
};

async function graded(files, { course = COURSE, log = [JOURNAL_HEADER], onProgress } = {}) {
  const { assignment, spec } = readAssignment("spec.yaml", hostWith(course));
  const reading = readingFor(spec);
  const { students } = findClass(
    treeOf(Object.entries(files).map(([path, text]) => [path, fileWith(bytesOf(text))])),
    reading,
  );
  const journal = new Journal(assignment, "", log.join(""), (line) => log.push(line));
  const startThread = () => ({ ask: gradingAnswerer(), stop() {} });
  return gradeClass(students, { assignment, spec, reading, startThread, jobs: 1, seconds: 100, journal, onProgress });
}

test.each([
  [
    "the course's file, but not the model",
    { "ann.s": COURSE["model.s"], "bo.s": '.include "model.s"' },
    { ann: 10, bo: 0 },
  ],
  [
    "linked files",
    { "ann/main.s": "li $a0, 7\nj show", "ann/lib.s": ".globl show\nshow: li $v0, 1\nsyscall", "bo.s": "j show" },
    { ann: 10, bo: 0 },
  ],
  [
    "a file that Canvas renamed",
    { "ann_41_901_a-1.s": '.include "lib.s"', "ann_41_902_lib-1.s": prints(7) },
    { ann: 10 },
  ],
  [
    "Brightspace's last attempt",
    { "1-5 - Ann Lee - Mar 1, 2026 926 PM - a.s": prints(7), "1-5 - Ann Lee - Mar 1, 2026 1010 AM - a.s": prints(8) },
    { "Ann Lee": 10 },
  ],
  [
    "Sakai, without the teacher's file",
    { "Lee, Ann(al)_Submission attachment(s)_a.s": prints(8), "Lee, Ann(al)_Feedback Attachment(s)_a.s": prints(7) },
    { "Lee, Ann(al)": 0 },
  ],
])("%s", async (_, files, expected) => {
  expect(Object.fromEntries((await graded(files)).map(({ student, points }) => [student, points]))).toEqual(expected);
});

test("a run resumes, but not with marks that a change has made stale", async () => {
  const log = [JOURNAL_HEADER];
  let resumed;
  const onProgress = (progress) => (resumed = progress.resumed);
  await graded({ "ann.s": prints(7), "bo.s": prints(8) }, { log });
  const files = { "ann.s": prints(7), "bo.s": prints(9) };
  await graded(files, { log, onProgress });
  expect(resumed).toBe(1);
  await graded(files, { log, onProgress, course: { ...COURSE, "course.s": prints(8) } });
  expect(resumed).toBe(0);
  expect(readJournal(projectFile("harness/formats/fixtures/grading-v1.txt"))).toMatchObject([["3f", { points: 1 }]]);
});

test.each([
  ["canvas", "ann_101_9001_a.s", "Student,ID,Section,Lab 2 (6),Lab 3 (7)\r\nX,102,A,1,\r\nY,101,A,2,@\r\n"],
  ["moodle", "Ann_5_assignsubmission_file_a.s", "ID,Name,Bewertung,Bestwertung\r\nTeilnehmer/in5,Ann,@,10.00\r\n"],
  [
    "blackboard",
    "Lab 3_al_attempt_2026-03-01-09-30-00_a.s",
    "Last Name\tUsername\tLab 3 [Total Pts: 10] |12\r\nLee\tal\t@\r\n",
  ],
  [
    "sakai",
    "Lee, Ann(al5)_Submission attachment(s)_a.s",
    "Week 3,Points\r\n\r\nDisplay ID,ID,Last Name,First Name,grade\r\nal5,al5,Lee,Ann,@\r\n",
  ],
  [
    "brightspace",
    "1-5 - Ann Lee - Mar 1, 2026 926 PM - a.s",
    "OrgDefinedId,Last Name,First Name,Lab 3 Points Grade,End-of-Line Indicator\r\n#1,Wu,Bo,,#\r\n#9,Lee,Ann,@,#\r\n",
  ],
])("an export from %s is filled in", async (download, name, sheet) => {
  const grades = await graded({ [name]: prints(7) });
  const exported = { name: "export.csv", content: sheet.replace("@", "") };
  expect(gradebookWriter({ title: "Lab 3", download, exported }, grades)(grades).content).toBe(
    sheet.replace("@", "10"),
  );
});

test.each([
  ["Excel's line about the separator", "sep=;\r\n", "Student;ID;Section;Lab 3 (7)\r\nY;101;A;@\r\n"],
  ["spaces around the headers", "", '"Student ",ID,Section," Lab 3 (7) "\r\nY,101,A,@\r\n'],
  [
    "a title above it, as Sakai's has",
    "",
    "Marks\r\n\r\nStudent,ID,Section,A (5),B (6),Lab 3 (7)\r\nY,101,A,1,2,@\r\n",
  ],
])("an export with %s is filled in", async (_, dropped, sheet) => {
  const grades = await graded({ "ann_101_9001_a.s": prints(7) });
  const exported = { name: "export.csv", content: dropped + sheet.replace("@", "") };
  const { content } = gradebookWriter({ title: "Lab 3", download: "canvas", exported }, grades)(grades);
  expect(content).toBe(sheet.replace("@", "10"));
});

test.each([
  ["canvas", "annlee_4101_9001_a.s", "Student,ID,Section,Lab 3\r\nPoints Possible,,,10\r\nannlee,4101,,10\r\n", /^$/],
  [
    "moodle",
    "Ann Lee_41_assignsubmission_file/a.s",
    "Identifier,Full name,Grade,Last modified (grade),Feedback comments\r\nParticipant 41,Ann Lee,10,,\r\n",
    /not for work in groups/,
  ],
  [
    "blackboard",
    "Lab 3_alee_attempt_2026-03-01-09-30-00_a.s",
    "Username,Lab 3 [Total Pts: 10]\r\nalee,10\r\n",
    /new text column/,
  ],
])("a new gradebook for %s has the columns that it imports", async (download, name, sheet, caution) => {
  const grades = await graded({ [name]: prints(7) });
  const { content, notes } = gradebookWriter({ title: "Lab 3", download }, grades)(grades);
  expect(content).toBe(sheet);
  expect(notes.join()).toMatch(caution);
});

test.each([
  ["moodle", ["Team A_12_assignsubmission_file/a.s", "Default group_assignsubmission_file/a.s"], /by groups/],
  ["canvas", ["anon_aB3xZ_9001_a.s"], /anonymous/],
])("no gradebook is made for %s where the names do not say whose marks they are", async (download, names, cause) => {
  const grades = await graded(Object.fromEntries(names.map((name) => [name, prints(7)])));
  expect(() => gradebookWriter({ title: "Lab 3", download }, grades)).toThrow(cause);
});

test("a page of feedback has no blank screenshot, and nothing of another student", async () => {
  const page = feedbackPages("Lab 3", await graded({ "ann.s": "nop", "bo.s": prints(7) })).get("ann.html");
  expect(page).toContain("0 of 10");
  expect(page).not.toMatch(/<img|bo\.s/);
});

test("similarity sees through renaming, and leaves out the starter code", () => {
  const starter = Array.from({ length: 30 }, (_, at) => `ori $t0, $t0, ${at}\n`).join("");
  const own = (label, register, base) =>
    Array.from(
      { length: 12 },
      (_, at) => `${label}${at}: addi ${register}, ${register}, ${base + at} # ${label}\n`,
    ).join("");
  const sources = { ann: own("a", "$t1", 0), bo: own("next", "$s2", 0), cy: own("a", "$t1", 50) };
  const works = Object.entries(sources).map(([student, text]) => ({
    student,
    files: new Map([["a.s", starter + text]]),
  }));
  expect(similarPairs("mips", works, [starter])).toMatchObject([
    { percent: 100, sides: [{ student: "ann" }, { student: "bo" }] },
  ]);
});

test("a golden picture that only an `always` rule names is there when a class is graded", async () => {
  const emulator = await launch({ machine: "mips", source: prints(7) });
  emulator.run({ ms: 10 });
  const course = {
    ...COURSE,
    "spec.yaml": `${COURSE["spec.yaml"]}\nalways: [{ when: { status: exited }, picture: seven.png }]`,
    "seven.png": encodePng(emulator.frame()),
  };
  expect(await graded({ "ann.s": prints(7) }, { course })).toMatchObject([{ points: 10 }]);
});

test("names in DOS code pages are readable", () => {
  const names = ["Zo\x89 M\x81ller", "\xcd\xf5\xd0\xa1\xc3\xf7", "\x88\xa2\xa0\xad"].map((each) =>
    Buffer.from(each, "latin1"),
  );
  expect(decodeNames(names, ZIP_GUESSES)).toEqual(["Zoë Müller", "王小明", "Иван"]);
});
