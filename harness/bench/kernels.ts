import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { inTemporaryFolder, type Library } from "./host.ts";
import { DCPU_KERNELS, type Kernel, MIPS_KERNELS, Z80_KERNELS } from "./kernel-results.ts";
import { compileZ80ex, runSpim } from "./peers.ts";
import { figure, type Row } from "./row.ts";
import { check } from "./timing.ts";

const WARM_UP_RUNS = 2;
const TIMED_RUNS = 7;
const TIMES_SPIM = 100;
const DCPU_MILLIONS = 130;
const DCPU_CYCLES_PER_Z80EX_STATE = 0.4;

export async function mips(library: Library): Promise<Row[]> {
  const rates = await ratesOf(library, MIPS_KERNELS);
  return MIPS_KERNELS.map((kernel, index) => {
    const spim = runSpim(kernel.path);
    if (spim) check(`what spim prints for ${kernel.path}`, spim.printed, kernel.printed);
    const peer = spim && kernel.cycles / spim.ms / 1000;
    return compared(`MIPS ${nameOf(kernel)}`, rates[index], "million instructions/s", "spim", peer, TIMES_SPIM);
  });
}

export async function z80(library: Library): Promise<Row[]> {
  const rates = await ratesOf(library, Z80_KERNELS);
  const peers = await z80exRates(library);
  return Z80_KERNELS.map((kernel, index) =>
    compared(`Z80 ${nameOf(kernel)}`, rates[index], "MHz", "libz80ex", peers?.[index], 1),
  );
}

export async function dcpu16(library: Library): Promise<Row[]> {
  const rates = await ratesOf(library, DCPU_KERNELS);
  const peers = await z80exRates(library);
  const peer = peers && peers.reduce((sum, rate) => sum + rate) / peers.length;
  return DCPU_KERNELS.map((kernel, index) => {
    const rate = rates[index];
    const row = compared(
      `DCPU-16 ${nameOf(kernel)}`,
      rate,
      "million cycles/s",
      "libz80ex",
      peer,
      DCPU_CYCLES_PER_Z80EX_STATE,
    );
    return {
      ...row,
      target: `${DCPU_MILLIONS} million, and ${row.target}`,
      met: rate >= DCPU_MILLIONS && row.met !== false,
    };
  });
}

function nameOf({ path }: Kernel): string {
  return parse(path).name;
}

function compared(
  name: string,
  rate: number,
  unit: string,
  peer: string,
  peerRate: number | undefined,
  times: number,
): Row {
  const row = { name, result: `${figure(rate)} ${unit}`, target: `${times} × ${peer}` };
  if (peerRate === undefined) return { ...row, detail: `${peer} is not installed` };
  return {
    ...row,
    detail: `${figure(rate / peerRate)} × ${peer} (${figure(peerRate)})`,
    met: rate >= times * peerRate,
  };
}

/** In millions of cycles a second. The kernels take turns, so that none has the JavaScript engine tuned to it alone. */
async function ratesOf(library: Library, kernels: readonly Kernel[]): Promise<number[]> {
  const best = kernels.map(() => 0);
  for (let round = -WARM_UP_RUNS; round < TIMED_RUNS; round++) {
    for (const [index, kernel] of kernels.entries()) {
      const ms = await timeKernel(library, kernel);
      if (round >= 0) best[index] = Math.max(best[index], kernel.cycles / ms / 1000);
    }
  }
  return best;
}

async function timeKernel(
  { launch }: Library,
  { machine, path, cycles, printed, registers = {} }: Kernel,
): Promise<number> {
  const emulator = await launch({ machine, source: readFileSync(path, "utf8") });
  const start = performance.now();
  const { reason } = emulator.run({ cycles: 2 * cycles });
  emulator.frame();
  const ms = performance.now() - start;

  check(`how ${path} ends`, reason, printed ? "exited" : "halted");
  check(`the cycle count of ${path}`, emulator.cycles, cycles);
  check(`what ${path} prints`, emulator.console, printed ?? "");
  for (const [name, value] of Object.entries(registers)) check(`${name} after ${path}`, emulator.register(name), value);
  return ms;
}

/** In MHz, for each Z80 kernel. */
function z80exRates({ assemble }: Library): Promise<number[] | undefined> {
  return inTemporaryFolder(async (folder) => {
    const run = compileZ80ex(folder);
    if (!run) return undefined;
    return Z80_KERNELS.map(({ machine, path, registers = {} }) => {
      const [{ data }] = assemble({ machine, source: readFileSync(path, "utf8") }).segments;
      const peer = run(data as Uint8Array, WARM_UP_RUNS + TIMED_RUNS);
      for (const [name, value] of Object.entries(registers))
        check(`libz80ex's ${name} after ${path}`, peer.registers[name], value);
      return peer.states / peer.ms / 1000;
    });
  });
}
