import type { Instruction, RegisterInfo } from "../../cores/architecture.ts";
import { hex } from "../../cores/support/numerals.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { readNumber } from "../emulator/expression.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import { showValue } from "../scenario/matcher.ts";
import { finishInTurns, type Slices } from "../slices.ts";
import type { Contender } from "./comparison.ts";
import { ContenderRun } from "./run.ts";

const COMPARED_INSTRUCTIONS = 100_000;

/** Where one of the two runs was. */
export interface Side {
  name: string;
  cycle: number;
  address: number;
  file?: string;
  line?: number;
  /** The instruction, or how the program had ended. */
  text: string;
  /** What the instruction did, if that is the difference. */
  effect?: string;
  /** What a debugger must give the machine to come to the same place. */
  inputs: readonly TimedInput[];
}

export interface Divergence {
  /** `path`: they ran different instructions. `data`: the same one had different effects. */
  kind: "path" | "data" | "none";
  /** How many went alike. */
  instructions: number;
  /** Of `none`: both had ended, so there is no difference further on either. */
  complete: boolean;
  sides: [Side, Side];
}

/** One of the two runs, an instruction at a time. */
class Walker {
  readonly run: ContenderRun;
  readonly emulator: Emulator;
  registers: number[];
  /** What the last instruction stored to. */
  written: { address: number; units: number } | undefined;
  private readonly watched: readonly RegisterInfo[];
  private readonly until: number | undefined;

  constructor(run: ContenderRun, watched: readonly RegisterInfo[]) {
    this.run = run;
    this.emulator = run.emulator;
    this.watched = watched;
    this.registers = this.readRegisters();
    const { until } = run.contender.run;
    this.until = until && run.addressOf(until);
    run.emulator.observe({
      write: (address, size) => {
        const { address: first = address, units = 0 } = this.written ?? {};
        this.written = { address: Math.min(first, address), units: units + size };
      },
    });
  }

  get ended(): boolean {
    return this.emulator.status !== "running" || this.emulator.cpu.pc === this.until;
  }

  decode(label: (address: number) => string | undefined = (at) => this.emulator.source.labelAt(at)): Instruction {
    const { cpu } = this.emulator;
    return cpu.architecture.decode((at) => cpu.peek(at), cpu.pc, label);
  }

  /** Where a jump goes shows in the instruction after it, so its target is left out. */
  spellings(): string[] {
    const { target, text } = this.decode();
    return [text, this.decode((address) => (address === target ? "there" : undefined)).text];
  }

  side(): Side {
    const { cpu, cycles, source, status, timeline } = this.emulator;
    const { file, line } = source.spanAt(cpu.pc) ?? {};
    const text = this.ended ? `(${status === "running" ? "done" : status})` : this.decode().text;
    return { name: this.run.contender.name, cycle: cycles, address: cpu.pc, file, line, text, inputs: timeline.inputs };
  }

  step(): void {
    this.written = undefined;
    this.emulator.step();
    this.registers = this.readRegisters();
  }

  /** A store of more than a word, as by a host call, counts by its first. */
  stored(): number | undefined {
    const { written, emulator } = this;
    return (
      written && readNumber(emulator, written.address, Math.min(written.units, emulator.cpu.architecture.wordUnits))
    );
  }

  private readRegisters(): number[] {
    return this.watched.map(({ name }) => this.emulator.cpu.register(name));
  }
}

/** Runs two contenders on one CPU side by side, with no keys pressed, to the first instruction where they differ. */
export async function findDivergence(first: Contender, second: Contender, signal?: AbortSignal): Promise<Divergence> {
  const runs = await ContenderRun.startAll({ contenders: [first, second] }, signal);
  return finishInTurns(walkTogether(runs), { signal });
}

function* walkTogether(runs: readonly ContenderRun[]): Slices<Divergence> {
  const { registers, programCounter } = runs[0].emulator.cpu.architecture;
  const watched = registers.filter(({ group, name }) => group && name !== programCounter);
  const [a, b] = runs.map((run) => new Walker(run, watched));
  const moved = relocation(a.emulator, b.emulator);
  const alike = (x?: number, y?: number): boolean => x === y || (x !== undefined && moved(x) === y);

  const effects = (before: readonly number[][], comparesRegisters: boolean): string[] | undefined => {
    const index = watched.findIndex(
      (_, at) =>
        comparesRegisters &&
        (a.registers[at] !== before[0][at] || b.registers[at] !== before[1][at]) &&
        !alike(a.registers[at], b.registers[at]),
    );
    if (index >= 0)
      return [a, b].map(
        ({ registers }) => `${watched[index].label} = ${showValue(registers[index], watched[index].bits)}`,
      );
    if (!comparesRegisters || (alike(a.written?.address, b.written?.address) && alike(a.stored(), b.stored())))
      return undefined;
    return [a, b].map((each) => (each.written ? `[${hex(each.written.address, 4)}] = ${each.stored()}` : "no store"));
  };

  const end = a.run.budgetEnd;
  for (let instructions = 0; ; instructions++) {
    const sides: [Side, Side] = [a.side(), b.side()];
    const found = (kind: Divergence["kind"], complete = true): Divergence => ({ kind, instructions, complete, sides });
    if (a.ended || b.ended) return found(sides[0].text === sides[1].text ? "none" : "path");
    if (instructions === COMPARED_INSTRUCTIONS || a.emulator.cycles >= end) return found("none", false);
    const [mine, theirs] = sides[0].text === sides[1].text ? [[], []] : [a.spellings(), b.spellings()];
    if (mine.length > 0 && mine.every((text, index) => text !== theirs[index]) && !onlyMoved(mine[1], theirs[1], alike))
      return found("path");

    const before = [a.registers, b.registers];
    const { flow } = a.decode();
    a.step();
    b.step();
    // All that a jump or a call leaves behind is an address in the code, which may well have moved.
    const differences = effects(before, flow === "next");
    if (differences) {
      for (const [index, side] of sides.entries()) side.effect = differences[index];
      return found("data");
    }
    yield;
  }
}

const HEX_NUMBER = /((?:0x|\$)[\da-f]{4,})/i;

/** Whether two instructions differ only in addresses, as of `table+1`, that have moved with their labels. */
function onlyMoved(mine: string, theirs: string, alike: (x: number, y: number) => boolean): boolean {
  const [parts, others] = [mine.split(HEX_NUMBER), theirs.split(HEX_NUMBER)];
  const number = (text: string): number => Number(text.replace("$", "0x"));
  return (
    parts.length === others.length &&
    parts.every((part, index) => (index % 2 ? alike(number(part), number(others[index])) : part === others[index]))
  );
}

/** Where an address of one program lies in the other, going by the nearest label that both have. */
function relocation(from: Emulator, to: Emulator): (address: number) => number {
  const { labels, symbols, segments } = from.program;
  const shared = labels
    .filter((name) => Object.hasOwn(to.program.symbols, name))
    .map((name) => ({ address: symbols[name], shift: to.program.symbols[name] - symbols[name] }))
    .sort((x, y) => x.address - y.address);
  return (address) => {
    const inside = segments.some((each) => address >= each.address && address <= each.address + each.data.length);
    return address + ((inside && shared.findLast((label) => label.address <= address)?.shift) || 0);
  };
}
