import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { showPlace } from "../program/file-line.ts";
import type { Cache } from "./cache.ts";
import type { Pipeline } from "./pipeline.ts";

/** Without `file` and `line`, it is all the code that has no source, such as a C library. */
export interface LineCost {
  file?: string;
  line?: number;
  instructions: number;
  stalls: number;
  branchPenalty: number;
  accesses: number;
  misses: number;
}

const NOTHING = { instructions: 0, stalls: 0, branchPenalty: 0, accesses: 0, misses: 0 };

/** Shares the models' figures out among the source lines. It must hear of an instruction before the models do. */
export class LineCosts implements Observer {
  private readonly emulator: Emulator;
  private readonly pipeline: Pipeline | undefined;
  private readonly cache: Cache | undefined;
  private readonly byLine = new Map<string, LineCost>();
  private readonly byAddress = new Map<number, LineCost>();
  /** The part of the models' figures that lines have been given. */
  private readonly shared: LineCost = { ...NOTHING };
  /** The lines of the last instruction, and of the one before it. */
  private last: LineCost = { ...NOTHING };
  private earlier = this.last;

  constructor(emulator: Emulator, pipeline: Pipeline | undefined, cache: Cache | undefined) {
    this.emulator = emulator;
    this.pipeline = pipeline;
    this.cache = cache;
    this.shared.instructions = emulator.instructions;
  }

  /** The costliest first. */
  lines(): LineCost[] {
    this.settle();
    const cost = ({ stalls, branchPenalty, misses }: LineCost): number => stalls + branchPenalty + misses;
    return [...this.byLine.values()].sort((a, b) => cost(b) - cost(a) || b.instructions - a.instructions);
  }

  execute(address: number): void {
    this.settle();
    this.earlier = this.last;
    this.last = this.byAddress.get(address) ?? this.meet(address);
  }

  private settle(): void {
    const { pipeline, cache, last } = this;
    this.give(last, "instructions", this.emulator.instructions);
    this.give(last, "stalls", pipeline?.counts.stalls);
    // The pipeline counts this when the instruction after the branch comes late.
    this.give(this.earlier, "branchPenalty", pipeline?.counts.branchPenalty);
    this.give(last, "accesses", cache?.accesses);
    this.give(last, "misses", cache?.misses);
  }

  private give(line: LineCost, figure: keyof typeof NOTHING, total = 0): void {
    line[figure] += total - this.shared[figure];
    this.shared[figure] = total;
  }

  private meet(address: number): LineCost {
    const span = this.emulator.source.spanAt(address);
    const key = span ? showPlace(span) : "";
    const cost = this.byLine.get(key) ?? { ...(span && { file: span.file, line: span.line }), ...NOTHING };
    this.byLine.set(key, cost);
    this.byAddress.set(address, cost);
    return cost;
  }
}
