import { freeName } from "../../harness/edits/draft.ts";
import type { TimedInput } from "../../harness/emulator/inputs.ts";
import { checksum } from "../../harness/formats/link.ts";
import { beforeInputs, POWER_ON } from "../../harness/formats/replay.ts";
import { type SavedRun, writeRun } from "../../harness/formats/saved-run.ts";
import { type Job, mainName } from "../../harness/program/job.ts";
import { linkTo } from "../shell/route.ts";
import { addOpened, flushEdits, keptPrograms } from "./bench.ts";
import { type Entry, entryOfRun } from "./entry.ts";

/** Opens the Debug view on any job, at a cycle of its run with these inputs. It joins the bench if it is edited. */
export function openInDebug(job: Job, cycle: number, inputs: readonly TimedInput[] = []): void {
  const { id } = openRun({ ...job, title: mainName(job), controls: {}, past: beforeInputs(inputs) }, "handed");
  location.hash = linkTo("debug", { entry: id, cycle: String(Math.ceil(cycle)) });
}

/** Runs of one program share a place, unless the user has made that one their own. Throws a `UsageError`. */
export function openRun(run: SavedRun, source: "shared" | "handed"): Entry {
  flushEdits();
  const edited = keptPrograms().filter(({ draft }) => draft);
  const program = checksum(writeRun({ ...run, past: POWER_ON }));
  const id = freeName(`${source}-${program}`, (each) => edited.some((kept) => kept.id === each));
  const entry = entryOfRun(run, id, source);
  addOpened(entry, source === "shared");
  return entry;
}
