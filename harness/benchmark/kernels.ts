import { readFileSync } from "node:fs";
import { parse } from "node:path";
import { inTemporaryFolder, type Library } from "./host.ts";
import { DCPU_KERNELS, type Kernel, MIPS_KERNELS, Z80_KERNELS } from "./kernel-results.ts";
import { buildForQemu, compileZ80ex, type QemuMachine, runSpim, type Z80ex } from "./peers.ts";
import { figure, type Row } from "./row.ts";
import { check, mean } from "./timing.ts";

const WARM_UP_RUNS = 2;
const TIMED_RUNS = 15;
const TIMES_SPIM = 100;
const TIMES_QEMU = 0.7;

export async function spim(library: Library): Promise<Row[]> {
  const rates = await bestRates(MIPS_KERNELS.map((kernel) => () => rateOf(library, kernel)));
  return MIPS_KERNELS.map((kernel, index) => {
    const run = runSpim(kernel.path);
    if (run) check(`what spim prints for ${kernel.path}`, run.printed, kernel.printed);
    const peer = run && kernel.cycles / run.ms / 1000;
    return compared(`MIPS ${nameOf(kernel)}`, rates[index], "million instructions/s", "spim", peer, TIMES_SPIM);
  });
}

export function besideQemu(
  library: Library,
  machine: QemuMachine,
  title: string,
  kernels: readonly Kernel[],
): Promise<Row[]> {
  return inTemporaryFolder(async (folder) => {
    const peers = kernels.flatMap(({ path, cycles, printed }) => {
      const run = buildForQemu(machine, path, folder);
      if (!run) return [];
      check(`qemu-user's result for ${path}`, `${run().result}\n`, printed);
      return () => cycles / run().ms / 1000;
    });
    const rates = await bestRates([...kernels.map((kernel) => () => rateOf(library, kernel)), ...peers]);
    return kernels.map((kernel, index) =>
      comparedWithQemu(`${title} ${nameOf(kernel)}`, rates[index], rates.at(kernels.length + index)),
    );
  });
}

export function comparedWithQemu(name: string, rate: number, peerRate: number | undefined): Row {
  return compared(name, rate, "million instructions/s", "qemu-user", peerRate, TIMES_QEMU);
}

/** The 128K has its turns after the 48K, as few processes run both. */
export async function z80(library: Library): Promise<Row[]> {
  const rows: Row[] = [];
  const on128K = [0, 4].flatMap((bank) => Z80_KERNELS.map((kernel) => ({ ...kernel, bank })));
  for (const kernels of [Z80_KERNELS, on128K] as Kernel[][]) {
    const { rates, peers } = await besideZ80ex(library, kernels);
    for (const [index, kernel] of kernels.entries()) {
      const name = `Z80 ${nameOf(kernel)}${kernel.bank === undefined ? "" : `, 128K with bank ${kernel.bank}`}`;
      rows.push(compared(name, rates[index], "MHz", "libz80ex", peers.at(index % Z80_KERNELS.length), 1));
    }
  }
  return rows;
}

export async function dcpu16(library: Library): Promise<Row[]> {
  const { rates, peers } = await besideZ80ex(library, DCPU_KERNELS);
  const peer = peers.length > 0 ? mean(peers) : undefined;
  return DCPU_KERNELS.map((kernel, index) =>
    compared(`DCPU-16 ${nameOf(kernel)}`, rates[index], "million cycles/s", "libz80ex", peer, 1),
  );
}

export function nameOf({ path }: Kernel): string {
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

/** The runs take turns, so that none has the JavaScript engine tuned to it alone, or a quiet moment to itself. */
export async function bestRates(
  runs: readonly (() => number | Promise<number>)[],
  warmUps = WARM_UP_RUNS,
  rounds = TIMED_RUNS,
): Promise<number[]> {
  const best = runs.map(() => 0);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [index, run] of runs.entries()) {
      const rate = await run();
      if (round >= 0) best[index] = Math.max(best[index], rate);
    }
  }
  return best;
}

/** In millions of cycles a second. */
async function rateOf(
  { launch }: Library,
  { machine, path, cycles, printed, registers = {}, bank }: Kernel,
): Promise<number> {
  const device = bank === undefined ? "" : ` device zxspectrum128\n page ${bank}\n`;
  const emulator = await launch({ machine, source: device + readFileSync(path, "utf8") });
  const start = performance.now();
  const { reason } = emulator.run({ cycles: 2 * cycles });
  emulator.frame();
  const ms = performance.now() - start;

  check(`how ${path} ends`, reason, printed ? "exited" : "halted");
  if (bank === undefined) check(`the cycle count of ${path}`, emulator.cycles, cycles);
  check(`what ${path} prints`, emulator.console, printed ?? "");
  for (const [name, value] of Object.entries(registers)) check(`${name} after ${path}`, emulator.register(name), value);
  return emulator.cycles / ms / 1000;
}

/** `peers` are libz80ex's rates on the Z80 kernels, if it is installed. */
function besideZ80ex(library: Library, kernels: readonly Kernel[]): Promise<{ rates: number[]; peers: number[] }> {
  return inTemporaryFolder(async (folder) => {
    const run = compileZ80ex(folder);
    const best = await bestRates([
      ...kernels.map((kernel) => () => rateOf(library, kernel)),
      ...(run ? Z80_KERNELS.map((kernel) => () => z80exRateOf(library, kernel, run)) : []),
    ]);
    return { rates: best.slice(0, kernels.length), peers: best.slice(kernels.length) };
  });
}

function z80exRateOf({ assemble }: Library, { machine, path, registers = {} }: Kernel, run: Z80ex): number {
  const [{ data }] = assemble({ machine, source: readFileSync(path, "utf8") }).segments;
  const { ms, states, registers: found } = run(data as Uint8Array);
  for (const [name, value] of Object.entries(registers)) check(`libz80ex's ${name} after ${path}`, found[name], value);
  return states / ms / 1000;
}
