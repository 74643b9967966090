import type { Dataflow, Instruction } from "../../cores/architecture.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { UsageError } from "../errors.ts";
import { checkedOptions } from "../program/job.ts";
import { CodeMemo } from "./code-memo.ts";
import { Predictor } from "./predictor.ts";
import { type PipelineSettings, RESOLVE_STAGES } from "./settings.ts";

/** `cycles` = `instructions` + 4 + `stalls` + `branchPenalty`. */
export interface PipelineFigures {
  instructions: number;
  cycles: number;
  cpi: number;
  /** Cycles lost waiting for an operand. */
  stalls: number;
  /** Cycles lost after branches and jumps. */
  branchPenalty: number;
  /** Registers read that came by a forwarding path. */
  forwards: number;
  branchesRun: number;
  branchesTaken: number;
  mispredictions: number;
}

export type ForwardingPath = "EX/MEM" | "MEM/WB";

/** The latest instruction to write a register. */
export interface Producer {
  /** Its cycle in EX. */
  execute: number;
  /** The cycle at whose end the value exists. */
  ready: number;
}

export interface Decoded {
  instruction: Instruction;
  flow: Dataflow;
  sources: readonly { register: string; port: 0 | 1; producer: Producer }[];
  results: readonly Producer[];
  /** The stage that settles where it goes, counted from EX: -1 is ID. */
  decidesAt: number;
  /** The stage that needs its operands, counted the same way. */
  needsAt: number;
}

/** Cycles count from 1. MEM and WB follow EX at once, so these three say everything. */
export interface Timing {
  /** Its first cycle in IF. */
  fetch: number;
  /** Its first cycle in ID. */
  decode: number;
  execute: number;
}

export interface Decision {
  taken: boolean;
  /** Undefined where nothing is guessed, and fetching waits. */
  guess: boolean | undefined;
  /** The cycle in which the outcome is known. */
  cycle: number;
  /** The predictor's entry, or -1, and what it held before. */
  entry: number;
  counter: number;
}

/** Hears of each instruction before it runs and before it becomes a producer. The arguments are reused. */
export type PipelineListener = (decoded: Decoded, timing: Timing, decision: Decision | undefined) => void;

/**
 * The five-stage pipeline of the textbooks, as a timetable for the instructions that the machine really runs.
 * It keeps nothing about past instructions but the latest producer of each register.
 */
export class Pipeline implements Observer {
  readonly settings: PipelineSettings;
  readonly predictor: Predictor | undefined;
  readonly code: CodeMemo<Decoded>;
  listener: PipelineListener | undefined;
  private readonly emulator: Emulator;
  private readonly register: (name: string) => number;
  readonly counts = {
    instructions: 0,
    stalls: 0,
    branchPenalty: 0,
    forwards: 0,
    branchesRun: 0,
    branchesTaken: 0,
    mispredictions: 0,
  };
  /** Of the last instruction. At first, of one that would have come before cycle 1. */
  private readonly timing: Timing = { fetch: 0, decode: 1, execute: 2 };
  private readonly decision: Decision = { taken: false, guess: undefined, cycle: 0, entry: -1, counter: 0 };
  /** The first cycle in which the right instruction can be fetched: the next one, and the one after a delay slot. */
  private nextFetch = 0;
  private fetchAfterSlot = 0;
  private lastCount = -1;

  constructor(emulator: Emulator, settings: PipelineSettings) {
    const { cpu, job, source } = emulator;
    const { dataflow, decode, registers, name } = cpu.architecture;
    if (!dataflow)
      throw new UsageError(
        `the ${name}'s instructions do not fit the five-stage pipeline, so there is no pipeline to show`,
      );
    this.emulator = emulator;
    this.settings = settings;
    this.register = (register) => cpu.register(register);
    this.predictor = settings.branches.endsWith("-bit") ? new Predictor(settings) : undefined;

    const options = checkedOptions(job.machine, job.options);
    const producers = Object.fromEntries(registers.map((each) => [each.name, { execute: -9, ready: -9 }]));
    const peek = (address: number): number => cpu.peek(address);
    this.code = new CodeMemo((address) => {
      const instruction = decode(peek, address, (at) => source.labelAt(at));
      const flow = dataflow(peek, address, options);
      const direct = flow.kind === "jump" && instruction.target !== undefined;
      const decidesAt = direct ? -1 : RESOLVE_STAGES.indexOf(settings.resolve) - 1;
      return {
        instruction,
        flow,
        sources: ([0, 1] as const).flatMap((port) =>
          flow.reads[port].map((register) => ({ register, port, producer: producers[register] })),
        ),
        results: flow.writes.map((register) => producers[register]),
        decidesAt,
        needsAt: flow.kind === "branch" || flow.kind === "jump" ? Math.min(decidesAt, 0) : 0,
      };
    });
  }

  get figures(): PipelineFigures {
    const { instructions, ...others } = this.counts;
    const cycles = instructions > 0 ? this.timing.execute + 2 : 0;
    return { instructions, cycles, cpi: instructions > 0 ? cycles / instructions : 0, ...others };
  }

  execute(address: number): void {
    // A syscall that had to wait for input is announced again.
    if (this.emulator.instructions === this.lastCount) return;
    this.lastCount = this.emulator.instructions;
    const { timing, counts } = this;
    const decoded = this.code.at(address);
    const { flow, sources, results } = decoded;

    const fetch = Math.max(timing.decode, this.nextFetch);
    const decode = Math.max(fetch + 1, timing.execute);
    let execute = decode + 1;
    for (const { producer } of sources) execute = Math.max(execute, this.earliestExecute(decoded, producer));
    for (const { producer } of sources) if (this.pathFor(decoded, execute, producer)) counts.forwards++;
    counts.instructions++;
    counts.branchPenalty += decode - timing.execute;
    counts.stalls += execute - decode - 1;
    timing.fetch = fetch;
    timing.decode = decode;
    timing.execute = execute;

    this.nextFetch = this.fetchAfterSlot;
    const decision = flow.kind === "branch" || flow.kind === "jump" ? this.decide(decoded) : undefined;
    this.listener?.(decoded, timing, decision);
    for (const result of results) {
      result.execute = execute;
      result.ready = flow.kind === "load" || flow.kind === "store" ? execute + 1 : execute;
    }
  }

  write(address: number, size: number): void {
    this.code.written(address, size);
  }

  /** Without forwarding, ID may share a cycle with WB: registers are written in its first half and read in its second. */
  earliestExecute({ needsAt }: Decoded, producer: Producer): number {
    return this.settings.forwarding ? producer.ready + 1 - needsAt : producer.execute + 3;
  }

  /** Undefined where the register file has the value in time. */
  pathFor({ needsAt }: Decoded, execute: number, producer: Producer): ForwardingPath | undefined {
    if (execute >= producer.execute + 3) return undefined;
    return execute + needsAt === producer.execute + 1 ? "EX/MEM" : "MEM/WB";
  }

  private decide({ instruction, flow, decidesAt }: Decoded): Decision {
    const { decision, predictor, counts } = this;
    decision.taken = flow.taken?.(this.register) ?? true;
    decision.guess = this.settings.branches === "stall" ? undefined : false;
    decision.cycle = this.timing.execute + decidesAt;
    decision.entry = -1;
    if (flow.kind === "branch") {
      if (predictor) {
        decision.entry = predictor.entryOf(instruction.address, instruction.size);
        decision.counter = predictor.counters[decision.entry];
        decision.guess = predictor.predictsTaken(decision.counter);
        predictor.learn(decision.entry, decision.taken);
      }
      counts.branchesRun++;
      if (decision.taken) counts.branchesTaken++;
      if (decision.guess === !decision.taken) counts.mispredictions++;
    }
    if (decision.guess !== decision.taken) {
      if (flow.delaySlot) this.fetchAfterSlot = decision.cycle + 1;
      else this.nextFetch = decision.cycle + 1;
    }
    return decision;
  }
}
