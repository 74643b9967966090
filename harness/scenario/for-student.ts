import type { ScenarioHeading } from "../spec/spec.ts";
import { type Failure, headingOf, plainFailure, type ScenarioResult } from "./results.ts";

/** A scenario's name and the like, as a student may see them. */
export function headingForStudent(heading: ScenarioHeading): ScenarioHeading {
  return heading.hidden ? { ...headingOf(heading), name: heading.hidden.alias, tags: [] } : headingOf(heading);
}

/**
 * A result as a student may see it. Of a hidden scenario that is only its task, its points and whether it passed.
 * No line is shown of the `teachersFiles`, which are named as in the job.
 */
export function forStudent(result: ScenarioResult, teachersFiles: Iterable<string>): ScenarioResult {
  const { passed, failure } = result;
  if (!result.hidden) return { ...result, failure: failure && withoutLinesOf(new Set(teachersFiles), failure) };
  // Even the time that it took could carry a hidden input out.
  return {
    ...headingForStudent(result),
    passed,
    ms: 0,
    failure: failure && plainFailure("this scenario failed; its details are hidden"),
  };
}

function withoutLinesOf(files: ReadonlySet<string>, failure: Failure): Failure {
  return { ...failure, guest: failure.guest.filter(({ file }) => !files.has(file)) };
}
