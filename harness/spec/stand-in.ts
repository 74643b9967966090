import { attempt } from "../errors.ts";
import type { StandIn } from "../program/file-set.ts";
import type { Job } from "../program/job.ts";
import type { Scenario } from "./spec.ts";

/** For a program that takes the place of a spec's own. That one is loaded only if it is needed, and need not exist. */
export function standInFor(scenarios: readonly Scenario[], loadModel: () => Job): StandIn {
  let loaded: { value?: Job } | undefined;
  return {
    model() {
      loaded ??= attempt(loadModel);
      return loaded.value;
    },
    called: () => scenarios.flatMap(wordsIn),
  };
}

function wordsIn({ steps, always = [] }: Scenario): string[] {
  const written = [...steps.map(({ action }) => action), ...always.map(({ expectations }) => expectations)];
  // A step inside a `repeat` refers to its whole file.
  const text = JSON.stringify(written, (key, value) =>
    key === "file" || key === "callers" ? undefined : typeof value === "bigint" ? 0 : value,
  );
  return text.match(/[A-Za-z_][\w.$]*/g) ?? [];
}
