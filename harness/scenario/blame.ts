import { groupBy } from "../../cores/support/collections.ts";
import { listOf } from "../../cores/support/suggest.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { showPlace } from "../program/file-line.ts";
import { type GuestLine, lineRanges } from "./results.ts";

const SAMPLED_INSTRUCTIONS = 20_000;
const SAMPLED_SECONDS = 2;
const SHOWN_CALLS = 4;
const SHOWN_LINES = 12;

export function guestLine(emulator: Emulator, address: number, role: string): GuestLine[] {
  const line = emulator.source.lineAt(address);
  return line ? [{ ...line, role }] : [];
}

/** Where the program is, or where it faulted, and the calls that led there. */
export function whereabouts(emulator: Emulator): GuestLine[] {
  const { fault, machine, source } = emulator;
  const here =
    fault?.line !== undefined && fault.file !== undefined
      ? [{ ...source.line(fault.file, fault.line), role: "faulted at" }]
      : machine.cpu && !fault
        ? guestLine(emulator, machine.cpu.pc, machine.status === "input" ? "waiting for input at" : "stopped at")
        : [];
  const frames = machine.cpu?.calls.frames() ?? [];
  // A `call` step's own frame, and those beneath it, are no part of what went wrong.
  const step = frames.findIndex(({ returnTo }) => returnTo === machine.cpu?.architecture.convention.returnAddress);
  const callers = frames
    .slice(0, step < 0 ? SHOWN_CALLS : Math.min(step, SHOWN_CALLS))
    .flatMap(({ site }) => guestLine(emulator, site, "called from"));
  return [...here, ...callers];
}

/** Runs on a little to see which lines the program keeps coming back to, and then puts the machine back. */
export function findLoop(emulator: Emulator): { summary: string; lines: GuestLine[] } | undefined {
  const { machine, source } = emulator;
  if (!machine.cpu || machine.status !== "running") return undefined;
  const visits = new Map<number, number>();
  let left = SAMPLED_INSTRUCTIONS;
  emulator.speculate(SAMPLED_SECONDS * machine.description.clockHz, {
    stopsAt: () => --left < 0,
    execute: (address) => visits.set(address, (visits.get(address) ?? 0) + 1),
  });

  const repeated = [...visits]
    .filter(([, count]) => count > 2)
    .map(([address]) => address)
    .sort((a, b) => a - b);
  if (repeated.length === 0) return undefined;
  const all = repeated.flatMap((address) => guestLine(emulator, address, "loops in"));
  const lines = [...new Map(all.map((each) => [showPlace(each), each])).values()];
  if (lines.length === 0)
    return {
      summary: `it loops between ${source.describe(repeated[0])} and ${source.describe(repeated[repeated.length - 1])}`,
      lines,
    };
  const places = [...groupBy(lines, ({ file }) => [file])].map(([file, inFile]) => {
    const numbers = inFile.map(({ line }) => line);
    // Labels, comments and branches not taken leave small gaps in what is one loop to a reader.
    return `${numbers.length > 1 ? "lines" : "line"} ${lineRanges(numbers, (line, next) => next - line <= 8)} of ${file}`;
  });
  return { summary: `it loops in ${listOf(places, "and")}`, lines: lines.length <= SHOWN_LINES ? lines : [] };
}
