/** The other end of builder.ts. */
import type { Job } from "../../harness/program/job.ts";
import { assemblyOf } from "./assembly.ts";
import { answerWith } from "./threads.ts";

answerWith(async (job: Job) => assemblyOf(job));
