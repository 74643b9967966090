import { onTestFinished, vi } from "vitest";
import { setBuilder, singleFileJob } from "../../../harness/program/job.ts";
import { IN_BACKGROUND } from "../../programs/background-load.ts";
import { assemblyOf } from "../assembly.ts";
import { assemblies, buildInBackground } from "../builder.ts";

/** Stands in for the builder's worker during one test. Each question goes to `onAsked`, which says how it ends. */
export function fakeWorker(onAsked) {
  const stopped = vi.fn();
  let hear = onAsked;
  setBuilder(IN_BACKGROUND);
  vi.stubGlobal(
    "Worker",
    class {
      terminate = stopped;
      postMessage(job) {
        const answer = structuredClone(assemblyOf(structuredClone(job)));
        hear({ job, answer: () => this.onmessage({ data: { answer } }), fail: () => this.onerror(new Event("error")) });
      }
    },
  );
  // The builder keeps its worker until that fails.
  onTestFinished(async () => {
    hear = ({ fail }) => fail();
    await buildInBackground(singleFileJob("dcpu16", "a.dasm", ""));
    assemblies.clear();
    setBuilder();
    vi.unstubAllGlobals();
  });
  return stopped;
}
