import { baseName } from "../../cores/support/files.ts";
import { textIn } from "../edits/draft.ts";
import { isSpecPath } from "../program/file-set.ts";
import { type Job, mainContent, mainName, mapOptionPaths, type Overrides, optionPaths } from "../program/job.ts";

/** What was played. */
interface Played {
  /** Of a spec or a bare program. */
  path: string;
  title: string;
  overrides: Overrides;
  /** The spec's name, if it is a shipped one. */
  shipped?: string;
  /** The `stdin` and `controls` of a run that was shared, which has no spec to hold them. */
  run?: object;
  /** The job is the user's edited copy of the program. */
  edited?: boolean;
}

export interface RecordedOrigin {
  /** The keys by which a recorded spec finds its program. */
  head: object;
  /** The files that it must be saved beside. */
  beside: string[];
}

export function recordedOrigin(job: Job, { path, title, overrides, shipped, run, edited }: Played): RecordedOrigin {
  const { machine } = job;
  const spec = isSpecPath(path) ? path : undefined;
  // Edits exist only in the page, so the spec carries them.
  const source = edited ? textIn(mainContent(job)) : undefined;
  const program = source === undefined ? (overrides.program ?? (spec ? undefined : path)) : undefined;
  const nearby = (name: string): string => (/^(\/|\.\.\/|[a-z]:)/i.test(name) ? baseName(name) : name);
  const options = mapOptionPaths(machine, edited ? job.options : (overrides.options ?? {}), nearby);
  const includes = [...(edited ? job.files.keys() : [])].filter((name) => name !== mainName(job)).map(nearby);
  const named = [shipped ? undefined : spec, program].flatMap((each) => (each === undefined ? [] : [baseName(each)]));
  return {
    head: {
      title: `${title}, recorded`,
      extends: spec && (shipped ?? baseName(spec)),
      machine: spec ? overrides.machine : machine,
      program: program && baseName(program),
      options: Object.keys(options).length > 0 ? options : undefined,
      seed: overrides.seed,
      ...run,
      source,
    },
    beside: [...new Set([...named, ...includes, ...optionPaths(machine, options)])],
  };
}
