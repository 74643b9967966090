import { escapeMarkup } from "../output/markup.ts";
import { explainFailure } from "./explain.ts";
import { forStudent } from "./for-student.ts";
import { type SpecResult, tally } from "./results.ts";

/** `seconds` has the real time of each scenario of each spec. A hidden scenario shows only whether it passed. */
export function toJunit(specs: readonly SpecResult[], seconds: readonly (readonly number[])[]): string {
  const suites = specs.map((spec, index) => suite(spec, seconds[index]));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts(specs)}>\n${suites.join("")}</testsuites>\n`;
}

function suite(spec: SpecResult, seconds: readonly number[]): string {
  const { error, program } = spec;
  const title = escapeMarkup(spec.title);
  const testCase = (name: string, took: number, inside?: string): string => {
    const head = `    <testcase time="${took.toFixed(3)}" classname="${title}" name="${escapeMarkup(name)}"`;
    return inside ? `${head}>\n      ${inside}\n    </testcase>\n` : `${head}/>\n`;
  };
  const cases = spec.scenarios.map((result, at) => {
    const { name, failure } = forStudent(result, []);
    return testCase(
      name,
      seconds[at],
      failure && problem("failure", failure.message, explainFailure(failure, program)),
    );
  });
  if (error !== undefined) cases.unshift(testCase("loads", 0, problem("error", error.split("\n")[0], error)));
  const time = seconds.reduce((sum, each) => sum + each, 0).toFixed(3);
  const head = `<testsuite name="${title}" file="${escapeMarkup(spec.path)}" ${counts([spec])} time="${time}">`;
  return `  ${head}\n${cases.join("")}  </testsuite>\n`;
}

function problem(tag: "failure" | "error", message: string, text: string): string {
  return `<${tag} message="${escapeMarkup(message)}">${escapeMarkup(text)}</${tag}>`;
}

function counts(specs: readonly SpecResult[]): string {
  const { passed, failed, errors } = tally(specs);
  return `tests="${passed + failed + errors}" failures="${failed}" errors="${errors}"`;
}
