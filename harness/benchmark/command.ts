import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { BACKENDS } from "../../cores/registry.ts";
import type { Grade } from "../grading/grade.ts";
import { CLI, inTemporaryFolder } from "./host.ts";
import { figure, type Row, under } from "./row.ts";
import { writeClass } from "./sample-class/class.ts";
import { check, median } from "./timing.ts";

const STARTS = 11;
const STUDENTS = 300;
/** Makes Node print its peak resident memory, worker threads included, in KB. */
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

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
      return under(`Start-up beyond Node's, ${id}`, whole - bare, 150, "ms", `Node takes ${figure(bare)} ms`);
    }),
  );
}

export function grading(): Promise<Row[]> {
  return inTemporaryFolder(async (folder) => {
    const students = writeClass(folder, STUDENTS);
    const { ms, stdout, stderr } = runNode([
      "--import",
      REPORT_MEMORY,
      CLI,
      "grade",
      "mips-tetris-lab",
      folder,
      "--json",
    ]);
    const grades: Grade[] = JSON.parse(stdout).grades;
    const fullMarks = grades.filter(({ points, outOf }) => points === outOf);
    check("the number of grades", grades.length, STUDENTS);
    check(
      "the number of full marks",
      fullMarks.length,
      students.filter(({ wrongTasks }) => wrongTasks.length === 0).length,
    );

    const peak = Math.max(
      ...Array.from(stderr.matchAll(/^peak (\d+)$/gm), ([, kilobytes]) => Number(kilobytes) / 1024),
    );
    return [
      under(`Grade ${STUDENTS} submissions`, ms / 1000, 60, "s", `on ${availableParallelism()} cores`),
      under("Peak memory while grading", peak, 1024, "MB"),
    ];
  });
}
