import { UsageError } from "../../harness/errors.ts";
import { unpackRun } from "../../harness/formats/link.ts";
import { type Past, POWER_ON } from "../../harness/formats/replay.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { type Entry, entryOfRun, openShipped } from "../programs/entry.ts";

export type EmbeddedRun = { title: string; entry: Entry; spec: Spec; past: Past } | { title: string; error: string };

/** What an embed's address names: a link's run, or a shipped game. */
export function embeddedRun(params: URLSearchParams): EmbeddedRun {
  const [packed, name] = [params.get("run"), params.get("entry") ?? ""];
  try {
    const run = packed === null ? undefined : unpackRun(packed);
    const entry = run ? entryOfRun(run) : openShipped(name);
    if (!entry?.spec) throw new UsageError(entry?.error ?? `There is no game "${name}".`);
    return { title: entry.title, entry, spec: entry.spec, past: run?.past ?? POWER_ON };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { title: "Retrobench", error: error.message };
  }
}
