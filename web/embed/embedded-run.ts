import { UsageError } from "../../harness/errors.ts";
import { unpackRun } from "../../harness/formats/link.ts";
import { type Past, POWER_ON } from "../../harness/formats/replay.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { type Entry, entryOfRun, openShipped } from "../programs/entry.ts";

export interface EmbeddedRun {
  entry: Entry;
  spec: Spec;
  past: Past;
}

/** What an embed's address names: a link's run, or a shipped game. Rejects with a `UsageError`. */
export async function embeddedRun(params: URLSearchParams): Promise<EmbeddedRun> {
  const [packed, name] = [params.get("run"), params.get("entry") ?? ""];
  const run = packed === null ? undefined : unpackRun(packed);
  const entry = run ? await loadInBackground(() => entryOfRun(run)) : openShipped(name);
  if (!entry?.spec) throw new UsageError(entry?.error ?? `There is no game "${name}".`);
  return { entry, spec: entry.spec, past: run?.past ?? POWER_ON };
}
