import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BACKENDS } from "../../cores/registry.ts";
import type { Grade } from "../grading/grade.ts";
import { CLI, inTemporaryFolder, peakMbIn, REPORT_MEMORY } from "./host.ts";
import { figure, type Row, under } from "./row.ts";
import { writeClass } from "./sample-class/class.ts";
import { check, median } from "./timing.ts";

const STARTS = 11;
const STUDENTS = 300;

function runNode(args: string[]): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stderr}`);
  return { ms, stdout, stderr };
}

/** Each machine's template, for one frame, in turns with a Node that does nothing. */
export function startup(): Promise<Row[]> {
  return inTemporaryFolder(async (folder) =>
    BACKENDS.map(({ id, extensions, template }) => {
      const path = join(folder, `tiny${extensions[0]}`);
      writeFileSync(path, template);
      const pairs = Array.from({ length: STARTS }, () => [
        runNode(["-e", ""]),
        runNode([CLI, "run", path, "--frames", "1"]),
      ]);
      const [bare, whole] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].ms)));
      return under(`Start-up beyond Node's, ${id}`, whole - bare, 100, "ms", `Node takes ${figure(bare)} ms`);
    }),
  );
}

function grade(spec: string, folder: string): { seconds: number; peakMb: number; fullMarks: number } {
  const { ms, stdout, stderr } = runNode(["--import", REPORT_MEMORY, CLI, "grade", spec, folder, "--json"]);
  const grades: Grade[] = JSON.parse(stdout).grades;
  check("the number of grades", grades.length, STUDENTS);
  const peakMb = peakMbIn(stderr);
  return { seconds: ms / 1000, peakMb, fullMarks: grades.filter(({ points, outOf }) => points === outOf).length };
}

export function grading(): Promise<Row[]> {
  return inTemporaryFolder(async (folder) => {
    const [submissions, strictSpec] = [join(folder, "class"), join(folder, "strict.yaml")];
    const students = writeClass(submissions, STUDENTS);
    writeFileSync(strictSpec, `${readFileSync("specs/mips-tetris-lab.yaml", "utf8")}checks: all\n`);
    const [plain, strict] = [grade("mips-tetris-lab", submissions), grade(strictSpec, submissions)];
    // Two of the right solutions break the calling convention, so only the plain marks are known beforehand.
    check(
      "the number of full marks",
      plain.fullMarks,
      students.filter(({ wrongTasks }) => wrongTasks.length === 0).length,
    );
    const cores = `on ${availableParallelism()} cores`;
    return [
      under(`Grade ${STUDENTS} submissions`, plain.seconds, 10, "s", cores),
      under("The same with all checks on", strict.seconds, 20, "s", cores),
      under("Peak memory while grading", Math.max(plain.peakMb, strict.peakMb), 1024, "MB"),
    ];
  });
}
