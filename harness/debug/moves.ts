import { decodeAt } from "../emulator/decode.ts";
import type { Budget, Emulator, Stop } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import { type Goal, runToGoal } from "../emulator/run-to-goal.ts";
import { stepBack } from "../emulator/search-back.ts";
import { UsageError } from "../errors.ts";
import type { Slices } from "../slices.ts";
import { BreakpointDetector, type Cause } from "./breakpoint-detector.ts";
import { addressesOf, type Breakpoint, beginsLine, type Place, type Trigger, testFor } from "./breakpoints.ts";
import { type Cost, type Location, lastCost, lastHit, lastWrite } from "./past.ts";

export type StepSize = "instruction" | "line";

/** Why a move ended. `done`: it got where it was going. `start`: it went back to power-on and found nothing. */
export interface Pause extends Omit<Stop, "reason"> {
  reason: Stop["reason"] | "done" | "start";
  breakpoint?: Breakpoint;
  /** What set the breakpoint off. */
  cause?: Cause;
}

const NEVER = Number.POSITIVE_INFINITY;

/**
 * A debugger's moves, each in slices. One must end or be cancelled before the next begins. A move forwards does not end
 * when the program waits for input: its slices do nothing until there is some.
 */
export class Moves {
  private readonly emulator: Emulator;
  private readonly triggers: () => readonly Trigger[];
  private readonly afterSlice: () => void;

  /** `triggers` gives the same array for as long as the breakpoints are the same. */
  constructor(emulator: Emulator, triggers: () => readonly Trigger[], afterSlice: () => void) {
    this.emulator = emulator;
    this.triggers = triggers;
    this.afterSlice = afterSlice;
  }

  continue(budget?: Budget): Slices<Pause> {
    return this.forward(undefined, { end: budget ? this.emulator.endOf(budget) : NEVER });
  }

  /** The breakpoint on the instruction that runs next, if it has one whose condition holds. */
  breakpointHere(): Pause | undefined {
    const { machine } = this.emulator;
    if (!machine.cpu || machine.status !== "running") return undefined;
    const detector = new BreakpointDetector(machine, this.triggers());
    detector.stopper().stopsAt?.(machine.cpu.pc);
    return detector.hit && { reason: "breakpoint", ...detector.hit };
  }

  stepInto(size: StepSize = "instruction"): Slices<Pause> {
    return this.step(size, false);
  }

  stepOver(size: StepSize = "instruction"): Slices<Pause> {
    return this.step(size, true);
  }

  stepOut(): Slices<Pause> {
    const { calls } = this.emulator.machine.lines ?? this.emulator.cpu;
    const { depth } = calls;
    if (depth === 0) throw new UsageError("there is no call to step out of");
    return this.forward(() => calls.depth < depth);
  }

  stepFrame(): Slices<Pause> {
    return this.forward(undefined, { end: this.emulator.endOf({ frames: 1 }), atEnd: "done" });
  }

  runTo(place: Place): Slices<Pause> {
    return this.forward(testFor(place, this.emulator), { onlyAt: addressesOf(place, this.emulator) });
  }

  stepBack(size: StepSize = "instruction"): Slices<Pause> {
    return this.allOrNothing(this.back(size, NEVER));
  }

  stepBackOver(size: StepSize = "instruction"): Slices<Pause> {
    const { cpu, lines } = this.emulator.machine;
    return this.allOrNothing(this.back(size, (cpu ?? lines)?.calls.depth ?? 0));
  }

  stepBackFrame(): Slices<Pause> {
    return this.allOrNothing(this.backAFrame());
  }

  /** Ends just before the instruction that is at a breakpoint or that set off a watchpoint. */
  reverseContinue(): Slices<Pause> {
    return this.allOrNothing(this.backToHit());
  }

  /** At the end of the run, it includes the fault, exit or wait that ended it. */
  *seek(cycle: number): Slices<Pause> {
    const { emulator } = this;
    const { end, endsStopped } = emulator.timeline;
    yield* emulator.seeking(endsStopped && cycle === end ? end + 1 : cycle);
    return this.standstill() ?? { reason: "done" };
  }

  /** It leaves the machine where it is. */
  lastWrite(location: Location): Slices<Cause | undefined> {
    return lastWrite(this.emulator, location);
  }

  lastCost(): Slices<Cost | undefined> {
    return lastCost(this.emulator);
  }

  /** Shows an observer the run from a cycle to its end, and leaves the machine where it is. */
  *review(from: number, observer: Observer, atEnd?: () => void): Slices<void> {
    const { emulator } = this;
    const { end, keepsHistory } = emulator.timeline;
    if (!keepsHistory) return;
    const comeBack = emulator.mark();
    try {
      yield* emulator.seeking(from);
      yield* emulator.replaying(end, observer);
      atEnd?.();
    } finally {
      comeBack();
    }
  }

  private step(size: StepSize, over: boolean): Slices<Pause> {
    const { emulator } = this;
    const { cpu, lines } = emulator.machine;
    if (lines && size === "line") {
      const deepest = over ? lines.calls.depth : NEVER;
      return this.forward(() => lines.calls.depth <= deepest);
    }
    if (!cpu) return this.forward(undefined, { end: emulator.endOf({ ms: 1 }), atEnd: "done" });
    const { calls, pc } = cpu;
    const [depth, start] = [calls.depth, emulator.instructions];
    const from = size === "line" ? emulator.source.spanAt(pc) : undefined;
    if (size === "line" && emulator.program.debugInfo && emulator.program.sourceMap.length > 0) {
      // Compiled code stops only where a line begins, and from start-up code or a library that may be in a deeper call.
      const deepest = over && from ? depth : NEVER;
      return this.forward(
        (address) => emulator.instructions !== start && calls.depth <= deepest && beginsLine(address, emulator),
      );
    }
    // An instruction that comes round again with no jump is a block move that has not finished.
    const repeats = over && decodeAt(cpu, pc).flow === "next";
    return this.forward((address) => {
      if (emulator.instructions === start || (over && calls.depth > depth) || (repeats && address === pc)) return false;
      if (!from) return true;
      const span = emulator.source.spanAt(address);
      if (!span) return calls.depth <= depth;
      return span.line !== from.line || span.file !== from.file || beginsLine(address, emulator);
    });
  }

  private *back(size: StepSize, deepest: number): Slices<Pause> {
    const { emulator } = this;
    const { cpu, lines } = emulator.machine;
    const byLine = size === "line" && emulator.program.sourceMap.length > 0;
    const wanted = (address: number): boolean =>
      ((cpu ?? lines)?.calls.depth ?? 0) <= deepest && (!byLine || beginsLine(address, emulator));
    if (yield* stepBack(emulator, wanted, size === "line")) return { reason: "done" };
    yield* emulator.seeking(0);
    return { reason: "start" };
  }

  private *backAFrame(): Slices<Pause> {
    const { cyclesPerFrame } = this.emulator.machine.description;
    const now = this.emulator.cycles;
    const frameStart = Math.floor(now / cyclesPerFrame) * cyclesPerFrame;
    yield* this.emulator.seeking(frameStart);
    if (this.emulator.cycles === now) yield* this.emulator.seeking(Math.max(0, frameStart - cyclesPerFrame));
    return { reason: now > 0 ? "done" : "start" };
  }

  private *backToHit(): Slices<Pause> {
    const { emulator } = this;
    const triggers = this.triggers();
    const hit = triggers.length > 0 ? yield* lastHit(emulator, () => triggers, emulator.cycles) : undefined;
    yield* emulator.seeking(hit?.cause.cycle ?? 0);
    return hit ? { reason: "breakpoint", ...hit } : { reason: "start" };
  }

  /** Cancelled, a move backwards is as if it had not begun. */
  private *allOrNothing(move: Slices<Pause>): Slices<Pause> {
    this.emulator.needHistory();
    const comeBack = this.emulator.mark();
    let pause: Pause | undefined;
    try {
      pause = yield* move;
      return pause;
    } finally {
      if (!pause) comeBack();
    }
  }

  /** Runs until `arrived`, a breakpoint or cycle `end`. With none of them it attaches no probe. */
  private *forward(
    arrived: ((address: number) => boolean) | undefined,
    { end = NEVER, atEnd = "budget", onlyAt }: Pick<Goal, "end" | "onlyAt"> & { atEnd?: Pause["reason"] } = {},
  ): Slices<Pause> {
    const { emulator } = this;
    if (arrived && emulator.status === "halted" && !emulator.timeline.hasFuture) return { reason: "halted" };
    if (arrived) emulator.resumeHere();
    let triggers: readonly Trigger[] = [];
    let detector: BreakpointDetector | undefined;
    let removeDetector: (() => void) | undefined;
    let wasHalted = false;
    const beginSlice = (): number => {
      if (triggers !== this.triggers()) {
        triggers = this.triggers();
        removeDetector?.();
        detector = triggers.length > 0 ? new BreakpointDetector(emulator.machine, triggers) : undefined;
        removeDetector = detector && emulator.observe(detector.stopper());
      }
      wasHalted = emulator.status === "halted";
      return emulator.cycles + emulator.timeline.sliceCycles;
    };
    const carriesOn = ({ reason }: Stop): boolean => {
      this.afterSlice();
      return reason === "budget" || reason === "input" || (reason === "halted" && wasHalted);
    };
    try {
      const stop = yield* runToGoal(emulator, { end, arrived, onlyAt, takesLines: true, beginSlice, carriesOn });
      const timeIsUp = stop.reason === "budget" && !wasHalted;
      const reason = stop.reason === "breakpoint" ? "done" : timeIsUp ? atEnd : stop.reason;
      if (!detector?.hit) detector?.settle();
      if (reason !== "budget") emulator.resumeHere();
      return detector?.hit ? { reason: "breakpoint", ...detector.hit } : { ...stop, reason };
    } finally {
      removeDetector?.();
    }
  }

  private standstill(): Pause | undefined {
    const { status, fault, machine } = this.emulator;
    if (status === "faulted") return { reason: status, fault };
    if (status === "exited") return { reason: status, exitCode: machine.exitCode ?? 0 };
    return status === "running" ? undefined : { reason: status };
  }
}
