/** Makes a `Quest` of a spec and what the user asked for, and refuses what cannot be searched for. */

import type { Files } from "../../cores/support/files.ts";
import { UsageError } from "../errors.ts";
import { isSpecPath } from "../program/file-set.ts";
import { build, type Job } from "../program/job.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { type Expectations, expectations, flatten } from "../spec/expectations.ts";
import type { Spec } from "../spec/spec.ts";
import { settleInSpec } from "../spec/spelling.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import type { Quest } from "./quest.ts";
import { actionsOf } from "./setup.ts";

export interface Wishes {
  /** Expectations, as YAML. */
  reach?: string;
  maximize?: string;
  model?: Job;
}

/** These are about the whole run, or about files, and a snapshot holds neither. */
const UNSEARCHABLE = ["ran", "stackDepth", "pipeline", "cache", "picture"] as const;

function unsearchableIn(outer: Expectations): string | undefined {
  return UNSEARCHABLE.find((name) => flatten(outer).some((each) => name in each));
}

/** The notes say what is left out. */
export function prepareQuest(spec: Spec, wishes: Wishes = {}): { quest: Quest; notes: string[] } {
  const { path, title, job, provided, controls, legend, always = [], checks } = spec;
  const file = wishes.reach === undefined ? undefined : new YamlFile("--reach", wishes.reach, settleInSpec);
  const reach = file?.check(expectations, file.data);
  if (reach && unsearchableIn(reach)) throw new UsageError(`--reach cannot look for \`${unsearchableIn(reach)}\``);
  const all = always.map((rule) => rule.expectations);
  const setup = actionsOf(spec);
  const quest = {
    spec: { path, title, job, provided, controls, legend },
    setup: typeof setup === "string" ? [] : setup,
    rules: all.filter((rule) => !unsearchableIn(rule)),
    checks: checks === "all" ? undefined : checks,
    reach,
    maximize: wishes.maximize,
    model: wishes.model,
  };
  const skipped = all.flatMap((rule) => unsearchableIn(rule) ?? []);
  const notes = skipped.map((name) => `an \`always\` rule is left out, because a search cannot check \`${name}\``);
  if (typeof setup === "string") notes.push(`the spec's setup is left out, because ${setup}`);
  return { quest, notes };
}

/**
 * The spec's own program. Throws a `UsageError` if that is no model answer: a students' copy holds only a skeleton in
 * its place, which its own scenarios fail.
 */
export async function modelAnswerOf(own: Spec, files: Files): Promise<Job> {
  if (!build(own.job).ok) throw new UsageError("the spec's own program does not build");
  const runner = new ScenarioRunner(own, { files });
  for (const scenario of isSpecPath(own.job.path) ? own.scenarios : []) {
    if (!(await runner.test(scenario)).passed) throw new UsageError("the spec's own program fails its scenarios");
  }
  return own.job;
}
