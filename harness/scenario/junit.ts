import { escapeMarkup } from "../output/markup.ts";
import { explainFailure } from "./explain.ts";
import type { SpecResult } from "./results.ts";

export function toJunit(specs: readonly SpecResult[]): string {
  const counts = (group: readonly SpecResult[]): string => {
    const scenarios = group.flatMap((spec) => spec.scenarios);
    const errors = group.filter(({ error }) => error !== undefined).length;
    return `tests="${scenarios.length + errors}" failures="${scenarios.filter(({ passed }) => !passed).length}" errors="${errors}"`;
  };
  const suite = (spec: SpecResult): string[] => {
    const testCase = (name: string, problem?: { tag: string; message: string; text: string }): string => {
      const head = `    <testcase classname="${escapeMarkup(spec.title)}" name="${escapeMarkup(name)}"`;
      if (!problem) return `${head}/>`;
      const { tag, message, text } = problem;
      return `${head}>\n      <${tag} message="${escapeMarkup(message)}">${escapeMarkup(text)}</${tag}>\n    </testcase>`;
    };
    return [
      `  <testsuite name="${escapeMarkup(spec.title)}" file="${escapeMarkup(spec.path)}" ${counts([spec])}>`,
      ...(spec.error === undefined
        ? []
        : [testCase("loads", { tag: "error", message: spec.error.split("\n")[0], text: spec.error })]),
      ...spec.scenarios.map(({ name, failure }) =>
        testCase(
          name,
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
