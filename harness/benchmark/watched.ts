/** What it costs to watch a run of the MIPS and RISC-V kernels. */
import { readFileSync } from "node:fs";
import { watchWithChecks } from "../checks/checker.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { Coverage } from "../scenario/coverage.ts";
import type { Library } from "./host.ts";
import { type Kernel, MIPS_KERNELS, RISCV_KERNELS } from "./kernel-results.ts";
import { bestRates, nameOf } from "./kernels.ts";
import { figure, type Row } from "./row.ts";
import { check, timeOf } from "./timing.ts";

/** Runs a machine to its end. */
type Way = (emulator: Emulator, library: Library) => void;

const ALL = { cycles: 1e9 };
const ROUNDS = 9;

const plainly: Way = (emulator) => emulator.run(ALL);

const WAYS: readonly [name: string, share: number, Way][] = [
  ["all checks", 0.1, withChecks],
  ["coverage", 0.1, withCoverage],
  ["the explorer's feedback", 0.1, withFeedback],
  ["a breakpoint", 0.5, withBreakpoint],
  ["a watchpoint", 0.5, withWatchpoint],
];

export async function watched(library: Library): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [title, kernels] of Object.entries({ MIPS: MIPS_KERNELS, "RISC-V": RISCV_KERNELS })) {
    const ways = [plainly, ...WAYS.map(([, , way]) => way)];
    const byKernel: number[][] = [];
    for (const kernel of kernels) {
      const runs = ways.map((way) => () => rateOf(library, kernel, way));
      byKernel.push(await bestRates(runs, 1, ROUNDS));
    }
    for (const [index, [name, target]] of WAYS.entries()) {
      const shares = byKernel.map(([plain, ...others]) => others[index] / plain);
      const rates = byKernel.map(([, ...others]) => others[index]);
      rows.push({
        name: `${title} with ${name}`,
        result: `${figure(Math.min(...rates))} to ${figure(Math.max(...rates))} million instructions/s`,
        detail: shares.map((share, each) => `${nameOf(kernels[each])} ${figure(share)}`).join(", "),
        target: `${target} × the plain rate`,
        met: shares.every((share) => share >= target),
      });
    }
  }
  return rows;
}

async function rateOf(library: Library, { machine, path, cycles, printed }: Kernel, way: Way): Promise<number> {
  const emulator = await library.launch({ machine, source: `${readFileSync(path, "utf8")}\nunreached: nop\n` });
  const ms = timeOf(() => way(emulator, library));
  check(`the cycle count of ${path}`, emulator.cycles, cycles);
  check(`what ${path} prints`, emulator.console, printed);
  return cycles / ms / 1000;
}

function withChecks(emulator: Emulator): void {
  const checker = watchWithChecks(emulator);
  emulator.run(ALL);
  check("the number of findings", checker?.findings.length, 0);
}

function withCoverage(emulator: Emulator): void {
  const coverage = new Coverage();
  const add = coverage.watch(emulator);
  emulator.run(ALL);
  add();
  check("the number of lines that did not run", coverage.report()[0].missed.length, 1);
}

/** As the explorer does, it notes every count and every store in a table. */
function withFeedback(emulator: Emulator): void {
  const table = new Int32Array(1 << 16);
  const note = (address: number, amount: number): void => {
    table[address & 0xffff] = amount;
  };
  emulator.observe({ ran: note, wrote: note });
  emulator.run(ALL);
  emulator.flushCounts();
}

function withBreakpoint(emulator: Emulator, { Debugger }: Library): void {
  const debug = new Debugger(emulator);
  debug.addBreakpoint({ address: "unreached" });
  debug.continue(ALL);
}

/** The word after the data and the one at the top of the stack lie in pages that the kernels write. */
function withWatchpoint(emulator: Emulator, { Debugger }: Library): void {
  const debug = new Debugger(emulator);
  const data = emulator.program.sourceMap.findLast(({ kind }) => kind === "data");
  debug.addBreakpoint({ write: data ? data.address + data.size : emulator.register("sp") });
  debug.continue(ALL);
}
