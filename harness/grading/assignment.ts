/** A spec as plain data. It is read once, and every thread loads it from that one reading. */

import { getOrAdd } from "../../cores/support/collections.ts";
import type { Content, Files } from "../../cores/support/files.ts";
import { UsageError } from "../errors.ts";
import type { Overrides } from "../program/job.ts";
import { goldenPictures } from "../spec/scenarios.ts";
import { loadSpec, type Spec, type SpecHost } from "../spec/spec.ts";

/** With every answer that the host gave while the spec was loaded. */
export interface Assignment {
  path: string;
  overrides: Overrides;
  shipped: ReadonlyMap<string, string>;
  chosen?: readonly string[];
  contents: Map<string, Content | undefined>;
  realPaths: Map<string, string | undefined>;
  lists: Map<string, ReadonlyMap<string, number>>;
}

/** Throws a `UsageError` if the spec cannot be graded with. */
export function readAssignment(
  path: string,
  host: SpecHost,
  overrides: Overrides = {},
): { assignment: Assignment; spec: Spec } {
  const { shipped, chosen } = host;
  const assignment = { path, overrides, shipped, chosen, contents: new Map(), realPaths: new Map(), lists: new Map() };
  const recording = hostOf(assignment, host);
  const spec = loadSpec(path, recording, overrides);
  if (spec.scenarios.length === 0) throw new UsageError(`${path} has no scenarios to grade with`);
  for (const { picture } of goldenPictures(spec.scenarios)) {
    // Every student would fail that scenario.
    if (recording.read(picture) === undefined)
      throw new UsageError(`${path} needs the golden picture ${picture}, which is not there`);
  }
  return { assignment, spec };
}

/** Loads the spec from the recorded answers alone. `files` has its golden pictures. */
export function openAssignment(assignment: Assignment): { spec: Spec; files: Files } {
  const host = hostOf(assignment);
  return { spec: loadSpec(assignment.path, host, assignment.overrides), files: host };
}

/** It gives the recorded answers. A new question goes to `source`, if there is one, and its answer is recorded. */
function hostOf({ shipped, chosen, contents, realPaths, lists }: Assignment, source?: SpecHost): SpecHost {
  return {
    shipped,
    chosen,
    read: (path) => getOrAdd(contents, path, () => source?.read(path)),
    realPath: (path) => getOrAdd(realPaths, path, () => source?.realPath(path)),
    list: (folder) => getOrAdd(lists, folder, () => source?.list(folder) ?? new Map()),
  };
}
