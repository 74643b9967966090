import { toCsv } from "../output/markup.ts";
import { failuresIn, type Grade, type GradedTask, percentOf, remarkOf } from "./grade.ts";

export function gradesCsv(grades: readonly Grade[]): string {
  const tasks = grades[0]?.tasks.map(({ name }) => name) ?? [];
  return toCsv([
    ["student", "points", "out of", "percent", ...tasks, "id", "file", "remarks"],
    ...grades.map((grade) => [
      grade.student,
      grade.points,
      grade.outOf,
      percentOf(grade),
      ...grade.tasks.map(({ points }) => points),
      grade.id ?? "",
      grade.file ?? "",
      remarkOf(grade, (task) => firstFailure(grade, task)),
    ]),
  ]);
}

function firstFailure(grade: Grade, task: GradedTask): string {
  const [first, ...others] = failuresIn(grade, task);
  return `${task.name} failed "${first.name}"${others.length > 0 ? ` and ${others.length} more` : ""}`;
}

/** The `results.json` that a Gradescope autograder leaves. */
export function gradescopeResults({ points, error, file, note, scenarios }: Grade): string {
  const tests = scenarios.map(({ name, task, passed, explanation = "", ...score }) => ({
    name: `${task}: ${name}`,
    score: score.points,
    max_score: score.outOf,
    status: passed ? "passed" : "failed",
    output: explanation,
  }));
  const output = error ?? `Graded ${file}${note ? ` (${note})` : ""}.`;
  return `${JSON.stringify({ score: points, output, output_format: "text", test_output_format: "text", test_name_format: "text", tests }, undefined, 2)}\n`;
}
