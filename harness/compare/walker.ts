import type { Instruction, RegisterInfo } from "../../cores/architecture.ts";
import { decodeAt, instructionAt } from "../emulator/decode.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { readNumber } from "../emulator/expression.ts";
import type { TimedInput } from "../emulator/inputs.ts";
import type { ContenderRun } from "./run.ts";

/** In instructions. Runs that take longer to meet again count as having parted for good. */
const LOOK_AHEAD = 5000;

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

/** One of the two runs, an instruction at a time. */
export class Walker {
  readonly run: ContenderRun;
  readonly emulator: Emulator;
  registers: number[];
  /** What the last instruction stored to. */
  written: { address: number; units: number } | undefined;
  private readonly watched: readonly RegisterInfo[];
  private readonly until: number | undefined;
  private readonly decoded = new Map<number, { instruction: Instruction; units: number[] }>();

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

  /** The next instruction. To decode it takes far longer than to run it, so that is done once. */
  get next(): Instruction {
    const { cpu } = this.emulator;
    const known = this.decoded.get(cpu.pc);
    if (known?.units.every((unit, offset) => cpu.peek(cpu.pc + offset) === unit)) return known.instruction;
    const instruction = instructionAt(this.emulator, cpu.pc);
    this.decoded.set(cpu.pc, { instruction, units: [...this.emulator.read(cpu.pc, instruction.size)] });
    return instruction;
  }

  /** Where a jump goes shows in the instruction after it, so its target is left out. */
  spellings(): string[] {
    const { cpu } = this.emulator;
    const { target, text } = this.next;
    return [text, decodeAt(cpu, cpu.pc, (address) => (address === target ? "there" : undefined)).text];
  }

  /** The words of an instruction's source line, without its label and comment. */
  wordsAt(address: number): string[] {
    const { source, cpu } = this.emulator;
    const [code] = (source.lineAt(address)?.text ?? "").split(cpu.architecture.commentMark);
    return code.replace(/^\s*(:\S+|\S+:)/, "").match(/[\w.$@]+|[^\s,]/g) ?? [];
  }

  /** The next instruction is not the last of those that its line stands for. */
  get inMidLine(): boolean {
    const { source, cpu } = this.emulator;
    const span = source.spanAt(cpu.pc);
    return span !== undefined && cpu.pc + this.next.size < span.address + span.size;
  }

  /** For each instruction that is soon to run, a text that is the same wherever the code has moved. */
  lookAhead(): string[] {
    const { emulator } = this;
    const keys: string[] = [];
    const execute = (address: number): void => {
      const span = emulator.source.spanAt(address);
      keys.push(span ? `${this.wordsAt(address).join(" ")} @${address - span.address}` : String(address));
    };
    emulator.speculate(this.run.budgetEnd - emulator.cycles, {
      execute,
      stopsAt: (address) => address === this.until || keys.length >= LOOK_AHEAD,
    });
    return keys;
  }

  side(): Side {
    const { cpu, cycles, source, status, timeline } = this.emulator;
    const { file, line } = source.spanAt(cpu.pc) ?? {};
    const text = this.ended ? `(${status === "running" ? "done" : status})` : this.next.text;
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
