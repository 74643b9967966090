/** The other end of builder.ts: it answers each job with the slow half of its build. */
import { assemble, type Job } from "../../harness/program/job.ts";

addEventListener("message", ({ data }: MessageEvent<Job>) => postMessage(assemble(data)));
