import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BACKENDS } from "../../cores/registry.ts";
import type { Grade } from "../grading/grade.ts";
import { CLI, inTemporaryFolder, type Measured, measureCommand, runNode } from "./host.ts";
import { figure, type Row, under } from "./row.ts";
import { writeClass } from "./sample-class/class.ts";
import { check, median } from "./timing.ts";

const STARTS = 11;
const STUDENTS = 300;

/** Each machine's template, for one frame, in turns with a Node that does nothing. */
export function startup(): Promise<Row[]> {
  return inTemporaryFolder((folder) =>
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

function grade(spec: string, folder: string): Measured<{ fullMarks: number }> {
  const { grades, ...cost } = measureCommand<{ grades: Grade[] }>(["grade", spec, folder]);
  check("the number of grades", grades.length, STUDENTS);
  return { ...cost, fullMarks: grades.filter(({ points, outOf }) => points === outOf).length };
}

export function grading(): Promise<Row[]> {
  return inTemporaryFolder((folder) => {
    const [submissions, strictSpec] = [join(folder, "class"), join(folder, "strict.yaml")];
    const students = writeClass(submissions, STUDENTS);
    writeFileSync(strictSpec, `${readFileSync("specs/mips-tetris-lab.yaml", "utf8")}checks: all\n`);
    const [plain, strict] = [grade("mips-tetris-lab", submissions), grade(strictSpec, submissions)];
    // Two of the right solutions break the calling convention, so only the plain marks are known beforehand.
    const right = students.filter(({ wrongTasks }) => wrongTasks.length === 0);
    check("the number of full marks", plain.fullMarks, right.length);
    const cores = `on ${availableParallelism()} cores`;
    return [
      under(`Grade ${STUDENTS} submissions`, plain.seconds, 10, "s", cores),
      under("The same with all checks on", strict.seconds, 20, "s", cores),
      under("Peak memory while grading", Math.max(plain.peakMb, strict.peakMb), 1024, "MB"),
    ];
  });
}
