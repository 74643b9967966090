import { baseName } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { DiskHost } from "../cli/io/disk-host.ts";
import { buildOrThrow, mainContent } from "../program/job.ts";
import { loadSpec } from "../spec/spec.ts";
import type { Game } from "./autoplay.ts";

/** The first shipped spec with controls for each machine, leaving out compiled games. */
export function shippedGames(): Game[] {
  const host = new DiskHost();
  const games = new Map<string, Game>();
  for (const name of [...host.shipped.keys()].sort()) {
    const { job, controls } = loadSpec(host.shipped.get(name) as string, host);
    const keys = Object.entries(controls).flatMap(([control, { key }]) => (control === "pause" ? [] : [key]));
    if (keys.length === 0 || games.has(job.machine)) continue;
    if (buildOrThrow(job).debugInfo) continue;
    const { machine, options, seed } = job;
    const source = decodeText(mainContent(job)).text;
    const request = { machine, name: baseName(job.path), source, files: buildOrThrow(job).sources, options, seed };
    games.set(machine, { name, request, keys });
  }
  return [...games.values()];
}
