import { expect, test } from "vitest";
import { rosterOf } from "./roster.ts";
import { fileWith, treeOf } from "./tree.ts";

/** A name that ends with a slash is a folder. */
function studentsIn(...names) {
  const treeFor = (name) => (name.endsWith("/") ? treeOf([]) : fileWith(new Uint8Array()));
  const listing = names.map((name) => ({ name: name.replace(/\/$/, ""), tree: treeFor(name) }));
  const { students } = rosterOf(listing, ({ name }) => /\.(s|zip)$/.test(name));
  return students.map(({ student, id, note, parts }) => [student, id, note, parts.map(({ name }) => name)]);
}

test("loose names are sorted as people count, and keep their extensions only to differ", () => {
  expect(studentsIn("s10.s", "s9/", "ann.s", "ann.zip", "notes.pdf").map(([student]) => student)).toEqual([
    "ann.s",
    "ann.zip",
    "s9",
    "s10",
  ]);
});

test("Canvas: a student's files go together, and namesakes stay apart", () => {
  expect(
    studentsIn(
      "leeann_101_9001_main.s",
      "leeann_101_9002_my_lib.s",
      "leeann_102_9003_a.s",
      "wubo_LATE_103_9004_report.pdf",
    ),
  ).toEqual([
    ["leeann (101)", "101", undefined, ["main.s", "my_lib.s"]],
    ["leeann (102)", "102", undefined, ["a.s"]],
    ["wubo", "103", "late", ["report.pdf"]],
  ]);
});

test("a course's number in every name does not make the class one Canvas student", () => {
  expect(studentsIn("comp_2611_1_ann.s", "comp_2611_2_bo.s")).toHaveLength(2);
});

test("Moodle: with folders or without", () => {
  expect(
    studentsIn(
      "Ann Lee_11_assignsubmission_file_/",
      "Ann Lee_11_assignsubmission_onlinetext/",
      "Bo Wu_12_assignsubmission_file_a_b.s",
    ),
  ).toEqual([
    ["Ann Lee", "11", undefined, ["", ""]],
    ["Bo Wu", "12", undefined, ["a_b.s"]],
  ]);
});

test("Blackboard: the last attempt counts, and a receipt alone is still a student", () => {
  expect(
    studentsIn(
      "Lab_3_ann_lee_attempt_2026-03-01-09-30-00.txt",
      "Lab_3_ann_lee_attempt_2026-03-01-09-30-00_old.s",
      "Lab_3_ann_lee_attempt_2026-03-02-08-00-00.txt",
      "Lab_3_ann_lee_attempt_2026-03-02-08-00-00_new.s",
      "Lab_3_bo_lee_attempt_2026-03-01-10-00-00.txt",
    ),
  ).toEqual([
    ["ann_lee", undefined, "the last of 2 attempts", ["new.s"]],
    ["bo_lee", undefined, undefined, []],
  ]);
});
