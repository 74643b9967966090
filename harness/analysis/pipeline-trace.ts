import type { Dataflow } from "../../cores/architecture.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import {
  type Decision,
  type Decoded,
  type ForwardingPath,
  Pipeline,
  type PipelineFigures,
  type Timing,
} from "./pipeline.ts";
import type { PipelineSettings } from "./settings.ts";

/** An operand that an instruction still in the pipeline produces. */
export interface Hazard {
  register: string;
  port: 0 | 1;
  /** The producer's `id`. */
  from: number;
  /** The cycles in ID that this operand alone would cost. */
  stalls: number;
  /** Undefined where it waits for the register file. */
  path: ForwardingPath | undefined;
  /** The cycle in which it gets the value. */
  cycle: number;
}

/** One instruction's way through the pipeline. */
export interface Slot extends Timing {
  /** Counts everything that was fetched, from 0. */
  id: number;
  address: number;
  text: string;
  flow: Dataflow;
  hazards: Hazard[];
  decision?: Decision;
  /** It was fetched down the wrong path, and is thrown away at the end of this cycle. It has nothing below. */
  flushed?: number;
  /** With the real values. */
  explanation?: string;
  operands?: (number | undefined)[];
  /** What its destinations held before it. */
  overwritten?: number[];
  result?: number;
  memoryAddress?: number;
  /** Up to and including it. */
  figures?: PipelineFigures;
}

/** At least so many of the latest slots are kept, and at most twice as many. */
export const KEPT_SLOTS = 500;

/** A pipeline, with the recent part of its timetable in enough detail to draw. */
export class PipelineTrace implements Observer {
  readonly pipeline: Pipeline;
  /** In the order of fetching. */
  readonly slots: Slot[] = [];
  private readonly emulator: Emulator;
  private nextId = 0;
  private latest: Slot | undefined;
  /** A wrong guess whose instructions are fetched once the delay slot has been. */
  private wrongTurn: { address: number; until: number } | undefined;

  constructor(emulator: Emulator, settings: PipelineSettings) {
    this.emulator = emulator;
    this.pipeline = new Pipeline(emulator, settings);
    this.pipeline.listener = (decoded, timing, decision) => this.record(decoded, timing, decision);
  }

  /** Everything fetched up to this cycle is known. */
  get knownUntil(): number {
    return (this.latest?.decode ?? 1) - 1;
  }

  /** The cycle in which the last instruction so far is in WB. */
  get lastCycle(): number {
    return this.latest ? this.latest.execute + 2 : 0;
  }

  /** The earliest cycle that can still be shown whole. */
  get firstCycle(): number {
    const [first] = this.slots;
    return first?.id ? first.execute + 2 : 0;
  }

  execute(address: number): void {
    this.settle();
    this.pipeline.execute(address);
  }

  read(address: number): void {
    if (this.latest) this.latest.memoryAddress ??= address;
  }

  write(address: number, size: number): void {
    this.read(address);
    this.pipeline.write(address, size);
  }

  /** Notes the result of the instruction that has just run. */
  settle(): void {
    const { latest } = this;
    if (latest?.flow.writes[0]) latest.result = this.emulator.cpu.register(latest.flow.writes[0]);
  }

  /** The register file during a cycle. The machine itself is ahead, since it runs each instruction as it is fetched. */
  registerAt(name: string, cycle: number): number {
    if (name === this.emulator.cpu.architecture.programCounter) {
      const fetching = this.slots.findLast(({ fetch }) => fetch <= Math.max(1, cycle));
      if (fetching) return fetching.address;
    }
    const pending = this.slots.find(
      (slot) => slot.execute + 2 > cycle && !slot.flushed && slot.flow.writes.includes(name),
    );
    return pending?.overwritten?.[pending.flow.writes.indexOf(name)] ?? this.emulator.cpu.register(name);
  }

  /** An entry of the predictor at the end of a cycle. */
  counterAt(entry: number, cycle: number): number {
    const pending = this.slots.find(({ decision }) => decision?.entry === entry && decision.cycle > cycle);
    return pending?.decision?.counter ?? this.pipeline.predictor?.counters[entry] ?? 0;
  }

  private record(decoded: Decoded, timing: Timing, decision: Decision | undefined): void {
    const { cpu } = this.emulator;
    const { instruction, flow } = decoded;
    const { address, text, size, target } = instruction;
    const slot: Slot = {
      id: this.nextId++,
      address,
      text,
      flow,
      fetch: timing.fetch,
      decode: timing.decode,
      execute: timing.execute,
      hazards: this.hazardsOf(decoded, timing),
      decision: decision && { ...decision },
      explanation: cpu.explain(),
      operands: flow.reads.map(([name]) => (name ? cpu.register(name) : undefined)),
      overwritten: flow.writes.map((name) => cpu.register(name)),
      figures: this.pipeline.figures,
    };
    if (this.slots.length >= 2 * KEPT_SLOTS) this.slots.splice(0, KEPT_SLOTS);
    this.slots.push(slot);
    this.latest = slot;

    if (decision && decision.guess === !decision.taken) {
      const straightOn = address + size * (flow.delaySlot ? 2 : 1);
      this.wrongTurn = { address: (decision.guess && target) || straightOn, until: decision.cycle };
    }
    if (this.wrongTurn && !flow.delaySlot) {
      this.fetchWrongly(slot, this.wrongTurn.address, this.wrongTurn.until);
      this.wrongTurn = undefined;
    }
  }

  private hazardsOf(decoded: Decoded, { decode, execute }: Timing): Hazard[] {
    const { pipeline } = this;
    return decoded.sources
      .filter(({ producer }) => producer.execute + 2 > decode)
      .map(({ register, port, producer }) => {
        const path = pipeline.pathFor(decoded, execute, producer);
        return {
          register,
          port,
          from: this.slots.findLast((slot) => !slot.flushed && slot.execute === producer.execute)?.id ?? -1,
          stalls: Math.max(0, pipeline.earliestExecute(decoded, producer) - decode - 1),
          path,
          cycle: path ? execute + decoded.needsAt : execute - 1,
        };
      });
  }

  private fetchWrongly(after: Timing, start: number, flushed: number): void {
    for (let before = after, address = start; before.decode <= flushed; ) {
      const { instruction, flow } = this.pipeline.code.at(address);
      const timing = { fetch: before.decode, decode: before.execute, execute: before.execute + 1 };
      this.slots.push({ id: this.nextId++, address, text: instruction.text, flow, ...timing, hazards: [], flushed });
      before = timing;
      address += instruction.size;
    }
  }
}
