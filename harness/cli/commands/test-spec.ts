import { UsageError } from "../../errors.ts";
import { ifPossible } from "../../if-possible.ts";
import { decodePng } from "../../output/picture.ts";
import { buildOrThrow } from "../../program/job.ts";
import { Coverage } from "../../scenario/coverage.ts";
import type { SpecResult } from "../../scenario/results.ts";
import { ScenarioRunner, selectScenarios } from "../../scenario/runner.ts";
import { readFile, writeAtomically } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { type Stamp, stampOf } from "../io/watch.ts";
import { type CommonFlags, openTarget } from "../target.ts";

export interface TestFlags extends CommonFlags {
  tag?: string[];
  grep?: string;
  update?: boolean;
  coverage?: boolean;
  junit?: string;
  json?: boolean;
  watch?: boolean;
  jobs?: number;
}

export interface TestedSpec {
  result: SpecResult;
  /** The files that it rests on. */
  read: Stamp[];
  /** Golden pictures that `--update` changed. */
  updated: string[];
  /** The real time that each scenario took. */
  seconds: number[];
}

export async function testSpec({ path, flags }: { path: string; flags: TestFlags }): Promise<TestedSpec> {
  const host = new DiskHost([flags.junit]);
  const result: SpecResult = { path, title: path, scenarios: [] };
  const updated: string[] = [];
  const seconds: number[] = [];
  const made = new Set<string>();
  const writePicture = (picture: string, png: Uint8Array): void => {
    // The first step that names a picture makes it, and any others are held to that.
    if (made.has(picture)) return;
    made.add(picture);
    host.asked.set(picture, png);
    if (!samePicture(readFile(picture), png)) {
      writeAtomically(picture, png);
      updated.push(picture);
    }
    host.stamps.set(picture, stampOf(picture));
  };
  try {
    const spec = await openTarget(path, flags, host);
    Object.assign(result, { title: spec.title, program: spec.job.path });
    const coverage = flags.coverage ? new Coverage() : undefined;
    const runner = new ScenarioRunner(spec, {
      files: host,
      coverage,
      writePicture: flags.update ? writePicture : undefined,
    });
    if (spec.scenarios.length === 0) buildOrThrow(spec.job);
    // The other scenarios rest on the labels and details of the spec's own program.
    const onlyRules = flags.original && spec.scenarios.some(({ tags }) => tags.includes("rules"));
    const tags = flags.tag ?? (onlyRules ? ["rules"] : undefined);
    for (const scenario of selectScenarios(spec, { tags, name: flags.grep })) {
      const start = performance.now();
      result.scenarios.push(await runner.test(scenario));
      seconds.push((performance.now() - start) / 1000);
    }
    result.coverage = coverage?.report();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    result.error = error.message;
  }
  return { result, read: [...host.stamps.values()], updated, seconds };
}

function samePicture(old: Uint8Array | undefined, png: Uint8Array): boolean {
  const [before, after] = [old && ifPossible(() => decodePng(old)), decodePng(png)];
  return before?.width === after.width && Buffer.from(before.pixels).equals(Buffer.from(after.pixels));
}
