import { baseName } from "../../cores/support/files.ts";
import { type Draft, textIn } from "../edits/draft.ts";
import type { Overrides } from "../program/job.ts";
import { type Job, mapOptionPaths, optionPaths } from "../program/job.ts";
import { isSpecPath } from "../program/target.ts";

/** What was played. */
interface Played {
  /** Of a spec or a bare program. */
  path: string;
  title: string;
  overrides: Overrides;
  /** The spec's name, if it is a shipped one. */
  shipped?: string;
  /** The user's edited copy of the program. */
  draft?: Draft;
}

export interface RecordedOrigin {
  /** The keys by which a recorded spec finds its program. */
  head: object;
  /** The files that it must be saved beside. */
  beside: string[];
}

export function recordedOrigin({ machine }: Job, { path, title, overrides, shipped, draft }: Played): RecordedOrigin {
  const spec = isSpecPath(path) ? path : undefined;
  // Edits exist only in the page, so the spec carries them.
  const source = draft && textIn(draft.files.get(draft.main));
  const program = source === undefined ? (overrides.program ?? (spec ? undefined : path)) : undefined;
  const nearby = (name: string): string => (/^(\/|\.\.\/|[a-z]:)/i.test(name) ? baseName(name) : name);
  const options = mapOptionPaths(machine, draft?.options ?? overrides.options ?? {}, nearby);
  const includes = [...(draft?.files.keys() ?? [])].filter((name) => name !== draft?.main).map(nearby);
  const named = [shipped ? undefined : spec, program].flatMap((each) => (each === undefined ? [] : [baseName(each)]));
  return {
    head: {
      title: `${title}, recorded`,
      extends: spec && (shipped ?? baseName(spec)),
      machine: spec ? overrides.machine : machine,
      program: program && baseName(program),
      options: Object.keys(options).length > 0 ? options : undefined,
      seed: overrides.seed,
      source,
    },
    beside: [...new Set([...named, ...includes, ...optionPaths(machine, options)])],
  };
}
