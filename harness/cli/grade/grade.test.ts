import { existsSync, mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeClass, zipOf } from "../../benchmark/sample-class/class.ts";
import { readAssignment } from "../../grading/assignment.ts";
import { findClass } from "../../grading/find-class.ts";
import { gradeClass, readingFor } from "../../grading/grade-class.ts";
import { gradingAnswerer } from "../../grading/marker.ts";
import { zipBomb } from "../../grading/testing/zip-bomb.ts";
import { folderWith, ROOT, retrobench, spawnRetrobench } from "../../testing/command.ts";
import { DiskHost } from "../io/disk-host.ts";
import { diskTree } from "./disk-tree.ts";

const SPEC = `version: 1
title: Twice <i>
machine: mips
source: "twice: jr $ra"
scenarios:
  - { name: doubles 0, task: Easy, points: 1, steps: [call: { label: twice, args: [0], returns: 0, ms: 10 }] }
  - { name: doubles 21, task: Hard, points: 3, steps: [call: { label: twice, args: [21], returns: 42, ms: 10 }] }
`;
const RIGHT = "twice: add $v0, $a0, $a0\njr $ra\n";
const WRONG = "twice: move $v0, $a0\njr $ra\n";
const PDF = "%PDF-1.4\n";
const LITTER = { "__MACOSX/._a.s": "\0\x05\x16\x07", ".DS_Store": "\0" };

function within(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

function classWith(files, spec = SPEC) {
  return folderWith({ "spec.yaml": spec, ...within("class", files) });
}

/** Grades by student. */
async function grade(cwd, path = "class", ...flags) {
  const { status, stdout, stderr } = await retrobench(["grade", "spec.yaml", path, "--json", "--jobs", "1", ...flags], {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return byStudent(JSON.parse(stdout).grades);
}

/** The same on this thread, for the tests that need no process. */
async function gradeHere(cwd, path = "class") {
  const { assignment, spec } = readAssignment(join(cwd, "spec.yaml"), new DiskHost());
  const reading = readingFor(spec);
  const { students } = findClass(diskTree(Buffer.from(join(cwd, path))), reading);
  const startThread = () => ({ ask: gradingAnswerer(), stop() {} });
  return byStudent(await gradeClass(students, { assignment, spec, reading, startThread, jobs: 1, seconds: 60 }));
}

const byStudent = (grades) => Object.fromEntries(grades.map((each) => [each.student, each]));

/** Each student's points, or why there are none. */
function outcomes(grades) {
  return Object.fromEntries(Object.values(grades).map(({ student, points, error }) => [student, error ?? points]));
}

describe("layouts", () => {
  test("loose files, folders and zips", async () => {
    const grades = await grade(
      classWith({
        ...LITTER,
        "README.txt": "These are the submissions.",
        "loose.s": WRONG,
        "pasted.txt": `.text\n${RIGHT}li $v0, 10\nsyscall\n`,
        "utf16.ASM": Buffer.from(`\ufeff${RIGHT}`, "utf16le"),
        "folder/deep/er/a.s": RIGHT,
        "folder/report.pdf": PDF,
        "zipped.zip": zipOf({ ...LITTER, "lab/a.s": RIGHT, "lab/report.pdf": PDF }),
        "nested/outer.zip": zipOf({ "inner.zip": zipOf({ "a.s": RIGHT }) }),
        "includes/src/main.s": '.include "..\\\\Lib\\\\Twice.s"\n',
        "includes/lib/twice.s": RIGHT,
        "drafts/broken.s": `${RIGHT}not an instruction at all\n`,
        "drafts/first.s": `${WRONG}# a longer file\n`,
        "drafts/final.s": RIGHT,
      }),
    );
    expect(outcomes(grades)).toEqual({
      drafts: 4,
      folder: 4,
      includes: 4,
      loose: 1,
      nested: 4,
      pasted: 4,
      utf16: 4,
      zipped: 4,
    });
    expect(grades.drafts).toMatchObject({ file: "final.s", note: "the best of 3 source files" });
    expect(grades.includes.file).toBe("src/main.s");
  });

  const EXPORTS = {
    Canvas: {
      "ann_101_9001_main.s": '.include "lib.s"\n',
      "ann_101_9002_lib.s": RIGHT,
      "bo_LATE_102_9003_lab.zip": zipOf({ "a.s": WRONG }),
      "cy_103_9004_report.pdf": PDF,
    },
    Moodle: {
      "ann_101_assignsubmission_file/a.s": RIGHT,
      "bo_102_assignsubmission_file/lab.zip": zipOf({ "a.s": WRONG }),
      "cy_103_assignsubmission_file/report.pdf": PDF,
    },
    Blackboard: {
      "Lab 1_ann_attempt_2026-03-01-09-30-00.txt": "Name: Ann\nFiles:\n",
      "Lab 1_ann_attempt_2026-03-01-09-30-00_a.s": RIGHT,
      "Lab 1_bo_attempt_2026-03-01-09-31-00.txt": "Name: Bo\nFiles:\n",
      "Lab 1_bo_attempt_2026-03-01-09-31-00_lab.zip": zipOf({ "a.s": WRONG }),
      "Lab 1_cy_attempt_2026-03-01-09-32-00.txt": "Name: Cy\nFiles:\n",
      "Lab 1_cy_attempt_2026-03-01-09-32-00_report.pdf": PDF,
    },
  };
  const EXPORTED = { ann: 4, bo: 1, cy: "no source file among report.pdf" };

  test.each(Object.keys(EXPORTS))("%s's export, unpacked or not", async (system) => {
    const cwd = classWith(EXPORTS[system]);
    writeFileSync(join(cwd, "export.zip"), zipOf(EXPORTS[system]));
    const unpacked = await gradeHere(cwd);
    expect(outcomes(unpacked)).toEqual(EXPORTED);
    expect(await gradeHere(cwd, "export.zip")).toEqual(unpacked);
  });

  const PLAIN = { "ann.s": RIGHT, "bo/a.s": WRONG };
  test.each([
    ["a folder", { ...LITTER, ...within("Lab 1/all", PLAIN) }, { ann: 4, bo: 1 }],
    ["a zip of a folder", { "all.zip": zipOf({ ...LITTER, ...within("Lab 1", EXPORTS.Moodle) }) }, EXPORTED],
    ["one student's folder", within("ann", { "main.s": '.include "lib/a.s"', "lib/a.s": RIGHT }), { ann: 4 }],
    ["one student's zip", { "ann.zip": zipOf({ "lab/a.s": RIGHT }) }, { ann: 4 }],
  ])("a folder that holds only %s", async (_, files, expected) => {
    expect(outcomes(await gradeHere(classWith(files)))).toEqual(expected);
  });

  test("names in a zip from macOS, which are UTF-8 without saying so", async () => {
    const name = Buffer.from("陳 é.s");
    const zip = Buffer.from(zipOf({ ["x".repeat(name.length)]: RIGHT, "bo.s": WRONG }));
    const renamed = zip.toString("latin1").replaceAll("x".repeat(name.length), name.toString("latin1"));
    expect(outcomes(await gradeHere(classWith({ "all.zip": Buffer.from(renamed, "latin1") })))).toEqual({
      "陳 é": 4,
      bo: 1,
    });
  });

  test.each([
    ["nowhere", "cannot find nowhere"],
    ["spec.yaml", "spec.yaml is not a folder or a zip"],
    ["cut.zip", "cannot read cut.zip: the zip is damaged"],
    ["class", "left out 1 file with no program: a.pdf\nthere are no submissions in class"],
  ])("%s is refused", async (path, message) => {
    const cwd = folderWith({ "spec.yaml": SPEC, "class/a.pdf": PDF, "cut.zip": zipOf(PLAIN).subarray(0, 60) });
    expect(await retrobench(["grade", "spec.yaml", path], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("a bad submission affects only its own row", () => {
  test("whatever is wrong with it", async () => {
    const cwd = classWith({
      "binary.s": Buffer.from(Array.from({ length: 4096 }, (_, at) => (at * 37) & 255)),
      "bomb.zip": zipBomb("a.s"),
      "broken.s": "twice: ad $v0, $a0, $a0\n",
      "cut.zip": zipOf({ "a.s": RIGHT }).subarray(0, 40),
      "deep.zip": [1, 2, 3].reduce((zip) => zipOf({ "a.zip": zip }), zipOf({ "a.s": RIGHT })),
      "empty.s": "",
      "endless.s": "twice: addiu $t0, $t0, 1\nj twice\n",
      "good.s": RIGHT,
      "huge.s": "",
      "long.s": `# ${"x".repeat(1000)}\n`.repeat(9000),
      "many.zip": zipOf(Object.fromEntries(Array.from({ length: 2100 }, (_, at) => [`${at}.o`, ""]))),
      "packed.rar": "Rar!",
      "recursive.s": '.include "recursive.s"\n',
      "spare/a.s": RIGHT,
      "spare/old.zip": "PK",
      "unlabelled.s": "nop\n",
    });
    truncateSync(join(cwd, "class/huge.s"), 100 << 20);
    mkdirSync(join(cwd, "class/nothing"));
    const grades = await grade(cwd);
    const saying = (pattern) => expect.stringMatching(pattern);
    expect(outcomes(grades)).toEqual({
      binary: "binary.s is not a program for this machine",
      bomb: "bomb.zip: the zip unpacks to more than 64 MB",
      broken: saying(/^broken\.s:1:8: `ad`/),
      cut: saying(/^cut\.zip: the zip is damaged/),
      deep: saying(/is inside more than 2 other zips$/),
      empty: "empty.s is empty",
      endless: 0,
      good: 4,
      huge: "huge.s takes the submission over the limit of 64 MB",
      long: saying(/^long\.s.*8 MB/),
      many: "the submission has more than 2000 files",
      nothing: "no source file: the submission is empty",
      packed: "packed.rar: only .zip archives can be opened",
      recursive: saying(/^recursive\.s:1:/),
      spare: 4,
      unlabelled: 0,
    });
    expect(grades.endless.scenarios[0].explanation).toContain("it loops in lines 1-2 of endless.s");
    expect(grades.unlabelled.scenarios[0].explanation).toContain("no label or register `twice`");
  });

  test("inside the zip of the class", async () => {
    const cwd = folderWith({ "spec.yaml": SPEC, "all.zip": zipBomb("ann/a.s", { "bo.s": RIGHT }) });
    expect(outcomes(await grade(cwd, "all.zip"))).toEqual({
      ann: "ann: the zip unpacks to more than 64 MB",
      bo: 4,
    });
  });

  test("when it outlasts --timeout", async () => {
    const files = {
      "ann.s": "twice: addiu $t0, $t0, 1\nj twice\n",
      "bo.s": RIGHT,
      "cy/final.s": RIGHT,
      "cy/draft.s": "twice: addiu $t0, $t0, 1\nj twice # longer\n",
    };
    const cwd = classWith(files, SPEC.replaceAll("ms: 10", "ms: 100000000"));
    const grades = await grade(cwd, "class", "--timeout", "0.5");
    expect(outcomes(grades)).toEqual({
      ann: "not graded: ann.s was stopped because it took more than 2 seconds",
      bo: 4,
      cy: 4,
    });
    expect(grades.ann.points).toBeNull();
  });
});

describe("a program cannot leave its submission", () => {
  /** Each student tries one way to a file, and `own` shows that the attempt is sound. */
  async function attempts(name, content, programFor) {
    const cwd = classWith({ [`neighbour/${name}`]: content, [`own/${name}`]: content, [name]: content });
    const outside = join(cwd, "class/neighbour", name);
    const paths = { own: name, up: `../neighbour/${name}`, absolute: outside, link: name, linkedFolder: `to/${name}` };
    for (const [student, path] of Object.entries(paths)) {
      mkdirSync(join(cwd, "class", student), { recursive: true });
      writeFileSync(join(cwd, "class", student, "a.s"), programFor(path));
    }
    symlinkSync(outside, join(cwd, "class/link", name));
    symlinkSync(join(cwd, "class/neighbour"), join(cwd, "class/linkedFolder/to"));
    writeFileSync(join(cwd, "class/loose.s"), programFor(name));
    writeFileSync(join(cwd, "class/zipped.zip"), zipOf({ "a.s": programFor(`../${name}`) }));
    return Object.values(await gradeHere(cwd)).flatMap(({ student, points }) => (points === 4 ? student : []));
  }

  test("by including", async () => {
    // The neighbour's file is a right answer by itself, as `test --program` would find too.
    expect(await attempts("answer.inc", RIGHT, (path) => `.include "${path}"\n`)).toEqual(["neighbour", "own"]);
  });

  const opening = (path, mode, service) => `.data\npath: .asciiz "${path}"\nbyte: .byte 0\n.text
    twice: move $t0, $a0\nla $a0, path\nli $a1, ${mode}\nli $v0, 13\nsyscall
    move $a0, $v0\nla $a1, byte\nli $a2, 1\nli $v0, ${service}\nsyscall\nlb $v0, byte\nmul $v0, $v0, $t0\njr $ra\n`;

  test("by reading", async () => {
    expect(await attempts("factor.dat", "\x02", (path) => opening(path, 0, 14))).toEqual(["own"]);
  });

  test("by writing", async () => {
    const cwd = classWith({ "ann/a.s": opening("out.dat", 1, 15) });
    writeFileSync(join(cwd, "class/bo.s"), opening(join(cwd, "out.dat"), 1, 15));
    expect(outcomes(await grade(cwd))).toEqual({ ann: 1, bo: 1 });
    expect(["out.dat", "class/out.dat", "class/ann/out.dat"].filter((path) => existsSync(join(cwd, path)))).toEqual([]);
  });
});

describe("reports", () => {
  test("by default, a table, grades.csv and grades.html, in which names and output stay text", async () => {
    const cwd = classWith({
      "=1+1.s": RIGHT,
      '<img src=x>, "Bo".s': "twice: break # <script> and then a sequence that would clear a terminal: \x1b[2J\n",
      "cy_101_9001_a.s": WRONG,
    });
    const { status, stdout, stderr } = await retrobench(["grade", "spec.yaml", "class"], { cwd });
    expect([status, stderr.replace(/^graded .*\n/gm, "")]).toEqual([0, "wrote grades.csv\nwrote grades.html\n"]);
    expect(stdout).toMatch(/^cy +1\/4 {2}Hard 0\/3\n3 graded: median 25%, 1 with full marks\n$/m);
    expect(readFileSync(join(cwd, "grades.csv"), "utf8").split("\r\n")).toEqual([
      "student,points,out of,percent,Easy,Hard,id,file,remarks",
      '"<img src=x>, ""Bo""",0,4,0,0,0,,"<img src=x>, ""Bo"".s","Easy failed ""doubles 0""; Hard failed ""doubles 21"""',
      "'=1+1,4,4,100,1,3,,'=1+1.s,",
      'cy,1,4,25,1,0,101,a.s,"Hard failed ""doubles 21"""',
      "",
    ]);
    const html = readFileSync(join(cwd, "grades.html"), "utf8");
    for (const text of ["&lt;img src=x&gt;", "&lt;script&gt;", "Twice &lt;i&gt;"]) expect(html).toContain(text);
    for (const markup of ["<img src=x", "<script", "<i>", "\x1b"]) expect(html).not.toContain(markup);
  });

  test.each([
    ["wrong", WRONG, 1, "Graded a.s.", ["passed", "failed"]],
    ["broken", "twice: ad\n", 0, expect.stringContaining("a.s:1:8"), ["failed", "failed"]],
  ])("Gradescope's results.json for a %s program", async (_, source, score, output, statuses) => {
    const cwd = classWith({ "a.s": source, "report.pdf": PDF });
    await grade(cwd, "class", "--gradescope", "results/results.json");
    expect(JSON.parse(readFileSync(join(cwd, "results/results.json"), "utf8"))).toMatchObject({
      score,
      output,
      test_output_format: "text",
      tests: [
        { name: "Easy: doubles 0", score, max_score: 1, status: statuses[0] },
        { name: "Hard: doubles 21", score: 0, max_score: 3, status: statuses[1] },
      ],
    });
  });

  test("a progress bar on a terminal, which is wiped at the end", () => {
    const cwd = classWith({ "ann.s": RIGHT, "bo.s": WRONG });
    const nodeFlags = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
    const { stderr } = spawnRetrobench(["grade", "spec.yaml", "class", "--json"], { cwd, nodeFlags });
    expect(stderr).toBe(`\r${"░".repeat(30)} 0/2\r${"█".repeat(15)}${"░".repeat(15)} 1/2\r\x1b[K`);
  });

  test("a class of lab submissions is graded rightly, and alike with any --jobs", () => {
    const cwd = folderWith();
    const students = writeClass(join(cwd, "class"), 6, ROOT);
    const [alone, together] = ["1", "2"].map((jobs) => {
      const { stdout } = spawnRetrobench(
        ["grade", "mips-tetris-lab", "class", "--json", "--html", "a.html", "--jobs", jobs],
        { cwd },
      );
      return { stdout, html: readFileSync(join(cwd, "a.html"), "utf8") };
    });
    expect(together).toEqual(alone);
    expect(alone.html).toContain("data:image/png;base64,iVBOR");
    const found = JSON.parse(alone.stdout).grades.map(({ student, tasks }) => ({
      student,
      wrongTasks: tasks.flatMap(({ points, outOf }, index) => (points < outOf ? index + 1 : [])),
    }));
    expect(found).toEqual(students);
  });
});
