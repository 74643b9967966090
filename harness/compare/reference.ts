import type { Architecture, Instruction } from "../../cores/architecture.ts";
import type { Machine } from "../../cores/machine.ts";
import { BACKENDS } from "../../cores/registry.ts";
import { instructionAt } from "../emulator/decode.ts";
import { Emulator } from "../emulator/emulator.ts";
import { build, singleFileJob } from "../program/job.ts";
import { showClock } from "./figures.ts";
import type { ContenderRun } from "./run.ts";

export interface Reference {
  cpus: string[];
  rows: { name: string; values: string[] }[];
}

type Fact = (architecture: Architecture, machine: Machine) => string;

const FACTS: Readonly<Record<string, Fact>> = {
  Machine: (_, { description }) => description.title,
  Clock: (_, { description }) => showClock(description.clockHz),
  "Working registers": ({ registers, convention }) => {
    const widths = registers.filter(({ name }) => convention.arguments.includes(name)).map(({ bits }) => bits);
    return `${[...new Set(widths)].sort((a, b) => a - b).join(" and ")} bits`;
  },
  "An address holds": ({ unitBits }) => `${unitBits} bits`,
  "Address space": ({ unitBits, addressBits }) => {
    const kilobytes = (2 ** addressBits * unitBits) / 8 / 1024;
    return `${addressBits} bits: ${kilobytes < 2 ** 20 ? `${kilobytes} KB` : `${kilobytes / 2 ** 20} GB`}`;
  },
  Registers: ({ registers }) =>
    [...new Set(registers.flatMap(({ group }) => group ?? []))]
      .map((group) => `${group}: ${labelsOf(registers.filter((each) => each.group === group))}`)
      .join("\n"),
  Flags: ({ registers }) =>
    registers
      .filter(({ flags, group }) => flags && group)
      .map(({ label, flags = {} }) => `${label}: ${inBrief(Object.values(flags).reverse())}`)
      .join("\n") || "none",
  "Mnemonics, with aliases": ({ instructions }) => String(instructions.length),
  Arguments: (architecture) => named(architecture, architecture.convention.arguments),
  Results: (architecture) => named(architecture, architecture.convention.results),
  "Kept across calls": (architecture) => named(architecture, architecture.convention.saved),
  "Return address": (architecture) => {
    const { returnRegister } = architecture.convention;
    return returnRegister ? `in ${named(architecture, [returnRegister])}` : "on the stack";
  },
};

/** A table of every CPU that the bench has, from their descriptions of themselves. */
export async function describeArchitectures(): Promise<Reference> {
  const emulators: Emulator[] = [];
  for (const { id, template, extensions } of BACKENDS) {
    const job = singleFileJob(id, `template${extensions[0]}`, template);
    if (build(job).architecture) emulators.push(await Emulator.start(job));
  }
  return {
    cpus: emulators.map(({ cpu }) => cpu.architecture.name),
    rows: Object.entries(FACTS).map(([name, fact]) => ({
      name,
      values: emulators.map(({ cpu, machine }) => fact(cpu.architecture, machine)),
    })),
  };
}

const LISTED_IN_FULL = 10;

function labelsOf(registers: readonly { label: string }[]): string {
  return inBrief(registers.map(({ label }) => label));
}

function inBrief(labels: readonly string[]): string {
  return labels.length > LISTED_IN_FULL ? `${labels[0]} … ${labels.at(-1)} (${labels.length})` : labels.join(" ");
}

function named({ registers }: Architecture, names: readonly string[]): string {
  return labelsOf(names.flatMap((name) => registers.find((each) => each.name === name) ?? []));
}

const LONGEST_OPERATION = 8;

/** The instructions from a mark up to the next label. */
export function instructionsAt(run: ContenderRun, mark: string): Instruction[] {
  const { source } = run.emulator;
  const label = run.contender.marks.get(mark);
  const instructions: Instruction[] = [];
  for (let address = label && run.addressOf(label); address !== undefined; ) {
    const instruction = instructionAt(run.emulator, address);
    address += instruction.size;
    instructions.push(instruction);
    if (instructions.length === LONGEST_OPERATION || source.labelAt(address) || !source.spanAt(address)) break;
  }
  return instructions;
}
