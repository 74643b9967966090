import { baseName } from "../../cores/support/files.ts";
import type { TimedInput } from "../../harness/emulator/inputs.ts";
import { folderOf } from "../../harness/program/folder.ts";
import type { Job } from "../../harness/program/job.ts";
import type { Entry } from "../programs/entry.ts";
import { SHIPPED_SPECS } from "../programs/shipped.ts";
import { linkTo } from "../shell/route.ts";

export interface Visit {
  entry: Entry;
  inputs: readonly TimedInput[];
}

/** The jobs that other views have handed over, by entry id. They join the bench only if the user edits them. */
export const visits = new Map<string, Visit>();

/** Opens the Debug view on any job, at a cycle of its run with these inputs. */
export function openInDebug(job: Job, cycle: number, inputs: readonly TimedInput[] = []): void {
  const { path, machine } = job;
  // Edits are kept by id, so two jobs that differ must not share one.
  const id = `${machine}:${path}:${digest(JSON.stringify([job.options, job.seed, job.stdin, [...job.files]]))}`;
  const title = baseName(path);
  const spec = { path, title, job, provided: new Map(), controls: {}, legend: {}, scenarios: [] };
  const host = { shipped: SHIPPED_SPECS, ...folderOf(new Map()) };
  visits.set(id, { entry: { id, title, path, spec, host, overrides: {}, files: new Map() }, inputs: [...inputs] });
  location.hash = linkTo("debug", { entry: id, cycle: String(Math.ceil(cycle)) });
}

function digest(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash.toString(36);
}
