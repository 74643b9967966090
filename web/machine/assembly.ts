import type { Content } from "../../cores/support/files.ts";
import { folderOf } from "../../harness/program/folder.ts";
import { assembleOnThisThread, type Job } from "../../harness/program/job.ts";

/** The slow half of a build, as the builder's worker gives it. */
export interface Assembly {
  /** What `assemble` gave. */
  assembled: unknown;
  /** The files that the source asked for, in order, whether the job had them or not. */
  asked: readonly string[];
}

export function assemblyOf(job: Job): Assembly {
  const folder = folderOf(job.files);
  const asked = new Set<string>();
  const read = (name: string): Content | undefined => {
    asked.add(name);
    return folder.read(name);
  };
  return { assembled: assembleOnThisThread(job, { read }), asked: [...asked] };
}
