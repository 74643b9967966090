import { toCsv } from "../output/markup.ts";
import { failuresIn, type Grade, type GradedTask, percentOf, remarkOf, whyUnrun } from "./grade.ts";

export function gradesCsv(grades: readonly Grade[]): string {
  const tasks = grades[0]?.tasks.map(({ name }) => name) ?? [];
  return toCsv([
    ["student", "points", "out of", "percent", ...tasks, "id", "file", "remarks"],
    ...grades.map((grade) => [
      grade.student,
      markIn(grade, grade.points),
      grade.outOf,
      markIn(grade, percentOf(grade)),
      ...grade.tasks.map(({ points }) => markIn(grade, points)),
      grade.id ?? "",
      grade.file ?? "",
      remarksOn(grade),
    ]),
  ]);
}

/** An empty cell is no mark, in every spreadsheet and gradebook. */
function markIn({ notGraded }: Grade, figure: number): number | "" {
  return notGraded === undefined ? figure : "";
}

export function remarksOn(grade: Grade): string {
  return remarkOf(grade, (task) => firstFailure(grade, task));
}

/** For `--json`. Whoever was not graded has `null` for points, and the reason as an error. */
export function gradeAsData(grade: Grade): object {
  return grade.notGraded === undefined
    ? grade
    : { ...grade, points: null, error: whyUnrun(grade), tasks: [], scenarios: [] };
}

function firstFailure(grade: Grade, task: GradedTask): string {
  const [first, ...others] = failuresIn(grade, task);
  return `${task.name} failed "${first.name}"${others.length > 0 ? ` and ${others.length} more` : ""}`;
}

/** The `results.json` that a Gradescope autograder leaves. */
export function gradescopeResults(grade: Grade): string {
  const { points, error, file, note, scenarios } = grade;
  // Gradescope takes results without a score for a failure of the autograder, and gives no mark.
  if (grade.notGraded !== undefined) return `${JSON.stringify({ output: whyUnrun(grade), output_format: "text" })}\n`;
  const tests = scenarios.map(
    ({ name, task, passed, explanation, findings = [], visibility = "visible", ...score }) => ({
      name: `${task}: ${name}`,
      score: score.points,
      max_score: score.outOf,
      status: passed ? "passed" : "failed",
      output: [explanation, ...findings].filter(Boolean).join("\n"),
      visibility,
    }),
  );
  const output = error ?? `Graded ${file}${note ? ` (${note})` : ""}.`;
  return `${JSON.stringify({ score: points, output, output_format: "text", test_output_format: "text", test_name_format: "text", tests }, undefined, 2)}\n`;
}
