import { baseName } from "../../cores/files.ts";
import type { TimedInput } from "../../harness/inputs.ts";
import type { Job } from "../../harness/job.ts";
import { linkTo } from "../shell/route.ts";

export interface Visit {
  job: Job;
  cycle: number;
  inputs: readonly TimedInput[];
}

/** The last job that another view handed over, by the id that its link gives it. */
export const visits = new Map<string, Visit>();

/** Opens the Debug view on any job, at a cycle of its run with these inputs. */
export function openInDebug(job: Job, cycle: number, inputs: readonly TimedInput[] = []): void {
  const id = baseName(job.path);
  visits.clear();
  visits.set(id, { job, cycle, inputs: [...inputs] });
  location.hash = linkTo("debug", { job: id });
}
