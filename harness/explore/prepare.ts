/** Makes a `Quest` of a spec and what the user asked for, and refuses what cannot be searched for. */
import { UsageError } from "../errors.ts";
import type { Job } from "../program/job.ts";
import { type Expectations, expectations, flatten } from "../spec/expectations.ts";
import type { Spec } from "../spec/spec.ts";
import { settleInSpec } from "../spec/spelling.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import type { Quest } from "./quest.ts";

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
  const quest = {
    spec: { path, title, job, provided, controls, legend },
    rules: all.filter((rule) => !unsearchableIn(rule)),
    checks: checks === "all" ? undefined : checks,
    reach,
    maximize: wishes.maximize,
    model: wishes.model,
  };
  const skipped = all.flatMap((rule) => unsearchableIn(rule) ?? []);
  return {
    quest,
    notes: skipped.map((name) => `an \`always\` rule is left out, because a search cannot check \`${name}\``),
  };
}
