/** C programs, as GCC builds them, beside qemu-user. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { lacksTools, TOOLCHAINS } from "../../cores/elf/testing/toolchains.ts";
import { inFreshProcess, inTemporaryFolder } from "./host.ts";
import { bestRates, comparedWithQemu } from "./kernels.ts";
import { type Row, skipped } from "./row.ts";
import { check, timeOf } from "./timing.ts";

export interface Timed {
  ms: number;
  printed: string;
  instructions: number;
}

const PROGRAMS = "harness/benchmark/compiled";
/** A program that uses the macro `LENGTH` is also run ten times as long, where warming up counts for little. */
const SHORT = { length: 1, rounds: 2, note: "" };
const LONG = { length: 10, rounds: 1, note: ", 10 times as long" };

export async function compiled(cpu: "MIPS" | "RISC-V"): Promise<Row[]> {
  if (lacksTools()) return [skipped(`C on ${cpu}`, "the cross compilers or qemu-user are not installed")];
  const { machine, qemu, link } = TOOLCHAINS[`${cpu}, GCC`];
  const [compiler, ...flags] = link;
  const sources = readdirSync(PROGRAMS).map((name) => join(PROGRAMS, name));
  const runs = [
    ...sources.map((source) => ({ source, ...SHORT })),
    ...sources
      .filter((source) => readFileSync(source, "utf8").includes("LENGTH"))
      .map((source) => ({ source, ...LONG })),
  ];
  return inTemporaryFolder(async (folder) => {
    const rows: Row[] = [];
    for (const { source, length, rounds, note } of runs) {
      const { name } = parse(source);
      const program = join(folder, name);
      execFileSync(compiler, [...flags, "-O2", `-DLENGTH=${length}`, source, "-o", program, "-lm"]);
      let timed: Timed;
      const ours = async (): Promise<number> => {
        timed = await inFreshProcess<Timed>("run-once", [machine, program]);
        return timed.instructions / timed.ms / 1000;
      };
      const peer = (): number => {
        const startUp = timeOf(() => execFileSync(qemu, ["--version"]));
        const whole = timeOf(() => check(`what ${name} prints`, timed.printed, `${execFileSync(qemu, [program])}`));
        return timed.instructions / (whole - startUp) / 1000;
      };
      const [rate, peerRate] = await bestRates([ours, peer], 0, rounds);
      rows.push(comparedWithQemu(`C on ${cpu}, ${name}${note}`, rate, peerRate));
    }
    return rows;
  });
}
