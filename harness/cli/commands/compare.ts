import { listOf } from "../../../cores/support/suggest.ts";
import { type Comparison, comparisonOf, isComparison, loadComparison, withSettings } from "../../compare/comparison.ts";
import { CAVEATS, reportsToCsv } from "../../compare/figures.ts";
import { measure, type Report } from "../../compare/measure.ts";
import { UsageError } from "../../errors.ts";
import type { Spec } from "../../spec/spec.ts";
import { DiskHost } from "../io/disk-host.ts";
import { shippedSpecs } from "../io/package.ts";
import { writeReport } from "../io/report-file.ts";
import { EXIT, print, printJson } from "../io/terminal.ts";
import { type CommonFlags, locate, openTarget } from "../target.ts";
import { describeReports } from "./compare-table.ts";

interface CompareFlags extends CommonFlags {
  json?: boolean;
  csv?: string;
  line?: string;
}

/** The parts of a report that only a view needs. */
const BULK = ["inputs", "texts", "listing"];

export async function compare(names: readonly string[], flags: CompareFlags): Promise<number> {
  const reports: Report[] = [];
  const line = flags.line === undefined ? {} : { line: { text: flags.line } };
  for (const comparison of await gather(names, flags)) reports.push(await measure({ ...comparison, ...line }));
  const passed = reports.every((report) => report.passed);
  if (flags.csv !== undefined) writeReport(flags.csv, reportsToCsv(reports));
  const withoutBulk = (key: string, value: unknown): unknown => (BULK.includes(key) ? undefined : value);
  if (flags.json) printJson({ passed, comparisons: reports, caveats: CAVEATS }, withoutBulk);
  else print(describeReports(reports, names.length > 0));
  return passed ? EXIT.fine : EXIT.failed;
}

/** Each comparison that is named, and one more of all the specs and programs. */
async function gather(names: readonly string[], flags: CompareFlags): Promise<Comparison[]> {
  const host = new DiskHost([flags.csv]);
  const shipped = shippedSpecs("comparisons");
  const comparisons: Comparison[] = [];
  const specs: Spec[] = [];
  const seed = flags.seed === undefined ? {} : { seed: flags.seed };
  const advice = `the shipped comparisons are ${listOf([...shipped.keys()], "and")}`;
  for (const name of names.length > 0 ? names : shipped.values()) {
    const path = locate(name, host, new Map([...shipped, ...host.shipped]), advice);
    if (isComparison(path, host)) comparisons.push(withSettings(loadComparison(path, host), seed));
    else specs.push(await openTarget(path, flags, host));
  }
  host.checkOutputs();
  if (specs.length > 0) return [...comparisons, comparisonOf(specs)];
  if (flags.machine !== undefined || flags.set !== undefined)
    throw new UsageError("--machine and --set are for specs and programs; a comparison gives each contender its own");
  return comparisons;
}
