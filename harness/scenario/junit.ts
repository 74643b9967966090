import { escapeMarkup } from "../output/markup.ts";
import { explainFailure } from "./explain.ts";
import { forStudent } from "./for-student.ts";
import type { SpecResult } from "./results.ts";

/** `seconds` has the real time of each scenario of each spec. A hidden scenario shows only whether it passed. */
export function toJunit(specs: readonly SpecResult[], seconds: readonly (readonly number[])[] = []): string {
  const time = (parts: readonly number[] = []): string =>
    `time="${parts.reduce((sum, each) => sum + each, 0).toFixed(3)}"`;
  const counts = (group: readonly SpecResult[]): string => {
    const scenarios = group.flatMap((spec) => spec.scenarios);
    const errors = group.filter(({ error }) => error !== undefined).length;
    return `tests="${scenarios.length + errors}" failures="${scenarios.filter(({ passed }) => !passed).length}" errors="${errors}"`;
  };
  const suite = (spec: SpecResult, index: number): string[] => {
    const testCase = (name: string, took: number, problem?: { tag: string; message: string; text: string }): string => {
      const head = `    <testcase ${time([took])} classname="${escapeMarkup(spec.title)}" name="${escapeMarkup(name)}"`;
      if (!problem) return `${head}/>`;
      const { tag, message, text } = problem;
      return `${head}>\n      <${tag} message="${escapeMarkup(message)}">${escapeMarkup(text)}</${tag}>\n    </testcase>`;
    };
    return [
      `  <testsuite name="${escapeMarkup(spec.title)}" file="${escapeMarkup(spec.path)}" ${counts([spec])} ${time(seconds[index])}>`,
      ...(spec.error === undefined
        ? []
        : [testCase("loads", 0, { tag: "error", message: spec.error.split("\n")[0], text: spec.error })]),
      ...spec.scenarios
        .map((each) => forStudent(each, []))
        .map(({ name, failure }, at) =>
          testCase(
            name,
            seconds[index]?.[at] ?? 0,
            failure && { tag: "failure", message: failure.message, text: explainFailure(failure, spec.program) },
          ),
        ),
      "  </testsuite>",
    ];
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts(specs)}>`,
    ...specs.flatMap(suite),
    "</testsuites>",
    "",
  ].join("\n");
}
